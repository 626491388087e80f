#include "collision/mesh/patch_set.hpp"

namespace plumb::collision {
namespace {

/// Of 25°. Where there are too many patches, those this near to each other become one.
constexpr float crowded_cosine = 0.9f;

/// Of 0.15°.
constexpr float coplanar_cosine = 0.9999966f;

/// Of 10°. A body can rest on two faces that are this near to level, though one is below the other.
constexpr float gentle_cosine = 0.985f;

}  // namespace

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

void PatchSet::finish(const Vec3& centre, MeshContact& contact) {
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
      manifold.points[manifold.point_count] = {centre + midway, separation};
      ++manifold.point_count;
    }
  }
}

}  // namespace plumb::collision
