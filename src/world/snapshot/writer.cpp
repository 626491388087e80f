#include <cstring>
#include <utility>

#include "base/hash.hpp"
#include "world/snapshot/field_table.hpp"

namespace plumb::snapshot {
namespace {

class Writer {
 public:
  std::size_t size() const { return size_; }

  std::vector<std::byte> take() {
    bytes_.resize(size_);
    return std::move(bytes_);
  }

  void record(const FieldTable& table, const std::byte* source) {
    std::uint64_t present = 0;
    std::uint64_t bit = 1;
    for (const Field& field : table.all()) {
      const ValueType& type = *field.type;
      const std::byte* const value = source + field.offset;
      const bool usual = type.kind == ValueKind::List ? type.items_of(value).empty()
                                                      : type.same(value, field.usual(source));
      present |= usual ? 0 : bit;
      bit <<= 1U;
    }
    whole(present);
    for (; present != 0; present &= present - 1) {
      const Field& field = table.all()[static_cast<std::size_t>(std::countr_zero(present))];
      write(*field.type, source + field.offset);
    }
  }

 private:
  std::byte* room_for(std::size_t count) {
    if (bytes_.size() - size_ < count) bytes_.resize(size_ + size_ / 2 + count);
    return &bytes_[size_];
  }

  void whole(std::uint64_t rest) {
    std::byte* next = room_for(10);
    for (; rest >= 0x80; rest >>= 7U) *next++ = static_cast<std::byte>(rest | 0x80U);
    *next++ = static_cast<std::byte>(rest);
    size_ = static_cast<std::size_t>(next - bytes_.data());
  }

  void write(const ValueType& type, const std::byte* value) {
    if (type.kind == ValueKind::Floats || type.kind == ValueKind::Doubles) {
      type.copy(value, room_for(type.size));
      size_ += type.size;
    } else if (type.kind == ValueKind::Record) {
      record(type.fields(), value);
    } else if (type.kind == ValueKind::List) {
      const std::span<const std::byte> items = type.items_of(value);
      whole(items.size() / type.item->size);
      if (type.verbatim && !items.empty()) {
        std::memcpy(room_for(items.size()), items.data(), items.size());
        size_ += items.size();
        return;
      }
      for (std::size_t place = 0; place < items.size(); place += type.item->size) {
        write(*type.item, &items[place]);
      }
    } else {
      whole(type.number_in(value));
    }
  }

  std::size_t size_ = sizeof(SnapshotHeader);
  std::vector<std::byte> bytes_ = std::vector<std::byte>(size_);
};

}  // namespace

std::vector<std::byte> write_file(const FileFormat& format, std::uint32_t revision,
                                  const std::byte* record, const FieldTable& durable,
                                  const FieldTable* tagged) {
  SnapshotHeader header{
      .magic = format.magic, .format_version = format.version, .revision = revision};
  Writer writer;
  writer.record(durable, record);
  header.durable_size = writer.size() - sizeof(header);
  if (tagged != nullptr) writer.record(*tagged, record);
  header.tagged_size = writer.size() - sizeof(header) - header.durable_size;
  std::vector<std::byte> bytes = writer.take();

  constexpr std::size_t from = SnapshotHeader::checked_from;
  std::memcpy(bytes.data(), &header, sizeof(header));
  header.checksum = hash_bytes(bytes.data() + from, bytes.size() - from, 0);
  std::memcpy(bytes.data(), &header, sizeof(header));
  return bytes;
}

std::vector<std::byte> write_snapshot(const SnapshotContents& contents) {
  return write_file(snapshot_format, contents.revision, address_of(contents),
                    table_of<SnapshotContents, DurableFields>(),
                    &table_of<SnapshotContents, TaggedFields>());
}

}  // namespace plumb::snapshot
