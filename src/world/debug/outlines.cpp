#include "world/debug/outlines.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/sort.hpp"
#include "geometry/axes.hpp"
#include "math/position.hpp"

namespace plumb {
namespace {

constexpr int arc_steps = 6;
/// Of every 15° of a quarter turn.
constexpr float arc_sines[arc_steps + 1] = {0,           0.25881905f, 0.5f, 0.70710678f,
                                            0.86602540f, 0.96592583f, 1};

/// A rectangle grown by a radius, across `axis` and `height` along it.
void draw_loop(const Pen& pen, int axis, float height, const Vec3& half, float radius) {
  const Vec3 center = unit_axis(axis) * height;
  Vec3 u = unit_axis(axis + 1);
  Vec3 v = unit_axis(axis + 2);
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec3 corner = center + scaled(half, u + v);
    const auto on_arc = [&](int step) {
      return corner + (u * arc_sines[arc_steps - step] + v * arc_sines[step]) * radius;
    };
    for (int step = 0; step < arc_steps; ++step) pen.draw(on_arc(step), on_arc(step + 1));
    pen.draw(on_arc(arc_steps), center + scaled(half, v - u) + v * radius);
    const Vec3 next = -u;
    u = v;
    v = next;
  }
}

/// Along y, at the four corners `u`, `v`, `-u` and `-v`.
void draw_posts(const Pen& pen, const Vec3& u, const Vec3& v, float half_height) {
  const Vec3 rise{0, half_height, 0};
  for (const Vec3& foot : {u, v, -u, -v}) pen.draw(foot - rise, foot + rise);
}

void draw_box(const Pen& pen, const Vec3& half) {
  for (const float height : {-half.y, half.y}) draw_loop(pen, 1, height, half, 0);
  draw_posts(pen, {half.x, 0, half.z}, {-half.x, 0, half.z}, half.y);
}

void draw_cylinder(const Pen& pen, const Vec3& half) {
  for (const float height : {-half.y, half.y}) draw_loop(pen, 1, height, {}, half.x);
  draw_posts(pen, {half.x, 0, 0}, {0, 0, half.x}, half.y);
}

/// A sphere, a capsule or a round box: its section in the plane of each face of its core.
void draw_rounded(const Pen& pen, const Vec3& core, float radius) {
  for (int axis = 0; axis < 3; ++axis) {
    const float height = component(core, axis);
    draw_loop(pen, axis, height, core, radius);
    if (height > 0) draw_loop(pen, axis, -height, core, radius);
  }
}

}  // namespace

void Pen::draw(const Vec3& from, const Vec3& to) const {
  if (from != to) lines.push_back({transform(frame, from), transform(frame, to), kind, body});
}

void draw_outline(const Pen& pen, const Convex& shape) {
  if (shape.kind == ShapeKind::Hull) {
    const Hull& hull = shape.hull->hull;
    for (const HullEdge& edge : hull.edges) {
      pen.draw(hull.vertices[edge.from], hull.vertices[edge.to]);
    }
  } else if (shape.kind == ShapeKind::Cylinder) {
    draw_cylinder(pen, shape.half_extents);
  } else if (shape.radius > 0) {
    draw_rounded(pen, shape.half_extents, shape.radius);
  } else {
    draw_box(pen, shape.half_extents);
  }
}

void draw_outline(const Pen& pen, const CookedMesh& mesh) {
  using Edge = std::array<float, 6>;
  std::vector<Edge> edges;
  edges.reserve(3 * mesh.triangle_count());
  mesh.for_each_triangle_near(mesh.bounds, [&](std::uint32_t index) {
    const Triangle triangle = mesh.triangle(index);
    for (int side = 0; side < 3; ++side) {
      const Vec3& a = triangle.corners[side];
      const Vec3& b = triangle.corners[(side + 1) % 3];
      edges.push_back(
          std::min(Edge{a.x, a.y, a.z, b.x, b.y, b.z}, Edge{b.x, b.y, b.z, a.x, a.y, a.z}));
    }
  });
  sort_items(edges);
  edges.erase(std::ranges::unique(edges).begin(), edges.end());
  for (const Edge& edge : edges) pen.draw({edge[0], edge[1], edge[2]}, {edge[3], edge[4], edge[5]});
}

}  // namespace plumb
