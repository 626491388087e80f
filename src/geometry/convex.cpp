#include "geometry/convex.hpp"

#include <utility>

#include "geometry/polytope.hpp"
#include "math/vector.hpp"

namespace plumb {
namespace {

void list_fans(CookedHull& cooked) {
  const Hull& hull = cooked.hull;
  std::vector<std::uint16_t>& starts = cooked.fan_starts;
  starts.assign(hull.vertices.size() + 1, 0);
  for (const std::uint8_t vertex : hull.corners) ++starts[vertex + 1U];
  for (std::size_t vertex = 1; vertex < starts.size(); ++vertex) {
    starts[vertex] += starts[vertex - 1];
  }

  std::vector<std::uint16_t> ends = starts;
  cooked.fan_faces.resize(hull.corners.size());
  for (std::size_t face = 0; face < hull.faces.size(); ++face) {
    const HullFace run = hull.faces[face];
    for (const std::uint8_t vertex :
         std::span(hull.corners).subspan(run.first_corner, run.corner_count)) {
      cooked.fan_faces[ends[vertex]] = static_cast<std::uint8_t>(face);
      ++ends[vertex];
    }
  }
}

// Shrinking towards the centroid would take a quarter of its length off each end of a plank. So the
// vertex first steps back from the faces that it is too near, and only the rest is towards there.
Vec3 inner_vertex(const Hull& hull, const Vec3& vertex) {
  constexpr int max_steps = 6;
  constexpr float most_inner_radii = 4;
  const float depth = 0.5f * hull.inner_radius;
  const auto excess = [depth](const Plane& plane, const Vec3& point) {
    return dot(plane.normal, point) - (plane.offset - depth);
  };
  Vec3 point = vertex;
  for (int step = 0; step < max_steps; ++step) {
    Vec3 back;
    float most = 0;
    for (const Plane& plane : hull.planes) {
      if (excess(plane, point) <= most) continue;
      most = excess(plane, point);
      back = plane.normal * most;
    }
    point -= back;
  }
  float share = 0;
  for (const Plane& plane : hull.planes) {
    const float over = excess(plane, point);
    if (over > 0) share = max(over / (over + max(-excess(plane, hull.centroid), 0.0f)), share);
  }
  point += (hull.centroid - point) * share;
  return vertex + limited(point - vertex, most_inner_radii * hull.inner_radius);
}

}  // namespace

CookedHull cook_hull(Hull hull) {
  CookedHull cooked;
  cooked.vertex_blocks.resize((hull.vertices.size() + 3) / 4);
  fill_blocks(hull.vertices, cooked.vertex_blocks);
  std::vector<Vec3> inner = hull.vertices;
  for (Vec3& vertex : inner) vertex = inner_vertex(hull, vertex);
  cooked.inner_blocks.resize(cooked.vertex_blocks.size());
  fill_blocks(inner, cooked.inner_blocks);
  cooked.plane_blocks.resize((hull.planes.size() + 3) / 4);
  fill_blocks(hull.planes, cooked.plane_blocks);

  for (const HullEdge& edge : hull.edges) {
    const Vec3 along = hull.vertices[edge.to] - hull.vertices[edge.from];
    cooked.edge_lines.push_back({normalized(along), length(along)});
  }
  for (const Vec3& vertex : hull.vertices) {
    cooked.outer_radius = max(cooked.outer_radius, length(vertex - hull.centroid));
  }
  cooked.hull = std::move(hull);
  list_fans(cooked);
  return cooked;
}

}  // namespace plumb
