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
  std::uint64_t hash = 0;  ///< Of the caller's points, not of their cooked form.
  CookedHull cooked;
};

using HullReference = std::shared_ptr<const HullAsset>;

/// The hulls that colliders use, one for each distinct cloud of points.
class Hulls {
 public:
  const HullAsset& operator[](Slot slot) const { return *assets_[slot]; }
  const HullReference& reference(Slot slot) const { return assets_[slot]; }

  /// The hull of these points, cooked only if none in use here or in `pending` has them.
  Result<HullReference> find_or_cook(std::span<const Vec3> points,
                                     std::span<const HullReference> pending) const;

  /// Counts one more collider as using the hull.
  Slot acquire(const HullReference& asset);
  void release(Slot slot);

 private:
  std::vector<HullReference> assets_;
  PagedList<std::uint32_t> users_;
  PagedList<Slot> free_slots_;
  SlotMap slot_by_hash_;
};

}  // namespace plumb
