#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

#include "base/slots.hpp"
#include "geometry/convex.hpp"
#include "geometry/mesh.hpp"
#include "plumb/result.hpp"

namespace plumb {

using AssetSource = std::variant<ConvexHull, TriangleMesh, HeightField>;
/// The same, where it lies: most are found to be cooked already, and need no copy.
using AssetSourceView = std::variant<const ConvexHull*, const TriangleMesh*, const HeightField*>;

AssetSourceView view_of(const AssetSource& source);

/// A cooked hull or mesh. Immutable, so it is shared by reference and never copied.
struct Asset {
  std::uint64_t hash = 0;            ///< Of the source and of `kind`, not of the cooked form.
  AssetSource source;                ///< The caller's, for snapshots and changes of type.
  ShapeKind kind = ShapeKind::Hull;  ///< Which of these two it has.
  CookedHull hull;
  CookedMesh mesh;
};

using AssetReference = std::shared_ptr<const Asset>;
/// By hash: assets that were cooked ahead of need, for as long as something else holds them.
using AssetIndex = std::unordered_map<std::uint64_t, std::weak_ptr<const Asset>>;

/// The assets that colliders use, one for each distinct source.
class Assets {
 public:
  /// By slot. A checkpoint shares the list, which is copied before it is next changed.
  using List = std::shared_ptr<std::vector<AssetReference>>;

  const Asset& operator[](Slot slot) const { return *reference(slot); }
  const AssetReference& reference(Slot slot) const { return (*list_)[slot]; }
  /// Null unless a collider uses the asset with this hash.
  AssetReference find(std::uint64_t hash) const;

  /// Cooks a valid source as a `Hull` or a `Mesh`, unless that is in use here or is in `pending`.
  Result<AssetReference> find_or_cook(AssetSourceView source, ShapeKind kind,
                                      std::span<const AssetReference> pending) const;

  /// Has `find_or_cook` look there too.
  void draw_on(std::shared_ptr<const AssetIndex> index) { cooked_ahead_ = std::move(index); }

  /// Counts one more collider as using the asset.
  Slot acquire(const AssetReference& asset);
  void release(Slot slot);

  const List& list() const { return list_; }
  void restore_list(const List& list) { list_ = list; }

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, users_, free_slots_, slot_by_hash_);
  }

 private:
  std::vector<AssetReference>& edit_list();

  List list_ = std::make_shared<std::vector<AssetReference>>();
  PagedList<std::uint32_t> users_;
  PagedList<Slot> free_slots_;
  SlotMap slot_by_hash_;
  std::shared_ptr<const AssetIndex> cooked_ahead_;
};

}  // namespace plumb
