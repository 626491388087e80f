#include "state/assets.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/sort.hpp"
#include "plumb/limits.hpp"

namespace plumb {

AssetReference AssetIndex::find(std::uint64_t key) const {
  const auto entry = assets_.find(key);
  return entry == assets_.end() ? nullptr : entry->second.lock();
}

void AssetIndex::add_as(const Asset& twin, const AssetReference& asset) {
  if (assets_.size() >= size_to_prune_) {
    std::erase_if(assets_, [](const auto& entry) { return entry.second.expired(); });
    size_to_prune_ = 2 * assets_.size() + 64;
  }
  for (const std::uint64_t key : {twin.hash, twin.origin, twin.old_hull_hash}) {
    if (key != 0) assets_[key] = asset;
  }
  if (twin.base && asset->base) add_as(*twin.base, asset->base);
}

std::vector<AssetReference>& Assets::edit_list() {
  if (list_.use_count() > 1) list_ = std::make_shared<std::vector<AssetReference>>(*list_);
  return *list_;
}

AssetReference Assets::find(std::uint64_t key) const {
  if (const Slot slot = slot_by_hash_.find(key); slot != no_slot) return reference(slot);
  AssetReference known = known_.find(key);
  return known || !cooked_ahead_ ? known : cooked_ahead_->find(key);
}

Slot Assets::acquire(const AssetReference& asset) {
  Slot slot = slot_by_hash_.find(asset->hash);
  if (slot == no_slot) {
    slot = free_slots_.empty() ? users_.size() : free_slots_.pop_back();
    users_.grow_to(slot + 1);
    edit_list().resize(users_.size());
    edit_list()[slot] = asset;
    slot_by_hash_.insert(asset->hash, slot);
    const AssetReference& unscaled = asset->form == AssetForm::Scaled ? asset->base : asset;
    if (unscaled->form == AssetForm::Pieces) {
      const auto place = std::find(decompositions_.begin(), decompositions_.end() - 1, unscaled);
      std::move_backward(decompositions_.begin(), place, place + 1);
      decompositions_[0] = unscaled;
    }
  }
  if (users_[slot] == 0 || reference(slot) != asset) known_.add_as(*asset, reference(slot));
  ++users_.edit(slot);
  return slot;
}

void Assets::release(Slot slot) {
  if (--users_.edit(slot) > 0) return;
  const std::uint64_t hash = reference(slot)->hash;
  const auto undone =
      std::ranges::partition_point(undone_, [&](const auto& entry) { return entry.first < hash; });
  if (undone != undone_.end() && undone->first == hash) undone->second.reset();
  slot_by_hash_.erase(hash);
  edit_list()[slot].reset();
  free_slots_.push_back(slot);
}

void Assets::restore_list(const List& list) {
  if (list == list_) return;
  bool takes_any = false;
  for (Slot slot = 0; slot < list_->size(); ++slot) {
    const AssetReference& asset = reference(slot);
    if (!asset || (slot < list->size() && (*list)[slot] == asset)) continue;
    if (!std::exchange(takes_any, true)) undone_.clear();
    undone_.emplace_back(asset->hash, asset);
  }
  if (takes_any) sort_items(undone_, [](const auto& entry) { return entry.first; });
  list_ = list;
}

AssetReference AssetCook::find(std::uint64_t key) const {
  AssetReference asset = at_hand_ != nullptr ? at_hand_->find(key) : nullptr;
  return asset ? asset : cooked_.find(key);
}

Result<AssetReference> AssetCook::keep(Result<Asset> asset, std::uint64_t origin) {
  if (!asset) return asset.error();
  asset->origin = origin;
  AssetReference kept = std::make_shared<Asset>(std::move(asset).value());
  cooked_.add(kept);
  return kept;
}

Result<AssetReference> AssetCook::cook(const ConvexHull& hull) {
  if (AssetReference known = find(hash_of_cloud(hull.points))) return known;
  return keep(cloud_asset(hull.points));
}

Result<AssetReference> AssetCook::cook(const Cone& cone) {
  if (AssetReference known = find(hash_of_cone(cone))) return known;
  return keep(cone_asset(cone));
}

template <class Source>
Result<AssetReference> AssetCook::cook_surface(const Source& source) {
  const std::uint64_t origin = hash_of_source(source, ShapeKind::Mesh);
  if (AssetReference known = find(origin)) return known;
  Result<CookedMesh> mesh = cook_mesh(source);
  if (!mesh) return mesh.error();
  Asset asset = surface_asset(std::move(mesh).value(), source.materials, source.material_indices);
  asset.old_hull_hash = hash_of_source(source, ShapeKind::Hull);
  return keep(std::move(asset), origin);
}

Result<AssetReference> AssetCook::cook(const TriangleMesh& mesh) { return cook_surface(mesh); }
Result<AssetReference> AssetCook::cook(const HeightField& field) { return cook_surface(field); }

Result<AssetReference> AssetCook::for_use(const AssetReference& asset, MeshUse use) {
  if (asset->form == AssetForm::Scaled) {
    Result<AssetReference> base = for_use(asset->base, use);
    if (!base) return base;
    return base.value() == asset->base ? asset : at_scale(base.value(), asset->size);
  }
  const bool in_pieces = asset->form == AssetForm::Pieces;
  if (in_pieces ? use == MeshUse::Pieces : asset->kind == ShapeKind::Hull) return asset;
  const AssetReference& surface = in_pieces ? asset->base : asset;
  if (use == MeshUse::Surface) return surface;

  const std::uint64_t origin = hash_bytes(&use, sizeof(use), surface->hash);
  if (AssetReference known = find(origin)) return known;
  return keep(use == MeshUse::Hull ? hull_asset(surface)
                                   : pieces_asset(surface, cooking::decompose(surface->mesh)),
              origin);
}

Result<AssetReference> AssetCook::at_scale(const AssetReference& asset, const Vec3& scale) {
  if (asset->form == AssetForm::Scaled) return at_scale(asset->base, scaled(asset->size, scale));
  if (scale == splat(1.0f)) return asset;
  if (min_component(scale) < limits::min_scale || max_component(scale) > limits::max_scale) {
    return Error{.message = "the scales of a cooked shape must multiply to between 1e-4 and 1e4"};
  }
  if (AssetReference known = find(hash_of_instance(*asset, scale))) return known;
  return keep(scaled_asset(asset, scale));
}

}  // namespace plumb
