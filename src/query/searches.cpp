#include "query/searches.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "base/sort.hpp"

namespace plumb::query {
namespace {

/// The pieces of a dynamic mesh are one collider, so only what they report tells them apart.
bool is_before(const RayHit& a, const RayHit& b) {
  const auto rank = [](const RayHit& hit) {
    return std::tie(hit.distance, hit.body, hit.collider, hit.triangle, hit.normal.x, hit.normal.y,
                    hit.normal.z, hit.point.x, hit.point.y, hit.point.z);
  };
  return rank(a) < rank(b);
}

Vec3 reported(const Vec3d& v) { return flushed(converted<float>(v)); }
/// Adding zero leaves no −0.
Position reported_point(const Vec3d& point) { return position_at(point + Vec3d{}); }
float reported(double distance) { return flushed(static_cast<float>(distance)); }

class RaySearch final : public Search {
 public:
  /// With a list, it adds every hit to that, and keeps no nearest one.
  RaySearch(const WorldView& world, const Ray& ray, float max_distance, std::vector<RayHit>* all)
      : Search(max_distance), ray_(ray), all_(all) {
    world.run(BoxSweep(converted<float>(ray.origin), {}, converted<float>(ray.direction)), *this);
  }

  void test(const ColliderInfo& collider, const Target& target) override {
    Ray local{ray_.origin - precise(target.pose.position), ray_.direction};
    // Much of a level is not turned.
    std::optional<Frame> frame;
    if (vector_part(target.pose.rotation) != Vec3{}) {
      frame.emplace(target.pose);
      local = {frame->local_vector(local.origin), frame->local_vector(local.direction)};
    }
    const std::optional<RayEntry> entry = target.mesh != nullptr
                                              ? enter_mesh(*target.mesh, local, limit)
                                              : enter_convex(target.convex, local);
    if (!entry || static_cast<float>(entry->distance) > limit) return;
    const RayHit hit{
        collider.body_id,
        reported_point(ray_.origin + ray_.direction * entry->distance),
        reported(precise_direction(frame ? frame->axes * entry->normal : entry->normal)),
        reported(entry->distance),
        collider.part,
        entry->triangle};
    if (all_ != nullptr) {
      all_->push_back(hit);
    } else if (!nearest || is_before(hit, *nearest)) {
      nearest = hit;
      limit = static_cast<float>(entry->distance);
    }
  }

  std::optional<RayHit> nearest;

 private:
  const Ray& ray_;
  std::vector<RayHit>* all_;
};

class CastSearch final : public Search {
 public:
  using Search::Search;

  void cast(const WorldView& world, const Probe& probe) {
    probe_ = &probe;
    world.run(probe.sweep(), *this);
  }

  void test(const ColliderInfo& collider, const Target& target) override {
    const std::optional<ProbeHit> found = find_probe_hit(*probe_, target, limit);
    if (!found) return;
    const ShapeHit rank{.body = collider.body_id,
                        .distance = static_cast<float>(found->touch.distance),
                        .collider = collider.part,
                        .triangle = target.mesh != nullptr ? found->triangle : collider.piece};
    if (best_ && !is_before(rank, best_->rank)) return;
    best_ = {rank, probe_, target, *found};
    limit = rank.distance;
  }

  [[nodiscard]] std::optional<ShapeHit> nearest() const {
    if (!best_) return std::nullopt;
    const ProbeHit found = settle_probe_hit(*best_->probe, best_->target, best_->found);
    const Frame frame(best_->target.pose);
    return ShapeHit{best_->rank.body,
                    reported_point(frame.outer_point(converted<double>(found.touch.point))),
                    reported(frame.axes * converted<double>(found.touch.normal)),
                    reported(found.touch.distance),
                    best_->rank.collider,
                    found.triangle};
  }

 private:
  struct Best {
    ShapeHit rank;
    const Probe* probe;
    Target target;
    ProbeHit found;
  };

  const Probe* probe_ = nullptr;
  std::optional<Best> best_;
};

class OverlapSearch final : public Search {
 public:
  OverlapSearch(const Probe& probe, std::vector<std::uint64_t>& ids)
      : Search(0), probe_(probe), ids_(ids) {}

  void test(const ColliderInfo& collider, const Target& target) override {
    const auto id = static_cast<std::uint64_t>(collider.body_id);
    // The parts of a compound tend to come in a row, and one will do.
    if (!ids_.empty() && ids_.back() == id) return;
    if (overlaps(probe_, target)) ids_.push_back(id);
  }

 private:
  const Probe& probe_;
  std::vector<std::uint64_t>& ids_;
};

}  // namespace

WorldView::WorldView(const Tables& tables, const collision::BroadPhase& broad_phase,
                     const SavedTables* saved, std::span<const AssetReference> assets,
                     const QueryOptions& options)
    : trees_(tables, broad_phase, saved),
      infos_(tables.colliders.info, saved),
      shapes_(tables.colliders.shape, saved),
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
  Target target{
      {shape.kind, shape.half_extents, shape.radius}, nullptr, collider_pose(shape, body)};
  if (shape.kind == ShapeKind::Hull) target.convex.hull = &assets_[shape.asset]->hulls[shape.piece];
  if (shape.kind == ShapeKind::Mesh) target.mesh = &assets_[shape.asset]->mesh;
  if (info.enabled) search.test(info, target);
}

void WorldView::run(const BoxSweep& sweep, Search& search) const {
  trees_.sweep(sweep, search.limit, options_.include_sensors,
               [&](Slot collider) { offer(collider, search); });
}

std::optional<RayHit> nearest_ray_hit(const WorldView& world, const Ray& ray, float max_distance) {
  return RaySearch(world, ray, max_distance, nullptr).nearest;
}

std::vector<RayHit> all_ray_hits(const WorldView& world, const Ray& ray, float max_distance) {
  std::vector<RayHit> hits;
  const RaySearch search(world, ray, max_distance, &hits);
  std::ranges::stable_sort(hits, {},
                           [](const RayHit& hit) { return static_cast<std::uint32_t>(hit.body); });
  std::size_t kept = 0;
  for (const RayHit& hit : hits) {
    if (kept == 0 || hits[kept - 1].body != hit.body) {
      hits[kept++] = hit;
    } else if (is_before(hit, hits[kept - 1])) {
      hits[kept - 1] = hit;
    }
  }
  hits.resize(kept);
  std::ranges::stable_sort(
      hits, {}, [](const RayHit& hit) { return std::bit_cast<std::uint32_t>(hit.distance); });
  return hits;
}

std::optional<ShapeHit> nearest_shape_hit(const WorldView& world, std::span<const Probe> probes,
                                          float max_distance) {
  // What is touched at the very end of the path is sunk into a little beyond it.
  CastSearch search(max_distance + 4 * probes.front().graze());
  for (const Probe& probe : probes) search.cast(world, probe);
  const std::optional<ShapeHit> hit = search.nearest();
  return hit && hit->distance <= max_distance ? hit : std::nullopt;
}

std::vector<BodyId> overlapped_bodies(const WorldView& world, std::span<const Probe> probes) {
  std::vector<std::uint64_t> ids;
  for (const Probe& probe : probes) {
    OverlapSearch search(probe, ids);
    world.run(probe.sweep(), search);
  }
  sort_items(ids);
  std::vector<BodyId> bodies;
  for (const std::uint64_t id : ids) {
    const auto body = static_cast<BodyId>(id);
    if (bodies.empty() || bodies.back() != body) bodies.push_back(body);
  }
  return bodies;
}

}  // namespace plumb::query
