#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/slot_map.hpp"
#include "geometry/convex.hpp"
#include "plumb/result.hpp"

namespace plumb {

/// Immutable, so it is shared by reference and never copied.
struct HullAsset {
  std::uint64_t hash = 0;    ///< Of the caller's points, not of their cooked form.
  std::vector<Vec3> points;  ///< The caller's, for snapshots.
  CookedHull cooked;
};

using HullReference = std::shared_ptr<const HullAsset>;

/// The hulls that colliders use, one for each distinct cloud of points.
class Hulls {
 public:
  /// By slot. A checkpoint shares the list, which is copied before it is next changed.
  using Assets = std::shared_ptr<std::vector<HullReference>>;

  const HullAsset& operator[](Slot slot) const { return *reference(slot); }
  const HullReference& reference(Slot slot) const { return (*assets_)[slot]; }
  /// Null unless a collider uses the hull with this hash.
  HullReference find(std::uint64_t hash) const;

  /// The hull of these points, cooked only if none in use here or in `pending` has them.
  Result<HullReference> find_or_cook(std::span<const Vec3> points,
                                     std::span<const HullReference> pending) const;

  /// Counts one more collider as using the hull.
  Slot acquire(const HullReference& asset);
  void release(Slot slot);

  const Assets& assets() const { return assets_; }
  void restore_assets(const Assets& assets) { assets_ = assets; }

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, users_, free_slots_, slot_by_hash_);
  }

 private:
  std::vector<HullReference>& edit_assets();

  Assets assets_ = std::make_shared<std::vector<HullReference>>();
  PagedList<std::uint32_t> users_;
  PagedList<Slot> free_slots_;
  SlotMap slot_by_hash_;
};

}  // namespace plumb
