// What the controller makes of the mover's hits: pushes, and the velocity that is left.

#include <algorithm>

#include "kinds/characters/controller/controller.hpp"
#include "kinds/characters/controller/pushing.hpp"

namespace plumb::characters {

// It pushes as arms do: horizontally, and as near the height of the centre of mass as they reach.
// Its round foot would tip a small crate over by the top edge.
Bump Controller::bump_into(const Touch& hit, const Vec3& velocity) const {
  const Tables& tables = arena_.tables;
  Bump bump{.touch = hit};
  bump.touch.point += mover_->origin();
  bump.point = bump.touch.point;
  bump.speed = flushed(
      max(dot(velocity_at(arena_.world, hit.body, bump.point) - velocity, hit.normal), 0.0f));
  const std::optional<Footing>& footing = mover_->footing();
  const bool is_step = footing && footing->touch.point == hit.point;
  if (is_step || mover_->is_walkable(hit.normal)) return bump;
  const bool is_ceiling = hit.normal.y <= -tuning::ceiling_cosine;
  bump.direction = is_ceiling ? straight_up : -normalized(horizontal_part(hit.normal));

  const auto is_pushed = [&](const Bump& old) {
    return old.touch.body == hit.body && old.impulse > 0;
  };
  if ((hit.traits & trait::dynamic) == 0 || !character_.options.push_bodies ||
      hit.body == ride_.body || std::ranges::any_of(scratch_.bumps, is_pushed)) {
    return bump;
  }
  if (!is_ceiling) {
    const ColliderBounds& own = tables.colliders.bounds[tables.bodies.info[body_].first_collider];
    const ColliderBounds& other = tables.colliders.bounds[hit.collider];
    bump.point.y = clamp(clamp(tables.bodies.pose[hit.body].center.y, own.lower.y, own.upper.y),
                         other.lower.y, other.upper.y);
  }
  const float closing =
      dot(velocity - velocity_at(arena_.world, hit.body, bump.point), bump.direction);
  const PushPoint at(tables.bodies, hit.body, bump.point, bump.direction);
  bump.impulse = flushed(push_impulse(character_.options, at, closing, arena_.dt));
  bump.gain = bump.impulse * at.mobility();
  return bump;
}

// Returns what is left of a velocity, which is measured against `frame`. What gives way, or is on
// its way already, takes only as much as it must: following a crate would stutter otherwise.
Vec3 Controller::meet_hits(const Vec3& velocity, const Vec3& frame) {
  Vec3 left = mover_->walls().slide(horizontal_part(velocity));
  left.y = mover_->hit_ceiling() ? min(velocity.y, 0.0f) : velocity.y;
  if (mover_->held()) left.y = max(left.y, 0.0f);
  for (const Touch& hit : mover_->hits()) {
    const Bump bump = bump_into(hit, velocity + frame);
    scratch_.bumps.push_back(bump);
    const Vec3& ahead = bump.direction;
    const float retreat =
        dot(velocity_at(arena_.world, hit.body, bump.point) - frame, ahead) + bump.gain;
    if (retreat > 0) {
      left += ahead * max(min(dot(velocity, ahead), retreat) - dot(left, ahead), 0.0f);
    } else if (ahead == straight_up && hit.traits == trait::moving) {
      left.y = min(left.y, retreat);
    }
  }
  return left;
}

}  // namespace plumb::characters
