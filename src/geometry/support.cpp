#include "geometry/support.hpp"

#include "geometry/axes.hpp"
#include "geometry/blocks.hpp"

namespace plumb {
namespace {

Vec3 cylinder_support(const Vec3& half, const Vec3& direction) {
  const float height = with_sign(half.y, direction.y);
  const float widest = max(abs(direction.x), abs(direction.z));
  if (widest < FLT_MIN) return {0, height, 0};
  // Brought near 1 first, so that its square neither overflows nor vanishes.
  const Vec3 outwards = normalized(Vec3{direction.x / widest, 0, direction.z / widest});
  return {outwards.x * half.x, height, outwards.z * half.x};
}

Vec3 triangle_support(const Triangle& triangle, const Vec3& direction) {
  const auto& [a, b, c] = triangle.corners;
  const Vec3& better = dot(b - a, direction) > 0 ? b : a;
  return dot(c - better, direction) > 0 ? c : better;
}

}  // namespace

Vec3 core_support(const Convex& shape, Vec3 direction) {
  if (shape.kind == ShapeKind::Cylinder) return cylinder_support(shape.half_extents, direction);
  if (shape.kind == ShapeKind::Triangle) return triangle_support(*shape.triangle, direction);
  if (shape.kind != ShapeKind::Hull) return with_signs(shape.half_extents, direction);
  const int vertex = farthest_vertex(shape.hull->vertex_blocks, direction).label();
  return shape.hull->hull.vertices[static_cast<std::size_t>(vertex)];
}

Nearest nearest_of_cores(const Convex& a, const Convex& b, const Pose& b_in_a, Vec3 guess) {
  const Mat3 turn = to_matrix(b_in_a.rotation);
  const auto support_a = [&](Vec3 direction) {
    return converted<double>(core_support(a, direction));
  };
  const auto support_b = [&](Vec3 direction) {
    const Vec3 local = core_support(b, transposed_times(turn, direction));
    return converted<double>(turn.x) * local.x + converted<double>(turn.y) * local.y +
           converted<double>(turn.z) * local.z + converted<double>(b_in_a.position);
  };
  return find_nearest(support_a, support_b, guess);
}

}  // namespace plumb
