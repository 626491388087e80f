// Approximate convex decomposition: cut, and then merge, as in Khaled Mamou's V-HACD. As in CoACD,
// by Wei and others, planes cut the triangles themselves and not voxels, so flat faces stay exact.
//
// A piece is good enough when no point of its hull is in the air and farther than the tolerance
// from the mesh. Of the others, the one whose hull holds the most air is cut in two. The cut is
// the one, of about a dozen, that leaves the least sum of the squares of the air in the two hulls.
// The squares are what finds a way into a ring or a cup, where no first cut lets any air out, but
// an even one halves the trouble. Cuts that prove needless are undone by the merging.
//
// Lengths here are shares of the mesh's longest extent. Random points come from a fixed seed.

#include "geometry/cooking/decomposition.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "base/sort.hpp"
#include "geometry/cooking/hull_builder.hpp"
#include "geometry/cooking/matter.hpp"
#include "geometry/cooking/mesh_cleaning.hpp"
#include "geometry/cooking/wrap.hpp"
#include "geometry/polytope.hpp"

namespace plumb::cooking {
namespace {

/// Of the side of a cube as large as the mesh's hull. A mug then has eight staves.
constexpr float tolerance_share = 0.035f;
/// Of the tolerance. No piece is thinner, and a sheet weighs as if it were this thick.
constexpr float thickness_share = 1.0f / 3;
/// How many planes of a piece's largest faces are tried. A cut along one leaves no sliver, so it
/// wins unless another is better by this factor.
constexpr std::size_t face_cuts = 6;
constexpr double face_cut_handicap = 0.8;
/// A cut is judged by this many points of air, if that many are found in so many trials.
constexpr std::size_t air_points = 256;
constexpr int air_trials = 1024;
/// A piece that has been cut this often stays as it is. Some cuts take nothing off it.
constexpr std::size_t max_cuts = 24;
/// What is this near to a plane lies in it.
constexpr float in_plane = 2e-5f;

/// A face, or what cuts have left of one.
struct Shard {
  Triangle triangle;
  Vec3 normal;
  bool sheet;
};

struct Piece {
  std::vector<Shard> shards{};
  std::vector<Plane> cuts{};  ///< It lies behind each.
  Wrap hull{};
  std::vector<Vec3> air{};  ///< Within its hull. There is none if it is good enough.
  double air_volume = 0;
};

Plane reversed(const Plane& plane) { return {-plane.normal, -plane.offset}; }

/// Adds what is behind the plane. A face in the plane goes with the matter that it bounds.
void clip(const Shard& shard, const Plane& plane, std::vector<Shard>& behind) {
  const auto& corners = shard.triangle.corners;
  float heights[3];
  for (int i = 0; i < 3; ++i) {
    const float height = height_above(plane, corners[i]);
    heights[i] = abs(height) > in_plane ? height : 0;
  }
  const auto [low, high] = std::minmax({heights[0], heights[1], heights[2]});
  if (high <= 0) {
    if (low < 0 || dot(shard.normal, plane.normal) > 0) behind.push_back(shard);
    return;
  }
  if (low >= 0) return;
  Vec3 kept[4];
  int count = 0;
  for (int i = 0, last = 2; i < 3; last = i++) {
    if (heights[last] * heights[i] < 0) {
      // From the same end, whichever triangle and side asks, so that all get the same point.
      const auto [from, to] = heights[i] < 0 ? std::pair(i, last) : std::pair(last, i);
      const float share = heights[from] / (heights[from] - heights[to]);
      kept[count++] = corners[from] + (corners[to] - corners[from]) * share;
    }
    if (heights[i] <= 0) kept[count++] = corners[i];
  }
  for (int i = 2; i < count; ++i) {
    behind.push_back({{{kept[0], kept[i - 1], kept[i]}}, shard.normal, shard.sheet});
  }
}

std::vector<Shard> clipped(const std::vector<Shard>& shards, const Plane& plane) {
  std::vector<Shard> behind;
  behind.reserve(shards.size());
  for (const Shard& shard : shards) clip(shard, plane, behind);
  return behind;
}

/// Most repeats are left out: neighbours come near each other in the list.
std::vector<Vec3> corners_of(const std::vector<Shard>& shards) {
  std::array<std::uint32_t, 512> latest{};
  std::vector<Vec3> points;
  for (const Shard& shard : shards) {
    for (const Vec3& corner : shard.triangle.corners) {
      const float mixed = dot(corner, {0.618f, 0.755f, 0.570f}) + 2;
      std::uint32_t& seen = latest[static_cast<std::uint32_t>(mixed * 1e6f) % latest.size()];
      if (seen > 0 && points[seen - 1] == corner) continue;
      points.push_back(corner);
      seen = static_cast<std::uint32_t>(points.size());
    }
  }
  return points;
}

/// Adds the tensor's principal axes, found by power iteration.
void add_axes(const Sym3d& tensor, std::vector<Vec3>& axes) {
  const auto greatest_across = [&](const Vec3d& other) {
    Vec3d axis{0.48, 0.6, 0.64};
    for (int round = 0; round < 100; ++round) {
      axis = tensor * axis;
      axis = precise_direction(axis - other * dot(axis, other));
    }
    return axis;
  };
  const Vec3d first = greatest_across({});
  const Vec3d second = greatest_across(first);
  for (const Vec3d& axis : {first, second, cross(first, second)}) {
    const Vec3 unit = converted<float>(axis);
    const auto is_along = [&](const Vec3& other) { return abs(dot(other, unit)) > 0.998f; };
    if (length_squared(unit) > 0.99f && std::ranges::none_of(axes, is_along)) axes.push_back(unit);
  }
}

/// The mesh's own axes, and the principal ones of the shards' normals and of their area. Those of
/// the normals follow a curved wall, however the mesh is turned.
std::vector<Vec3> axes_of(const std::vector<Shard>& shards) {
  Sym3d normals;
  SolidSum places;
  for (const Shard& shard : shards) {
    const double area = precise_length(area_normal(shard.triangle));
    normals = normals + point_inertia(converted<double>(shard.normal)) * area;
    const auto& [a, b, c] = shard.triangle.corners;
    for (const Vec3& sum : {a + b, b + c, c + a}) places.add_point(converted<double>(sum), area);
  }
  std::vector<Vec3> axes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  add_axes(normals, axes);
  add_axes(places.solid().inertia, axes);
  return axes;
}

/// The planes of the largest flat faces that pass through the piece.
std::vector<Plane> face_planes(const Piece& piece) {
  using Key = std::array<std::int32_t, 5>;  // A rounded plane, and then the shard's place.
  const auto plane_of = [&](std::int32_t place) {
    const Shard& shard = piece.shards[static_cast<std::size_t>(place)];
    return Plane{shard.normal, dot(shard.normal, shard.triangle.corners[0])};
  };
  std::vector<Key> keys(piece.shards.size());
  for (std::int32_t place = 0; Key& key : keys) {
    const auto rounded = [](float value) {
      return static_cast<std::int32_t>(value * 300 + 400.37f);
    };
    const auto [normal, offset] = plane_of(place);
    key = {rounded(normal.x), rounded(normal.y), rounded(normal.z), rounded(offset), place++};
  }
  sort_items(keys);
  std::vector<std::pair<double, std::int32_t>> faces;  // Minus its area, and one of its shards.
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const Key& key = keys[index];
    if (index == 0 || !std::equal(key.begin(), key.end() - 1, keys[index - 1].begin())) {
      faces.emplace_back(0, key[4]);
    }
    faces.back().first -=
        precise_length(area_normal(piece.shards[static_cast<std::size_t>(key[4])].triangle));
  }
  sort_items(faces);
  std::vector<Plane> planes;
  for (std::size_t index = 0; index < faces.size() && planes.size() < face_cuts; ++index) {
    const auto [normal, offset] = plane_of(faces[index].second);
    const float ahead = piece.hull.reach(normal) - offset;
    if (piece.shards[static_cast<std::size_t>(faces[index].second)].sheet) {
      // A sheet is cut off from the most of what stands on it.
      const bool most_is_ahead = ahead > piece.hull.reach(-normal) + offset;
      planes.push_back({normal, offset + (most_is_ahead ? 4 : -4) * in_plane});
    } else if (ahead > 100 * in_plane) {
      planes.push_back({normal, offset});
    }
  }
  return planes;
}

class Decomposer {
 public:
  /// Nothing is made thinner than `least_thickness`.
  Decomposer(const Matter& matter, float least_thickness) : matter_(matter) {
    Piece whole;
    for (const Matter::Face& face : matter.faces()) {
      whole.shards.push_back({face.triangle,
                              converted<float>(precise_direction(area_normal(face.triangle))),
                              face.sheet});
    }
    const double volume = Wrap(corners_of(whole.shards), 0.005f, 0.005f, 64).volume();
    double side = 1;  // Newton's method, from above, for the cube root.
    for (int round = 0; round < 16; ++round) side = (2 * side + volume / (side * side)) / 3;
    side = std::max(side, 1.0 / 3);  // Or what is flat would have no tolerance at all.
    tolerance_ = max(tolerance_share * static_cast<float>(side), least_thickness / thickness_share);
    add(std::move(whole));
  }

