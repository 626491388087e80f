#include "plumb/scene/shapes_2d.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "math/bounds.hpp"
#include "plumb/limits.hpp"
#include "scene/text.hpp"
#include "simd/float_mode.hpp"

namespace plumb::scene {
namespace {

// Any more, and the grooves between the tiles of a floor would slow what slides over them.
constexpr float most_rounding = 0.001f;
// The sine of an inward turn that counts as none: points typed along a line are never quite on it.
constexpr double straight = 1e-5;
// The part of an edge within which a cut goes to its end instead.
constexpr double snap = 1e-4;

// In the plane z = 0.
using Point = Vector3<double>;
using Outline = std::vector<Point>;

// Positive if `b` is to the left of `a`.
double turn(const Point& a, const Point& b) { return a.x * b.y - a.y * b.x; }

Point unit(const Point& v) { return v * (1 / std::sqrt(dot(v, v))); }

const Point& at(const Outline& outline, std::size_t index) {
  return outline[index % outline.size()];
}

Point edge(const Outline& outline, std::size_t index) {
  return at(outline, index + 1) - at(outline, index);
}

// Whether the segment from `c` to `d` reaches the line through `a` and `b`, or the segment if it
// lies along that line.
bool reaches(const Point& a, const Point& b, const Point& c, const Point& d) {
  const double side_c = turn(b - a, c - a);
  const double side_d = turn(b - a, d - a);
  if (side_c != 0 || side_d != 0) return side_c * side_d <= 0;
  return dot(c - a, d - a) <= 0 || dot(c - b, d - b) <= 0 || dot(a - c, b - c) <= 0;
}

bool meets_itself(const Outline& outline) {
  const std::size_t count = outline.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Point along = edge(outline, i);
    const Point next = edge(outline, i + 1);
    if (turn(along, next) == 0 && dot(along, next) < 0) return true;
    const Point& a = outline[i];
    const Point& b = at(outline, i + 1);
    for (std::size_t j = i + 2; j < std::min(count, i + count - 1); ++j) {
      const Point& c = outline[j];
      const Point& d = at(outline, j + 1);
      if (reaches(a, b, c, d) && reaches(c, d, a, b)) return true;
    }
  }
  return false;
}

void make_anticlockwise(Outline& outline) {
  double area = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    area += turn(outline[i] - outline[0], edge(outline, i));
  }
  if (area < 0) std::ranges::reverse(outline);
}

std::optional<std::size_t> find_notch(const Outline& outline) {
  for (std::size_t i = 0; i < outline.size(); ++i) {
    if (turn(unit(edge(outline, i)), unit(edge(outline, i + 1))) < -straight) {
      return (i + 1) % outline.size();
    }
  }
  return std::nullopt;
}

// Where the line that halves the notch at point 0 meets the outline. That is made a point of the
// outline, and its index returned. Unlike a cut to an existing point, it leaves no sliver.
std::optional<std::size_t> cut_from_notch(Outline& outline) {
  const std::size_t last = outline.size() - 1;
  const Point inwards = unit(edge(outline, last)) - unit(edge(outline, 0));
  std::optional<std::size_t> hit;
  double nearest = 0;
  double part = 0;
  for (std::size_t i = 1; i < last; ++i) {
    const double facing = turn(inwards, edge(outline, i));
    if (facing <= 0) continue;
    const Point offset = outline[i] - outline[0];
    const double distance = turn(offset, edge(outline, i)) / facing;
    const double along = turn(offset, inwards) / facing;
    if (distance <= 0 || along < -snap || along > 1 + snap) continue;
    if (hit && distance >= nearest) continue;
    hit = i;
    nearest = distance;
    part = along;
  }
  if (!hit || (part < snap && *hit > 1)) return hit;
  if (part <= 1 - snap || *hit + 1 == last) {
    const Point point = outline[*hit] + edge(outline, *hit) * part;
    outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(*hit) + 1, point);
  }
  return *hit + 1;
}

// Empty if the outline comes so near itself that rounding defeats the cuts.
std::vector<Outline> convex_pieces(Outline whole) {
  const std::size_t most_pieces = 2 * whole.size();
  std::vector<Outline> pieces;
  pieces.push_back(std::move(whole));
  for (std::size_t done = 0; done < pieces.size();) {
    Outline& piece = pieces[done];
    std::optional<std::size_t> end = piece.size() / 2;
    if (const std::optional<std::size_t> notch = find_notch(piece)) {
      std::ranges::rotate(piece, piece.begin() + static_cast<std::ptrdiff_t>(*notch));
      end = cut_from_notch(piece);
    } else if (2 * piece.size() <= limits::max_hull_vertices) {
      ++done;
      continue;
    }
    if (!end || pieces.size() == most_pieces) return {};
    Outline other(piece.begin() + static_cast<std::ptrdiff_t>(*end), piece.end());
    other.push_back(piece.front());
    piece.resize(*end + 1);
    pieces.push_back(std::move(other));
  }
  return pieces;
}

ConvexHull prism(const Outline& outline, float depth) {
  ConvexHull hull;
  for (const Point& point : outline) {
    for (const float z : {-depth / 2, depth / 2}) {
      hull.points.push_back({static_cast<float>(point.x), static_cast<float>(point.y), z});
    }
  }
  return hull;
}

Error bad_polygon(const std::string& problem) {
  return {ErrorCode::BadArgument, "a polygon " + problem};
}

}  // namespace

ColliderShape box_2d(float half_width, float half_height, float depth) {
  const FloatMode float_mode;
  const Vec3 half{half_width, half_height, depth / 2};
  return {.shape =
              RoundBox{half, clamp(min_component(half) / 10, limits::min_size, most_rounding)}};
}

ColliderShape circle_2d(float radius, float depth) {
  return {.shape = Cylinder{depth / 2, radius}, .rotation = {0.70710678f, 0, 0, 0.70710678f}};
}

Result<std::vector<ColliderShape>> polygon_2d(std::span<const Point2d> outline, float depth) {
  const FloatMode float_mode;
  if (outline.size() > max_polygon_points) {
    return bad_polygon("has more points than the limit of " + with_commas(max_polygon_points) +
                       ". Split it.");
  }
  if (!(depth > 0)) return bad_polygon("needs a depth above 0.");
  Outline points;
  for (const Point2d& point : outline) {
    if (!all_at_most(abs(Vec3{point.x, point.y, depth}), splat(limits::max_coordinate))) {
      return bad_polygon("must have a depth and coordinates within 1000000.");
    }
    const Point next{point.x, point.y, 0};
    if (points.empty() || next != points.back()) points.push_back(next);
  }
  if (points.size() > 1 && points.front() == points.back()) points.pop_back();
  if (points.size() < 3) return bad_polygon("needs 3 or more different points.");

  make_anticlockwise(points);
  std::vector<ColliderShape> shapes;
  if (!meets_itself(points)) {
    for (const Outline& piece : convex_pieces(std::move(points))) {
      shapes.push_back({.shape = prism(piece, depth)});
    }
  }
  if (shapes.empty()) {
    return bad_polygon("must not cross or touch itself. List its points in order around it.");
  }
  return shapes;
}

}  // namespace plumb::scene
