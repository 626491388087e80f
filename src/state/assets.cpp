#include "state/assets.hpp"

#include <utility>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "geometry/cooking/hull_builder.hpp"

namespace plumb {
namespace {

struct HashSource {
  std::uint64_t seed;

  std::uint64_t operator()(const ConvexHull* hull) const { return hash_list(hull->points, 0); }
  std::uint64_t operator()(const TriangleMesh* mesh) const {
    return hash_list(mesh->indices, hash_list(mesh->vertices, seed));
  }
  std::uint64_t operator()(const HeightField* field) const {
    const std::uint64_t grid = seed + (std::uint64_t{field->columns} << 8U);
    return hash_list(field->heights, hash_bytes(&field->size, sizeof(field->size), grid));
  }
};

/// A vertex that no triangle uses is no part of the shape, so the hull is of the cooked mesh.
Status cook(Asset& asset) {
  std::vector<Vec3> points;
  if (const auto* cloud = std::get_if<ConvexHull>(&asset.source)) {
    points = cloud->points;
  } else {
    const auto* mesh = std::get_if<TriangleMesh>(&asset.source);
    Result<CookedMesh> cooked =
        mesh != nullptr ? cook_mesh(*mesh) : cook_mesh(*std::get_if<HeightField>(&asset.source));
    if (!cooked) return cooked.error();
    if (asset.kind == ShapeKind::Mesh) {
      asset.mesh = std::move(cooked).value();
      return {};
    }
    cooked->for_each_triangle_near(cooked->bounds, [&](std::uint32_t index) {
      for (const Vec3& corner : cooked->triangle(index).corners) points.push_back(corner);
    });
  }

  Result<Hull> hull = cooking::build_hull(points);
  if (!hull) {
    const char* why = asset.source.index() == 0 ? "" : "a dynamic mesh uses its convex hull: ";
    return Error{hull.error().code, fill_in("{}{}", {why, hull.error().message})};
  }
  asset.hull = cook_hull(std::move(hull).value());
  return {};
}

}  // namespace

AssetSourceView view_of(const AssetSource& source) {
  return std::visit([](const auto& shape) { return AssetSourceView(&shape); }, source);
}

std::vector<AssetReference>& Assets::edit_list() {
  if (list_.use_count() > 1) list_ = std::make_shared<std::vector<AssetReference>>(*list_);
  return *list_;
}

AssetReference Assets::find(std::uint64_t hash) const {
  const Slot slot = slot_by_hash_.find(hash);
  return slot == no_slot ? nullptr : reference(slot);
}

Result<AssetReference> Assets::find_or_cook(AssetSourceView source, ShapeKind kind,
                                            std::span<const AssetReference> pending) const {
  const std::uint64_t hash = std::visit(HashSource{static_cast<std::uint64_t>(kind)}, source);
  if (AssetReference known = find(hash)) return known;
  for (const AssetReference& asset : pending) {
    if (asset->hash == hash) return asset;
  }
  if (cooked_ahead_ && cooked_ahead_->contains(hash)) {
    if (AssetReference ready = cooked_ahead_->find(hash)->second.lock()) return ready;
  }
  auto asset = std::make_shared<Asset>();
  asset->hash = hash;
  asset->source = std::visit([](const auto* shape) { return AssetSource(*shape); }, source);
  asset->kind = kind;
  if (const Status cooked = cook(*asset); !cooked) return cooked.error();
  return AssetReference(std::move(asset));
}

Slot Assets::acquire(const AssetReference& asset) {
  Slot slot = slot_by_hash_.find(asset->hash);
  if (slot == no_slot) {
    slot = free_slots_.empty() ? users_.size() : free_slots_.pop_back();
    users_.grow_to(slot + 1);
    edit_list().resize(users_.size());
    edit_list()[slot] = asset;
    slot_by_hash_.insert(asset->hash, slot);
  }
  ++users_.edit(slot);
  return slot;
}

void Assets::release(Slot slot) {
  if (--users_.edit(slot) > 0) return;
  slot_by_hash_.erase(reference(slot)->hash);
  edit_list()[slot].reset();
  free_slots_.push_back(slot);
}

}  // namespace plumb