  [[nodiscard]] float thickness() const { return thickness_share * tolerance_; }
  [[nodiscard]] bool is_convex() const { return pieces_.size() == 1 && pieces_[0].air.empty(); }

  std::vector<Wrap> hulls() {
    while (pieces_.size() < max_pieces) {
      const auto worst = std::ranges::max_element(pieces_, {}, &Piece::air_volume);
      if (worst == pieces_.end() || worst->air.empty()) break;
      cut(static_cast<std::size_t>(worst - pieces_.begin()));
    }
    std::vector<Wrap> hulls;
    hulls.reserve(pieces_.size());
    for (Piece& piece : pieces_) hulls.push_back(std::move(piece.hull));
    merge(hulls);
    std::erase_if(hulls, [](const Wrap& hull) { return hull.empty(); });
    // Collision costs by the vertex, so a round piece keeps only as many as it needs.
    for (Wrap& hull : hulls) {
      const Wrap coarse(hull.vertices(), thickness(), slack(), 64);
      hull = Wrap(hull.vertices(), thickness(), tolerance_ / 30,
                  std::max<std::size_t>(16, coarse.vertices().size()));
    }
    return hulls;
  }

 private:
  /// Cuts are judged by rough hulls, grown by their error so that no cut gains by that.
  [[nodiscard]] float slack() const { return tolerance_ / 3; }

