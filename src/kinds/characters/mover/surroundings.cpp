#include "kinds/characters/mover/surroundings.hpp"

#include <utility>

#include "collision/narrow/one_way.hpp"

namespace plumb::characters {
namespace {

PLUMB_INLINE bool is_fenced_off(const Plane& fence, const UprightCapsule& capsule, const Vec3& from,
                                const Vec3& travel, float distance) {
  return capsule.height_above(fence, from) + min(dot(fence.normal, travel), 0.0f) >= distance;
}

}  // namespace

Gap Surroundings::measure(Obstacle& obstacle, const UprightCapsule& capsule,
                          const Vec3& centre) const {
  const Neighbour& neighbour = neighbours_[obstacle.neighbour];
  Gap gap = neighbour.is_mesh ? gap_to(obstacle.corners, obstacle.face, capsule, centre)
                              : gap_to(neighbour.convex, neighbour.pose, capsule, centre);
  if (!gap.buried) {
    obstacle.fence = {gap.normal, dot(gap.normal, gap.point)};
  } else if ((obstacle.traits & trait::character) != 0) {
    // Two that stand in one place part sideways.
    const Vec3 aside = horizontal_part(centre - neighbour.pose.position);
    const bool is_later = character_.options.id > arena_.tables.bodies.info[neighbour.body].id;
    gap.normal =
        length_squared(aside) > 1e-12f ? normalized(aside) : Vec3{is_later ? 1.0f : -1.0f, 0, 0};
    gap.buried = false;
  }
  return gap;
}

bool Surroundings::is_on_top(const Obstacle& obstacle, const Gap& gap) const {
  const Neighbour& neighbour = neighbours_[obstacle.neighbour];
  const Bodies& bodies = arena_.tables.bodies;
  const bool from_within = neighbour.closed && dot(obstacle.face.normal, gap.normal) < 0;
  return collision::may_push(bodies.info[neighbour.body], bodies.pose[neighbour.body].rotation,
                             gap.normal) &&
         !from_within;
}

// What is deep in a one-way platform has come from below, unless the platform rose over it.
bool Surroundings::is_solid(const Obstacle& obstacle, const Gap& gap) const {
  if ((obstacle.traits & trait::one_way) == 0) return true;
  const float risen =
      max(dot(gap.normal, neighbours_[obstacle.neighbour].shift - ride_.shift), 0.0f);
  return is_on_top(obstacle, gap) && gap.distance >= -(tuning::one_way_depth + risen);
}

std::optional<Surroundings::Approach> Surroundings::approach(Obstacle& obstacle,
                                                             const UprightCapsule& capsule,
                                                             const Vec3& from, const Vec3& travel,
                                                             unsigned ignored) const {
  constexpr int max_rounds = 12;
  const float limit = capsule.skin - graze_;
  if (is_fenced_off(obstacle.fence, capsule, from, travel, limit) ||
      is_fenced_off(obstacle.face, capsule, from, travel, limit)) {
    return std::nullopt;
  }
  Gap gap = measure(obstacle, capsule, from);
  if (gap.buried || (gap.distance < 0 && (ignored & trait::overlapped) != 0)) return std::nullopt;

  const float nearest = min(limit, gap.distance - 0.1f * graze_);
  float time = 0;
  for (int round = 0;; ++round) {
    const float rate = -dot(gap.normal, travel);
    if (rate <= 0 || gap.distance - rate * (1 - time) >= nearest) return std::nullopt;
    if (gap.distance <= nearest + 0.25f * graze_ || round == max_rounds) {
      if (!is_solid(obstacle, gap)) return std::nullopt;
      // Where a face and the edge of the next are met together, the face has the true normal.
      const float handicap = gap.on_face ? 0 : 0.2f * graze_;
      return Approach{gap, clamp(time + (gap.distance - capsule.skin) / rate, 0.0f, time),
                      time + (gap.distance - limit + handicap) / rate};
    }
    time += (gap.distance - nearest) / rate;
    const Gap next = measure(obstacle, capsule, from + travel * time);
    // Only rounding takes it in so far, and then the last normal is the better one.
    gap = next.buried ? Gap{gap.normal, gap.point, nearest, gap.on_face} : next;
  }
}

// In 2D it is told as it is within the plane, so that nothing above this knows of z.
std::optional<Touch> Surroundings::touch_of(const Obstacle& obstacle, const Gap& gap) const {
  const Neighbour& neighbour = neighbours_[obstacle.neighbour];
  Touch touch{gap, neighbour.body, neighbour.collider, obstacle.triangle, obstacle.traits};
  if (!character_.options.lock_z || gap.normal.z == 0) return touch;
  const float share = length(Vec3{gap.normal.x, gap.normal.y, 0});
  if (share < 0.01f && !gap.buried) return std::nullopt;
  touch.normal = share < 0.01f ? straight_up : Vec3{gap.normal.x / share, gap.normal.y / share, 0};
  return touch;
}

std::optional<CastHit> Surroundings::cast(const UprightCapsule& capsule, const Vec3& from,
                                          const Vec3& travel, unsigned ignored) {
  const Bounds path = swept(capsule.box_at(from), travel);
  cover(path);
  std::optional<CastHit> first;
  float first_order = FLT_MAX;
  for (Obstacle& obstacle : obstacles_) {
    if ((obstacle.traits & (ignored | trait::dropped)) != 0 || !overlap(path, obstacle.box))
      continue;
    const std::optional<Approach> met = approach(obstacle, capsule, from, travel, ignored);
    if (!met || met->order >= first_order) continue;
    if (const std::optional<Touch> touch = touch_of(obstacle, met->gap)) {
      first = {*touch, met->fraction};
      first_order = met->order;
    }
  }
  return first;
}

void Surroundings::find_touches(const UprightCapsule& capsule, const Vec3& centre,
                                Buffer<Touch>& touches) {
  const float margin = max(tuning::slop, tuning::grazes_per_touch * graze_);
  const float reach = capsule.skin + margin;
  const Bounds box = padded(capsule.box_at(centre), margin);
  cover(box);
  const auto rank = [&](const Touch& touch) {
    return touch.distance + (touch.on_face ? 0 : graze_);
  };
  touches.clear();
  for (Obstacle& obstacle : obstacles_) {
    if ((obstacle.traits & trait::dropped) != 0 || !overlap(box, obstacle.box) ||
        capsule.height_above(obstacle.fence, centre) > reach) {
      continue;
    }
    const Gap gap = measure(obstacle, capsule, centre);
    if (gap.distance > reach || !is_solid(obstacle, gap)) continue;
    const std::optional<Touch> touch = touch_of(obstacle, gap);
    if (!touch) continue;
    touches.push_back(*touch);
    for (Touch* last = touches.end() - 1; last > touches.begin() && rank(*last) < rank(last[-1]);
         --last) {
      std::swap(*last, last[-1]);
    }
  }

  for (Touch& touch : touches) {
    for (const Touch* nearer = touches.begin(); nearer < &touch && !touch.on_seam; ++nearer) {
      touch.on_seam = !nearer->on_seam && !nearer->buried &&
                      dot(touch.normal, nearer->normal) > 0 &&
                      dot(touch.point - nearer->point, nearer->normal) < 0.5f * graze_;
    }
  }
}

// As the body sees it, the character has come from where it would be had it moved along.
Vec3 Surroundings::shove_at(const Vec3& centre) {
  Vec3 shove;
  for (Obstacle& obstacle : obstacles_) {
    if ((obstacle.traits & ~trait::one_way) != trait::moving) continue;
    const Neighbour& neighbour = neighbours_[obstacle.neighbour];
    const Vec3 travel = centre - neighbour.shift;
    // Anything slower leaves the axis outside, where the way out is plain.
    if (neighbour.body == ride_.body || length(travel) < 0.5f * capsule_.radius) continue;
    const std::optional<Approach> met = approach(obstacle, capsule_, neighbour.shift, travel, 0);
    const std::optional<Touch> touch = met ? touch_of(obstacle, met->gap) : std::nullopt;
    if (!met || !touch) continue;
    const Vec3 push = touch->normal * (-dot(touch->normal, travel) * (1 - met->fraction));
    if (length_squared(push) > length_squared(shove)) shove = push;
  }
  return shove;
}

bool Surroundings::is_over_dropped(const Vec3& centre) {
  for (Obstacle& obstacle : obstacles_) {
    if ((obstacle.traits & trait::dropped) == 0) continue;
    const Gap gap = measure(obstacle, capsule_, centre);
    if (gap.distance <= capsule_.skin + tuning::slop && !gap.buried && is_on_top(obstacle, gap))
      return true;
  }
  return false;
}

}  // namespace plumb::characters
