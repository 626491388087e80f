#include "query/world_view.hpp"

#include <algorithm>

namespace plumb::query {

WorldView::WorldView(const Tables& tables, const collision::BroadPhase& broad_phase,
                     const SavedTables* saved, std::span<const AssetReference> assets,
                     const QueryOptions& options)
    : moving_tree_(broad_phase.moving_tree(), saved),
      static_tree_(broad_phase.static_tree(), saved),
      sensor_tree_(broad_phase.sensor_tree(), saved),
      infos_(tables.colliders.info, saved),
      shapes_(tables.colliders.shape, saved),
      bounds_(tables.colliders.bounds, saved),
      proxies_(tables.colliders.proxy, saved),
      poses_(tables.bodies.pose, saved),
      assets_(assets),
      options_(options) {}

void WorldView::offer(Slot collider, Search& search) const {
  const ColliderInfo& info = infos_[collider];
  // Without a filter, this record need not be fetched unless the collider is hit.
  if (options_.mask != all_layers && (options_.mask & layer_mask(info.layer)) == 0) return;
  if (std::ranges::find(options_.exclude, info.body_id) != options_.exclude.end()) return;

  const ColliderShape& shape = shapes_[collider];
  const BodyPose& body = poses_[proxies_[collider].body];
  Target target{{shape.kind, shape.half_extents, shape.radius},
                nullptr,
                collider_pose(shape, body.center, body.rotation)};
  if (shape.kind == ShapeKind::Hull) target.convex.hull = &assets_[shape.asset]->hull;
  if (shape.kind == ShapeKind::Mesh) target.mesh = &assets_[shape.asset]->mesh;
  search.test(info, target);
}

void WorldView::run(const BoxSweep& sweep, Search& search) const {
  // What moves is first: a hit on it spares the search of a large mesh behind.
  for (const collision::Tree::View* tree : {&moving_tree_, &static_tree_, &sensor_tree_}) {
    if (tree == &sensor_tree_ && !options_.include_sensors) break;
    tree->sweep(sweep, search.limit, [&](Slot collider) {
      // What moves is in the tree by a box with room to spare.
      if (tree == &static_tree_ || sweep.meets(bounds_[collider].box(), search.limit))
        offer(collider, search);
    });
  }
}

}  // namespace plumb::query
