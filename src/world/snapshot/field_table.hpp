#pragma once

// The lists of fields.hpp as tables, so that one writer, one reader and one diff serve all records.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "world/snapshot/fields.hpp"

namespace plumb::snapshot {

class FieldTable;

enum class ValueKind : std::uint8_t { Whole, Bool, Floats, Doubles, Locks, List, Record };

/// What is known of a C++ type. Values of it are passed as pointers to their bytes.
struct ValueType {
  ValueKind kind;
  std::uint32_t size;
  std::uint32_t least_bytes = 1;       ///< In a snapshot.
  const char* const* names = nullptr;  ///< For each value of an enum, if it has any.

  // Of a list. `make_items` replaces those that it had.
  const ValueType* item = nullptr;
  std::span<const std::byte> (*items_of)(const void* list) = nullptr;
  void* (*make_items)(void* list, std::size_t count) = nullptr;
  bool verbatim = false;  ///< Whether its items are stored just as they lie.
  bool optional = false;  ///< Whether it has at most one.

  const FieldTable& (*fields)() = nullptr;  ///< Of a record.

  /// Of a `Whole`, a `Bool` or `Locks`.
  std::uint64_t number_in(const std::byte* value) const;
  void set_number(std::byte* value, std::uint64_t number) const;

  // Not for a list or a record. They go by words, which beats calling the library for so few.
  bool same(const std::byte* first, const std::byte* second) const;
  void copy(const std::byte* from, std::byte* to) const;
};

struct Field {
  const char* name;
  const ValueType* type;
  std::size_t offset;
  std::size_t usual_offset;  ///< Of the field whose value is this one's usual, or else `offset`.
  std::byte constant[sizeof(Position)];

  const std::byte* usual(const std::byte* record) const {
    return usual_offset == offset ? constant : record + usual_offset;
  }
};

template <class Value>
inline constexpr const char* const* names_of = nullptr;
// <generated names>
template <>
inline constexpr const char* names_of<BodyType>[] = {"dynamic", "kinematic", "static"};
template <>
inline constexpr const char* names_of<CombineRule>[] = {"average", "min", "multiply", "max"};
template <>
inline constexpr const char* names_of<JointKind>[] = {"fixed",  "ball",   "hinge",
                                                      "slider", "spring", "rope"};
// </generated>
template <>
inline constexpr const char* names_of<ShapeKind>[] = {"sphere",    "capsule",  "box", "hull",
                                                      "round box", "cylinder", "mesh"};
template <>
inline constexpr const char* names_of<Steering>[] = {"by velocity", "to target", "arrived"};

template <class Record, class List = Fields<Record>>
const FieldTable& table_of();

template <class Value>
inline constexpr ValueType type_of = []() -> ValueType {
  using enum ValueKind;
  constexpr std::uint32_t size = sizeof(Value);
  if constexpr (WholeValue<Value>) {
    return {std::is_same_v<Value, bool> ? Bool : Whole, size, 1, names_of<Value>};
  } else if constexpr (FloatValue<Value>) {
    const bool wide = std::is_same_v<Value, double> || std::is_same_v<Value, Position>;
    return {wide ? Doubles : Floats, size, size};
  } else if constexpr (std::is_same_v<Value, AxisLocks>) {
    return {Locks, size};
  } else {
    return {.kind = Record,
            .size = size,
            .least_bytes = Fields<Value>::least_bytes,
            .fields = table_of<Value>};
  }
}();

template <class Item>
inline constexpr ValueType type_of<std::vector<Item>>{
    .kind = ValueKind::List,
    .size = sizeof(std::vector<Item>),
    .item = &type_of<Item>,
    .items_of =
        [](const void* list) {
          return std::as_bytes(std::span(*static_cast<const std::vector<Item>*>(list)));
        },
    .make_items = [](void* list, std::size_t count) -> void* {
      return (*static_cast<std::vector<Item>*>(list) = std::vector<Item>(count)).data();
    },
    .verbatim = std::is_floating_point_v<Item> || std::is_same_v<Item, Vec3> ||
                std::is_same_v<Item, PackedTriangle> || std::is_same_v<Item, std::uint8_t>};

template <class Item>
inline constexpr ValueType type_of<std::optional<Item>>{
    .kind = ValueKind::List,
    .size = sizeof(std::optional<Item>),
    .item = &type_of<Item>,
    .items_of =
        [](const void* list) {
          const auto& value = *static_cast<const std::optional<Item>*>(list);
          return std::as_bytes(value ? std::span(&*value, 1) : std::span<const Item>());
        },
    .make_items = [](void* list, std::size_t count) -> void* {
      return count > 0 ? &static_cast<std::optional<Item>*>(list)->emplace() : nullptr;
    },
    .optional = true};

template <class Value>
const std::byte* address_of(const Value& value) {
  return reinterpret_cast<const std::byte*>(&value);
}

class FieldTable {
 public:
  /// Learns where each field lies by having `List` visit the sample.
  template <class List, class Record>
  FieldTable(List /*list*/, const Record& sample) {
    auto note = [&]<class Value>(const char* name, const Usual<Value>& usual, const Value& value) {
      static_assert(type_of<Value>.kind != ValueKind::Record, "records go in lists");
      add(name, type_of<Value>, address_of(usual), address_of(value), address_of(sample));
    };
    List::list(note, sample);
  }

