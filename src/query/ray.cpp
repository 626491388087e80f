#include "query/ray.hpp"

#include <algorithm>

#include "geometry/axes.hpp"
#include "geometry/mesh_tree.hpp"

namespace plumb::query {
namespace {

/// The stretch of a ray's whole line that is inside every set that it has been clipped to.
class Chord {
 public:
  explicit Chord(const Ray& ray) : ray_(ray) {}

  [[nodiscard]] bool missed() const { return enter_ > exit_ || exit_ < 0; }

  [[nodiscard]] std::optional<RayEntry> entry() const {
    if (missed()) return std::nullopt;
    return enter_ < 0 ? RayEntry{0, -ray_.direction} : RayEntry{enter_, normal_};
  }

  void clip_to_plane(const Vec3d& normal, double offset) {
    const double depth = offset - dot(normal, ray_.origin);
    const double rise = dot(normal, ray_.direction);
    if (rise > 0) {
      clip(-DBL_MAX, depth / rise, normal);
    } else if (rise < 0) {
      clip(depth / rise, DBL_MAX, normal);
    } else if (depth < 0) {
      exit_ = -DBL_MAX;
    }
  }

  void clip_to_slab(double Vec3d::* axis, double half_width) {
    const double start = ray_.origin.*axis;
    const double speed = ray_.direction.*axis;
    if (speed == 0) {
      if (std::abs(start) > half_width) exit_ = -DBL_MAX;
      return;
    }
    Vec3d normal;
    normal.*axis = std::copysign(1.0, -speed);
    const double near_side = normal.*axis * half_width;
    clip((near_side - start) / speed, (-near_side - start) / speed, normal);
  }

  /// To where `offset + speed × distance` is no longer than `radius`: a ball, or with some
  /// components left out, a tube or a slab.
  void clip_to_round(const Vec3d& offset, const Vec3d& speed, double radius) {
    const double speed_squared = length_squared(speed);
    if (speed_squared == 0) {
      if (length_squared(offset) > radius * radius) exit_ = -DBL_MAX;
      return;
    }
    // Measured from the nearest approach, which cancels no digits however far that is.
    const double middle = -dot(offset, speed) / speed_squared;
    const Vec3d nearest = offset + speed * middle;
    const double room = radius * radius - length_squared(nearest);
    if (room < 0) {
      exit_ = -DBL_MAX;
      return;
    }
    const double half = std::sqrt(room / speed_squared);
    clip(middle - half, middle + half, nearest - speed * half);
  }

  /// Whether any of it lies between two distances.
  [[nodiscard]] bool reaches(double from, double to) const { return exit_ >= from && enter_ <= to; }

 private:
  void clip(double enter, double exit, const Vec3d& normal) {
    if (enter > enter_) {
      enter_ = enter;
      normal_ = normal;
    }
    exit_ = std::min(exit_, exit);
  }

  const Ray& ray_;
  double enter_ = -DBL_MAX;
  double exit_ = DBL_MAX;
  Vec3d normal_;
};

// A ray through the very edge of a box takes the first of its faces here: the top of a floor tile.
constexpr double Vec3d::* axes[3] = {&Vec3d::y, &Vec3d::x, &Vec3d::z};

/// The planes of the core cut space into cells. In each, the nearest part of the core is one
/// corner, edge or face, and the surface a ball, a tube or a plane. The ray visits at most seven.
std::optional<RayEntry> enter_rounded(const Vec3d& half, double radius, const Ray& ray) {
  Vec3d sides;  // Of the core, along each axis: -1, 0 or 1.
  for (const auto axis : axes) {
    const double start = ray.origin.*axis;
    sides.*axis = std::abs(start) > half.*axis ? std::copysign(1.0, start) : 0;
  }
  for (double from = 0;;) {
    double to = DBL_MAX;
    double Vec3d::* crossed = nullptr;
    for (const auto axis : axes) {
      const double speed = ray.direction.*axis;
      if (speed == 0 || sides.*axis * speed > 0) continue;
      const double side = sides.*axis == 0 ? speed : sides.*axis;
      const double crossing = (std::copysign(half.*axis, side) - ray.origin.*axis) / speed;
      if (crossing >= to) continue;
      to = crossing;
      crossed = axis;
    }

    const Vec3d outside = scaled(sides, sides);
    Chord chord(ray);
    chord.clip_to_round(scaled(ray.origin, outside) - scaled(half, sides),
                        scaled(ray.direction, outside), radius);
    if (chord.reaches(from, to)) return chord.entry();
    if (crossed == nullptr) return std::nullopt;
    sides.*crossed += std::copysign(1.0, ray.direction.*crossed);
    from = std::max(from, to);
  }
}

// The watertight test of Woop, Benthin and Wald. Each vertex is sheared into a plane where the ray
// is a point, the same for every triangle that shares it, so an edge has one sign for both sides.

class ShearedRay {
 public:
  explicit ShearedRay(const Ray& ray) {
    constexpr float Vec3::* narrow[] = {&Vec3::x, &Vec3::y, &Vec3::z, &Vec3::x, &Vec3::y};
    constexpr double Vec3d::* wide[] = {&Vec3d::x, &Vec3d::y, &Vec3d::z, &Vec3d::x, &Vec3d::y};
    const int main = greatest_axis(abs(converted<float>(ray.direction)));
    x_ = narrow[main + 1];
    y_ = narrow[main + 2];
    z_ = narrow[main];
    origin_ = {ray.origin.*wide[main + 1], ray.origin.*wide[main + 2], ray.origin.*wide[main]};
    const double scale = 1 / (ray.direction.*wide[main]);
    shear_ = {ray.direction.*wide[main + 1] * scale, ray.direction.*wide[main + 2] * scale, scale};
  }

