#include "scene/bake.hpp"

#include <string>
#include <utility>
#include <variant>

#include "scene/text.hpp"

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

Result<float> uniform_scale(const std::string& shape_name, const Mat3& stretch) {
  const Vec3 size = diagonal_size(stretch);
  const float largest = max_component(size);
  const bool is_even = largest - min_component(size) <= round_tolerance * largest;
  const bool has_shear = is_sheared(stretch, round_tolerance);
  if (is_even && !has_shear) return largest;
  const std::string found = has_shear ? "an uneven scale above a rotation shears it"
                                      : "its scale in the world is [" + number_text(size.x) + ", " +
                                            number_text(size.y) + ", " + number_text(size.z) + "]";
  return Error{ErrorCode::BadArgument,
               "a " + shape_name + " needs the same scale along every axis, but " + found +
                   ". Scale the entity and its ancestors evenly, or use a convex hull."};
}

Result<ShapeDesc> stretched(ConvexHull hull, const Mat3& stretch) {
  for (Vec3& point : hull.points) point = stretch * point;
  return {std::move(hull)};
}

Result<ShapeDesc> stretched(const Box& box, const Mat3& stretch) {
  const Vec3& half = box.half_extents;
  // A box of a bad size stays a box, so that the engine refuses it as one.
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

}  // namespace

Result<ShapeDesc> bake(const ShapeDesc& shape, const Mat3& stretch) {
  return std::visit([&](const auto& kind) { return stretched(kind, stretch); }, shape);
}

}  // namespace plumb::scene