  [[nodiscard]] Wrap wrapped(const std::vector<Vec3>& points) const {
    return {points, thickness(), tolerance_ / 30, 96};
  }

  [[nodiscard]] bool is_deep_air(const Vec3& point) const {
    return !matter_.has_face_within(point, tolerance_) && !matter_.contains(point);
  }

  /// Whether its surface spans a hollow.
  bool bridges(const Wrap& hull) {
    for (const Triangle& facet : hull.facets()) {
      const auto& [a, b, c] = facet.corners;
      if (is_deep_air((a + b) * 0.5f) || is_deep_air((b + c) * 0.5f) ||
          is_deep_air((c + a) * 0.5f)) {
        return true;
      }
      const float squares = length(cross(b - a, c - a)) / (8 * tolerance_ * tolerance_);
      for (int left = 1 + static_cast<int>(min(squares, 256)); left > 0; --left) {
        if (is_deep_air(dice_.point_on(facet))) return true;
      }
    }
    return false;
  }

  /// Where three cuts meet inside the matter, a piece has a corner that is on no shard.
  void add_buried_corners(const std::vector<Plane>& cuts, std::vector<Vec3>& points) const {
    for (std::size_t triple = 0; triple < cuts.size() * cuts.size() * cuts.size(); ++triple) {
      const Plane& a = cuts[triple % cuts.size()];
      const Plane& b = cuts[triple / cuts.size() % cuts.size()];
      const Plane& c = cuts[triple / cuts.size() / cuts.size()];
      if (&a >= &b || &b >= &c) continue;
      const float spread = dot(a.normal, cross(b.normal, c.normal));
      if (abs(spread) < 0.02f) continue;
      const Vec3 corner =
          (cross(b.normal, c.normal) * a.offset + cross(c.normal, a.normal) * b.offset +
           cross(a.normal, b.normal) * c.offset) *
          (1 / spread);
      const auto is_behind = [&](const Plane& cut) { return height_above(cut, corner) < in_plane; };
      if (std::ranges::all_of(cuts, is_behind) && matter_.contains(corner) &&
          !matter_.has_face_within(corner, thickness())) {
        points.push_back(corner);
      }
    }
  }

  void add(Piece piece) {
    std::vector<Vec3> points = corners_of(piece.shards);
    add_buried_corners(piece.cuts, points);
    piece.hull = wrapped(points);
    if (piece.hull.empty()) return;

    // A few trials find a sealed cavity, which the surface does not show.
    constexpr int first_trials = 64;
    bool hollow = bridges(piece.hull);
    int trials = 0;
    for (; trials < (hollow ? air_trials : first_trials) && piece.air.size() < air_points;
         ++trials) {
      const Vec3 point = piece.hull.point_within(dice_);
      if (matter_.contains(point) || matter_.has_face_within(point, slack())) continue;
      piece.air.push_back(point);
      hollow = hollow || is_deep_air(point);
    }
    if (!hollow || piece.cuts.size() == max_cuts) piece.air.clear();
    piece.air_volume = piece.hull.volume() * static_cast<double>(piece.air.size()) / trials;
    pieces_.push_back(std::move(piece));
  }

  /// The square of the count of the piece's points of air in the hull of what is behind the plane.
  [[nodiscard]] double trouble_behind(const Piece& piece, const Plane& plane) const {
    const Wrap hull(corners_of(clipped(piece.shards, plane)), thickness(), slack(), 128);
    const auto count = static_cast<double>(std::ranges::count_if(piece.air, [&](const Vec3& point) {
      return height_above(plane, point) <= 0 && hull.contains(point, slack());
    }));
    return count * count;
  }

