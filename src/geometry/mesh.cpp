#include "geometry/mesh.hpp"

#include <utility>

#include "geometry/cooking/mesh_cleaning.hpp"
#include "geometry/cooking/mesh_edges.hpp"
#include "geometry/mesh_tree.hpp"
#include "geometry/precise.hpp"

namespace plumb {
namespace {

/// Builds the tree, and puts triangles and vertices in its order, so that neighbours share cache.
void arrange(CookedMesh& mesh) {
  std::vector<TreeItem> items(mesh.triangles.size());
  for (std::uint32_t index = 0; index < items.size(); ++index) {
    items[index] = {bounds_of(mesh.triangle(index)), index};
    mesh.bounds = merged(mesh.bounds, items[index].box);
  }
  mesh.nodes = build_mesh_tree(items);

  std::vector<std::uint32_t> numbers(mesh.vertices.size(), UINT32_MAX);
  std::vector<Vec3> vertices;
  std::vector<MeshTriangle> triangles;
  vertices.reserve(mesh.vertices.size());
  triangles.reserve(items.size());
  for (const TreeItem& item : items) {
    triangles.push_back(mesh.triangles[item.index]);
    for (std::uint32_t& corner : triangles.back().corners) {
      if (numbers[corner] == UINT32_MAX) {
        numbers[corner] = static_cast<std::uint32_t>(vertices.size());
        vertices.push_back(mesh.vertices[corner]);
      }
      corner = numbers[corner];
    }
  }
  mesh.vertices = std::move(vertices);
  mesh.triangles = std::move(triangles);
}

Result<CookedMesh> finished(CookedMesh mesh) {
  if (mesh.triangles.empty()) return Error{.message = "the mesh has no triangle with an area"};
  arrange(mesh);
  cooking::mark_ridges(mesh);
  return mesh;
}

/// Whether the edge, seen from above, passes on the +x side of the point. Both of its triangles
/// get the same answer, so a line through an edge or a vertex crosses just one of them.
bool passes_beside(Vec3d from, Vec3d to) {
  if (from.z > to.z) std::swap(from, to);
  return from.z <= 0 && to.z > 0 && from.x * to.z > to.x * from.z;
}

}  // namespace

Result<CookedMesh> cook_mesh(const TriangleMesh& mesh) {
  const float tolerance = cooking::weld_tolerance(mesh);
  CookedMesh cooked = cooking::welded(mesh, tolerance);
  cooking::drop_needless(cooked);
  std::vector<bool> loose(cooked.vertices.size());
  cooking::drop_slivers(cooked, tolerance, loose);
  if (cooking::stitch(cooked, tolerance, loose)) cooking::drop_needless(cooked);
  return finished(std::move(cooked));
}

Result<CookedMesh> cook_mesh(const HeightField& field) {
  const auto place = [](std::uint32_t sample, std::uint32_t samples, double size) {
    return static_cast<float>(size * (2.0 * sample - (samples - 1)) / (2.0 * (samples - 1)));
  };
  CookedMesh cooked;
  cooked.vertices.reserve(field.heights.size());
  cooked.triangles.resize(std::size_t{2} * (field.rows - 1) * (field.columns - 1));
  std::uint32_t source = 0;
  const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    cooked.triangles[source] = {{a, b, c}, source & MeshTriangle::source_mask, 0};
    ++source;
  };
  for (std::uint32_t row = 0; row < field.rows; ++row) {
    for (std::uint32_t column = 0; column < field.columns; ++column) {
      const std::uint32_t here = row * field.columns + column;
      cooked.vertices.push_back(
          flushed(Vec3{place(column, field.columns, field.size.x),
                       field.heights[here] * field.size.y, place(row, field.rows, field.size.z)}));
      if (row + 1 == field.rows || column + 1 == field.columns) continue;
      const std::uint32_t next_row = here + field.columns;
      add_triangle(here, next_row, next_row + 1);
      add_triangle(here, next_row + 1, here + 1);
    }
  }
  cooking::drop_needless(cooked);
  return finished(std::move(cooked));
}

bool encloses(const CookedMesh& mesh, const Vec3& point) {
  if (!mesh.closed || !contains(mesh.bounds, {point, point})) return false;
  const Vec3d origin = converted<double>(point);
  bool inside = false;
  mesh.for_each_triangle_near({point, {point.x, FLT_MAX, point.z}}, [&](std::uint32_t index) {
    const Triangle triangle = mesh.triangle(index);
    const Vec3d a = converted<double>(triangle.corners[0]) - origin;
    const Vec3d b = converted<double>(triangle.corners[1]) - origin;
    const Vec3d c = converted<double>(triangle.corners[2]) - origin;
    if ((passes_beside(a, b) != passes_beside(b, c)) == passes_beside(c, a)) return;
    const Vec3d normal = area_normal(triangle);
    if (dot(normal, a) * normal.y > 0) inside = !inside;
  });
  return inside;
}

}  // namespace plumb
