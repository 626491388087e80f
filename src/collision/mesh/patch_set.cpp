#include "collision/mesh/patch_set.hpp"

#include <utility>

namespace plumb::collision {
namespace {

/// A point as seen along the normal, from the deepest one.
struct Spot {
  float x;
  float y;
  float gap;  ///< Above the points chosen so far, once the body lies on them all.
};

/// How much less a point is worth on the side that the body does not tip to.
constexpr float far_side = 0.1f;

/// Twice the area of the triangle that they make with the deepest point.
PLUMB_INLINE float area(const Spot& a, const Spot& b) { return a.x * b.y - a.y * b.x; }
PLUMB_INLINE float product(const Spot& a, const Spot& b) { return a.x * b.x + a.y * b.y; }

/// The spot that a tipping body meets first, and so of level ones the farthest. -1 if none has a
/// lever.
template <class Lever>
PLUMB_INLINE int first_met(std::span<const Spot> spots, float tolerance, const Lever& lever_of) {
  int best = -1;
  float best_score = 0;
  for (int i = 0; const Spot& spot : spots) {
    const float score = lever_of(spot) / (max(spot.gap, 0.0f) + tolerance);
    best = score > best_score ? i : best;
    best_score = max(score, best_score);
    ++i;
  }
  return best;
}

/// Follows the body as it would settle from its deepest point: it tips towards its centre until it
/// meets a second, and so on. The widest four might all be in the air, and let it sink on the rest.
int choose_after_first(std::span<Spot> spots, const Spot& center, float tolerance,
                       int (&chosen)[4]) {
  const float scale = inverse_or_zero(sqrt(product(center, center)));
  chosen[1] = first_met(spots, tolerance, [&](const Spot& p) {
    const float distance = sqrt(product(p, p));
    return distance > tolerance ? max(product(p, center) * scale, far_side * distance) : 0;
  });
  if (chosen[1] < 0) return 1;
  const Spot b = spots[chosen[1]];
  const float slope = b.gap / product(b, b);
  for (Spot& spot : spots) spot.gap -= slope * product(spot, b);

  const float least_area = tolerance * sqrt(product(b, b));
  chosen[2] = first_met(spots, tolerance, [&](const Spot& p) {
    return (abs(area(b, p)) - least_area) * (area(b, p) * area(b, center) < 0 ? far_side : 1);
  });
  if (chosen[2] < 0) return 2;
  const Spot c = spots[chosen[2]];
  const float tilt = c.gap / area(b, c);
  for (Spot& spot : spots) spot.gap -= tilt * area(b, spot);

  // What a point adds beyond the side that is opposite each of the three.
  const float turn = area(b, c) > 0 ? 1.0f : -1.0f;
  const auto gains = [&](const Spot& p) PLUMB_INLINE_LAMBDA {
    return Vec3{area(b, p) + area(p, c) - area(b, c), area(c, p), area(p, b)} * turn;
  };
  const auto worth = [&](float gain) { return gain > -least_area ? 1 : far_side; };
  const Vec3 tips = gains(center);
  const Vec3 weights{worth(tips.x), worth(tips.y), worth(tips.z)};
  chosen[3] = first_met(spots, tolerance, [&](const Spot& p) {
    return max_component(scaled(gains(p) - splat(least_area), weights));
  });
  if (chosen[3] < 0) return 3;
  const Vec3 gain = gains(spots[chosen[3]]);
  if (gain.z < max(gain.x, gain.y)) std::swap(chosen[2], chosen[gain.x < gain.y ? 1 : 0]);
  return 4;
}

/// Of 25°. Where there are too many patches, those this near to each other become one.
constexpr float crowded_cosine = 0.9f;

/// Of 0.15°.
constexpr float coplanar_cosine = 0.9999966f;

/// Of 10°. A body can rest on two faces that are this near to level, though one is below the other.
constexpr float gentle_cosine = 0.985f;

}  // namespace

void Patch::start(const Push& push) {
  push_ = push;
  face_ = push;
  lead_ = FLT_MAX;
  deepest_ = FLT_MAX;
  count_ = 0;
}

void Patch::add(const Push& push, const Vec3& on_core, float separation,
                const MeshTolerances& within) {
  if (count_ == capacity) reduce(within);
  // So a body that lies on a plane gets exactly the plane's normal.
  const float rank = separation + within.depth * within.seam / (within.seam + push.width);
  if (rank < lead_) {
    lead_ = rank;
    push_ = push;
  }
  if (push.lowest > face_.lowest) face_ = push;
  deepest_ = min(separation, deepest_);
  points_[count_] = {on_core, separation, push.triangle};
  ++count_;
}

void Patch::absorb(const Patch& other, const MeshTolerances& within) {
  Push push = other.push_;
  for (const Point& point : other.points()) {
    push.triangle = point.triangle;
    add(push, point.on_core, point.separation, within);
  }
}

int Patch::choose(const MeshTolerances& within, int (&chosen)[max_manifold_points]) const {
  // An earlier choice may have given up the very deepest point for one as good.
  float deepest = FLT_MAX;
  for (const Point& point : points()) deepest = min(point.separation, deepest);
  const Vec3 across = perpendicular(push_.normal);
  const Vec3 along = cross(push_.normal, across);
  Spot spots[capacity];
  // Of the points that are as good as the deepest, the first is one at the rim.
  float least = FLT_MAX;
  for (int i = 0; i < count_; ++i) {
    const Point& point = points_[i];
    spots[i] = {dot(point.on_core, across), dot(point.on_core, along), point.separation - deepest};
    const bool level = spots[i].gap <= 0.25f * within.depth;
    const float rank = level ? spots[i].x + 0.37f * spots[i].y : FLT_MAX;
    chosen[0] = rank < least ? i : chosen[0];
    least = min(rank, least);
  }
  const Spot first = spots[chosen[0]];
  const std::span all(spots, points().size());
  for (Spot& spot : all) spot = {spot.x - first.x, spot.y - first.y, spot.gap};
  return choose_after_first(all, {-first.x, -first.y, 0}, within.depth, chosen);
}

void Patch::reduce(const MeshTolerances& within) {
  if (count_ == 1) return;
  int chosen[max_manifold_points] = {};
  count_ = choose(within, chosen);
  Unset<Point, max_manifold_points> kept;
  for (int i = 0; i < count_; ++i) kept[i] = points_[chosen[i]];
  for (int i = 0; i < count_; ++i) points_[i] = kept[i];
}

Patch* PatchSet::patch_along(const Vec3& normal, float least_cosine) {
  Patch* nearest = nullptr;
  float best = least_cosine;
  for (int i = 0; i < count_; ++i) {
    const float cosine = dot(normal, patches_[i].push().normal);
    nearest = cosine > best ? &patches_[i] : nearest;
    best = max(cosine, best);
  }
  return nearest;
}

// A round body touches two faces with the same point of its core, so one patch would lose one of
// them, and it would roll to and fro between them for ever. The normal of a sliver is mere noise.
Patch* PatchSet::patch_for(const Push& push) {
  Patch* patch = patch_along(push.normal, patch_cosine);
  if (patch == nullptr || radius_ == 0) return patch;
  const bool broad = min(push.width, patch->push().width) > 2 * within_.seam;
  return broad && dot(push.normal, patch->push().normal) < coplanar_cosine ? nullptr : patch;
}

void PatchSet::add(const Push& push, const Vec3& on_core, float separation) {
  Patch* patch = patch_for(push);
  if (patch == nullptr) {
    if (count_ == capacity) remove_least_needed();
    patch = &patches_[count_];
    patch->start(push);
    ++count_;
  }
  patch->add(push, on_core, separation, within_);
}

void PatchSet::add_in_reserve(const Push& push, const Vec3& on_core, float separation) {
  Patch& reserve = patches_[capacity];
  if (dot(push.normal, reserve.push().normal) <= patch_cosine) {
    if (separation >= reserve.deepest()) return;
    reserve.start(push);
  }
  reserve.add(push, on_core, separation, within_);
}

void PatchSet::remove(int index) {
  --count_;
  if (index != count_) patches_[index] = patches_[count_];
}

// A patch is needed the less, the nearer others push its way and the higher it is over the deepest.
void PatchSet::remove_least_needed() {
  float deepest = FLT_MAX;
  for (int i = 0; i < count_; ++i) deepest = min(patches_[i].deepest(), deepest);
  int victim = 0;
  float worst = 0;
  for (int i = 0; i < count_; ++i) {
    float crowding = 0;
    for (int j = 0; j < count_; ++j) {
      const float cosine = dot(patches_[i].push().normal, patches_[j].push().normal);
      crowding += j == i ? 0 : 1 / (1.001f - cosine);
    }
    const float gap = patches_[i].deepest() - deepest + within_.depth;
    victim = crowding * gap > worst ? i : victim;
    worst = max(crowding * gap, worst);
  }
  const Patch removed = patches_[victim];
  remove(victim);
  Patch* heir = patch_along(removed.push().normal, crowded_cosine);
  if (heir != nullptr) heir->absorb(removed, within_);
}

void PatchSet::call_up_reserve() {
  const Patch& reserve = patches_[capacity];
  if (reserve.points().empty()) return;
  if (patch_along(reserve.push().normal, patch_cosine) == nullptr) {
    for (int i = 0; i < count_; ++i) {
      if (patches_[i].deepest() <= reserve.deepest() + within_.depth) return;
    }
  }
  for (const Patch::Point& point : reserve.points()) {
    add({reserve.push().normal, point.triangle}, point.on_core, point.separation);
  }
}

// A gentle tilt of such a push comes from the body's own curve, and not from the way that it lies.
bool PatchSet::rolls_over(const Push& push) const {
  return push.lowest == Push::no_plane && radius_ + push.bend > 0;
}

// A face that keeps the whole body above its plane keeps it off all that lies below that plane: the
// far side of a crack, the wall between two blocks of a floor, a table's side seen from within.
bool PatchSet::covers(const Patch& patch, const Push& push, const Patch::Point& point) const {
  const Push& face = patch.face();
  if (face.lowest < patch.deepest() - within_.seam) return false;
  if (dot(face.normal, push.normal) > gentle_cosine && !rolls_over(push)) return false;
  return surroundings_.top_of(point.triangle, face.normal) <=
         surroundings_.top_of(face.triangle, face.normal) + within_.seam;
}

bool PatchSet::is_covered(const Patch& patch) const {
  for (const Patch::Point& point : patch.points()) {
    bool covered = false;
    for (int i = 0; i < count_ && !covered; ++i) {
      covered = &patches_[i] != &patch && covers(patches_[i], patch.push(), point);
    }
    if (!covered) return false;
  }
  return true;
}

// Two faces at a convex edge cover each other. The deeper goes, since it is the longer way out.
void PatchSet::remove_covered() {
  while (count_ > 1) {
    int victim = -1;
    for (int i = 0; i < count_; ++i) {
      if (victim >= 0 && patches_[i].deepest() >= patches_[victim].deepest()) continue;
      if (is_covered(patches_[i])) victim = i;
    }
    if (victim < 0) return;
    const Patch covered = patches_[victim];
    remove(victim);
    Patch* face = patch_along(covered.push().normal, gentle_cosine);
    if (face == nullptr || !rolls_over(covered.push())) continue;
    // The edge may yet bear one end of the body, so it stays, but pushes as the face does.
    const Push push = face->face();
    const Vec3 shift = (covered.push().normal - push.normal) * covered.push().bend;
    for (const Patch::Point& point : covered.points()) {
      face->add(push, point.on_core + shift, point.separation, within_);
    }
  }
}

void PatchSet::finish(const Vec3& center, MeshContact& contact) {
  call_up_reserve();
  remove_covered();
  contact.complete = !on_ridge_ && count_ <= max_mesh_patches;
  while (count_ > max_mesh_patches) remove_least_needed();

  contact.patch_count = count_;
  for (int i = 0; i < count_; ++i) {
    Patch& patch = patches_[i];
    patch.reduce(within_);
    Manifold& manifold = contact.patches[i].manifold;
    contact.patches[i].triangle = patch.push().triangle;
    manifold.normal = patch.push().normal;
    manifold.point_count = 0;
    for (const auto& [on_core, separation, triangle] : patch.points()) {
      const Vec3 midway = on_core - manifold.normal * (radius_ + 0.5f * separation);
      manifold.points[manifold.point_count] = {center + midway, separation};
      ++manifold.point_count;
    }
  }
}

}  // namespace plumb::collision