  /// Negative for a miss.
  [[nodiscard]] double distance_to(const Triangle& triangle) const {
    const Vec3d a = sheared(triangle.corners[0]);
    const Vec3d b = sheared(triangle.corners[1]);
    const Vec3d c = sheared(triangle.corners[2]);
    const Vec3d weights{b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x};
    if (least(weights) * most(weights) < 0) return -1;

    // Rounding can zero a weight, and for a ray in the triangle's plane, nearly all of them.
    const double sum = weights.x + weights.y + weights.z;
    const Vec3d xs{a.x, b.x, c.x};
    const Vec3d ys{a.y, b.y, c.y};
    if (sum == 0 || least(xs) > 0 || most(xs) < 0 || least(ys) > 0 || most(ys) < 0) return -1;
    return dot(weights, {a.z, b.z, c.z}) / sum * shear_.z;
  }

 private:
  static double least(const Vec3d& v) { return std::min(std::min(v.x, v.y), v.z); }
  static double most(const Vec3d& v) { return std::max(std::max(v.x, v.y), v.z); }

  [[nodiscard]] Vec3d sheared(const Vec3& vertex) const {
    const Vec3d offset = Vec3d{vertex.*x_, vertex.*y_, vertex.*z_} - origin_;
    return {offset.x - shear_.x * offset.z, offset.y - shear_.y * offset.z, offset.z};
  }

  float Vec3::* x_;
  float Vec3::* y_;
  float Vec3::* z_;
  Vec3d origin_;
  Vec3d shear_;
};

}  // namespace

std::optional<RayEntry> enter_convex(const Convex& shape, const Ray& ray) {
  const Vec3d half = converted<double>(shape.half_extents);
  Chord chord(ray);
  switch (shape.kind) {
    case ShapeKind::Sphere: chord.clip_to_round(ray.origin, ray.direction, shape.radius); break;
    case ShapeKind::Box:
      for (const auto axis : axes) chord.clip_to_slab(axis, half.*axis);
      break;
    case ShapeKind::Cylinder:
      chord.clip_to_slab(&Vec3d::y, half.y);
      chord.clip_to_round({ray.origin.x, 0, ray.origin.z}, {ray.direction.x, 0, ray.direction.z},
                          half.x);
      break;
    case ShapeKind::Hull:
      for (const Plane& plane : shape.hull->hull.planes) {
        chord.clip_to_plane(converted<double>(plane.normal), plane.offset);
        if (chord.missed()) break;
      }
      break;
    default: return enter_rounded(half, shape.radius, ray);
  }
  return chord.entry();
}

std::optional<RayEntry> enter_mesh(const CookedMesh& mesh, const Ray& ray, float limit) {
  const ShearedRay sheared(ray);
  const BoxSweep sweep(converted<float>(ray.origin), {}, converted<float>(ray.direction));
  RayEntry best{.normal = {}, .triangle = UINT32_MAX};
  std::uint32_t best_index = 0;
  sweep_mesh_tree(mesh, sweep, limit, [&](std::uint32_t first, std::uint32_t count) {
    for (std::uint32_t index = first; index < first + count; ++index) {
      const double distance = sheared.distance_to(mesh.triangle(index));
      const auto rounded = static_cast<float>(distance);
      if (distance < 0 || rounded > limit) continue;
      if (rounded == limit && mesh.source(index) >= best.triangle) continue;
      limit = rounded;
      best = {distance, {}, mesh.source(index)};
      best_index = index;
    }
  });
  if (best.triangle == UINT32_MAX) return std::nullopt;

  const Vec3d normal = area_normal(mesh.triangle(best_index));
  best.normal = dot(normal, ray.direction) > 0 ? -normal : normal;
  return best;
}

}  // namespace plumb::query
