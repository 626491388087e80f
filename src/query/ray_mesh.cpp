// The watertight test of Woop, Benthin and Wald. Each vertex is sheared into a plane where the ray
// is a point, the same for every triangle that shares it, so an edge has one sign for both sides.

#include <algorithm>

#include "geometry/axes.hpp"
#include "geometry/mesh_tree.hpp"
#include "query/ray.hpp"

namespace plumb::query {
namespace {

class ShearedRay {
 public:
  explicit ShearedRay(const Ray& ray) {
    constexpr float Vec3::* narrow[] = {&Vec3::x, &Vec3::y, &Vec3::z, &Vec3::x, &Vec3::y};
    constexpr double Vec3d::* wide[] = {&Vec3d::x, &Vec3d::y, &Vec3d::z, &Vec3d::x, &Vec3d::y};
    const int main = greatest_axis(abs(converted<float>(ray.direction)));
    x_ = narrow[main + 1];
    y_ = narrow[main + 2];
    z_ = narrow[main];
    origin_ = {ray.origin.*wide[main + 1], ray.origin.*wide[main + 2], ray.origin.*wide[main]};
    const double scale = 1 / (ray.direction.*wide[main]);
    shear_ = {ray.direction.*wide[main + 1] * scale, ray.direction.*wide[main + 2] * scale, scale};
  }

  /// Negative for a miss.
  [[nodiscard]] double distance_to(const CookedMesh& mesh, const MeshTriangle& triangle) const {
    const Vec3d a = sheared(mesh.vertices[triangle.corners[0]]);
    const Vec3d b = sheared(mesh.vertices[triangle.corners[1]]);
    const Vec3d c = sheared(mesh.vertices[triangle.corners[2]]);
    const Vec3d weights{b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x};
    if (least(weights) * most(weights) < 0) return -1;

    // Rounding can zero a weight, and for a ray in the triangle's plane, nearly all of them.
    const double sum = weights.x + weights.y + weights.z;
    const Vec3d xs{a.x, b.x, c.x};
    const Vec3d ys{a.y, b.y, c.y};
    if (sum == 0 || least(xs) > 0 || most(xs) < 0 || least(ys) > 0 || most(ys) < 0) return -1;
    return dot(weights, {a.z, b.z, c.z}) / sum * shear_.z;
  }

 private:
  static double least(const Vec3d& v) { return std::min(std::min(v.x, v.y), v.z); }
  static double most(const Vec3d& v) { return std::max(std::max(v.x, v.y), v.z); }

  [[nodiscard]] Vec3d sheared(const Vec3& vertex) const {
    const Vec3d offset = Vec3d{vertex.*x_, vertex.*y_, vertex.*z_} - origin_;
    return {offset.x - shear_.x * offset.z, offset.y - shear_.y * offset.z, offset.z};
  }

  float Vec3::* x_;
  float Vec3::* y_;
  float Vec3::* z_;
  Vec3d origin_;
  Vec3d shear_;
};

}  // namespace

std::optional<RayEntry> enter_mesh(const CookedMesh& mesh, const Ray& ray, float limit) {
  const ShearedRay sheared(ray);
  const BoxSweep sweep(converted<float>(ray.origin), {}, converted<float>(ray.direction));
  RayEntry best{.normal = {}, .triangle = UINT32_MAX};
  std::uint32_t best_index = 0;
  sweep_mesh_tree(mesh.nodes, mesh.triangles, sweep, limit,
                  [&](std::uint32_t first, std::uint32_t count) {
                    for (std::uint32_t index = first; index < first + count; ++index) {
                      const MeshTriangle& triangle = mesh.triangles[index];
                      const double distance = sheared.distance_to(mesh, triangle);
                      const auto rounded = static_cast<float>(distance);
                      if (distance < 0 || rounded > limit) continue;
                      if (rounded == limit && triangle.source >= best.triangle) continue;
                      limit = rounded;
                      best = {distance, {}, triangle.source};
                      best_index = index;
                    }
                  });
  if (best.triangle == UINT32_MAX) return std::nullopt;

  const Vec3d normal = area_normal(mesh.triangle(best_index));
  best.normal = dot(normal, ray.direction) > 0 ? -normal : normal;
  return best;
}

}  // namespace plumb::query
