// What the mover stands on: slopes, creases and steps.
//
// A capsule meets a step at its edge, where the normal is steep. It counts as ground all the same,
// so the capsule rolls over it at any speed and needs no run-up. Whether an edge is a step is found
// by sending a pebble, a capsule of no size, over it and down.

#include <algorithm>

#include "kinds/characters/mover/mover.hpp"

namespace plumb::characters {
namespace {

/// How far a plane falls for each metre, along its steepest line.
float steepness(float normal_y) { return sqrt(max(1 - normal_y * normal_y, 0.0f)) / normal_y; }

UprightCapsule pebble_for(const Surroundings& surroundings) {
  return {0, 0, tuning::grazes_per_touch * surroundings.graze()};
}

}  // namespace

/// The lowest point of the skin.
float Mover::foot() const {
  return position_.y - (capsule_.half_height + capsule_.radius + capsule_.skin);
}

// Steep faces that hold it between them are ground too, or it could never jump out of a pit.
std::optional<Footing> Mover::find_footing() {
  Planes planes;
  const Touch* highest = nullptr;
  for (const Touch& touch : touches()) {
    if (touch.on_seam || touch.buried || !is_touching(touch)) continue;
    if (is_walkable(touch.normal)) return Footing{touch, touch.normal};
    planes.add(touch.normal);
    if (highest == nullptr || touch.normal.y > highest->normal.y) highest = &touch;
  }
  if (highest == nullptr) return std::nullopt;
  const Vec3 support = planes.slide(-straight_up) + straight_up;
  if (length(support) < character_.slopes.crease) return std::nullopt;
  return Footing{*highest, normalized(support)};
}

std::optional<CastHit> Mover::drop_pebble(const Vec3& from, float depth) {
  return surroundings_.cast(pebble_for(surroundings_), from, straight_up * -depth,
                            trait::character);
}

std::optional<Mover::Tread> Mover::find_tread(const Touch& riser, const Footing& from) {
  const unsigned refused = options_.step_over_dynamic ? trait::character : trait::yielding;
  if ((riser.traits & refused) != 0 && riser.body != from.touch.body) return std::nullopt;
  const Vec3 outwards = horizontal_part(riser.normal);
  if (riser.normal.y < -0.5f || length_squared(outwards) < 1e-6f) return std::nullopt;

  // The height of the ground where it meets the riser.
  float base = from.touch.point.y;
  if (from.touch.on_face && is_walkable(from.touch.normal)) {
    const Vec3& normal = from.touch.normal;
    base =
        max(base - dot(horizontal_part(normal), riser.point - from.touch.point) / normal.y, foot());
  }
  const UprightCapsule pebble = pebble_for(surroundings_);
  const float top = base + options_.step_height + 3 * pebble.skin;
  if (riser.point.y > top) return std::nullopt;

  // A little short of the width, so that a tread of just that width will do.
  const Vec3 across = normalized(outwards) * -max(0.97f * options_.step_width, 2 * tuning::slop);
  const Vec3 start{position_.x, top, position_.z};
  const Vec3 edge{riser.point.x, top, riser.point.z};
  if (const auto bar = surroundings_.cast(pebble, start, edge + across - start, trait::character)) {
    return is_walkable(bar->touch.normal) ? std::optional(Tread{top, bar->touch.normal})
                                          : std::nullopt;
  }
  for (const float share : {1.0f, 0.5f}) {
    const auto landing = drop_pebble(edge + across * share, top - riser.point.y + tuning::slop);
    if (landing && is_walkable(landing->touch.normal)) {
      return Tread{max(landing->touch.point.y, riser.point.y), landing->touch.normal};
    }
    // It has passed over a kerb or a rail.
    if (!landing || dot(landing->touch.normal, across) > 0) return Tread{top, straight_up};
  }
  return std::nullopt;
}

// The brink of a cliff is no step: on the way down there must be a tread below as well.
std::optional<Footing> Mover::footing_on_step(const Touch& riser, const Footing& from,
                                              bool descending) {
  if (riser.normal.y <= 0) return std::nullopt;
  const std::optional<Tread> tread = find_tread(riser, from);
  if (!tread) return std::nullopt;
  if (!descending) return Footing{riser, tread->normal};
  const Vec3 to_axis = horizontal_part(position_ - riser.point);
  for (const float share : {0.25f, 1.0f}) {
    const auto below =
        drop_pebble(riser.point + to_axis * share, options_.snap_to_ground + tuning::slop);
    if (below && is_walkable(below->touch.normal)) return Footing{riser, tread->normal};
  }
  return std::nullopt;
}

// Follows the ground down after a stride. If there is none, it stays where it is, airborne.
void Mover::settle(const Vec3& stride_start, float stride, float fall) {
  if (!footing_) return;
  const Footing from = *footing_;
  const Vec3 start = position_;
  const std::size_t hit_count = hits_.size();
  const float margin = tuning::grazes_per_touch * surroundings_.graze();
  const float drop = max(options_.snap_to_ground, fall) + margin;
  const float run = options_.snap_to_ground > 0 ? stride : 0;
  const float depth = max(start.y - stride_start.y, 0.0f) + drop +
                      run * min(steepness(character_.slopes.walk), 2.0f);

  const std::optional<CastHit> hit = advance(straight_up * -depth);
  footing_ = hit ? find_footing() : std::nullopt;
  if (hit && !footing_) {
    footing_ = footing_on_step(hit->touch, from, position_.y < stride_start.y - margin);
  }
  if (hit && !footing_) {
    // It may be going down along the foot of a leaning wall, which turns it a little aside.
    glide(straight_up * (-depth * (1 - hit->fraction)), StopAt::Floor);
    if (length(horizontal_part(position_ - stride_start)) <= 1.1f * stride + margin)
      footing_ = find_footing();
  }
  // The depth allows for the steepest slope, and for a foot that hangs below an edge. This does
  // not.
  const auto is_too_low = [&](const Footing& found) {
    const float lower = from.touch.point.y - found.touch.point.y;
    return run > 0 && lower > drop + run * steepness(found.normal.y);
  };
  if (footing_ && !is_too_low(*footing_)) return;
  footing_.reset();
  position_ = start;
  hits_.resize(hit_count);
}

bool Mover::has_headroom_over(const Vec3& edge) {
  const Vec3 standing = edge + straight_up * (position_.y - foot());
  surroundings_.find_touches(capsule_, standing, touches_);
  touches_at_.reset();
  return std::ranges::none_of(touches_, [](const Touch& touch) {
    return touch.buried || (touch.distance < 0 && touch.normal.y < -0.1f);
  });
}

// Returns the share of the way that it has gone, or 0 if this is no step and nothing has changed.
float Mover::step_up(const Touch& riser, const Vec3& way) {
  if (!footing_ || options_.step_height == 0) return 0;
  const Footing from = *footing_;
  const std::optional<Tread> tread = find_tread(riser, from);
  if (!tread) return 0;
  // A thin capsule meets a high step with its side, well below the edge.
  const float edge = max(riser.point.y, tread->height - capsule_.radius);
  if (!has_headroom_over({riser.point.x, edge, riser.point.z})) return 0;

  const Vec3 start = position_;
  advance(straight_up * max(tread->height - foot(), 0.0f));
  std::optional<CastHit> hit = advance(way);
  float share = hit ? hit->fraction : 1;
  if (hit && hit->touch.normal.y * hit->touch.normal.y < 0.5f) {
    // It may be brushing a wall beside the step.
    Planes beside = walls_;
    beside.add(normalized(horizontal_part(hit->touch.normal)));
    const Vec3 rest = beside.slide(way * (1 - share));
    if (dot(rest, riser.normal) < -0.1f * length(rest)) {
      hit = advance(rest);
      share += (1 - share) * (hit ? hit->fraction : 1);
    }
  }
  if (share > 0) settle(start, length(way) * share, 0);
  if (share > 0 && footing_) return share;
  position_ = start;
  footing_ = from;
  return 0;
}

}  // namespace plumb::characters
