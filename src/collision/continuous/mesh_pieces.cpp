#include "collision/continuous/mesh_pieces.hpp"

#include <algorithm>
#include <bit>

#include "geometry/blocks.hpp"

namespace plumb::collision {
namespace {

/// Of the core, when its own axes are these.
Bounds core_bounds(const Eroded& solid, const Mat3& axes) {
  const Vec3& half = solid.convex.half_extents;
  if (solid.convex.kind == ShapeKind::Hull) {
    const CookedHull& hull = *solid.convex.hull;
    Vec3x4 lower = broadcast(splat(FLT_MAX));
    Vec3x4 upper = -lower;
    // Deeper vertices lie among these.
    for (const VertexBlock& block : solid.inset < 1 ? hull.vertex_blocks : hull.inner_blocks) {
      const Vec3x4 points = broadcast(axes) * load(block);
      lower = min(lower, points);
      upper = max(upper, points);
    }
    const Bounds box{{min_lane(lower.x), min_lane(lower.y), min_lane(lower.z)},
                     {max_lane(upper.x), max_lane(upper.y), max_lane(upper.z)}};
    const Vec3 centroid = axes * hull.hull.centroid;
    return merged(box, {centroid, centroid});
  }
  Vec3 reach = abs(axes) * half;
  if (solid.convex.kind == ShapeKind::Cylinder) {
    const Vec3 squares = scaled(axes.x, axes.x) + scaled(axes.z, axes.z);
    reach = abs(axes.y) * half.y + Vec3{sqrt(squares.x), sqrt(squares.y), sqrt(squares.z)} * half.x;
  }
  return {-reach, reach};
}

Bounds moved_by(const Bounds& box, const Vec3& shift) {
  return {box.lower + shift, box.upper + shift};
}

/// No slower than any leg of it.
float top_speed(const Path& path) {
  const auto& [corner, fraction] = path.corner();
  return length(corner) * inverse_or_zero(fraction) +
         length(path.travel().shift - corner) / (1 - fraction);
}

}  // namespace

PathEnvelope::PathEnvelope(const Eroded& solid, std::span<const LocalPose> poses, float margin)
    : solid_(solid), frame_count_(poses.size()) {
  const Convex& convex = solid.convex;
  const bool is_hull = convex.kind == ShapeKind::Hull;
  origin_ = transform(poses[0], is_hull ? convex.hull->hull.centroid : Vec3{});
  const float reach = is_hull ? convex.hull->outer_radius : length(convex.half_extents);
  const Vec3 way = poses.back().position - poses[0].position;
  const float rounding = 2e-6f * (max_component(abs(origin_) + abs(way)) + reach + convex.radius);
  radius_ = convex.radius + margin + rounding;
  fine_ = 0.5f * (reach + convex.radius);

  turned_axes_ = to_matrix(poses[0].rotation);
  if (length(way) > 2 * (reach + radius_)) {
    const Vec3 along = normalized(way);
    const Vec3 across = perpendicular(along);
    turned_axes_ = {along, across, cross(along, across)};
  }
  const Mat3 back = transposed(turned_axes_);
  for (std::size_t index = 0; index < frame_count_; ++index) {
    frames_[index] = {poses[index].position - origin_, to_matrix(poses[index].rotation)};
    const auto& [center, axes] = frames_[index];
    box_ = merged(box_, moved_by(core_bounds(solid, axes), center));
    const Bounds turned = core_bounds(solid, {back * axes.x, back * axes.y, back * axes.z});
    turned_box_ = merged(turned_box_, moved_by(turned, back * center));
  }
  box_ = padded(box_, radius_);
  turned_box_ = padded(turned_box_, radius_);
}

// Between two poses, a point strays from the straight line by an eighth of its acceleration. That
// comes from the shape's own turn, and from the mesh's.
PathEnvelope PathEnvelope::of(const MovingShape& a, const MovingShape& b, float margin) {
  const float own_angle = length(b.path.travel().turn);
  const float mesh_angle = length(a.path.travel().turn);
  float acceleration = own_angle * own_angle * b.core_reach;
  if (mesh_angle > 0) {
    const float speed = top_speed(b.path) + top_speed(a.path);
    const float arm =
        length(b.path.start().position - a.path.start().position) + speed + b.core_reach;
    acceleration += mesh_angle * (mesh_angle * arm + 2 * (speed + own_angle * b.core_reach));
  }
  constexpr float easy_angle = 0.7f;
  const auto legs = 1 + static_cast<std::size_t>(
                            min((own_angle + mesh_angle) / easy_angle, float{max_poses - 3}));
  const bool stands = b.path.travel().shift == a.path.travel().shift && own_angle + mesh_angle == 0;

  LocalPose poses[max_poses];
  std::size_t count = 0;
  const auto add = [&](float fraction) {
    poses[count++] = relative_to(a.pose_at(fraction), b.pose_at(fraction));
  };
  add(0);
  if (b.path.corner().fraction > 0) add(b.path.corner().fraction);
  for (std::size_t leg = 1; leg <= legs && !stands; ++leg) {
    add(static_cast<float>(leg) / static_cast<float>(legs));
  }
  return {b.solid, {poses, count}, margin + acceleration / static_cast<float>(8 * legs * legs)};
}

bool PathEnvelope::stays_below(const Vec3& direction, float height) const {
  const float room = height - radius_ * length(direction);
  return std::all_of(frames_, frames_ + frame_count_, [&](const Frame& frame) {
    const Vec3 local = transposed_times(frame.axes, direction);
    return dot(direction, frame.center) + dot(local, solid_.support(local)) < room;
  });
}

bool PathEnvelope::may_meet(const Triangle& triangle) const {
  const auto& [first, second, third] = triangle.corners;
  const Triangle near{{first - origin_, second - origin_, third - origin_}};
  const auto& [a, b, c] = near.corners;
  if (!overlap(box_, bounds_of(near))) return false;
  const Triangle turned{{transposed_times(turned_axes_, a), transposed_times(turned_axes_, b),
                         transposed_times(turned_axes_, c)}};
  if (!overlap(turned_box_, bounds_of(turned))) return false;

  // The lowest corner stands for the plane, so that a sliver's poor normal does no harm.
  const auto is_beyond = [&](const Vec3& along) {
    const auto& corners = near.corners;
    return stays_below(
        along, min(min(dot(along, corners[0]), dot(along, corners[1])), dot(along, corners[2])));
  };
  const Vec3 normal = cross(second - first, third - first);
  return !is_beyond(dot(normal, a) < 0 ? -normal : normal) &&
         !is_beyond(a + b + c - frames_[frame_count_ - 1].center * 1.5f);
}

unsigned PathEnvelope::meets(const BoxBlock& boxes, Float4& distances_squared) const {
  const Vec3x4 lower = load(boxes.lower) - broadcast(origin_);
  const Vec3x4 upper = load(boxes.upper) - broadcast(origin_);
  const auto overlaps = [](const Vec3x4& low, const Vec3x4& high, const Bounds& box) {
    const Vec3x4 gaps = max(low - broadcast(box.upper), broadcast(box.lower) - high);
    return bits(max_component(gaps) <= 0.0f);
  };
  unsigned hits = overlaps(lower, upper, box_);
  if (hits == 0) return 0;
  distances_squared = length_squared(max(max(lower, -upper), broadcast(Vec3{})));

  const Vec3x4 half = (upper - lower) * Float4(0.5f);
  const Vec3x4 center = lower + half;
  const Matrix3<Float4> axes = broadcast(turned_axes_);
  const Vec3x4 turned = transposed_times(axes, center);
  // A branch may be far larger than the shape, and its rounding with it.
  const Vec3x4 reach = transposed_times(abs(axes), half * Float4(1 + 2e-6f));
  hits &= overlaps(turned - reach, turned + reach, turned_box_);

  unsigned fine = hits & bits(max_component(half) < Float4(0.5f * fine_));
  if (fine == 0) return hits;
  VertexBlock centers;
  float heights[4];
  store(center, centers);
  (length_squared(center) - dot(abs(center), half)).store(heights);
  for (; fine != 0; fine &= fine - 1) {
    const int lane = std::countr_zero(fine);
    if (stays_below({centers.x[lane], centers.y[lane], centers.z[lane]}, heights[lane])) {
      hits &= ~(1U << static_cast<unsigned>(lane));
    }
  }
  return hits;
}

bool PathEnvelope::search(const CookedMesh& mesh, const void* context,
                          bool (*test)(const void* context, const Triangle& triangle)) const {
  SweepStack<max_mesh_depth> stack;
  std::uint32_t branch = 0;
  for (bool more = true; more;) {
    if (is_leaf(branch)) {
      for (std::uint32_t index = 0; index < leaf_count(branch); ++index) {
        const Triangle triangle = mesh.triangle(leaf_first(branch) + index);
        if (may_meet(triangle) && test(context, triangle)) return true;
      }
      more = stack.pop(INFINITY, branch);
      continue;
    }
    MeshBranches node;
    mesh.open(branch, node);
    Float4 distances = 0.0f;
    const unsigned hits = meets(node.boxes, distances);
    const auto far_unless = [hits](unsigned bit) { return (hits & bit) != 0 ? 0 : INFINITY; };
    distances = max(distances, quad(far_unless(1), far_unless(2), far_unless(4), far_unless(8)));
    more = stack.descend(
        hits, distances, [&](unsigned lane) { return node.children[lane]; }, INFINITY, branch);
  }
  return false;
}

}  // namespace plumb::collision
