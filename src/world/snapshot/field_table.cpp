#include "world/snapshot/field_table.hpp"

#include <cassert>

namespace plumb::snapshot {

void FieldTable::add(const char* name, const ValueType& type, const std::byte* usual,
                     const std::byte* value, const std::byte* sample) {
  assert(count_ < fields_.size());
  const auto offset = static_cast<std::size_t>(value - sample);
  Field& field = fields_[count_++];
  field = {name, &type, offset, offset, {}};
  if (type.kind == ValueKind::List) return;
  std::memcpy(field.constant, usual, type.size);
  for (const Field& earlier : all()) {
    if (usual == sample + earlier.offset) field.usual_offset = earlier.offset;
  }
}

}  // namespace plumb::snapshot
