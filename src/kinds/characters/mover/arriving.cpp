// How the mover catches up with a world that has moved around it. It rides its ground, is shoved by
// the kinematic bodies that swept over it, and then resolves any penetration that is left. Each of
// these is a cast, never a jump, so that nothing can press it through a wall.

#include <algorithm>

#include "kinds/characters/mover/mover.hpp"

namespace plumb::characters {

bool Mover::keep_up(Vec3 platform_shift) {
  if (options_.lock_z) platform_shift.z = 0;
  if (surroundings_.cast(capsule_, position_, platform_shift, trait::moving)) return false;
  position_ += platform_shift;
  return true;
}

void Mover::give_way(bool rises) {
  if (const Vec3 shove = surroundings_.shove_at(position_); shove != Vec3{}) {
    glide(shove, StopAt::Nothing, trait::moving | trait::yielding);
  }
  get_out_of_overlap(rises);
}

void Mover::arrive(bool rises) {
  ride_ground();
  give_way(rises);
  footing_ = find_footing();
  if (footing_ || !character_.state.grounded) return;
  // It was half way up a step, or its ground has sunk.
  Footing last{{}, straight_up};
  last.touch.point = {position_.x, foot(), position_.z};
  last.touch.body = ride_.body;
  for (const Touch& touch : touches()) {
    if (touch.body == ride_.body && touch.normal.y > 0) last.touch.point = touch.point;
  }
  footing_ = last;
  settle(Vec3(position_), 0, 0);
}

void Mover::ride_ground() {
  if (ride_.shift == Vec3{}) return;
  // A state from another world may name a body that it never stood on.
  UprightCapsule generous = capsule_;
  generous.skin += tuning::speculative_margin;
  surroundings_.find_touches(generous, ride_.shift, touches_);
  const auto is_ground = [&](const Touch& touch) { return touch.body == ride_.body; };
  if (character_.state.dropping || std::ranges::any_of(touches_, is_ground)) {
    glide(ride_.shift, StopAt::Floor, trait::moving);
  } else {
    ride_ = {};
  }
}

// What yields may rest inside the skin, or a pebble could roll a character along. The solver moves
// a dynamic body out, unless it is deep or underfoot.
bool Mover::must_leave(const Touch& touch, bool rises) const {
  // A jump is no higher for passing through a platform.
  if (rises && touch.traits == trait::one_way) return false;
  float least = capsule_.skin - 2 * surroundings_.graze();
  if (!is_walkable(touch.normal)) {
    if ((touch.traits & trait::character) != 0) least = 0;
    if ((touch.traits & trait::dynamic) != 0) least = -0.5f * capsule_.radius;
  }
  return touch.distance < least && !touch.on_seam;
}

// It leaves the deepest first, by a cast, so that nothing presses it through the level. It may be
// pressed into what yields, which then makes way in its turn: a push runs along a row like that. So
// it makes way for only one such thing, or it would go straight back.
void Mover::get_out_of_overlap(bool rises) {
  float given_up = -FLT_MAX;
  unsigned ignored = 0;
  for (int round = 0; round < tuning::max_slides; ++round) {
    const std::span<const Touch> all = touches();
    const auto found = std::ranges::find_if(all, [&](const Touch& touch) {
      return touch.distance > given_up && (touch.traits & ignored) == 0 && must_leave(touch, rises);
    });
    if (found == all.end()) return;
    const Touch touch = *found;
    const Vec3 start = position_;
    const float depth = capsule_.skin - touch.distance;
    if (touch.buried) {
      dig_out(touch);
    } else {
      note(touch);
      hit_ceiling_ |= touch.normal.y <= -tuning::ceiling_cosine && touch.traits == trait::moving &&
                      !character_.state.grounded;
      glide(
          is_walkable(touch.normal) ? straight_up * (depth / touch.normal.y) : touch.normal * depth,
          StopAt::Nothing, trait::yielding);
    }
    if ((touch.traits & trait::yielding) != 0) ignored = trait::yielding;
    if (length(position_ - start) < surroundings_.graze()) given_up = touch.distance;
  }
}

// The nearest way out of one floor tile leads into the next, and out of a thin floor, under it. So
// it looks for a place where its axis is free, twice as far upwards as any other way.
void Mover::dig_out(const Touch& burial) {
  constexpr int max_paces = 16;
  const float height = 2 * (capsule_.half_height + capsule_.radius);
  const float pace = max(height, -burial.distance) / 8;
  const Vec3 ways[] = {{0, 2, 0}, burial.normal, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
  const auto is_deep = [&](const Touch& touch) {
    return touch.buried || touch.distance < -0.5f * capsule_.radius;
  };
  touches_at_.reset();
  for (int paces = 1; paces <= max_paces; ++paces) {
    for (const Vec3& way : std::span(ways, options_.lock_z ? 4 : 6)) {
      Vec3 travel = way * (pace * static_cast<float>(paces));
      const auto hit =
          surroundings_.cast(capsule_, position_, travel, trait::overlapped | trait::character);
      if (hit) travel = travel * hit->fraction;
      surroundings_.find_touches(capsule_, position_ + travel, touches_);
      if (std::ranges::any_of(touches_, is_deep)) continue;
      position_ += travel;
      // The last pace may have been longer than it needed.
      if (touches_.empty()) advance(way * -pace);
      return;
    }
  }
}

bool Mover::has_room_for(float half_height, float radius) {
  const float taller = (half_height + radius) - (capsule_.half_height + capsule_.radius);
  if (taller <= 0 && radius <= capsule_.radius) return true;
  surroundings_.find_touches({half_height, radius, 0}, straight_up * taller, touches_);
  touches_at_.reset();
  // A wider foot may dip into a slope, which then lifts it.
  return std::ranges::none_of(touches_, [&](const Touch& touch) {
    const bool dynamic = (touch.traits & trait::dynamic) != 0;
    return touch.distance < (dynamic ? -tuning::slop : -surroundings_.graze()) &&
           (touch.buried || !is_walkable(touch.normal)) && !touch.on_seam;
  });
}

}  // namespace plumb::characters
