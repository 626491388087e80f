#include "collision/narrow/pair_frame.hpp"

#include <algorithm>

#include "collision/continuous/mesh_pieces.hpp"
#include "collision/narrow/one_way.hpp"
#include "math/rotation.hpp"
#include "state/tuning.hpp"

namespace plumb::collision {
namespace {

// Bodies made at one point would all part along one line, which is the slowest way out. So for
// that one step each is taken to stand a little off, in a direction drawn from its id.
Vec3 scatter_of(BodyId id, float slop) {
  const auto draw = [&](std::uint32_t stride) {
    const std::uint32_t fraction = (static_cast<std::uint32_t>(id) * stride) >> 16U;
    return static_cast<float>(fraction) * (slop / 65536);
  };
  // Martin Roberts's R3 sequence, which spreads any run of ids evenly.
  return {draw(0xD1B54A33), draw(0xABC98389), draw(0x8CB92BA7)};
}

}  // namespace

PairFrame::PairFrame(const Tables& tables, const Pair& pair, const Approach& approach)
    : shape_a(tables.colliders.shape[pair.collider_a]),
      shape_b(tables.colliders.shape[pair.collider_b]),
      within(tolerances_of(shape_a, pair.type_a, shape_b)),
      tables_(tables),
      pair_(pair),
      approach_(approach) {
  const BodyPose& a = tables.bodies.pose[pair.body_a];
  const BodyPose& b = tables.bodies.pose[pair.body_b];
  offset_ = b.center - a.center;
  if (offset_ == Vec3{}) {
    offset_ = scatter_of(tables.bodies.info[pair.body_b].id, within.slop) -
              scatter_of(tables.bodies.info[pair.body_a].id, within.slop);
  }
  place(a.rotation, b.rotation);
}

void PairFrame::place(const Quat& rotation_a, const Quat& rotation_b) {
  frame_ = collider_pose(shape_a, -offset_, rotation_a);
  const LocalPose b = collider_pose(shape_b, {}, rotation_b);
  place_of_b_ = b.position;
  b_in_a = relative_to(frame_, b);
}

void PairFrame::shift_b(const Vec3& shift) {
  offset_ += shift;
  place(tables_.bodies.pose[pair_.body_a].rotation, tables_.bodies.pose[pair_.body_b].rotation);
}

void PairFrame::measure_from_b() { frame_.position = place_of_b_; }

Vec3 PairFrame::middle_of_b() const {
  return offset_ + place_of_b_ + from_a(rotate(b_in_a.rotation, middle_of(convex_b())));
}

Vec3d PairFrame::precise_b_in_a() const {
  const auto precise = [](const Quat& q) { return Quaternion<double>{q.x, q.y, q.z, q.w}; };
  const BodyPose& a = tables_.bodies.pose[pair_.body_a];
  const Position& b = tables_.bodies.pose[pair_.body_b].center;
  const Vec3 rest = (offset_ - (b - a.center)) + place_of_b_;
  const Vec3d offset =
      Vec3d{b.x - a.center.x, b.y - a.center.y, b.z - a.center.z} + converted<double>(rest);
  const Quat turn = turned(a.rotation, approach_.turn_a, elapsed_);
  return unrotate(precise(shape_a.pose.rotation),
                  unrotate(precise(turn), offset) - converted<double>(shape_a.pose.position));
}

bool PairFrame::is_bouncing_ball() const {
  return pair_.bounces && !pair_.one_way && !pair_.on_mesh &&
         (shape_a.kind == ShapeKind::Sphere || shape_b.kind == ShapeKind::Sphere);
}

// Half the slop would turn a pool ball's cut by a degree and a half.
float PairFrame::gap_of_hit() const { return (is_bouncing_ball() ? 0.05f : 0.5f) * within.slop; }

// This goes by velocities alone, since the approach has a ball on a table fall.
PairFrame::Aim PairFrame::aim_bounce(const Manifold& found) {
  if (found.point_count != 1 || !is_bouncing_ball()) return Aim::Needless;
  const BodyMotion& a = tables_.bodies.motion[pair_.body_a];
  const BodyMotion& b = tables_.bodies.motion[pair_.body_b];
  // The solver looks a quarter of a substep past the end of the step.
  const Vec3 shift = (b.velocity - a.velocity) * (1.25f * approach_.dt);
  const float swing = (length(a.angular_velocity) * shape_a.core_reach +
                       length(b.angular_velocity) * shape_b.core_reach) *
                      approach_.dt;
  const float gap = found.points[0].separation;
  if (gap <= gap_of_hit() || swing > gap_of_hit() || -dot(found.normal, to_a(shift)) <= gap)
    return Aim::Needless;
  const auto fraction = cast(convex_a(), convex_b(), b_in_a, to_a(shift), gap_of_hit());
  if (!fraction) return Aim::Misses;
  shift_b(shift * *fraction);
  return Aim::Hits;
}

std::optional<float> PairFrame::fraction_of_impact() const {
  if (approach_.arrives) return 1.0f;
  if (shape_a.kind != ShapeKind::Mesh && approach_.turn_a == Vec3{} && approach_.turn_b == Vec3{}) {
    return cast(tables_.convex(shape_a), tables_.convex(shape_b), b_in_a,
                unrotate(frame_.rotation, approach_.shift), gap_of_hit());
  }
  const float gap = 0.5f * within.slop;
  const auto& poses = tables_.bodies.pose;
  const MovingShape a(tables_, pair_.collider_a,
                      {{-offset_, poses[pair_.body_a].rotation}, {{}, approach_.turn_a}});
  const MovingShape b(tables_, pair_.collider_b,
                      {{{}, poses[pair_.body_b].rotation}, {approach_.shift, approach_.turn_b}});
  std::optional<float> first;
  any_piece(a, b, gap, [&](const MovingShape& piece) {
    if (const auto impact = first_impact(piece, b, gap, first.value_or(1)))
      first = impact->fraction;
    return first == 0.0f;
  });
  return first;
}

bool PairFrame::advance_to_impact() {
  const std::optional<float> fraction = fraction_of_impact();
  if (!fraction) return false;
  elapsed_ = *fraction;
  offset_ += approach_.shift * elapsed_;
  place(turned(tables_.bodies.pose[pair_.body_a].rotation, approach_.turn_a, elapsed_),
        turned(tables_.bodies.pose[pair_.body_b].rotation, approach_.turn_b, elapsed_));
  return true;
}

// What is already deep inside when it is first met from above, or is on its way out, has come
// through from below. It is left to go on, or to fall back.
bool PairFrame::is_solid(const Manifold& found, float held_depth) const {
  if (!pair_.one_way) return true;
  const Bodies& bodies = tables_.bodies;
  const Vec3 normal = rotate(frame_.rotation, found.normal);
  const auto admits = [&](Slot body, const Vec3& outwards) {
    return may_push(bodies.info[body], bodies.pose[body].rotation, outwards);
  };
  if (!admits(pair_.body_a, normal) || !admits(pair_.body_b, -normal)) return false;

  const Vec3 turn_a = bodies.motion[pair_.body_a].angular_velocity * approach_.dt;
  const Vec3 turn_b = bodies.motion[pair_.body_b].angular_velocity * approach_.dt;
  // A point that swings closed faster a step ago than it does now.
  const float bend = length_squared(turn_b - turn_a) * shape_b.core_reach;
  const ManifoldPoint& deepest = *std::ranges::min_element(
      found.points, found.points + found.point_count, {}, &ManifoldPoint::separation);
  const Vec3 arm = transform(frame_, deepest.position);
  const Vec3 shift = approach_.shift + cross(turn_b, arm) - cross(turn_a, arm + offset_);
  const float closing = bend - dot(normal, shift);
  const float fresh = closing < -0.2f * within.slop ? 0 : within.range + closing;
  return -deepest.separation <= held_depth + fresh;
}

// The solver tells how far the bodies have yet to shift from the offset. It could tell their turns
// only along chords, so those go into the separations, at the rate at which its rows close.
PairManifold PairFrame::manifold_of(const Manifold& found) const {
  PairManifold manifold{.offset = offset_,
                        .rotation_a = tables_.bodies.pose[pair_.body_a].rotation,
                        .rotation_b = tables_.bodies.pose[pair_.body_b].rotation,
                        .reach_b = shape_b.core_reach,
                        .points = {}};
  if (found.point_count == 0) return manifold;
  const Mat3 axes = to_matrix(frame_.rotation);
  manifold.normal = axes * found.normal;
  for (int index = 0; index < found.point_count; ++index) {
    const Vec3 anchor = frame_.position + axes * found.points[index].position;
    manifold.points[index] = {anchor, found.points[index].separation};
    if (elapsed_ == 0) continue;
    const Vec3 swing = cross(approach_.turn_b, anchor) - cross(approach_.turn_a, anchor + offset_);
    manifold.points[index].separation -= dot(manifold.normal, swing) * elapsed_;
  }
  for (int index = found.point_count; index < 4; ++index) {
    manifold.points[index].anchor = manifold.points[0].anchor;
  }
  return manifold;
}

// With fewer than three points the shapes can rock, and bring in corners that were beyond the
// margin. Apart, they cannot meet before they have used up their clearance.
float PairFrame::reuse_tolerance(const Manifold& found) const {
  // It must be aimed in the step in which it hits.
  if (is_bouncing_ball()) {
    if (found.point_count == 0) return max(found.clearance - within.range, 0.0f);
    if (found.points[0].separation > gap_of_hit()) return 0;
  }
  if (found.point_count == 0) {
    return max(min(found.clearance, within.range), found.clearance - within.range);
  }
  // The solver would take the rounding of the offset for a change of the separations.
  constexpr float harmless_rounding = 0.01f;
  if (rounding() > harmless_rounding * shape_b.inner_radius) return 0;
  const float size = shape_a.kind == ShapeKind::Mesh
                         ? shape_b.inner_radius
                         : min(shape_a.inner_radius, shape_b.inner_radius);
  // A cylinder that can roll touches somewhere else as soon as it has turned.
  const bool rolls = shape_a.kind == ShapeKind::Cylinder || shape_b.kind == ShapeKind::Cylinder;
  if (rolls && found.point_count < 3) return 0.1f * within.slop;
  // One that stands leans on four points of its rim, which must follow as soon as it tips.
  if (rolls) return min(tuning::slop, 0.01f * size);
  return min(found.point_count >= 3 ? tuning::reuse_distance : within.margin,
             tuning::reuse_share_of_size * size);
}

void carry_forces(const PairManifold& old, const float (&old_forces)[4], int old_count,
                  const PairManifold& renewed, int count, float (&forces)[4]) {
  for (int from = 0; from < old_count; ++from) {
    int nearest = 0;
    float least = FLT_MAX;
    for (int to = 0; to < count; ++to) {
      const float distance = length_squared(renewed.points[to].anchor - old.points[from].anchor);
      nearest = distance < least ? to : nearest;
      least = min(distance, least);
    }
    forces[nearest] += old_forces[from];
  }
}

}  // namespace plumb::collision
