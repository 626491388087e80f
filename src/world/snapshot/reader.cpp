#include <cstring>
#include <limits>
#include <optional>

#include "base/hash.hpp"
#include "world/snapshot/fields.hpp"

namespace plumb {
namespace {

template <WholeValue Value>
constexpr std::uint64_t largest() {
  if constexpr (std::is_enum_v<Value>) {
    return largest<std::underlying_type_t<Value>>();
  } else {
    return std::numeric_limits<Value>::max();
  }
}

template <class Item>
constexpr std::size_t least_bytes() {
  if constexpr (WholeValue<Item>) {
    return 1;
  } else if constexpr (FloatValue<Item>) {
    return sizeof(Item);
  } else {
    return Fields<Item>::least_bytes;
  }
}

/// Reads one part of a snapshot. It keeps the first fault, and reads nothing after it.
class Reader {
 public:
  Reader(std::span<const std::byte> bytes, std::size_t begin, std::size_t end)
      : bytes_(bytes), place_(begin), end_(end) {}

  template <class List>
  Status part(SnapshotContents& contents) {
    record<List>(contents);
    if (place_ != end_) fail("is followed by bytes that belong to nothing");
    return error_ ? Status(*error_) : Status();
  }

  template <class Value>
  void operator()(const char* name, const Usual<Value>& usual, Value& value) {
    const bool present = (fields_left_ & 1U) != 0;
    fields_left_ >>= 1U;
    value = usual;
    if (!present) return;
    name_ = name;
    read(value);
  }

 private:
  void fail(const char* complaint) {
    if (!error_) {
      error_ = invalid_snapshot(std::string(name_) + " " + complaint + ", at byte " +
                                std::to_string(place_));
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

  template <class List, class Record>
  void record(Record& target) {
    const std::uint64_t outer_fields = fields_left_;
    const char* const outer_name = name_;
    fields_left_ = whole(largest<std::uint64_t>());
    List::list(*this, target);
    name_ = outer_name;
    if (fields_left_ != 0) fail("has a field that its format version lacks");
    fields_left_ = outer_fields;
  }

  template <WholeValue Value>
  void read(Value& value) {
    value = static_cast<Value>(whole(largest<Value>()));
  }

  template <FloatValue Value>
  void read(Value& value) {
    if (end_ - place_ < sizeof(value)) return fail("is cut short");
    std::memcpy(&value, &bytes_[place_], sizeof(value));
    place_ += sizeof(value);
  }

  void read(AxisLocks& locks) {
    const std::uint64_t bits = whole(7);
    locks = {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
  }

  template <class Item>
  void read(std::vector<Item>& items) {
    const std::uint64_t count = whole(largest<std::uint64_t>());
    if (count > (end_ - place_) / least_bytes<Item>()) {
      return fail("has a count that the bytes left cannot hold");
    }
    items.reserve(static_cast<std::size_t>(count));
    while (items.size() < count && !error_) {
      if constexpr (WholeValue<Item> || FloatValue<Item>) {
        read(items.emplace_back());
      } else {
        record<Fields<Item>>(items.emplace_back());
      }
    }
  }

  std::span<const std::byte> bytes_;
  std::size_t place_;
  std::size_t end_;
  std::uint64_t fields_left_ = 0;  ///< Of the record being read; the next is the lowest bit.
  const char* name_ = "the world";
  std::optional<Error> error_;
};

Result<SnapshotHeader> read_header(std::span<const std::byte> bytes) {
  const auto refusal = [](std::string message) {
    return Error{ErrorCode::BadArgument, std::move(message)};
  };
  const auto wrong_size = [&](const std::string& fault) {
    return refusal("snapshot " + fault + ": it has " + std::to_string(bytes.size()) + " bytes");
  };
  if (!is_snapshot(bytes)) return refusal("not a snapshot: the first bytes are not Plumb's");
  SnapshotHeader header;
  if (bytes.size() < sizeof(header)) return wrong_size("is truncated");
  std::memcpy(&header, bytes.data(), sizeof(header));

  if (header.format_version == 0) return invalid_snapshot("there is no format version 0");
  if (header.format_version > snapshot_format_version) {
    return Error{ErrorCode::Unsupported, "snapshot has format version " +
                                             std::to_string(header.format_version) +
                                             ", and this release of Plumb reads up to version " +
                                             std::to_string(snapshot_format_version)};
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

bool is_snapshot(std::span<const std::byte> bytes) {
  return bytes.size() >= snapshot_magic.size() &&
         std::memcmp(bytes.data(), snapshot_magic.data(), snapshot_magic.size()) == 0;
}

Result<SnapshotContents> read_snapshot(std::span<const std::byte> bytes) {
  const Result<SnapshotHeader> header = read_header(bytes);
  if (!header) return header.error();
  const auto tagged_begin = static_cast<std::size_t>(sizeof(SnapshotHeader) + header->durable_size);

  SnapshotContents contents;
  contents.revision = header->revision;
  Status status = Reader(bytes, sizeof(SnapshotHeader), tagged_begin).part<DurableFields>(contents);
  if (!contents.exact()) {
    contents.unread_hash = hash_bytes(bytes.data() + tagged_begin, bytes.size() - tagged_begin, 0);
  } else if (status) {
    status = Reader(bytes, tagged_begin, bytes.size()).part<TaggedFields>(contents);
  }
  if (status) status = check_contents(contents);
  if (!status) return status.error();
  return contents;
}

}  // namespace plumb
