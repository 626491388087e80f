#pragma once

#include "base/table_view.hpp"
#include "collision/broad/broad_phase.hpp"
#include "plumb/queries.hpp"
#include "query/target.hpp"

namespace plumb::query {

/// What is done with each collider that a search comes across.
class Search {
 public:
  explicit Search(float first_limit) : limit(first_limit) {}

  virtual void test(const ColliderInfo& collider, const Target& target) = 0;

  float limit;  ///< Nothing farther is wanted. It may only fall.

 protected:
  ~Search() = default;
};

/// The colliders that a query may find, in the present or in a checkpoint. It only reads.
class WorldView {
 public:
  /// `saved` is null for the present. The assets are those of the same moment.
  WorldView(const Tables& tables, const collision::BroadPhase& broad_phase,
            const SavedTables* saved, std::span<const AssetReference> assets,
            const QueryOptions& options);

  /// Offers at least the colliders that the sweep meets within the search's limit, in no order.
  void run(const BoxSweep& sweep, Search& search) const;

 private:
  void offer(Slot collider, Search& search) const;

  collision::Tree::View moving_tree_;
  collision::Tree::View static_tree_;
  collision::Tree::View sensor_tree_;
  TableView<ColliderInfo> infos_;
  TableView<ColliderShape> shapes_;
  TableView<ColliderBounds> bounds_;
  TableView<Proxy> proxies_;
  TableView<BodyPose> poses_;
  std::span<const AssetReference> assets_;
  const QueryOptions& options_;
};

}  // namespace plumb::query
