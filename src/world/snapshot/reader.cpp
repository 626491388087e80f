// The bytes may come from anywhere, and a checksum proves only that they are not damaged. So they
// are trusted in three steps. The reader makes records of them, and believes no count that the
// bytes left could not hold. `check_contents` then holds the records to every rule that a step
// relies on. Only then is a new state built, which replaces the world's when nothing can fail.

#include <algorithm>
#include <cstring>
#include <limits>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "plumb/limits.hpp"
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
  Reader(const char* noun, std::span<const std::byte> bytes, std::uint32_t version,
         std::size_t begin, std::size_t end)
      : noun_(noun), bytes_(bytes), version_(version), place_(begin), end_(end) {}

  Status part(const FieldTable& table, void* target) {
    record(table, static_cast<std::byte*>(target));
    if (place_ != end_) fail("is followed by bytes that belong to nothing");
    return status_;
  }

 private:
  void fail(const char* complaint) {
    if (status_) {
      status_ = Error{ErrorCode::BadArgument, fill_in("{} is invalid: {} {}, at byte {}",
                                                      {noun_, name_, complaint, place_})};
    }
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
    const std::uint64_t count = whole(type.optional ? 1 : any_number);
    if (count > (end_ - place_) / (type.verbatim ? item.size : item.least_bytes)) {
      return fail("has a count that the bytes left cannot hold");
    }
    auto* items = static_cast<std::byte*>(type.make_items(value, static_cast<std::size_t>(count)));
    if (type.verbatim && count > 0) {
      const std::size_t size = static_cast<std::size_t>(count) * item.size;
      std::memcpy(items, &bytes_[place_], size);
      place_ += size;
      return;
    }
    for (std::size_t index = 0; index < count && status_; ++index) {
      read(item, items + index * item.size);
    }
  }

  const char* noun_;
  std::span<const std::byte> bytes_;
  std::uint32_t version_;
  std::size_t place_;
  std::size_t end_;
  const char* name_ = "the world";
  Status status_;
};

/// Before format 4 no part had a number, and each followed the one before.
void number_parts(BodyImage& body) {
  std::uint32_t least = 0;
  for (BodyPlan::Part& part : body.plan.parts) {
    least = std::clamp<std::uint32_t>(part.info.part, least, limits::max_compound_parts);
    part.info.part = static_cast<std::uint16_t>(least);
    least = std::min(least + 1, limits::max_compound_parts);
  }
}

}  // namespace

Result<SnapshotHeader> read_header(const FileFormat& format, std::span<const std::byte> bytes) {
  const auto refusal = [&](const char* pattern) {
    return Error{ErrorCode::BadArgument, fill_in(pattern, {format.noun})};
  };
  const auto wrong_size = [&](const char* fault) {
    return Error{ErrorCode::BadArgument,
                 fill_in("{} {}: it has {} bytes", {format.noun, fault, bytes.size()})};
  };
  const auto& magic = format.magic;
  if (bytes.size() < magic.size() || std::memcmp(bytes.data(), magic.data(), magic.size()) != 0) {
    return refusal("not a {}: the first bytes are not Plumb's");
  }
  SnapshotHeader header;
  if (bytes.size() < sizeof(header)) return wrong_size("is truncated");
  std::memcpy(&header, bytes.data(), sizeof(header));

  if (header.format_version == 0) return refusal("{} is invalid: there is no format version 0");
  if (header.format_version > format.version) {
    return Error{
        ErrorCode::Unsupported,
        fill_in("{} has format version {}, and this release of Plumb reads up to version {}",
                {format.noun, header.format_version, format.version})};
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
    return refusal("{} is damaged: its checksum does not match");
  }
  return header;
}

Status read_record(const FileFormat& format, const SnapshotHeader& header,
                   std::span<const std::byte> bytes, std::size_t begin, std::size_t end,
                   const FieldTable& table, void* record) {
  return Reader(format.noun, bytes, header.format_version, begin, end).part(table, record);
}

Result<SnapshotContents> read_snapshot(std::span<const std::byte> bytes) {
  const Result<SnapshotHeader> header = read_header(snapshot_format, bytes);
  if (!header) return header.error();
  const auto tagged_begin = static_cast<std::size_t>(sizeof(SnapshotHeader) + header->durable_size);

  SnapshotContents contents;
  contents.revision = header->revision;
  Status status = read_record(snapshot_format, header.value(), bytes, sizeof(SnapshotHeader),
                              tagged_begin, table_of<SnapshotContents, DurableFields>(), &contents);
  if (!contents.exact()) {
    contents.unread_hash = hash_bytes(bytes.data() + tagged_begin, bytes.size() - tagged_begin, 0);
  } else if (status) {
    status = read_record(snapshot_format, header.value(), bytes, tagged_begin, bytes.size(),
                         table_of<SnapshotContents, TaggedFields>(), &contents);
  }
  for (BodyImage& body : contents.image.bodies) number_parts(body);
  if (status) status = check_contents(contents);
  if (!status) return status.error();
  return contents;
}

}  // namespace plumb::snapshot
