#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "plumb/body.hpp"
#include "plumb/result.hpp"

namespace plumb {

/// Checks arguments one after another, and keeps the first fault. Names are those of the fields.
class Check {
 public:
  /// `prefix` goes before each name, as in "compound parts[2]: ".
  explicit Check(std::string prefix = {}) : prefix_(std::move(prefix)) {}

  Check& number(std::string_view name, double value, double low, double high);
  /// Each component must be within ±`most`.
  Check& vector(std::string_view name, const Vec3& value, float most);
  Check& vector(std::string_view name, const Vec3& value, float low, float high);
  Check& vector(std::string_view name, const Position& value, double low, double high);
  /// Where a body may be.
  Check& position(std::string_view name, const Position& value);
  /// A point in the world, which may be on a body that reaches over its edge.
  Check& point(std::string_view name, const Position& value);
  Check& rotation(std::string_view name, const Quat& value);
  Check& that(bool holds, std::string_view name, std::string_view complaint);
  Check& adopt(const Status& status);

  bool failed() const { return error_.has_value(); }
  Error error() const { return error_.value_or(Error{}); }
  Status status() const;

 private:
  std::string prefix_;
  std::optional<Error> error_;
};

/// All but the shape and the id.
Status validate(const BodyDesc& desc);
Status validate_shape(const Shape& shape);
void check_part(Check& check, const CompoundPart& part);

// The lists of a shape. `factor` multiplies the heights, and `count` is that of triangles or cells.
void check_points(Check& check, const char* name, std::span<const Vec3> points, std::uint32_t most);
void check_heights(Check& check, const char* name, std::span<const float> heights, double rows,
                   double columns, float factor);
void check_materials(Check& check, std::span<const MaterialChange> materials,
                     std::span<const std::uint8_t> indices, std::size_t count);

/// "compound parts[2]: "
std::string part_prefix(std::size_t number);

Error no_such_body(BodyId id);
Error no_such_collider(BodyId id, std::uint32_t number);

/// A valid rotation of any length, as a unit one. One that already is keeps its bits, so that
/// setting what was read changes nothing.
Quat unit_rotation(const Quat& rotation);

}  // namespace plumb
