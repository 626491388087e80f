#include "query/probe.hpp"

#include "collision/continuous/mesh_pieces.hpp"
#include "collision/convex/collide.hpp"
#include "collision/mesh/mesh_contact.hpp"
#include "geometry/gjk.hpp"
#include "geometry/mesh_tree.hpp"
#include "geometry/polytope.hpp"
#include "state/tuning.hpp"

namespace plumb::query {
namespace {

/// m. For a large shape the graze grows with the rounding of its radius, within these bounds.
constexpr float least_graze = 2e-5f;
constexpr float most_graze = 1e-3f;
constexpr float most_graze_share_of_size = 0.01f;

/// The most by which a float normal misstates a speed of approach.
constexpr double approach_rounding = 2e-7;

/// Of the path's first `distance`, in the target's frame.
collision::PathEnvelope envelope_of(const Probe& probe, const Target& target, float distance) {
  const LocalPose start = relative_to(target.pose, probe.start());
  const LocalPose poses[] = {start,
                             {start.position + probe.direction() * distance, start.rotation}};
  return {{probe.shape()}, {poses, distance > 0 ? 2U : 1U}, probe.graze()};
}

std::optional<ProbeHit> find_mesh_hit(const Probe& probe, const Target& target, float limit) {
  const CookedMesh& mesh = *target.mesh;
  const BoxSweep sweep = probe.sweep();
  std::optional<ProbeHit> best;
  std::optional<collision::PathEnvelope> envelope;
  const auto test = [&](std::uint32_t index, float entry) {
    const std::uint32_t source = mesh.source(index);
    const bool loses_ties = best && source >= best->triangle;
    if (entry > limit || (loses_ties && entry >= limit)) return;
    const Triangle triangle = mesh.triangle(index);
    // The AABB of a tilted or round shape reaches many triangles that the shape does not.
    if (!envelope) envelope = envelope_of(probe, target, limit);
    if (!envelope->may_meet(triangle)) return;
    const auto touch = probe.sink_into(convex_of(triangle), entry, limit);
    if (!touch) return;
    const auto distance = static_cast<float>(touch->distance);
    if (distance > limit || (distance == limit && loses_ties)) return;
    if (distance < limit) envelope.reset();
    limit = distance;
    best = {*touch, source, index};
  };
  sweep_mesh_tree(mesh, sweep, limit, [&](std::uint32_t first, std::uint32_t count) {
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
      if ((hits >> lane & 1) != 0) test(first + lane, entries[lane]);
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
  const LocalPose pose = relative_to(target.pose, probe.start());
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
    found.touch.point += pose.position;
    found.index = patch.triangle;
    found.triangle = target.mesh->source(patch.triangle);
  }
  return found;
}

}  // namespace

Probe::Probe(const Convex& shape, const Pose& start, const Vec3d& direction)
    : shape_(shape), start_(start), frame_(start), direction_(direction) {
  const float size = shape.hull != nullptr ? shape.hull->hull.inner_radius
                     : shape.radius > 0    ? shape.radius
                                           : min_component(shape.half_extents);
  const float rounding = 0x1p-20f * shape.radius;
  graze_ = min(clamp(rounding, least_graze, most_graze), most_graze_share_of_size * size);

  // A sharp core is shrunk by twice the graze and grown by one, so that there is a gap left to
  // take the normal from.
  if (shape.radius > 0) {
    shrunk_gap_ = -graze_;
  } else if (shape.hull != nullptr) {
    // The tips of a long hull move farthest.
    shrunk_gap_ = graze_ * min(1.0f, 8 * size / shape.hull->outer_radius);
    shrunk_scale_ = splat(1 - 2.0 * shrunk_gap_ / size);
    center_ = converted<double>(shape.hull->hull.centroid);
  } else {
    shrunk_gap_ = graze_;
    const Vec3& half = shape.half_extents;
    const double inset = 2.0 * graze_;
    shrunk_scale_ = {1 - inset / half.x, 1 - inset / half.y, 1 - inset / half.z};
  }
}

Probe Probe::in_frame(const Frame& frame) const {
  Probe local = *this;
  local.frame_.origin = frame.local_point(frame_.origin);
  local.frame_.axes = {frame.local_vector(frame_.axes.x), frame.local_vector(frame_.axes.y),
                       frame.local_vector(frame_.axes.z)};
  local.direction_ = frame.local_vector(direction_);
  return local;
}

Vec3d Probe::support(const Vec3& direction, const Vec3d& scale) const {
  const Vec3 local = converted<float>(frame_.local_vector(converted<double>(direction)));
  const Vec3d point = converted<double>(core_support(shape_, local));
  return frame_.outer_point(center_ + scaled(point - center_, scale));
}

BoxSweep Probe::sweep() const {
  const Vec3d whole = splat(1.0);
  const Vec3d lower{support({-1, 0, 0}, whole).x, support({0, -1, 0}, whole).y,
                    support({0, 0, -1}, whole).z};
  const Vec3d upper{support({1, 0, 0}, whole).x, support({0, 1, 0}, whole).y,
                    support({0, 0, 1}, whole).z};
  return {converted<float>((lower + upper) * 0.5),
          converted<float>((upper - lower) * 0.5) + splat(shape_.radius + graze_),
          converted<float>(direction_)};
}

// Conservative advancement: distance is convex along the path, so its tangent never passes a hit.
std::optional<Probe::Touch> Probe::advance(const Convex& other, const Vec3d& scale, float gap,
                                           float from, float limit) const {
  // A grazing path is the slowest, and even that halves what remains of it each round.
  constexpr int max_rounds = 64;
  const double reach = double{other.radius} + shape_.radius + gap;
  const double near_enough = 1e-3 * graze_ + 0x1p-22 * reach;

  Touch touch{from, {}, {}};
  for (int round = 0; round < max_rounds; ++round) {
    const Vec3d moved = direction_ * touch.distance;
    const Nearest nearest = find_nearest(
        [&](const Vec3& along) { return converted<double>(core_support(other, along)); },
        [&](const Vec3& along) { return support(along, scale) + moved; },
        round == 0 ? converted<float>(frame_.origin + moved) : touch.normal);
    const double excess = nearest.distance - reach;
    touch.point = nearest.on_a + nearest.normal * other.radius;
    if (nearest.distance == 0 || (excess < 0 && touch.distance == 0)) break;
    touch.normal = nearest.normal;

    const double approach = -dot(direction_, converted<double>(nearest.normal));
    if (approach <= approach_rounding) return std::nullopt;
    if (excess <= 0) break;
    touch.distance += excess / (approach + approach_rounding);
    if (static_cast<float>(touch.distance) > limit) return std::nullopt;
    if (excess <= near_enough) break;
  }
  return touch;
}

std::optional<Probe::Touch> Probe::sink_into(const Convex& other, float from, float limit) const {
  return advance(other, shrunk_scale_, shrunk_gap_, from, limit);
}

Probe::Touch Probe::first_touch(const Convex& other, const Touch& sunk) const {
  Touch touch = advance(other, splat(1.0), 0, 0, static_cast<float>(sunk.distance)).value_or(sunk);
  // Where sharp cores touch there is no gap, and so no direction.
  const bool sharp = other.radius + shape_.radius == 0;
  if (sharp || touch.normal == Vec3{}) touch.normal = sunk.normal;
  return touch;
}

std::optional<ProbeHit> find_probe_hit(const Probe& probe, const Target& target, float limit) {
  const Probe local = probe.in_frame(Frame(target.pose));
  if (target.mesh != nullptr) return find_mesh_hit(local, target, limit);
  const std::optional<Probe::Touch> touch = local.sink_into(target.convex, 0, limit);
  return touch ? std::optional(ProbeHit{*touch}) : std::nullopt;
}

bool overlaps(const Probe& probe, const Target& target) {
  const Probe local = probe.in_frame(Frame(target.pose));
  const auto sinks_into = [&](const Convex& other) {
    return local.sink_into(other, 0, 0).has_value();
  };
  if (target.mesh == nullptr) return sinks_into(target.convex);
  return envelope_of(local, target, 0).any_triangle(*target.mesh, [&](const Triangle& triangle) {
    return sinks_into(convex_of(triangle));
  });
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
