#pragma once

#include <cstdint>

#include "capi/records.hpp"
#include "world/validation.hpp"

namespace plumb::capi {

/// Reads a caller's shape in two passes, so that bad input is refused before anything large is
/// copied.
class ShapeReader {
 public:
  ShapeReader(Call& call, const PlumbShape* given, Shape& to)
      : call_(call), given_(given), to_(to) {}

  /// Checks the lists where they lie. A sphere stands in for each hull, mesh and height field.
  bool outline() { return read_shape(); }
  /// Whether copying the lists costs more than checking the rest of the call twice.
  bool is_large() const { return items_ > 1000; }
  /// Replaces the stand-ins.
  bool fill();

  /// Both passes, for the shape of one part.
  static bool read_part_shape(Call& call, const PlumbShape* given, PartShape& to);

 private:
  bool read_shape();
  template <class Variant>
  bool read_single(const PlumbShape& from, Variant& to);

  bool check_lists(const PlumbShape& from);
  bool check_mesh(const PlumbShape& from);
  bool check_height_field(const PlumbShape& from);
  /// Materials and holes.
  bool check_extras(const PlumbShape& from);
  bool check_points(const PlumbShape& from, std::uint32_t most);
  bool count_items(std::uint32_t count);

  Call& call_;
  const PlumbShape* given_;
  Shape& to_;
  std::uint32_t items_ = 0;  ///< In all the lists so far.
  bool has_stand_ins_ = false;
  bool filling_ = false;
};

/// Before a large copy, `check_rest` is asked for a `Result` that says whether the call's other
/// arguments will do. `to` holds the outline then.
template <class CheckRest>
bool read_shape(Call& call, const PlumbShape* given, Shape& to, const CheckRest& check_rest) {
  ShapeReader reader(call, given, to);
  if (!reader.outline()) return false;
  if (reader.is_large() && !(call.accept(validate_shape(to)) && call.accept(check_rest()))) {
    return false;
  }
  return reader.fill();
}

}  // namespace plumb::capi
