#include "geometry/gjk.hpp"

#include "geometry/axes.hpp"
#include "geometry/blocks.hpp"

namespace plumb {
namespace {

/// Nearer than this share of the points' own distance, the origin is lost in their rounding.
constexpr double touching_share = 1e-11;
/// A new point must gain this share of the distance.
constexpr double least_gain = 1e-9;

/// A point of a simplex, and the weight of each corner in it.
struct Blend {
  Vec3d point;
  double weights[4] = {};
  double distance_squared = DBL_MAX;
};

void keep_nearer(Blend& best, const Blend& other) {
  if (other.distance_squared < best.distance_squared) best = other;
}

Blend nearest_on_edge(const Vec3d* points, int i, int j) {
  const Vec3d along = points[j] - points[i];
  const double reach = -dot(points[i], along);
  const double span = length_squared(along);
  Blend blend;
  if (reach >= span) {
    blend.weights[j] = 1;
    blend.point = points[j];
  } else {
    blend.weights[j] = reach > 0 ? reach / span : 0;
    blend.weights[i] = 1 - blend.weights[j];
    blend.point = points[i] + along * blend.weights[j];
  }
  blend.distance_squared = length_squared(blend.point);
  return blend;
}

// Here and below, the last corner is the newest. The nearest point cannot lie opposite it, where
// the last round has already looked.
Blend nearest_on_triangle(const Vec3d* points, int i, int j, int newest) {
  const Vec3d& apex = points[newest];
  const Vec3d to_i = points[i] - apex;
  const Vec3d to_j = points[j] - apex;
  const Vec3d normal = cross(to_i, to_j);
  const double area = length_squared(normal);
  const double share_i = dot(cross(to_j, apex), normal);
  const double share_j = dot(cross(apex, to_i), normal);

  if (share_i <= 0 || share_j <= 0 || share_i + share_j >= area) {
    Blend blend = nearest_on_edge(points, i, newest);
    keep_nearer(blend, nearest_on_edge(points, j, newest));
    return blend;
  }
  Blend blend;
  const double inverse = 1 / area;
  blend.weights[i] = share_i * inverse;
  blend.weights[j] = share_j * inverse;
  blend.weights[newest] = 1 - blend.weights[i] - blend.weights[j];
  blend.point = normal * (dot(normal, apex) * inverse);
  blend.distance_squared = length_squared(blend.point);
  return blend;
}

Blend nearest_in_tetrahedron(const Vec3d* points) {
  const Vec3d& apex = points[3];
  const Vec3d edges[3] = {points[0] - apex, points[1] - apex, points[2] - apex};
  const double volume = dot(edges[0], cross(edges[1], edges[2]));

  Blend outside;
  double shares[3];
  for (int corner = 0; corner < 3; ++corner) {
    const int i = (corner + 1) % 3;
    const int j = (corner + 2) % 3;
    shares[corner] = -dot(apex, cross(edges[i], edges[j]));
    if (shares[corner] * volume <= 0) keep_nearer(outside, nearest_on_triangle(points, i, j, 3));
  }
  if (outside.distance_squared < DBL_MAX) return outside;

  Blend inside{{}, {shares[0] / volume, shares[1] / volume, shares[2] / volume, 0}, 0};
  inside.weights[3] = 1 - inside.weights[0] - inside.weights[1] - inside.weights[2];
  return inside.weights[3] >= 0 ? inside : outside;
}

Blend nearest_blend(const Vec3d* points, int count) {
  if (count == 2) return nearest_on_edge(points, 0, 1);
  return count == 3 ? nearest_on_triangle(points, 0, 1, 2) : nearest_in_tetrahedron(points);
}

Vec3 cylinder_support(const Vec3& half, const Vec3& direction) {
  const float height = with_sign(half.y, direction.y);
  const float widest = max(abs(direction.x), abs(direction.z));
  if (widest < FLT_MIN) return {0, height, 0};
  // Brought near 1 first, so that its square neither overflows nor vanishes.
  const Vec3 outwards = normalized(Vec3{direction.x / widest, 0, direction.z / widest});
  return {outwards.x * half.x, height, outwards.z * half.x};
}

Vec3 triangle_support(const Triangle& triangle, const Vec3& direction) {
  const auto& [a, b, c] = triangle.corners;
  const Vec3& better = dot(b - a, direction) > 0 ? b : a;
  return dot(c - better, direction) > 0 ? c : better;
}

}  // namespace

Simplex::Simplex(const Vec3d& on_a, const Vec3d& on_b) : closest_(on_b - on_a) {
  on_a_[0] = on_a;
  points_[0] = closest_;
}

bool Simplex::advance(const Vec3d& on_a, const Vec3d& on_b) {
  const Vec3d point = on_b - on_a;
  const double distance_squared = length_squared(closest_);
  if (dot(closest_ - point, closest_) <= least_gain * distance_squared) return false;

  on_a_[count_] = on_a;
  points_[count_] = point;
  const int corners = count_ + 1;
  const Blend blend = nearest_blend(points_, corners);
  if (blend.distance_squared >= distance_squared) return false;

  closest_ = blend.point;
  count_ = 0;
  for (int i = 0; i < corners; ++i) {
    on_a_[count_] = on_a_[i];
    points_[count_] = points_[i];
    weights_[count_] = blend.weights[i];
    count_ += static_cast<int>(blend.weights[i] > 0);
  }
  return true;
}

bool Simplex::holds_origin() const {
  return length_squared(closest_) <= touching_share * touching_share * length_squared(points_[0]);
}

Vec3d Simplex::on_a() const {
  Vec3d point;
  for (int i = 0; i < count_; ++i) point += on_a_[i] * weights_[i];
  return point;
}

Nearest Simplex::nearest() const {
  const Vec3d on_a = this->on_a();
  if (holds_origin()) return {converted<float>(on_a), converted<float>(on_a), {}, 0};
  const double distance = precise_length(closest_);
  return {converted<float>(on_a), converted<float>(on_a + closest_),
          converted<float>(closest_ * (1 / distance)), static_cast<float>(distance)};
}

Vec3 core_support(const Convex& shape, Vec3 direction) {
  if (shape.kind == ShapeKind::Cylinder) return cylinder_support(shape.half_extents, direction);
  if (shape.kind == ShapeKind::Triangle) return triangle_support(*shape.triangle, direction);
  if (shape.kind != ShapeKind::Hull) return with_signs(shape.half_extents, direction);
  const int vertex = farthest_vertex(shape.hull->vertex_blocks, direction).label();
  return shape.hull->hull.vertices[static_cast<std::size_t>(vertex)];
}

Nearest nearest_of_cores(const Convex& a, const Convex& b, const LocalPose& b_in_a, Vec3 guess) {
  const Mat3 turn = to_matrix(b_in_a.rotation);
  const auto support_a = [&](Vec3 direction) {
    return converted<double>(core_support(a, direction));
  };
  const auto support_b = [&](Vec3 direction) {
    const Vec3 local = core_support(b, transposed_times(turn, direction));
    return converted<double>(turn.x) * local.x + converted<double>(turn.y) * local.y +
           converted<double>(turn.z) * local.z + converted<double>(b_in_a.position);
  };
  return find_nearest(support_a, support_b, guess);
}

}  // namespace plumb
