#include "geometry/mesh.hpp"

#include <utility>

namespace plumb {
namespace {

/// Whether the edge, seen from above, passes on the +x side of the point. Both of its triangles
/// get the same answer.
bool passes_beside(Vec3d from, Vec3d to) {
  if (from.z > to.z) std::swap(from, to);
  return from.z <= 0 && to.z > 0 && from.x * to.z > to.x * from.z;
}

}  // namespace

CookedMesh::CookedMesh(PackedMesh packed)
    : bounds(packed.tree.bounds),
      closed(packed.closed),
      packed_(std::make_shared<PackedMesh>(std::move(packed))),
      triangle_count_(static_cast<std::uint32_t>(packed_->triangles.size())) {
  plain_ = packed_.get();
}

CookedMesh::CookedMesh(HeightGrid grid)
    : bounds(grid.bounds()),
      grid_(std::make_shared<HeightGrid>(std::move(grid))),
      triangle_count_(2 * grid_->cell_count()) {}

// Rounding never reverses the order of two products, so scaled AABBs hold their scaled triangles.
// A scale keeps what is convex convex, so the ridges stay too.
CookedMesh CookedMesh::at_scale(const Vec3& scale) const {
  CookedMesh instance = *this;
  instance.plain_ = nullptr;
  instance.scale_ = scale;
  instance.bounds = {scaled(bounds.lower, scale), scaled(bounds.upper, scale)};
  return instance;
}

Triangle CookedMesh::other_triangle(std::uint32_t index) const {
  Triangle triangle = packed_ ? packed_->triangle(index) : grid_->triangle(index);
  for (Vec3& corner : triangle.corners) corner = scaled(corner, scale_);
  return triangle;
}

void CookedMesh::open_other(std::uint32_t branch, MeshBranches& branches) const {
  packed_ ? packed_->tree.open(branch, branches) : grid_->open(branch, branches);
  for (VertexBlock* corners : {&branches.boxes.lower, &branches.boxes.upper}) {
    store(scaled(load(*corners), broadcast(scale_)), *corners);
  }
}

Result<CookedMesh> cook_mesh(const TriangleMesh& mesh) {
  Result<PackedMesh> packed = pack_mesh(mesh);
  if (!packed) return packed.error();
  return CookedMesh(std::move(packed).value());
}

Result<CookedMesh> cook_mesh(const HeightField& field) {
  return CookedMesh(HeightGrid::cooked(field));
}

int crossing_above(const Triangle& triangle, const Vec3& point) {
  const Vec3d origin = converted<double>(point);
  const Vec3d a = converted<double>(triangle.corners[0]) - origin;
  const Vec3d b = converted<double>(triangle.corners[1]) - origin;
  const Vec3d c = converted<double>(triangle.corners[2]) - origin;
  if ((passes_beside(a, b) != passes_beside(b, c)) == passes_beside(c, a)) return 0;
  const Vec3d normal = area_normal(triangle);
  if (dot(normal, a) * normal.y <= 0) return 0;
  return normal.y > 0 ? 1 : -1;
}

bool encloses(const CookedMesh& mesh, const Vec3& point) {
  if (!mesh.closed || !contains(mesh.bounds, {point, point})) return false;
  int crossings = 0;
  mesh.for_each_triangle_near({point, {point.x, FLT_MAX, point.z}}, [&](std::uint32_t index) {
    crossings += crossing_above(mesh.triangle(index), point);
  });
  return crossings % 2 != 0;
}

}  // namespace plumb
