#include "collision/reference.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "collision/axis_search.hpp"
#include "math/rotation.hpp"

namespace plumb::testing {
namespace {

using Edge = PlacedShape::Edge;

/// Gives each face of a box its own four corners. A round box's core may lack some faces.
void add_box(PlacedShape& shape, const Vec3d& centre, const Vec3d (&half_axes)[3]) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const double side : {-1.0, 1.0}) {
      const Vec3d out = half_axes[axis] * side;
      const Vec3d u = half_axes[(axis + 1) % 3] * side;
      const Vec3d v = half_axes[(axis + 2) % 3];
      const Vec3d middle = centre + out;
      const std::vector corners{middle - u - v, middle + u - v, middle + u + v, middle - u + v};
      if (const Vec3d normal = cross(u, v); normal != Vec3d{}) {
        shape.faces.push_back({precise_direction(normal), corners});
      }
      if (axis == 0) shape.vertices.insert(shape.vertices.end(), corners.begin(), corners.end());
      shape.edges.push_back({corners[0], corners[1]});
      shape.edges.push_back({corners[2], corners[3]});
    }
  }
}

void add_triangle(PlacedShape& shape, const Vec3d& a, const Vec3d& b, const Vec3d& c) {
  const Vec3d normal = precise_direction(cross(b - a, c - a));
  shape.vertices = {a, b, c};
  shape.edges = {{a, b}, {b, c}, {c, a}};
  shape.faces = {{normal, {a, b, c}}, {-normal, {c, b, a}}};
}

Vec3d nearest_on(const Edge& edge, const Vec3d& point) {
  const Vec3d along = edge.to - edge.from;
  if (dot(along, along) == 0) return edge.from;
  return edge.from +
         along * std::clamp(dot(point - edge.from, along) / dot(along, along), 0.0, 1.0);
}

struct ShortestLink {
  Vec3d offset;
  double length = INFINITY;

  void offer(const Vec3d& candidate) {
    if (precise_length(candidate) < length) *this = {candidate, precise_length(candidate)};
  }
};

void link_edges(const Edge& a, const Edge& b, ShortestLink& link) {
  for (const Vec3d& end : {b.from, b.to}) link.offer(end - nearest_on(a, end));
  for (const Vec3d& end : {a.from, a.to}) link.offer(nearest_on(b, end) - end);
  const Vec3d across = cross(a.to - a.from, b.to - b.from);
  if (dot(across, across) == 0) return;
  const double share = dot(cross(b.from - a.from, b.to - b.from), across) / dot(across, across);
  const Vec3d on_a = a.from + (a.to - a.from) * std::clamp(share, 0.0, 1.0);
  link.offer(nearest_on(b, on_a) - on_a);
}

bool is_over(const PlacedShape::Face& face, const Vec3d& point) {
  Vec3d from = face.corners.back();
  for (const Vec3d& to : face.corners) {
    if (dot(cross(to - from, point - from), face.normal) < 0) return false;
    from = to;
  }
  return true;
}

void link_faces(const PlacedShape& a, const PlacedShape& b, double sign, ShortestLink& link) {
  for (const PlacedShape::Face& face : a.faces) {
    for (const Vec3d& vertex : b.vertices) {
      if (!is_over(face, vertex)) continue;
      link.offer(face.normal * (sign * dot(face.normal, vertex - face.corners[0])));
    }
  }
}

/// From the core of `a` to that of `b`, if they are apart.
ShortestLink shortest_link(const PlacedShape& a, const PlacedShape& b) {
  ShortestLink link;
  for (const Edge& edge_a : a.edges) {
    for (const Edge& edge_b : b.edges) link_edges(edge_a, edge_b, link);
  }
  link_faces(a, b, 1, link);
  link_faces(b, a, -1, link);
  return link;
}

/// A flat shape counts as a prism of no height.
std::vector<Vec3d> edge_directions(const PlacedShape& shape) {
  std::vector<Vec3d> directions;
  directions.reserve(shape.edges.size() + 1);
  for (const Edge& edge : shape.edges) directions.push_back(edge.to - edge.from);
  if (shape.faces.size() == 2) directions.push_back(shape.faces[0].normal);
  return directions;
}

bool has_rim(const PlacedShape& a, const PlacedShape& b) {
  return a.rim_radius > 0 || b.rim_radius > 0;
}

double rim_reach(const PlacedShape& shape, const Vec3d& direction) {
  if (shape.rim_radius == 0) return 0;
  return shape.rim_radius * precise_length(cross(shape.axis, direction));
}

