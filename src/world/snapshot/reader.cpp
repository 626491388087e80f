// The bytes may come from anywhere, and a checksum proves only that they are not damaged. So they
// are trusted in three steps. The reader makes records of them, and believes no count that the
// bytes left could not hold. `check_contents` then holds the records to every rule that a step
// relies on. Only then is a new state built, which replaces the world's when nothing can fail.

#include <cstring>
#include <limits>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "world/snapshot/field_table.hpp"

namespace plumb::snapshot {
namespace {

constexpr std::uint64_t any_number = std::numeric_limits<std::uint64_t>::max();

std::uint64_t largest(const ValueType& type) {
  if (type.kind == ValueKind::Whole) return any_number >> (64 - 8 * type.size);
  return type.kind == ValueKind::Locks ? 7 : 1;
}

/// Reads one part of a snapshot. It keeps the first fault, and reads nothing after it.
class Reader {
 public:
  Reader(std::span<const std::byte> bytes, std::uint32_t version, std::size_t begin,
         std::size_t end)
      : bytes_(bytes), version_(version), place_(begin), end_(end) {}

  Status part(const FieldTable& table, SnapshotContents& contents) {
    record(table, reinterpret_cast<std::byte*>(&contents));
    if (place_ != end_) fail("is followed by bytes that belong to nothing");
    return status_;
  }

 private:
  void fail(const char* complaint) {
    if (status_)
      status_ = invalid_snapshot(fill_in("{} {}, at byte {}", {name_, complaint, place_}));
    place_ = end_;
  }

  std::uint64_t whole(std::uint64_t most) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; place_ < end_; shift += 7) {
      const auto byte = std::to_integer<std::uint64_t>(bytes_[place_++]);
      value |= (byte & 0x7FU) << shift;
      if (value > most || (shift == 63 && byte > 1)) {
        fail("is too large");
        return 0;
      }
      if (byte < 0x80) return value;
    }
    fail("is cut short");
    return 0;
  }

  /// The target's lists must be empty.
  void record(const FieldTable& table, std::byte* target) {
    const char* const outer_name = name_;
    std::uint64_t present = whole(any_number);
    for (const Field& field : table.all()) {
      if ((present & 1U) != 0) {
        name_ = field.name;
        read(*field.type, target + field.offset);
      } else if (field.type->kind != ValueKind::List) {
        field.type->copy(field.usual(target), target + field.offset);
      }
      present >>= 1U;
    }
    name_ = outer_name;
    if (present != 0) fail("has a field that its format version lacks");
  }

  /// Before format 4 it was floats, and what fell for ever went a hundred times as far.
  void old_position(std::byte* value) {
    constexpr float old_edge = 1e9f;
    Vec3 floats;
    read(type_of<Vec3>, reinterpret_cast<std::byte*>(&floats));
    auto position = static_cast<Position>(floats);
    if (all_at_most(abs(floats), splat(old_edge))) position = confined(position);
    std::memcpy(value, &position, sizeof(position));
  }

  void read(const ValueType& type, std::byte* value) {
    if (version_ < 4 && &type == &type_of<Position>) {
      old_position(value);
    } else if (type.kind == ValueKind::Floats || type.kind == ValueKind::Doubles) {
      if (end_ - place_ < type.size) return fail("is cut short");
      type.copy(&bytes_[place_], value);
      place_ += type.size;
    } else if (type.kind == ValueKind::Record) {
      record(type.fields(), value);
    } else if (type.kind == ValueKind::List) {
      list(type, value);
    } else {
      type.set_number(value, whole(largest(type)));
    }
  }

  void list(const ValueType& type, std::byte* value) {
    const ValueType& item = *type.item;
    const std::uint64_t count = whole(any_number);
    if (count > (end_ - place_) / item.least_bytes) {
      return fail("has a count that the bytes left cannot hold");
    }
    auto* items = static_cast<std::byte*>(type.make_items(value, static_cast<std::size_t>(count)));
    for (std::size_t index = 0; index < count && status_; ++index) {
      read(item, items + index * item.size);
    }
  }

  std::span<const std::byte> bytes_;
  std::uint32_t version_;
  std::size_t place_;
  std::size_t end_;
  const char* name_ = "the world";
  Status status_;
};

Result<SnapshotHeader> read_header(std::span<const std::byte> bytes) {
  const auto refusal = [](std::string message) {
    return Error{ErrorCode::BadArgument, std::move(message)};
  };
  const auto wrong_size = [&](const char* fault) {
    return refusal(fill_in("snapshot {}: it has {} bytes", {fault, bytes.size()}));
  };
  if (!is_snapshot(bytes)) return refusal("not a snapshot: the first bytes are not Plumb's");
  SnapshotHeader header;
  if (bytes.size() < sizeof(header)) return wrong_size("is truncated");
  std::memcpy(&header, bytes.data(), sizeof(header));

  if (header.format_version == 0) return invalid_snapshot("there is no format version 0");
  if (header.format_version > snapshot_format_version) {
    return Error{
        ErrorCode::Unsupported,
        fill_in("snapshot has format version {}, and this release of Plumb reads up to version {}",
                {header.format_version, snapshot_format_version})};
  }
  const std::uint64_t rest = bytes.size() - sizeof(header);
  if (header.durable_size > rest || header.tagged_size > rest - header.durable_size) {
    return wrong_size("is truncated");
  }
  if (header.durable_size + header.tagged_size < rest) {
    return wrong_size("is longer than its header says");
  }
  const std::span<const std::byte> checked = bytes.subspan(SnapshotHeader::checked_from);
  if (hash_bytes(checked.data(), checked.size(), 0) != header.checksum) {
    return refusal("snapshot is damaged: its checksum does not match");
  }
  return header;
}

}  // namespace

Result<SnapshotContents> read_snapshot(std::span<const std::byte> bytes) {
  const Result<SnapshotHeader> header = read_header(bytes);
  if (!header) return header.error();
  const auto tagged_begin = static_cast<std::size_t>(sizeof(SnapshotHeader) + header->durable_size);

  SnapshotContents contents;
  contents.revision = header->revision;
  Status status = Reader(bytes, header->format_version, sizeof(SnapshotHeader), tagged_begin)
                      .part(table_of<SnapshotContents, DurableFields>(), contents);
  if (!contents.exact()) {
    contents.unread_hash = hash_bytes(bytes.data() + tagged_begin, bytes.size() - tagged_begin, 0);
  } else if (status) {
    status = Reader(bytes, header->format_version, tagged_begin, bytes.size())
                 .part(table_of<SnapshotContents, TaggedFields>(), contents);
  }
  if (status) status = check_contents(contents);
  if (!status) return status.error();
  return contents;
}

}  // namespace plumb::snapshot
