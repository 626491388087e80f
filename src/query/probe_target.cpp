#include "collision/convex/collide.hpp"
#include "collision/mesh/mesh_contact.hpp"
#include "geometry/mesh_tree.hpp"
#include "geometry/polytope.hpp"
#include "query/probe.hpp"
#include "state/tuning.hpp"

namespace plumb::query {
namespace {

std::optional<ProbeHit> find_mesh_hit(const Probe& probe, const CookedMesh& mesh, float limit) {
  const BoxSweep sweep = probe.sweep();
  std::optional<ProbeHit> best;
  sweep_mesh_tree(mesh.nodes, mesh.triangles, sweep, limit,
                  [&](std::uint32_t first, std::uint32_t count) {
                    BoxBlock boxes{};
                    for (std::uint32_t lane = 0; lane < count; ++lane) {
                      const Bounds box = bounds_of(mesh.triangle(first + lane));
                      set_lane(boxes.lower, lane, box.lower);
                      set_lane(boxes.upper, lane, box.upper);
                    }
                    Float4 entry;
                    const unsigned hits = sweep.meets(boxes, limit, entry);
                    float entries[4];
                    entry.store(entries);

                    for (std::uint32_t lane = 0; lane < count; ++lane) {
                      const std::uint32_t source = mesh.triangles[first + lane].source;
                      const bool loses_ties = best && source >= best->triangle;
                      if ((hits >> lane & 1) == 0 || (loses_ties && entries[lane] >= limit))
                        continue;
                      const Triangle triangle = mesh.triangle(first + lane);
                      const auto touch = probe.sink_into(convex_of(triangle), entries[lane], limit);
                      if (!touch) continue;
                      const auto distance = static_cast<float>(touch->distance);
                      if (distance > limit || (distance == limit && loses_ties)) continue;
                      limit = distance;
                      best = {*touch, source, first + lane};
                    }
                  });
  return best;
}

/// Takes the manifold's deepest point, if that is deeper than `depth`.
bool take_deepest(const collision::Manifold& manifold, float& depth, Probe::Touch& touch) {
  const float before = depth;
  for (int index = 0; index < manifold.point_count; ++index) {
    const collision::ManifoldPoint& point = manifold.points[index];
    if (-point.separation <= depth) continue;
    depth = -point.separation;
    touch.point = point.position + manifold.normal * (0.5f * depth);
    touch.normal = manifold.normal;
  }
  return depth > before;
}

/// The way out is that which the simulation would push.
ProbeHit with_way_out(const Probe& probe, const Target& target, ProbeHit found) {
  const Pose pose = relative_to(target.pose, probe.start());
  float depth = -FLT_MAX;
  // Kept only where rounding hides the overlap from the narrow phase.
  found.touch.normal = {0, 1, 0};
  if (target.mesh == nullptr) {
    collision::FeatureCache cache = 0;
    take_deepest(
        collision::collide(target.convex, probe.shape(), pose, tuning::speculative_margin, cache),
        depth, found.touch);
    return found;
  }
  const Triangle met = target.mesh->triangle(found.index);
  const Vec3 front = converted<float>(precise_direction(area_normal(met)));
  found.touch.normal = dot(front, pose.position - met.corners[0]) < 0 ? -front : front;
  collision::MeshContact contact;
  collision::collide_mesh(*target.mesh, probe.shape(), pose, tuning::slop, contact);
  for (const collision::MeshPatch& patch :
       std::span(contact.patches, contact.patches + contact.patch_count)) {
    if (!take_deepest(patch.manifold, depth, found.touch)) continue;
    found.index = patch.triangle;
    found.triangle = target.mesh->triangles[patch.triangle].source;
  }
  return found;
}

}  // namespace

std::optional<ProbeHit> find_probe_hit(const Probe& probe, const Target& target, float limit) {
  const Probe local = probe.in_frame(Frame(target.pose));
  if (target.mesh != nullptr) return find_mesh_hit(local, *target.mesh, limit);
  const std::optional<Probe::Touch> touch = local.sink_into(target.convex, 0, limit);
  return touch ? std::optional(ProbeHit{*touch}) : std::nullopt;
}

ProbeHit settle_probe_hit(const Probe& probe, const Target& target, const ProbeHit& found) {
  if (found.touch.normal == Vec3{}) return with_way_out(probe, target, found);
  const Triangle triangle =
      target.mesh != nullptr ? target.mesh->triangle(found.index) : Triangle{};
  const Convex met = target.mesh != nullptr ? convex_of(triangle) : target.convex;
  return {probe.in_frame(Frame(target.pose)).first_touch(met, found.touch), found.triangle,
          found.index};
}

}  // namespace plumb::query
