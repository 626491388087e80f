#include "world/validation.hpp"

#include <array>
#include <cmath>
#include <span>
#include <variant>

#include "base/text.hpp"
#include "math/bounds.hpp"
#include "math/rotation.hpp"
#include "plumb/limits.hpp"
#include "world/record_functions.hpp"
#include "world/shapes/geometry.hpp"

namespace plumb {
namespace {

float largest_part(const Quat& q) { return max(max_component(abs(vector_part(q))), abs(q.w)); }

/// A count or an id is given in full.
std::string as_written(double value, int digits) {
  const bool is_whole = std::abs(value) < 1e10 && value == std::trunc(value);
  return decimal(value, is_whole ? 10 : digits);
}

template <class Index>
void check_below(Check& check, const char* name, std::span<const Index> indices, std::size_t count,
                 const char* things) {
  for (std::size_t place = 0; place < indices.size() && !check.failed(); ++place) {
    if (indices[place] < count) continue;
    check.that(
        false, fill_in("{}[{}]", {name, place}),
        fill_in("is {}, out of range for {} {}", {std::size_t{indices[place]}, count, things}));
  }
}

struct ShapeCheck {
  Check& check;

  void size(std::string_view name, float value) const {
    check.number(name, value, limits::min_size, limits::max_coordinate);
  }
  void operator()(const Box& box) const {
    check.vector("box half_extents", box.half_extents, limits::min_size, limits::max_coordinate);
  }
  void operator()(const NoShape& /*none*/) const {}
  void operator()(const Sphere& sphere) const { size("sphere radius", sphere.radius); }
  void operator()(const Capsule& capsule) const {
    size("capsule half_height", capsule.half_height);
    size("capsule radius", capsule.radius);
  }
  void operator()(const RoundBox& box) const {
    check.vector("round box half_extents", box.half_extents, limits::min_size,
                 limits::max_coordinate);
    check.number("round box radius", box.radius, limits::min_size, min_component(box.half_extents));
  }
  void operator()(const Cylinder& cylinder) const {
    size("cylinder half_height", cylinder.half_height);
    size("cylinder radius", cylinder.radius);
  }
  void operator()(const Cone& cone) const {
    size("cone half_height", cone.half_height);
    size("cone radius", cone.radius);
  }
  void operator()(const CookedShape& shape) const {
    check
        .that(CookedParts::of(shape) != nullptr, "cooked shape",
              "is empty: get one from cook_shape")
        .vector("scale", shape.scale(), limits::min_scale, limits::max_scale);
  }
  void operator()(const ConvexHull& hull) const {
    check_points(check, "convex hull points", hull.points, limits::max_hull_points);
  }

  // Counts come first, so that what is too large is refused without being read.
  void operator()(const TriangleMesh& mesh) const {
    const bool indexed = !mesh.indices.empty();
    const std::size_t corners = indexed ? mesh.indices.size() : mesh.vertices.size();
    const std::size_t triangles = corners / 3;
    check
        .that(corners % 3 == 0, indexed ? "trimesh indices" : "trimesh vertices without indices",
              "must come in threes")
        .number("the count of trimesh triangles", static_cast<double>(triangles), 1,
                limits::max_mesh_triangles);
    check_points(check, "trimesh vertices", mesh.vertices, limits::max_mesh_vertices);
    check_materials(check, mesh.materials, mesh.material_indices, triangles);
    check_below(check, "trimesh indices", std::span(mesh.indices), mesh.vertices.size(),
                "vertices");
  }

  void operator()(const HeightField& field) const {
    const double rows = field.rows;
    const double columns = field.columns;
    check.number("heightfield rows", rows, 2, limits::max_mesh_triangles)
        .number("heightfield columns", columns, 2, limits::max_mesh_triangles)
        .number("the count of heightfield triangles", 2 * (rows - 1) * (columns - 1), 2,
                limits::max_mesh_triangles)
        .vector("heightfield size", field.size, limits::min_size, limits::max_coordinate);
    check_heights(check, "heightfield heights", field.heights, field.rows, field.columns,
                  field.size.y);
    if (check.failed()) return;
    const std::uint32_t cells = (field.rows - 1) * (field.columns - 1);
    check_materials(check, field.materials, field.material_indices, cells);
    check_below(check, "heightfield holes", std::span(field.holes), cells, "cells");
  }

