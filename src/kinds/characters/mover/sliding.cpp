// How the mover goes along what it meets.

#include "kinds/characters/mover/mover.hpp"

namespace plumb::characters {

// It is the wish itself, or lies in one plane, or along the crease of two, or is zero. Of those
// that are allowed, the longest is the nearest.
Vec3 Planes::project(const Vec3& wish) const {
  const float rounding = 1e-5f * length(wish);
  Vec3 best;
  const auto offer = [&](const Vec3& way) {
    bool allowed = length_squared(way) > max(length_squared(best), rounding * rounding);
    for (int index = 0; index < count_; ++index) allowed &= dot(way, normals_[index]) >= -rounding;
    if (allowed) best = way;
  };
  offer(wish);
  for (int first = 0; first < count_; ++first) {
    const Vec3& normal = normals_[first];
    offer(wish - normal * dot(wish, normal));
    for (int second = 0; second < first; ++second) {
      const Vec3 crease = cross(normal, normals_[second]);
      const float size = length_squared(crease);
      if (size > 1e-10f) offer(crease * (dot(wish, crease) / size));
    }
  }
  return best;
}

Mover::Mover(const Arena& arena, Scratch& scratch, Slot body, const Character& character,
             const Ride& ride, const Vec3& travel)
    : character_(character),
      options_(character.options),
      ride_(ride),
      surroundings_(arena, scratch.surroundings, body, character, ride_, travel),
      capsule_(surroundings_.capsule()),
      touches_(scratch.touches),
      hits_(scratch.hits) {
  hits_.clear();
}

std::span<const Touch> Mover::touches() {
  if (touches_at_ != position_) surroundings_.find_touches(capsule_, position_, touches_);
  touches_at_ = position_;
  return touches_;
}

void Mover::note(const Touch& hit) {
  for (const Touch& old : hits_) {
    if (old.collider == hit.collider && dot(old.normal, hit.normal) > tuning::face_cosine) return;
  }
  hits_.push_back(hit);
}

std::optional<CastHit> Mover::advance(const Vec3& travel, unsigned ignored) {
  const std::optional<CastHit> hit = surroundings_.cast(capsule_, position_, travel, ignored);
  position_ += hit ? travel * hit->fraction : travel;
  return hit;
}

// Returns whether it was stopped.
bool Mover::glide(Vec3 wish, StopAt stop, unsigned ignored) {
  if (options_.lock_z) wish.z = 0;
  Planes planes;
  for (int slide = 0; slide < tuning::max_slides; ++slide) {
    const Vec3 way = planes.slide(wish);
    if (way == Vec3{}) break;
    const std::optional<CastHit> hit = advance(way, ignored);
    if (!hit) return false;
    const Touch& touch = hit->touch;
    note(touch);
    // An edge holds nothing that is not grounded on it, or it could hang there.
    const bool holds =
        is_walkable(touch.normal) || (touch.on_face && touch.normal.y >= character_.slopes.hold);
    if (stop == StopAt::Floor && holds) break;
    if (stop == StopAt::Ceiling && touch.normal.y <= -tuning::ceiling_cosine) break;
    if (length(way) * hit->fraction > surroundings_.graze()) planes.clear();
    planes.add(touch.normal);
    wish = wish * (1 - hit->fraction);
  }
  return true;
}

// It keeps its horizontal speed up a slope. The way down is left to `settle`, or to gravity.
void Mover::walk(const Vec3& wish) {
  walls_.clear();
  Vec3 slope = footing_ ? footing_->normal : straight_up;
  float left = 1;
  for (int slide = 0; slide < tuning::max_slides; ++slide) {
    const Vec3 horizontal = walls_.slide(wish) * left;
    if (horizontal == Vec3{}) return;
    const float rise = max(-dot(slope, horizontal) / slope.y, 0.0f);
    const std::optional<CastHit> hit = advance({horizontal.x, rise, horizontal.z});
    if (!hit) return;
    const Touch& touch = hit->touch;
    left *= 1 - hit->fraction;
    if (is_walkable(touch.normal)) {
      note(touch);
      slope = touch.normal;
      hit_floor_ = true;
      if (footing_) footing_ = {touch, touch.normal};
      continue;
    }
    if (const float share = step_up(touch, horizontal * (1 - hit->fraction)); share > 0) {
      slope = footing_ ? footing_->normal : straight_up;
      left *= 1 - share;
      continue;
    }
    note(touch);
    // On a slope, the way is barred along the line in which the two meet.
    const Vec3 wall =
        horizontal_part(touch.normal - slope * (rise > 0 ? touch.normal.y / slope.y : 0));
    if (length_squared(wall) < 1e-12f) return;
    if (length(horizontal) * hit->fraction > surroundings_.graze()) walls_.clear();
    walls_.add(normalized(wall));
  }
}

void Mover::move(Vec3 displacement) {
  if (options_.lock_z) displacement.z = 0;
  const bool rises = displacement.y > 0;
  if (rises) footing_.reset();
  const float distance = length(horizontal_part(displacement));
  const int strides =
      1 + static_cast<int>(min(distance / capsule_.radius, tuning::max_strides - 1));
  const float share = 1 / static_cast<float>(strides);
  const Vec3 horizontal = horizontal_part(displacement) * share;
  const Vec3 vertical{0, displacement.y * share, 0};

  for (int stride = 0; stride < strides; ++stride) {
    if (rises && !hit_ceiling_) hit_ceiling_ = glide(vertical, StopAt::Ceiling);
    const Vec3 start = position_;
    walk(horizontal);
    if (position_ != start) settle(start, distance * share, -vertical.y);
    if (rises || footing_) continue;
    held_ = vertical.y < 0 && glide(vertical, StopAt::Floor);
    footing_ = find_footing();
  }
  if (rises && hit_floor_) footing_ = find_footing();
  if (footing_) note(footing_->touch);
}

}  // namespace plumb::characters
