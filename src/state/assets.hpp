#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/slots.hpp"
#include "state/asset.hpp"

namespace plumb {

/// Assets that need not be cooked again, for as long as something else holds them.
class AssetIndex {
 public:
  /// By its `hash`, `origin` or `old_hull_hash`. Null if there is none.
  [[nodiscard]] AssetReference find(std::uint64_t key) const;
  /// With its bases.
  void add(const AssetReference& asset) { add_as(*asset, asset); }
  /// Has the keys of `twin` lead to an asset of the same contents.
  void add_as(const Asset& twin, const AssetReference& asset);

 private:
  std::unordered_map<std::uint64_t, std::weak_ptr<const Asset>> assets_;
  std::size_t size_to_prune_ = 64;
};

/// The assets that a world's colliders use, one for each distinct content.
///
/// It also remembers others, so that what a rollback or a game takes away and brings back is cooked
/// once. No result depends on what it remembers.
class Assets {
 public:
  /// By slot. A checkpoint shares the list, which is copied before it is next changed.
  using List = std::shared_ptr<std::vector<AssetReference>>;

  const Asset& operator[](Slot slot) const { return *reference(slot); }
  const AssetReference& reference(Slot slot) const { return (*list_)[slot]; }
  bool is_in_use(std::uint64_t hash) const { return slot_by_hash_.find(hash) != no_slot; }
  /// As `AssetIndex::find`, among those in use and those remembered.
  AssetReference find(std::uint64_t key) const;

  /// Has `find` look there too.
  void draw_on(std::shared_ptr<const AssetIndex> index) { cooked_ahead_ = std::move(index); }

  /// Counts one more collider as using the asset.
  Slot acquire(const AssetReference& asset);
  void release(Slot slot);

  const List& list() const { return list_; }
  void restore_list(const List& list);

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

  AssetIndex known_;
  std::shared_ptr<const AssetIndex> cooked_ahead_;
  /// By hash: those that went with the last restore that took any away, until they are released.
  std::vector<std::pair<std::uint64_t, AssetReference>> undone_;
  /// The latest, newest first. They are small and slow to make, and a prop may be thrown again.
  std::array<AssetReference, 16> decompositions_;
};

/// What a mesh or a height field becomes.
enum class MeshUse : std::uint8_t { Surface, Pieces, Hull };

/// Finds the assets for one call, and cooks those that it cannot find. It changes no world. Its
/// arguments must be valid.
class AssetCook {
 public:
  /// `at_hand` may be null.
  explicit AssetCook(const Assets* at_hand) : at_hand_(at_hand) {}

  Result<AssetReference> cook(const ConvexHull& hull);
  Result<AssetReference> cook(const Cone& cone);
  Result<AssetReference> cook(const TriangleMesh& mesh);
  Result<AssetReference> cook(const HeightField& field);

  /// The asset itself, unless it comes from a surface and is not in that form yet.
  Result<AssetReference> for_use(const AssetReference& asset, MeshUse use);
  /// The scales of an instance multiply.
  Result<AssetReference> at_scale(const AssetReference& asset, const Vec3& scale);

  [[nodiscard]] AssetReference find(std::uint64_t key) const;
  /// Has later calls find it, by `origin` too.
  Result<AssetReference> keep(Result<Asset> asset, std::uint64_t origin = 0);

 private:
  template <class Source>
  Result<AssetReference> cook_surface(const Source& source);

  const Assets* at_hand_;
  AssetIndex cooked_;
};

}  // namespace plumb