  void operator()(const Compound& compound) const {
    check.number("the count of compound parts", static_cast<double>(compound.parts.size()), 1,
                 limits::max_compound_parts);
    for (std::size_t index = 0; index < compound.parts.size() && !check.failed(); ++index) {
      Check of_part(part_prefix(index));
      check_part(of_part, compound.parts[index]);
      check.adopt(of_part.status());
    }
  }
};

}  // namespace

void check_points(Check& check, const char* name, std::span<const Vec3> points,
                  std::uint32_t most) {
  check.number(fill_in("the count of {}", {name}), static_cast<double>(points.size()), 0, most);
  for (std::size_t index = 0; index < points.size() && !check.failed(); ++index) {
    if (all_at_most(abs(points[index]), splat(limits::max_coordinate))) continue;
    check.vector(fill_in("{}[{}]", {name, index}), points[index], limits::max_coordinate);
  }
}

void check_heights(Check& check, const char* name, std::span<const float> heights, double rows,
                   double columns, float factor) {
  check.that(static_cast<double>(heights.size()) == rows * columns, name,
             fill_in("must number rows × columns, {}, but there are {}",
                     {decimal(rows * columns), heights.size()}));
  if (check.failed()) return;
  const float most = limits::max_coordinate / factor;
  for (std::size_t index = 0; index < heights.size() && !check.failed(); ++index) {
    if (abs(heights[index]) <= most) continue;
    check.number(fill_in("{}[{}]", {name, index}), heights[index], -most, most);
  }
}

void check_materials(Check& check, std::span<const MaterialChange> materials,
                     std::span<const std::uint8_t> indices, std::size_t count) {
  if (materials.empty() && indices.empty()) return;
  check
      .number("the count of materials", static_cast<double>(materials.size()), 1,
              limits::max_mesh_materials)
      .that(indices.size() == count, "material_indices",
            fill_in("must number {}, one for each triangle or cell, but there are {}",
                    {count, indices.size()}));
  for (std::size_t index = 0; index < materials.size() && !check.failed(); ++index) {
    Check of_material(fill_in("materials[{}] ", {index}));
    check_fields(of_material, materials[index]);
    check.adopt(of_material.status());
  }
  check_below(check, "material_indices", indices, materials.size(), "materials");
}

Check& Check::that(bool holds, std::string_view name, std::string_view complaint) {
  if (!holds && !failed()) {
    error_ = {ErrorCode::BadArgument, fill_in("{}{} {}", {prefix_, name, complaint})};
  }
  return *this;
}

Status Check::status() const { return failed() ? Status(error()) : Status(); }

Check& Check::adopt(const Status& status) {
  if (!status && !failed()) error_ = status.error();
  return *this;
}

Check& Check::number(std::string_view name, double value, double low, double high) {
  if (value >= low && value <= high) return *this;
  if (!std::isfinite(value)) {
    return that(
        false, name,
        std::isnan(value) ? "must be finite, but is NaN" : "must be finite, but is infinite");
  }
  // As many digits as a float is good for, or as tell the value from the end that it has passed.
  int digits = 7;
  const double end = value < low ? low : high;
  while (digits < 17 && decimal(value, digits) == decimal(end, digits)) ++digits;
  return that(false, name,
              fill_in("must be from {} to {}, but is {}",
                      {as_written(low, 7), as_written(high, 7), as_written(value, digits)}));
}

Check& Check::vector(std::string_view name, const Vec3& value, float low, float high) {
  return vector(name, static_cast<Position>(value), low, high);
}

Check& Check::vector(std::string_view name, const Position& value, double low, double high) {
  const std::array<double, 3> parts{value.x, value.y, value.z};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (parts[axis] >= low && parts[axis] <= high) continue;
    return number(fill_in("{}.{}", {name, std::string_view(&"xyz"[axis], 1)}), parts[axis], low,
                  high);
  }
  return *this;
}

Check& Check::vector(std::string_view name, const Vec3& value, float most) {
  return vector(name, value, -most, most);
}

Check& Check::position(std::string_view name, const Position& value) {
  return vector(name, value, -limits::max_position, limits::max_position);
}

Check& Check::point(std::string_view name, const Position& value) {
  constexpr double most = limits::max_position + limits::max_coordinate;
  return vector(name, value, -most, most);
}

Check& Check::rotation(std::string_view name, const Quat& value) {
  for (const float part : {value.x, value.y, value.z, value.w}) {
    number(name, part, -FLT_MAX, FLT_MAX);
  }
  return that(largest_part(value) >= FLT_MIN, name, "is zero; no rotation is [0, 0, 0, 1]");
}

void check_part(Check& check, const CompoundPart& part) {
  std::visit(ShapeCheck{check}, part.shape);
  check_fields(check, part);
}

Status validate(const BodyDesc& desc) {
  Check check;
  check_fields(check, desc);
  return check.status();
}

Status validate_shape(const Shape& shape) {
  Check check;
  std::visit(ShapeCheck{check}, shape);
  return check.status();
}

std::string part_prefix(std::size_t number) { return fill_in("compound parts[{}]: ", {number}); }

Error no_such_body(BodyId id) { return {ErrorCode::UnknownId, fill_in("no body {}", {id})}; }

Error no_such_collider(BodyId id, std::uint32_t number) {
  return {ErrorCode::BadArgument, fill_in("body {} has no collider {}", {id, number})};
}

Quat unit_rotation(const Quat& rotation) {
  Quat unit = rotation;
  if (!(abs(length_squared(rotation) - 1) <= 1e-6f)) {
    // Brought near 1 first, so that its square neither overflows nor vanishes.
    const float largest = largest_part(rotation);
    unit = normalized(Quat{rotation.x / largest, rotation.y / largest, rotation.z / largest,
                           rotation.w / largest});
  }
  return {flushed(unit.x), flushed(unit.y), flushed(unit.z), flushed(unit.w)};
}

}  // namespace plumb
