#include "state/hulls.hpp"

#include "base/hash.hpp"
#include "geometry/hull_builder.hpp"

namespace plumb {

std::vector<HullReference>& Hulls::edit_assets() {
  if (assets_.use_count() > 1) assets_ = std::make_shared<std::vector<HullReference>>(*assets_);
  return *assets_;
}

HullReference Hulls::find(std::uint64_t hash) const {
  const Slot slot = slot_by_hash_.find(hash);
  return slot == no_slot ? nullptr : reference(slot);
}

Result<HullReference> Hulls::find_or_cook(std::span<const Vec3> points,
                                          std::span<const HullReference> pending) const {
  const std::uint64_t hash = hash_bytes(points.data(), points.size_bytes(), 0);
  if (HullReference known = find(hash)) return known;
  for (const HullReference& asset : pending) {
    if (asset->hash == hash) return asset;
  }
  Result<Hull> hull = build_hull(points);
  if (!hull) return hull.error();
  return std::make_shared<const HullAsset>(
      HullAsset{hash, {points.begin(), points.end()}, cook_hull(std::move(hull).value())});
}

Slot Hulls::acquire(const HullReference& asset) {
  Slot slot = slot_by_hash_.find(asset->hash);
  if (slot == no_slot) {
    slot = free_slots_.empty() ? users_.size() : free_slots_.pop_back();
    users_.grow_to(slot + 1);
    edit_assets().resize(users_.size());
    edit_assets()[slot] = asset;
    slot_by_hash_.insert(asset->hash, slot);
  }
  ++users_.edit(slot);
  return slot;
}

void Hulls::release(Slot slot) {
  if (--users_.edit(slot) > 0) return;
  slot_by_hash_.erase(reference(slot)->hash);
  edit_assets()[slot].reset();
  free_slots_.push_back(slot);
}

}  // namespace plumb