  void cut(std::size_t index) {
    const Piece piece = std::move(pieces_[index]);
    pieces_.erase(pieces_.begin() + static_cast<std::ptrdiff_t>(index));
    Plane best;
    double least = DBL_MAX;
    const auto offer = [&](const Plane& plane, double weight) {
      double trouble = weight * (1 + trouble_behind(piece, plane));
      if (trouble < least) trouble += weight * trouble_behind(piece, reversed(plane));
      if (trouble < least) std::tie(least, best) = std::pair(trouble, plane);
    };
    Vec3 middle;
    for (const Vec3& point : piece.air)
      middle += point * (1 / static_cast<float>(piece.air.size()));
    for (const Vec3& axis : axes_of(piece.shards)) offer({axis, dot(axis, middle)}, 1);
    for (const Plane& plane : face_planes(piece)) offer(plane, face_cut_handicap);
    for (const Plane& side : {best, reversed(best)}) {
      Piece half{clipped(piece.shards, side), piece.cuts};
      half.cuts.push_back(side);
      add(std::move(half));
    }
  }

  /// Joins neighbours while that spans no hollow, those first that add the least volume. It leaves
  /// the hulls that it has joined empty.
  void merge(std::vector<Wrap>& hulls) {
    const auto joined = [&](std::size_t a, std::size_t b) {
      std::vector<Vec3> points = hulls[a].vertices();
      points.insert(points.end(), hulls[b].vertices().begin(), hulls[b].vertices().end());
      return wrapped(points);
    };
    std::vector<std::tuple<double, std::size_t, std::size_t>> offers;
    for (std::size_t offered = 0; offered < hulls.size() || !offers.empty();) {
      if (offered < hulls.size()) {
        const Wrap& hull = hulls[offered];
        for (std::size_t other = 0; other < offered; ++other) {
          if (!overlap(padded(hull.bounds(), tolerance_), hulls[other].bounds())) continue;
          const Wrap both = joined(offered, other);
          if (bridges(both)) continue;
          offers.emplace_back(both.volume() - hull.volume() - hulls[other].volume(), offered,
                              other);
        }
        ++offered;
        continue;
      }
      const auto [added, a, b] = *std::ranges::min_element(offers);
      hulls.push_back(joined(a, b));
      hulls[a] = hulls[b] = {};
      std::erase_if(offers, [&](const auto& offer) {
        return hulls[std::get<1>(offer)].empty() || hulls[std::get<2>(offer)].empty();
      });
    }
  }

  const Matter& matter_;
  float tolerance_ = 0;
  std::vector<Piece> pieces_;
  Dice dice_;
};

}  // namespace

Decomposition decompose(const CookedMesh& mesh) {
  TriangleMesh soup;
  Bounds bounds;
  mesh.for_each_triangle_near(mesh.bounds, [&](std::uint32_t index) {
    const Triangle triangle = mesh.triangle(index);
    soup.vertices.insert(soup.vertices.end(), triangle.corners, triangle.corners + 3);
    bounds = merged(bounds, bounds_of(triangle));
  });
  if (soup.vertices.empty()) return {};
  RawMesh raw = welded(soup, weld_tolerance(soup));
  drop_needless(raw);
  if (raw.triangles.empty()) return {};
  std::vector<Vec3> vertices = raw.vertices;
  const Vec3 middle = (bounds.lower + bounds.upper) * 0.5f;
  const float size = max(max_component(bounds.upper - bounds.lower), 40 * limits::min_size);
  for (Vec3& vertex : raw.vertices) vertex = (vertex - middle) * (1 / size);

  const Matter matter(std::move(raw));
  // The hull builder refuses what is much thinner.
  const float least_thickness = max(3 * limits::min_size, 0x1p-18f * max_component(abs(middle)));
  Decomposer decomposer(matter, min(least_thickness / size, 0.25f));
  Decomposition result{{}, scaled_solid(matter.solid(decomposer.thickness()), splat(size))};
  result.solid.centroid += converted<double>(middle);
  if (decomposer.is_convex() && !std::ranges::any_of(matter.faces(), &Matter::Face::sheet)) {
    if (Result<Hull> hull = build_hull(vertices)) {
      result.clouds.push_back(std::move(hull->vertices));
      return result;
    }
  }
  for (const Wrap& hull : decomposer.hulls()) {
    std::vector<Vec3> cloud = hull.vertices();
    // Thickening may have taken a point out of the range that a stored shape can have.
    const Vec3 most = splat(limits::max_coordinate);
    for (Vec3& point : cloud) point = flushed(clamp(point * size + middle, -most, most));
    if (build_hull(cloud)) result.clouds.push_back(std::move(cloud));
  }
  return result;
}

}  // namespace plumb::cooking
