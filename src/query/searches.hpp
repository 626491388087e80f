#pragma once

// The four queries. Hits are ranked by distance, body, collider and triangle, and a collider's hit
// does not depend on those found before it, so no answer shows the shape of a tree.

#include <optional>
#include <span>
#include <vector>

#include "base/page_store.hpp"
#include "collision/broad/broad_phase.hpp"
#include "plumb/queries.hpp"
#include "query/probe.hpp"
#include "query/ray.hpp"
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

  collision::BroadPhase::View trees_;
  TableView<ColliderInfo> infos_;
  TableView<ColliderShape> shapes_;
  TableView<Proxy> proxies_;
  TableView<BodyPose> poses_;
  std::span<const AssetReference> assets_;
  const QueryOptions& options_;
};

std::optional<RayHit> nearest_ray_hit(const WorldView& world, const Ray& ray, float max_distance);
std::vector<RayHit> all_ray_hits(const WorldView& world, const Ray& ray, float max_distance);

// Each probe is one part of the query's shape.
std::optional<ShapeHit> nearest_shape_hit(const WorldView& world, std::span<const Probe> probes,
                                          float max_distance);
std::vector<BodyId> overlapped_bodies(const WorldView& world, std::span<const Probe> probes);

}  // namespace plumb::query
