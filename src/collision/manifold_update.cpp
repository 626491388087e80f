#include "collision/manifold_update.hpp"

#include "collision/collide.hpp"
#include "state/tuning.hpp"

namespace plumb {
namespace {

// With fewer than three points the shapes can rock, and bring in corners that were beyond the
// margin. Apart, they cannot meet before they have used up their clearance.
float reuse_tolerance(const Manifold& found, const ColliderShape& a, const ColliderShape& b) {
  constexpr float margin = tuning::speculative_margin;
  if (found.point_count == 0) return max(min(found.clearance, margin), found.clearance - margin);
  // A cylinder that can roll touches somewhere else as soon as it has turned.
  const bool rolls = a.kind == ShapeKind::Cylinder || b.kind == ShapeKind::Cylinder;
  if (rolls && found.point_count < 3) return 0.1f * tuning::slop;
  return min(found.point_count >= 3 ? tuning::reuse_distance : margin,
             tuning::reuse_share_of_size * min(a.inner_radius, b.inner_radius));
}

// Bodies made at one point would all part along one line, which is the slowest way out. So for
// that one step each is taken to stand a little off, in a direction drawn from its id.
Vec3 scatter_of(BodyId id) {
  const auto draw = [id](std::uint32_t stride) {
    const std::uint32_t fraction = (static_cast<std::uint32_t>(id) * stride) >> 16U;
    return static_cast<float>(fraction) * (tuning::slop / 65536);
  };
  // Martin Roberts's R3 sequence, which spreads any run of ids evenly.
  return {draw(0xD1B54A33), draw(0xABC98389), draw(0x8CB92BA7)};
}

// Dynamic bodies this deep in each other start each step from no force: in a tangle, contacts push
// against each other, and their forces would pile up.
bool is_buried(const Manifold& found, const ColliderShape& a, const ColliderShape& b) {
  float deepest = 0;
  for (int index = 0; index < found.point_count; ++index) {
    deepest = min(found.points[index].separation, deepest);
  }
  return -deepest > min(a.inner_radius, b.inner_radius);
}

// Each old point hands its force to the nearest new one, which keeps the load that the pair bears
// however the points were chosen.
void carry_forces(const PairManifold& old, int old_count, const ContactPoint (&points)[4],
                  int count, PairResponse& response) {
  float forces[4] = {};
  for (int from = 0; from < old_count; ++from) {
    int nearest = 0;
    float least = FLT_MAX;
    for (int to = 0; to < count; ++to) {
      const float distance = length_squared(points[to].anchor - old.points[from].anchor);
      nearest = distance < least ? to : nearest;
      least = min(distance, least);
    }
    forces[nearest] += response.normal_forces[from];
  }
  for (int index = 0; index < 4; ++index) response.normal_forces[index] = forces[index];
  if (old_count == 0) response.friction_force = {};
  if (old_count == 0 || count == 1) response.twist_torque = 0;
}

}  // namespace

void renew_manifold(Tables& tables, Slot slot, std::optional<Vec3> travel) {
  Pair& pair = tables.pairs.pair.edit(slot);
  const ColliderShape& shape_a = tables.colliders.shape[pair.collider_a];
  const ColliderShape& shape_b = tables.colliders.shape[pair.collider_b];
  const BodyPose& body_a = tables.bodies.pose[pair.body_a];
  const BodyPose& body_b = tables.bodies.pose[pair.body_b];
  const Convex a = tables.convex(shape_a);
  const Convex b = tables.convex(shape_b);

  // Everything is measured from B's centre, so precision does not depend on where in the world.
  Vec3 offset = body_b.center - body_a.center;
  if (offset == Vec3{}) {
    offset = scatter_of(tables.bodies.info[pair.body_b].id) -
             scatter_of(tables.bodies.info[pair.body_a].id);
  }
  Pose frame = collider_pose(shape_a, -offset, body_a.rotation);
  Pose b_in_a = relative_to(frame, collider_pose(shape_b, {}, body_b.rotation));
  Manifold found = collide(a, b, b_in_a, tuning::speculative_margin, pair.feature_cache);
  float tolerance = reuse_tolerance(found, shape_a, shape_b);

  if (travel && found.point_count == 0 && found.clearance < length(*travel) + tuning::slop) {
    const Vec3 local_travel = unrotate(frame.rotation, *travel);
    if (const std::optional<float> hit = cast(a, b, b_in_a, local_travel, 0.5f * tuning::slop)) {
      b_in_a.position += local_travel * *hit;
      offset += *travel * *hit;
      frame.position -= *travel * *hit;
      found = collide(a, b, b_in_a, tuning::speculative_margin, pair.feature_cache);
      tolerance = 0;
    }
  }

  PairManifold& manifold = tables.pairs.manifold.edit(slot);
  if (found.point_count > 0) {
    const Mat3 axes = to_matrix(frame.rotation);
    const Vec3 normal = axes * found.normal;
    ContactPoint points[4];
    for (int index = 0; index < found.point_count; ++index) {
      const ManifoldPoint& point = found.points[index];
      points[index] = {frame.position + axes * point.position, point.separation};
    }
    for (int index = found.point_count; index < 4; ++index) points[index].anchor = points[0].anchor;

    const bool buried = pair.type_a == BodyType::Dynamic && is_buried(found, shape_a, shape_b);
    if (buried) tolerance = 0;
    const bool warm = !buried && dot(normal, manifold.normal) > tuning::warm_start_alignment;
    carry_forces(manifold, warm ? pair.point_count : 0, points, found.point_count,
                 tables.pairs.response.edit(slot));
    manifold.normal = normal;
    for (int index = 0; index < 4; ++index) manifold.points[index] = points[index];
  }
  manifold.offset = offset;
  manifold.tolerance = tolerance;
  manifold.rotation_a = body_a.rotation;
  manifold.rotation_b = body_b.rotation;
  manifold.reach_b = shape_b.core_reach;
  pair.point_count = static_cast<std::uint8_t>(found.point_count);
  pair.live = true;
}

}  // namespace plumb
