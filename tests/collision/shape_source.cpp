#include "collision/shape_source.hpp"

#include <vector>

#include "collision/convex/collide.hpp"
#include "geometry/cooking/hull_builder.hpp"

namespace plumb::testing {

std::string name_of(ShapeKind kind) {
  constexpr const char* names[] = {"Sphere",   "Capsule",  "Box",  "Hull",
                                   "RoundBox", "Cylinder", "Mesh", "Triangle"};
  return names[static_cast<int>(kind)];
}

std::string name_of(KindPair kinds) {
  return name_of(std::get<0>(kinds)) + name_of(std::get<1>(kinds));
}

Convex ShapeSource::hull(std::span<const Vec3> points) {
  hulls_.push_back(cook_hull(cooking::build_hull(points).value()));
  return {ShapeKind::Hull, {}, 0, &hulls_.back()};
}

Convex ShapeSource::box_hull(Vec3 half_extents) {
  std::vector<Vec3> points;
  for (const float x : {-1.0f, 1.0f}) {
    for (const float y : {-1.0f, 1.0f}) {
      for (const float z : {-1.0f, 1.0f}) points.push_back(scaled(half_extents, {x, y, z}));
    }
  }
  return hull(points);
}

Convex ShapeSource::prism(int sides, float half_height, float bottom_radius, float top_radius) {
  std::vector<Vec3> points;
  for (int i = 0; i < sides; ++i) {
    const float angle = 2 * pi * static_cast<float>(i) / static_cast<float>(sides);
    const Vec3 out = rotate(rotation_about({0, 1, 0}, angle), {1, 0, 0});
    points.push_back(out * bottom_radius - Vec3{0, half_height, 0});
    points.push_back(out * top_radius + Vec3{0, half_height, 0});
  }
  return hull(points);
}

Convex ShapeSource::rock(int vertices, Vec3 radii, Vec3 centre) {
  // Four fixed points keep it solid, and around its centre.
  std::vector<Vec3> points{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
  while (std::ssize(points) < vertices) points.push_back(random.direction());
  for (Vec3& point : points) point = centre + scaled(normalized(point), radii);
  return hull(points);
}

Convex ShapeSource::triangle(Vec3 a, Vec3 b, Vec3 c) {
  triangles_.push_back({{a, b, c}});
  return convex_of(triangles_.back());
}

Convex ShapeSource::any(ShapeKind kind, float size) {
  const Vec3 half = random.vector(0.1f, 1) * size;
  if (kind == ShapeKind::Sphere) return sphere(half.x);
  if (kind == ShapeKind::Capsule) return capsule(half.y, half.x);
  if (kind == ShapeKind::Box) return box(half);
  if (kind == ShapeKind::Cylinder) return cylinder(half.y, half.x);
  if (kind == ShapeKind::RoundBox) {
    // The greatest radius leaves a core that is flat, a line or a point.
    const float radius = min_component(half) * min(random.between(0.02f, 1.3f), 1.0f);
    const Vec3 kept{random.chance(0.85f) ? 1.0f : 0.0f, 1, random.chance(0.85f) ? 1.0f : 0.0f};
    return round_box(scaled(half - splat(radius), kept), radius);
  }
  if (kind == ShapeKind::Triangle) {
    const Quat turn = random.chance(0.5f) ? Quat{} : random.rotation();
    return triangle(rotate(turn, {-half.x, 0, -half.z}), rotate(turn, {half.x, 0, -half.z}),
                    rotate(turn, {half.y, 0, half.z}));
  }
  const int count = 4 + static_cast<int>(random.below(13));
  switch (random.below(6)) {
    case 0: return box_hull(half);
    case 1: return prism(count / 2 + 1, half.y, half.x, half.x);
    case 2: return prism(count, half.y, half.x, 0);
    default: return rock(count, half, scaled(half, random.vector(-0.15f, 0.15f)));
  }
}

Quat ShapeSource::square_rotation(float tilt) {
  Quat rotation;
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    if (random.chance(0.5f)) continue;
    rotation = rotation_about(axis, 0.5f * pi * static_cast<float>(random.below(4))) * rotation;
  }
  if (random.chance(0.3f)) rotation = rotation_about({0, 1, 0}, random.between(0, pi)) * rotation;
  const Vec3 axis = random.direction();
  return normalized(rotation_about(axis, random.between(0, tilt)) * rotation);
}

float extent_of(const Convex& shape) {
  if (shape.triangle != nullptr) {
    const auto& [a, b, c] = shape.triangle->corners;
    return max_component(Vec3{length(a), length(b), length(c)});
  }
  if (shape.hull == nullptr) return length(shape.half_extents) + shape.radius;
  return length(shape.hull->hull.centroid) + shape.hull->outer_radius;
}

LocalPose touching(const Convex& a, const Convex& b, LocalPose target, Vec3 direction,
                   float offset) {
  // Using `cast` only picks the poses: the reference judges whatever they are.
  const Vec3 away = direction * (2 * (extent_of(a) + extent_of(b)));
  const float fraction =
      collision::cast(a, b, {target.position + away, target.rotation}, -away, 0).value_or(1);
  return {target.position + away * (1 - fraction) + direction * offset, target.rotation};
}

}  // namespace plumb::testing
