#include "scene/translation/bake.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "plumb/limits.hpp"
#include "scene/text.hpp"
#include "scene/translation/frame.hpp"
#include "scene/translation/grid.hpp"
#include "world/validation.hpp"

namespace plumb::scene {
namespace {

// Relative. The first covers rounding, the second also a scale like 0.3333 below one of 3.
constexpr float box_tolerance = 1e-5f;
constexpr float round_tolerance = 1e-3f;

Vec3 diagonal_size(const Mat3& m) { return abs(Vec3{m.x.x, m.y.y, m.z.z}); }

bool is_sheared(const Mat3& stretch, float tolerance) {
  const Mat3 m = abs(stretch);
  return max(m.x.y, m.x.z) > tolerance * m.x.x || max(m.y.x, m.y.z) > tolerance * m.y.y ||
         max(m.z.x, m.z.y) > tolerance * m.z.z;
}

Error not_round(const std::string& need, const Mat3& stretch) {
  const Vec3 size = diagonal_size(stretch);
  const std::string found = is_sheared(stretch, round_tolerance)
                                ? "an uneven scale above a rotation shears it"
                                : "its scale in the world is [" + number_text(size.x) + ", " +
                                      number_text(size.y) + ", " + number_text(size.z) + "]";
  return {ErrorCode::BadArgument,
          need + ", but " + found +
              ". Scale the entity and its ancestors evenly, or use a convex hull."};
}

bool are_even(float least, float largest) { return largest - least <= round_tolerance * largest; }

Result<float> uniform_scale(const std::string& shape_name, const Mat3& stretch) {
  const Vec3 size = diagonal_size(stretch);
  const float largest = max_component(size);
  if (are_even(min_component(size), largest) && !is_sheared(stretch, round_tolerance)) {
    return largest;
  }
  return not_round("a " + shape_name + " needs the same scale along every axis", stretch);
}

Result<ShapeDesc> stretched(ConvexHull hull, const Mat3& stretch) {
  for (Vec3& point : hull.points) point = stretch * point;
  return {std::move(hull)};
}

Result<ShapeDesc> stretched(const Box& box, const Mat3& stretch) {
  const Vec3& half = box.half_extents;
  if (!is_sheared(stretch, box_tolerance) || min_component(half) <= 0) {
    return {Box{scaled(half, diagonal_size(stretch))}};
  }
  ConvexHull corners;
  for (const float x : {-half.x, half.x}) {
    for (const float y : {-half.y, half.y}) {
      for (const float z : {-half.z, half.z}) corners.points.push_back({x, y, z});
    }
  }
  return stretched(std::move(corners), stretch);
}

Result<ShapeDesc> stretched(const Sphere& sphere, const Mat3& stretch) {
  const Result<float> scale = uniform_scale("sphere", stretch);
  if (!scale) return scale.error();
  return {Sphere{sphere.radius * scale.value()}};
}

Result<ShapeDesc> stretched(const Capsule& capsule, const Mat3& stretch) {
  const Result<float> scale = uniform_scale("capsule", stretch);
  if (!scale) return scale.error();
  return {Capsule{capsule.half_height * scale.value(), capsule.radius * scale.value()}};
}

// The outside follows each axis, and the rounding the least of them, so it always fits.
Result<ShapeDesc> stretched(const RoundBox& box, const Mat3& stretch) {
  if (is_sheared(stretch, round_tolerance)) {
    return not_round("a round box needs its corners square", stretch);
  }
  const Vec3 size = diagonal_size(stretch);
  const float radius = max(box.radius * min_component(size), min(box.radius, limits::min_size));
  return {RoundBox{scaled(box.half_extents, size), radius}};
}

Result<ShapeDesc> stretched(const Cylinder& cylinder, const Mat3& stretch) {
  const Vec3 size = diagonal_size(stretch);
  const float across = max(size.x, size.z);
  if (!are_even(min(size.x, size.z), across) || is_sheared(stretch, round_tolerance)) {
    return not_round("a cylinder or a circle needs the same scale all the way round", stretch);
  }
  return {Cylinder{cylinder.half_height * size.y, cylinder.radius * across}};
}

Result<ShapeDesc> stretched(const Cone& cone, const Mat3& stretch) {
  const Result<ShapeDesc> around = stretched(Cylinder{cone.half_height, cone.radius}, stretch);
  if (!around || stretch.y.y < 0) {
    return not_round("a cone needs the same scale all the way round, and its tip up", stretch);
  }
  const auto [half_height, radius] = *std::get_if<Cylinder>(&around.value());
  return {Cone{half_height, radius}};
}

bool only_scales(const Mat3& stretch) {
  return min_component(Vec3{stretch.x.x, stretch.y.y, stretch.z.z}) > 0 &&
         !is_sheared(stretch, box_tolerance);
}

Result<ShapeDesc> stretched(const CookedShape& shape, const Mat3& stretch) {
  if (only_scales(stretch)) return {shape.scaled(diagonal_size(stretch))};
  return Error{ErrorCode::BadArgument,
               "a cooked shape cannot be mirrored, or sheared by an uneven scale above a rotation. "
               "Give the shape that it was cooked from."};
}

template <class Corner>
void reverse_winding(std::vector<Corner>& corners) {
  for (std::size_t last = 2; last < corners.size(); last += 3) {
    std::swap(corners[last - 1], corners[last]);
  }
}

Result<ShapeDesc> stretched(TriangleMesh mesh, const Mat3& stretch) {
  for (Vec3& vertex : mesh.vertices) vertex = stretch * vertex;
  // A mirror would turn it inside out, for an engine to which that matters.
  if (determinant(stretch) < 0) {
    if (mesh.indices.empty()) reverse_winding(mesh.vertices);
    reverse_winding(mesh.indices);
  }
  return {std::move(mesh)};
}

TriangleMesh mesh_of(const HeightField& field) {
  TriangleMesh mesh{.indices = grid_triangles(field.rows, field.columns),
                    .materials = field.materials};
  for (const std::uint8_t index : field.material_indices) {
    mesh.material_indices.insert(mesh.material_indices.end(), 2, index);
  }
  // Cooking drops a triangle with no area, and the others keep their numbers.
  for (const std::uint32_t cell : field.holes) std::fill_n(&mesh.indices[6 * cell], 6, 0);
  mesh.vertices.reserve(field.heights.size());
  for (std::uint32_t here = 0; here < field.heights.size(); ++here) {
    const float x = grid_place(here % field.columns, field.columns);
    const float z = grid_place(here / field.columns, field.rows);
    mesh.vertices.push_back(scaled(field.size, {x, field.heights[here], z}));
  }
  return mesh;
}

Result<ShapeDesc> stretched(HeightField field, const Mat3& stretch) {
  // Mirroring the heights alone would leave each cell split along the wrong diagonal.
  if (only_scales(stretch)) {
    field.size = scaled(field.size, diagonal_size(stretch));
  } else if (validate_shape(field)) {
    return stretched(mesh_of(field), stretch);
  }
  return {std::move(field)};
}

}  // namespace

Result<ShapeDesc> bake(const ShapeDesc& shape, const Mat3& stretch) {
  return std::visit([&](const auto& kind) { return stretched(kind, stretch); }, shape);
}

}  // namespace plumb::scene