  std::span<const Field> all() const { return {fields_.data(), count_}; }

 private:
  void add(const char* name, const ValueType& type, const std::byte* usual, const std::byte* value,
           const std::byte* sample);

  std::array<Field, std::numeric_limits<std::uint64_t>::digits> fields_{};
  std::size_t count_ = 0;
};

template <class Record, class List>
const FieldTable& table_of() {
  static const FieldTable table(List{}, Record{});
  return table;
}

/// A header, the record's durable fields, and its tagged ones if there is a table of those.
std::vector<std::byte> write_file(const FileFormat& format, std::uint32_t revision,
                                  const std::byte* record, const FieldTable& durable,
                                  const FieldTable* tagged);

/// Checks the sizes and the checksum too.
Result<SnapshotHeader> read_header(const FileFormat& format, std::span<const std::byte> bytes);

/// Reads one record, which must fill the file's bytes from `begin` to `end`.
Status read_record(const FileFormat& format, const SnapshotHeader& header,
                   std::span<const std::byte> bytes, std::size_t begin, std::size_t end,
                   const FieldTable& table, void* record);

inline std::uint64_t ValueType::number_in(const std::byte* value) const {
  const unsigned bits_per_byte = kind == ValueKind::Locks ? 1 : 8;
  std::uint64_t number = 0;
  for (std::size_t place = size; place-- > 0;) {
    number = number << bits_per_byte | std::to_integer<std::uint64_t>(value[place]);
  }
  return number;
}

inline void ValueType::set_number(std::byte* value, std::uint64_t number) const {
  for (std::size_t place = 0; place < size; ++place) {
    value[place] = static_cast<std::byte>(kind == ValueKind::Locks ? number & 1U : number);
    number >>= kind == ValueKind::Locks ? 1U : 8U;
  }
}

inline void ValueType::copy(const std::byte* from, std::byte* to) const {
  if (size % 4 != 0) return set_number(to, number_in(from));
  std::memcpy(to, from, 4);
  if (size >= 8) std::memcpy(to + size - 8, from + size - 8, 8);
  if (size >= 16) std::memcpy(to, from, 16);
}

inline bool ValueType::same(const std::byte* first, const std::byte* second) const {
  if (size % 4 != 0) return number_in(first) == number_in(second);
  for (std::size_t place = 0; place < size; place += 4) {
    if (std::memcmp(first + place, second + place, 4) != 0) return false;
  }
  return true;
}

}  // namespace plumb::snapshot
