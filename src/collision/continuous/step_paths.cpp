#include "collision/continuous/step_paths.hpp"

#include "collision/broad/collider_bounds.hpp"
#include "math/rotation.hpp"

namespace plumb::collision {
namespace {

/// What a body's points did, as measured back from its end.
struct WayBack {
  Vec3 to_start;
  Vec3 bend;  ///< From the straight path to the corner.
  float swing = 0;
};

WayBack way_back(const StepPaths& paths, Slot body) {
  const Bodies& bodies = paths.tables.bodies;
  if (!bodies.status[body].moves()) return {};
  const Vec3 to_start = paths.starts[body].center - bodies.pose[body].center;
  if (bodies.info[body].type != BodyType::Dynamic) {
    return {to_start, {}, min(length(bodies.motion[body].angular_velocity) * paths.dt, 2.0f)};
  }
  const Corner& corner = paths.paces[body].corner;
  return {to_start, corner.shift + to_start * corner.fraction, min(paths.swing_of(body), 2.0f)};
}

// After one blow, a body has gone at its old velocity and then at its new one, and only one moment
// for the blow gives the shift that it made. If none does, it had several, and the straight path is
// as good a guess as any.
Corner corner_of(const StepPaths& paths, Slot body, const Vec3& before, const Vec3& after,
                 float tolerance) {
  const Vec3 change = before - after;
  const Vec3 gain = (paths.tables.bodies.pose[body].center - paths.starts[body].center) - after;
  const float fraction = dot(gain, change) * inverse_or_zero(length_squared(change));
  const Corner corner{before * fraction, fraction};
  const bool bends = length(change) * fraction * (1 - fraction) > tolerance && fraction < 0.999f &&
                     length(gain - change * fraction) < tolerance + 0.02f * length(change);
  return bends && is_in_the_open(paths.tables, body, paths.starts[body].center + corner.shift,
                                 tolerance)
             ? corner
             : Corner{};
}

}  // namespace

bool is_in_the_open(const Tables& tables, Slot body, const Position& center, float tolerance) {
  bool open = true;
  tables.for_each_pair_of_body(body, [&](Slot slot) {
    const Pair& pair = tables.pairs.pair[slot];
    if (pair.point_count == 0 || pair.type_a != BodyType::Static) return;
    const Vec3 offset = center - tables.bodies.pose[pair.body_a].center;
    open = open && separation_at(tables.pairs.manifold[slot], offset) > -tolerance;
  });
  return open;
}

Pose StepPaths::start_of(Slot body) const {
  const BodyPose& pose =
      tables.bodies.status[body].moves() ? starts[body] : tables.bodies.pose[body];
  return {pose.center, pose.rotation};
}

Travel StepPaths::travel_of(Slot body) const {
  if (!tables.bodies.status[body].moves()) return {};
  const BodyPose& end = tables.bodies.pose[body];
  Vec3 turn = tables.bodies.motion[body].angular_velocity * dt;
  if (tables.bodies.info[body].type == BodyType::Dynamic) {
    turn = turn_between(starts[body].rotation, end.rotation);
    const bool went_the_long_way = (end.rotation * conjugate(starts[body].rotation)).w < 0;
    if (went_the_long_way && turn != Vec3{}) turn = turn * (1 - 2 * pi / length(turn));
  }
  return {end.center - starts[body].center, turn};
}

Path StepPaths::path(Slot body, const Position& origin) const {
  const Pose start = start_of(body);
  return {{start.position - origin, start.rotation},
          travel_of(body),
          tables.bodies.status[body].awake ? paces[body].corner : Corner{}};
}

MovingShape StepPaths::moving(Slot collider, const Position& origin) const {
  return {tables, collider, path(tables.colliders.proxy[collider].body, origin)};
}

Bounds StepPaths::box_of(Slot collider) const {
  const Slot body = tables.colliders.proxy[collider].body;
  const Bounds end = tight_box(tables, collider);
  const WayBack way = way_back(*this, body);
  const float swing = way.swing * tables.colliders.shape[collider].core_reach;
  const Bounds straight = swept(end, way.to_start, swing);
  if (way.bend == Vec3{}) return straight;
  return merged(straight, swept(end, way.to_start + paces[body].corner.shift, swing));
}

bool StepPaths::may_cross(Slot collider, Slot other) const {
  const Colliders& colliders = tables.colliders;
  const WayBack a = way_back(*this, colliders.proxy[collider].body);
  const WayBack b = way_back(*this, colliders.proxy[other].body);
  const float margin = a.swing * colliders.shape[collider].core_reach + length(a.bend) +
                       b.swing * colliders.shape[other].core_reach + length(b.bend);
  return overlap(swept(tight_box(tables, collider), a.to_start - b.to_start, margin),
                 tight_box(tables, other));
}

void StepPaths::find_fast_pace(Slot body, const BodyMotion& before, Girth girth, Pace& pace) const {
  const Bodies& bodies = tables.bodies;
  pace.fast = true;
  if (bodies.info[body].type != BodyType::Dynamic) return;
  const BodyMotion& after = bodies.motion[body];
  const Vec3 fall = tables.globals->gravity * (0.5f * bodies.mass[body].gravity_scale * dt * dt);
  const Vec3 expected = before.velocity * dt + fall;
  // A motor may start and stop within the step, so the turn itself counts too.
  const float angle = max(0.5f * dt * length(after.angular_velocity - before.angular_velocity),
                          swing_of(body) - dt * length(before.angular_velocity));
  const float error = length((bodies.pose[body].center - starts[body].center) - expected);
  const float tolerance = tuning::sweep_share_of_size * girth.thinnest;
  pace.deflected = error + angle * girth.core_reach > tolerance;
  // Joints pull all the time, so they make arcs and no corners.
  if (error > tolerance && !tables.joints.holds(body)) {
    pace.corner = corner_of(*this, body, expected, after.velocity * dt - fall, tolerance);
  }
}

}  // namespace plumb::collision
