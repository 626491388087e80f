#include <cstring>

#include "base/hash.hpp"
#include "world/snapshot/fields.hpp"

namespace plumb {
namespace {

template <class Value>
bool is_usual(const Value& usual, const Value& value) {
  return same_bits(usual, value);
}

template <class Item>
bool is_usual(const std::vector<Item>& /*usual*/, const std::vector<Item>& items) {
  return items.empty();
}

/// Finds which of a record's fields must be stored.
struct FieldMask {
  std::uint64_t present = 0;
  std::uint64_t next = 1;

  template <class Value>
  void operator()(const char* /*name*/, const Usual<Value>& usual, const Value& value) {
    assert(next != 0);
    if (!is_usual(usual, value)) present |= next;
    next <<= 1U;
  }
};

class Writer {
 public:
  explicit Writer(std::vector<std::byte>& bytes) : bytes_(bytes) {}

  template <class List, class Record>
  void record(const Record& source) {
    FieldMask mask;
    List::list(mask, source);
    write(mask.present);
    List::list(*this, source);
  }

  template <class Value>
  void operator()(const char* /*name*/, const Usual<Value>& usual, const Value& value) {
    if (!is_usual(usual, value)) write(value);
  }

 private:
  template <WholeValue Value>
  void write(const Value& value) {
    auto rest = static_cast<std::uint64_t>(value);
    for (; rest >= 0x80; rest >>= 7U) bytes_.push_back(static_cast<std::byte>(rest | 0x80U));
    bytes_.push_back(static_cast<std::byte>(rest));
  }

  template <FloatValue Value>
  void write(const Value& value) {
    const auto raw = std::as_bytes(std::span(&value, 1));
    bytes_.insert(bytes_.end(), raw.begin(), raw.end());
  }

  void write(const AxisLocks& locks) {
    write((locks.x ? 1U : 0U) | (locks.y ? 2U : 0U) | (locks.z ? 4U : 0U));
  }

  template <class Item>
  void write(const std::vector<Item>& items) {
    write(items.size());
    for (const Item& item : items) {
      if constexpr (WholeValue<Item> || FloatValue<Item>) {
        write(item);
      } else {
        record<Fields<Item>>(item);
      }
    }
  }

  std::vector<std::byte>& bytes_;
};

}  // namespace

std::vector<std::byte> write_snapshot(const SnapshotContents& contents) {
  SnapshotHeader header{.revision = contents.revision};
  std::vector<std::byte> bytes(sizeof(header));
  Writer writer(bytes);
  writer.record<DurableFields>(contents);
  header.durable_size = bytes.size() - sizeof(header);
  writer.record<TaggedFields>(contents);
  header.tagged_size = bytes.size() - sizeof(header) - header.durable_size;

  constexpr std::size_t from = SnapshotHeader::checked_from;
  std::memcpy(bytes.data(), &header, sizeof(header));
  header.checksum = hash_bytes(bytes.data() + from, bytes.size() - from, 0);
  std::memcpy(bytes.data(), &header, sizeof(header));
  return bytes;
}

}  // namespace plumb
