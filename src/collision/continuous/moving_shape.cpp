// The time of impact is found by conservative advancement, after Mirtich. The nearest points give a
// plane between the shapes, and time moves on for as long as that plane surely keeps them apart.
//
// Two bounds say how long that is, and the better one is taken:
// - No point closes the gap faster than the shapes approach, plus what their turns add.
// - The gap is measured at the end too. Each point goes round an arc, so in between the gap falls
//   below a straight line by no more than that arc's bow. For a long body that turns a little, this
//   settles in one round what the first takes dozens for.

#include "collision/continuous/moving_shape.hpp"

#include "geometry/blocks.hpp"
#include "geometry/gjk.hpp"
#include "math/rotation.hpp"

namespace plumb::collision {
namespace {

/// A plane between two cores, and how far apart they are along its normal.
struct Parting {
  Vec3 normal;  ///< From a to b in the world. Zero if they overlap.
  float distance = 0;
};

// Gilbert, Johnson and Keerthi's search only creeps up on a curved shape. Any of its planes will do
// that has most of the distance beyond `target`, or all of it but for `tolerance`.
Parting parting_at(const MovingShape& a, const MovingShape& b, float fraction, const Vec3& guess,
                   float target, float tolerance) {
  constexpr int max_rounds = 64;
  const LocalPose frame = a.pose_at(fraction);
  const LocalPose b_in_a = relative_to(frame, b.pose_at(fraction));
  const Mat3 axes = to_matrix(b_in_a.rotation);
  const auto on_a = [&](const Vec3& along) { return converted<double>(a.solid.support(along)); };
  const auto on_b = [&](const Vec3& along) {
    return converted<double>(axes * b.solid.support(transposed_times(axes, -along))) +
           converted<double>(b_in_a.position);
  };
  const Vec3 first = unrotate(frame.rotation, guess);
  Simplex simplex(on_a(first), on_b(first));
  for (int round = 0; round < max_rounds && !simplex.holds_origin(); ++round) {
    const Vec3d from = on_a(simplex.direction());
    const Vec3d to = on_b(simplex.direction());
    const double most = precise_length(simplex.offset());
    const Vec3d normal = simplex.offset() * (1 / most);
    const double least = dot(to - from, normal);
    if (least > 0 &&
        (most - least < tolerance || most - least < 0.2 * (least - target - 10 * tolerance))) {
      return {rotate(frame.rotation, converted<float>(normal)), static_cast<float>(least)};
    }
    if (!simplex.advance(from, to)) break;
  }
  const Nearest nearest = simplex.nearest();
  return {rotate(frame.rotation, nearest.normal), nearest.distance};
}

/// Bounds on how turning moves any point of the core along a direction, with a step as the unit of
/// time.
struct Swing {
  float speed = 0;
  float acceleration = 0;
};

Swing swing_along(const MovingShape& moving, const Vec3& normal) {
  const Vec3& turn = moving.path.travel().turn;
  if (turn == Vec3{}) return {};
  const float angle = length(cross(turn, normal));
  Swing swing{angle * moving.core_reach, angle * length(turn) * moving.core_reach};
  const ShapeKind kind = moving.solid.convex.kind;
  if (moving.shape->centered && (kind == ShapeKind::Capsule || kind == ShapeKind::Cylinder)) {
    // A wheel's spin about its own axis moves nothing.
    const Vec3 axis = to_matrix(moving.path.start().rotation).y;
    swing.speed = min(angle, length(cross(turn, axis))) * moving.core_reach;
  }
  return swing;
}

float end_of_leg(const Path& path, float fraction) {
  return fraction < path.corner().fraction ? path.corner().fraction : 1;
}

/// The share of the time from `now.fraction` to `until`, in which neither path bends, for which the
/// shapes surely stay `gap` apart. At present they are `excess` more.
float safe_share(const MovingShape& a, const MovingShape& b, const Impact& now, float until,
                 float gap, float excess) {
  const Vec3& normal = now.normal;
  const float span = until - now.fraction;
  const Vec3 shift = (b.path.shift_at(until) - b.path.shift_at(now.fraction)) -
                     (a.path.shift_at(until) - a.path.shift_at(now.fraction));
  const Swing of_a = swing_along(a, normal);
  const Swing of_b = swing_along(b, normal);
  const float approach = (of_a.speed + of_b.speed) * span - dot(shift, normal);
  if (excess > approach) return FLT_MAX;
  if (of_a.speed + of_b.speed == 0) return excess / approach;

  // At share u, the excess is at least: excess − slope u + bow u².
  const float last =
      -b.solid.extent(b.pose_at(until), -normal) - a.solid.extent(a.pose_at(until), normal) - gap;
  const float bow = 0.5f * (of_a.acceleration + of_b.acceleration) * (span * span);
  const float slope = (excess - last) + bow;
  const float discriminant = slope * slope - 4 * bow * excess;
  if (slope <= 0 || discriminant < 0) return FLT_MAX;
  return max(excess / approach, 2 * excess / (slope + sqrt(discriminant)));
}

}  // namespace

Vec3 Eroded::support(const Vec3& direction) const {
  if (inset == 0) return core_support(convex, direction);
  const CookedHull& cooked = *convex.hull;
  const float share = min(inset, 1.0f);
  Greatest farthest;
  Float4 numbers = lane_numbers();
  for (std::size_t block = 0; block < cooked.vertex_blocks.size(); ++block) {
    const Vec3x4 outer = load(cooked.vertex_blocks[block]);
    const Vec3x4 points = outer + (load(cooked.inner_blocks[block]) - outer) * Float4(share);
    farthest.offer(dot(points, broadcast(direction)), numbers);
    numbers = numbers + 4.0f;
  }
  const auto vertex = static_cast<std::size_t>(farthest.label());
  const VertexBlock& block = cooked.inner_blocks[vertex / 4];
  const Vec3 inner{block.x[vertex % 4], block.y[vertex % 4], block.z[vertex % 4]};
  const Vec3& other = inset < 1 ? cooked.hull.vertices[vertex] : cooked.hull.centroid;
  return inner + (other - inner) * abs(1 - inset);
}

float Eroded::extent(const LocalPose& pose, const Vec3& direction) const {
  const Vec3 local = unrotate(pose.rotation, direction);
  return dot(direction, pose.position) + (dot(local, support(local)) + convex.radius);
}

Path::Path(const LocalPose& start, const Travel& travel, const Corner& corner)
    : start_(start),
      travel_(travel),
      corner_(corner),
      end_rotation_(turned(start.rotation, travel.turn, 1)) {}

Vec3 Path::shift_at(float fraction) const {
  if (corner_.fraction == 0 || fraction == 1) return travel_.shift * fraction;
  if (fraction <= corner_.fraction) return corner_.shift * (fraction / corner_.fraction);
  const float share = (fraction - corner_.fraction) / (1 - corner_.fraction);
  return corner_.shift + (travel_.shift - corner_.shift) * share;
}

LocalPose Path::at(float fraction) const {
  if (fraction == 0) return start_;
  return {start_.position + shift_at(fraction),
          fraction == 1 ? end_rotation_ : turned(start_.rotation, travel_.turn, fraction)};
}

Path Path::until(float fraction, const Vec3& shift) const {
  const bool bends = corner_.fraction > 0 && corner_.fraction < 0.999f * fraction;
  return {start_,
          {shift_at(fraction) + shift, travel_.turn * fraction},
          bends ? Corner{corner_.shift, corner_.fraction / fraction} : Corner{}};
}

MovingShape::MovingShape(const Tables& tables, Slot collider, const Path& body_path)
    : shape(&tables.colliders.shape[collider]),
      solid{tables.convex(*shape)},
      mesh(tables.mesh(*shape)),
      core_reach(shape->core_reach),
      path(body_path) {}

LocalPose MovingShape::pose_at(float fraction) const {
  const LocalPose body = path.at(fraction);
  return collider_pose(*shape, body.position, body.rotation);
}

MovingShape MovingShape::eroded(float depth) const {
  MovingShape inner = *this;
  const Convex& convex = solid.convex;
  if (convex.kind == ShapeKind::Hull) {
    inner.solid.inset = min(2 * depth / shape->inner_radius, 2.0f);
  }
  inner.solid.convex.radius = max(convex.radius - depth, 0.0f);
  inner.solid.convex.half_extents =
      max(convex.half_extents - splat(max(depth - convex.radius, 0.0f)), Vec3{});
  return inner;
}

MovingShape MovingShape::middle() const {
  MovingShape point = eroded(shape->inner_radius);
  point.solid.convex.half_extents = {};
  point.core_reach = length(transform(shape->pose, point.solid.support({})));
  return point;
}

float distance_at(const MovingShape& a, const MovingShape& b, float fraction) {
  const Vec3 guess = b.path.start().position - a.path.start().position;
  return parting_at(a, b, fraction, guess, FLT_MAX, 0).distance -
         (a.solid.convex.radius + b.solid.convex.radius);
}

std::optional<Impact> first_impact(const MovingShape& a, const MovingShape& b, float gap,
                                   float limit) {
  constexpr int max_rounds = 64;
  const float target = a.solid.convex.radius + b.solid.convex.radius + gap;

  Impact impact{0, b.path.start().position - a.path.start().position};
  for (int round = 0; round < max_rounds; ++round) {
    const Parting nearest = parting_at(a, b, impact.fraction, impact.normal, target, 0.05f * gap);
    if (nearest.distance > 0 || round == 0) impact.normal = nearest.normal;
    const float excess = nearest.distance - target;
    if (excess <= 0.5f * gap) return impact;

    const float until =
        min(end_of_leg(a.path, impact.fraction), end_of_leg(b.path, impact.fraction));
    const float share = safe_share(a, b, impact, until, gap, excess);
    if (share > 1 && until == 1) return std::nullopt;
    const float next = min(impact.fraction + (until - impact.fraction) * min(share, 2.0f), until);
    if (next > limit) return std::nullopt;
    if (next == impact.fraction) return impact;
    impact.fraction = next;
  }
  impact.certain = false;
  return impact;
}

}  // namespace plumb::collision
