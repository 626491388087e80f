#include "collision/narrow/deep_overlap.hpp"

#include "collision/convex/extent.hpp"
#include "geometry/axes.hpp"
#include "geometry/gjk.hpp"
#include "math/rotation.hpp"

namespace plumb::collision {
namespace {

/// Shapes lie in one plane if they overlap across it by this share of the thinner one. A puck that
/// is locked a little deep in its table must not be sent to the table's edge.
constexpr float coplanar_share = 0.75f;

/// Two convex shapes, in the frame of the first.
struct Overlap {
  Convex a;
  Convex b;
  LocalPose b_in_a;
  float gap;

  float extent_of_a(const Vec3& along) const { return extent_along(a, along); }
  float extent_of_b(const Vec3& along) const {
    return dot(b_in_a.position, along) + extent_along(b, unrotate(b_in_a.rotation, along));
  }
  float least_thickness(const Vec3& along) const {
    return min(extent_of_a(along) + extent_of_a(-along), extent_of_b(along) + extent_of_b(-along));
  }

  /// The shift along a unit direction that leaves them the gap apart. It is cast from outside.
  Vec3 exit_along(const Vec3& way) const {
    const Vec3 clear = way * (extent_of_a(way) + extent_of_b(-way) + 2 * gap);
    return clear * (1 - cast(a, b, shifted(clear), -clear, gap).value_or(0));
  }
  Vec3 normal_at(const Vec3& shift) const {
    return nearest_of_cores(a, b, shifted(shift), shift).normal;
  }
  LocalPose shifted(const Vec3& shift) const { return {b_in_a.position + shift, b_in_a.rotation}; }
};

}  // namespace

std::optional<Vec3> way_back(const Tables& tables, Slot slot, const PairFrame& frame,
                             const Manifold& found) {
  const Pair& pair = tables.pairs.pair[slot];
  if (least_separation(found) > -frame.within.slop || pair.point_count == 0 || pair.one_way ||
      frame.a_is_dynamic()) {
    return std::nullopt;
  }
  const PairManifold& old = tables.pairs.manifold[slot];
  const Quat turn = tables.bodies.pose[pair.body_a].rotation * conjugate(old.rotation_a);
  const Vec3 normal = rotate(turn, old.normal);
  if (dot(frame.to_a(normal), found.normal) > -0.5f || !tables.pairs.response[slot].bears_load())
    return std::nullopt;
  const float height = dot(normal, frame.middle_of_b() - rotate(turn, old.arm_on_a(0)));
  if (height > frame.within.slop) return std::nullopt;
  return normal * (frame.shape_b.inner_radius - height);
}

// Each free axis is tried both ways. The surface by which B leaves then tells a shorter way.
std::optional<Vec3> way_out_past_locks(const Tables& tables, const Pair& pair,
                                       const PairFrame& frame, const Manifold& found) {
  const Vec3 mobility =
      tables.bodies.mass[pair.body_a].inverse_mass + tables.bodies.mass[pair.body_b].inverse_mass;
  const Vec3 free{mobility.x > 0 ? 1.0f : 0, mobility.y > 0 ? 1.0f : 0, mobility.z > 0 ? 1.0f : 0};
  const auto free_part = [&](const Vec3& in_a) { return scaled(frame.from_a(in_a), free); };
  if (length_squared(free_part(found.normal)) > 0.5f) return std::nullopt;
  const Overlap overlap{frame.convex_a(), frame.convex_b(), frame.b_in_a, 0.5f * frame.within.slop};
  if (-least_separation(found) < coplanar_share * overlap.least_thickness(found.normal))
    return std::nullopt;

  constexpr int rounds = 3;
  std::optional<Vec3> best;
  for (int start = 0; start < 6; ++start) {
    Vec3 way = scaled(unit_axis(start / 2), free) * (start % 2 == 0 ? 1.0f : -1.0f);
    for (int round = 0; round < rounds && length_squared(way) > 1e-4f; ++round) {
      const Vec3 shift = overlap.exit_along(frame.to_a(normalized(way)));
      if (!best || length_squared(shift) < length_squared(*best)) best = frame.from_a(shift);
      way = free_part(overlap.normal_at(shift));
    }
  }
  return best;
}

}  // namespace plumb::collision