std::vector<Vec3d> all_axes(const PlacedShape& a, const PlacedShape& b) {
  std::vector<Vec3d> axes;
  axes.reserve(a.faces.size() + b.faces.size() + 2 * a.edges.size() * b.edges.size());
  for (const PlacedShape::Face& face : a.faces) axes.push_back(face.normal);
  for (const PlacedShape::Face& face : b.faces) axes.push_back(-face.normal);
  if (has_rim(a, b)) {
    axes.push_back(search_best_axis(a, b));
    axes.push_back(-axes.back());
  }
  for (const PlacedShape* shape : {&a, &b}) {
    if (shape->rim_radius > 0) axes.insert(axes.end(), {shape->axis, -shape->axis});
  }
  const std::vector<Vec3d> edges_b = edge_directions(b);
  for (const Vec3d& edge_a : edge_directions(a)) {
    for (const Vec3d& edge_b : edges_b) {
      const Vec3d across = cross(edge_a, edge_b);
      if (precise_length(across) == 0) continue;
      axes.push_back(across * (1 / precise_length(across)));
      axes.push_back(-axes.back());
    }
  }
  return axes;
}

}  // namespace

PlacedShape place(const Convex& shape, const LocalPose& pose) {
  const Quaternion<double> q{pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
  const auto turned = [&](Vec3 a) {
    return converted<double>(a) + rotation_shift(q, converted<double>(a)) * (1 / length_squared(q));
  };
  const Vec3d centre = converted<double>(pose.position);
  const Vec3 half = shape.half_extents;

  PlacedShape placed;
  placed.radius = shape.radius;
  if (shape.kind == ShapeKind::Box || shape.kind == ShapeKind::RoundBox) {
    add_box(placed, centre,
            {turned({half.x, 0, 0}), turned({0, half.y, 0}), turned({0, 0, half.z})});
  } else if (shape.kind == ShapeKind::Hull) {
    const Hull& hull = shape.hull->hull;
    for (const Vec3& vertex : hull.vertices) placed.vertices.push_back(centre + turned(vertex));
    for (const HullEdge& edge : hull.edges) {
      placed.edges.push_back({placed.vertices[edge.from], placed.vertices[edge.to]});
    }
    for (std::size_t i = 0; i < hull.faces.size(); ++i) {
      placed.faces.push_back({turned(hull.planes[i].normal), {}});
      const HullFace run = hull.faces[i];
      for (const auto corner :
           std::span(hull.corners).subspan(run.first_corner, run.corner_count)) {
        placed.faces.back().corners.push_back(placed.vertices[corner]);
      }
    }
  } else if (shape.kind == ShapeKind::Triangle) {
    const auto& [a, b, c] = shape.triangle->corners;
    add_triangle(placed, centre + turned(a), centre + turned(b), centre + turned(c));
  } else {
    placed.rim_radius = half.x;
    placed.axis = turned({0, 1, 0});
    placed.vertices = {centre - placed.axis * half.y, centre + placed.axis * half.y};
    placed.edges = {{placed.vertices[0], placed.vertices[1]}};
  }
  return placed;
}

double gap_along(const PlacedShape& a, const PlacedShape& b, const Vec3d& direction) {
  double end_of_a = -DBL_MAX;
  double start_of_b = DBL_MAX;
  for (const Vec3d& vertex : a.vertices) end_of_a = std::max(end_of_a, dot(vertex, direction));
  for (const Vec3d& vertex : b.vertices) start_of_b = std::min(start_of_b, dot(vertex, direction));
  return start_of_b - end_of_a - a.radius - b.radius - rim_reach(a, direction) -
         rim_reach(b, direction);
}

double separation(const PlacedShape& a, const PlacedShape& b) {
  const double radii = a.radius + b.radius;
  if (has_rim(a, b)) {
    double best = -DBL_MAX;
    for (const Vec3d& axis : all_axes(a, b)) best = std::max(best, gap_along(a, b, axis));
    return best;
  }
  if (!a.faces.empty() || !b.faces.empty()) {
    double best = -DBL_MAX;
    for (const Vec3d& axis : all_axes(a, b)) {
      best = std::max(best, gap_along(a, b, axis));
      if (best > -radii) break;
    }
    if (best < -radii) return best;
  }
  return shortest_link(a, b).length - radii;
}

double distance_to(const PlacedShape& shape, Vec3 point) {
  if (shape.rim_radius == 0) return separation(shape, place({}, {point}));
  const Vec3d from_end = converted<double>(point) - shape.vertices[0];
  const double along = dot(from_end, shape.axis);
  const double past_cap =
      std::max(-along, along - precise_length(shape.vertices[1] - shape.vertices[0]));
  const double past_side = precise_length(cross(from_end, shape.axis)) - shape.rim_radius;
  return past_cap > 0 && past_side > 0 ? std::hypot(past_cap, past_side)
                                       : std::max(past_cap, past_side);
}

double best_gap_near(const PlacedShape& a, const PlacedShape& b, Vec3 normal, double least_cosine) {
  std::vector<Vec3d> axes = all_axes(a, b);
  if (const ShortestLink link = shortest_link(a, b); link.length > 0) {
    axes.push_back(link.offset * (1 / link.length));
  }
  double best = gap_along(a, b, converted<double>(normal));
  for (const Vec3d& axis : axes) {
    if (dot(axis, converted<double>(normal)) >= least_cosine)
      best = std::max(best, gap_along(a, b, axis));
  }
  return best;
}

}  // namespace plumb::testing
