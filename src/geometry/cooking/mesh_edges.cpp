#include "geometry/cooking/mesh_edges.hpp"

#include <algorithm>
#include <utility>

#include "base/sort.hpp"
#include "geometry/precise.hpp"

namespace plumb::cooking {
namespace {

/// rad. A surface that falls away by less than this is level. The rounding of small triangles adds
/// to it, up to the second angle.
constexpr double level_angle = 1e-3;
constexpr double max_level_angle = 0.1;

/// A triangle as seen along one of its edges.
struct Wing {
  Vec3d out;         ///< The unit vector from the edge into the triangle.
  double doubt = 0;  ///< rad. How far rounding may have turned it.
};

class Hinge {
 public:
  Hinge(const Vec3& low, const Vec3& high)
      : start_(converted<double>(low)),
        inverse_length_(1 / precise_length(converted<double>(high) - start_)),
        axis_((converted<double>(high) - start_) * inverse_length_),
        magnitude_(max_component(max(abs(low), abs(high)))) {}

  [[nodiscard]] Wing wing(const Vec3& tip) const {
    const Vec3d offset = converted<double>(tip) - start_;
    const Vec3d out = cross(cross(axis_, offset), axis_);
    const double inverse_height = 1 / (precise_length(out) + 1e-100);
    const double spacing = 0x1p-22f * max(magnitude_, max_component(abs(tip)));
    // A tip far beyond the ends of the edge magnifies their errors.
    const double lever = std::max(1.0, std::abs(2 * dot(offset, axis_) * inverse_length_ - 1));
    return {out * inverse_height, spacing * lever * inverse_height};
  }

  /// Of the turn about the edge, from its low to its high vertex.
  [[nodiscard]] double sine(const Wing& from, const Wing& to) const {
    return dot(cross(from.out, to.out), axis_);
  }

  /// Those that `other` leaves to `wing`, as bits of edge 0. `towards_front` is 1 if the wing's
  /// edge runs from the low vertex, and else -1.
  [[nodiscard]] unsigned ridges(const Wing& wing, double towards_front, const Wing& other) const {
    const double level = std::min(level_angle + wing.doubt + other.doubt, max_level_angle);
    const double rise = towards_front * sine(wing, other);
    // One that lies on this triangle carries nothing on.
    const double least = dot(wing.out, other.out) > 0 ? level : -level;
    return (rise >= least ? 0 : 0b000001U) | (-rise >= least ? 0 : 0b001000U);
  }

 private:
  Vec3d start_;
  double inverse_length_;
  Vec3d axis_;
  float magnitude_;
};

void mark_edge(RawMesh& mesh, std::uint32_t low, std::uint32_t high,
               std::span<const std::uint32_t> sides) {
  // However many triangles meet, any one and the farthest from it each way round leave the same
  // gap of over half a turn as all of them do.
  const Hinge hinge(mesh.vertices[low], mesh.vertices[high]);
  const auto wing_of = [&](std::uint32_t side) {
    return hinge.wing(mesh.vertices[mesh.triangles[side / 3].corners[(side + 2) % 3]]);
  };
  const Wing first = wing_of(sides[0]);
  Wing spread[3] = {first, first, first};
  for (const std::uint32_t side : sides.subspan(1)) {
    const Wing wing = wing_of(side);
    Wing& farthest = spread[hinge.sine(first, wing) < 0 ? 1 : 2];
    if (dot(wing.out, first.out) < dot(farthest.out, first.out)) farthest = wing;
  }

  for (const std::uint32_t side : sides) {
    RawTriangle& triangle = mesh.triangles[side / 3];
    const Wing wing = side == sides[0] ? first : wing_of(side);
    const double towards_front = triangle.corners[side % 3] == low ? 1 : -1;
    unsigned ridges = lone_edge_ridges;
    for (const Wing& other : spread) ridges &= hinge.ridges(wing, towards_front, other);
    triangle.ridges = (triangle.ridges | ridges << side % 3) & 0b111111U;
  }
}

}  // namespace

MeshEdges::MeshEdges(std::span<const RawTriangle> triangles, std::size_t vertex_count)
    : keys_(3 * triangles.size()), ends_(vertex_count) {
  const auto vertices_of = [&](std::uint32_t side) -> std::pair<std::uint32_t, std::uint32_t> {
    const auto& corners = triangles[side / 3].corners;
    return std::minmax(corners[side % 3], corners[(side + 1) % 3]);
  };
  for (std::uint32_t side = 0; side < keys_.size(); ++side) ++ends_[vertices_of(side).first];
  std::uint32_t start = 0;
  for (std::uint32_t& end : ends_) start += std::exchange(end, start);
  for (std::uint32_t side = 0; side < keys_.size(); ++side) {
    const auto [low, high] = vertices_of(side);
    keys_[ends_[low]++] = std::uint64_t{high} << 32 | side;
  }
  start = 0;
  for (const std::uint32_t end : ends_) {
    sort_items(std::span(keys_.data() + start, keys_.data() + end));
    start = end;
  }
}

bool mark_ridges(RawMesh& mesh) {
  bool closed = true;
  MeshEdges(mesh.triangles, mesh.vertices.size())
      .for_each([&](std::uint32_t low, std::uint32_t high, std::span<const std::uint32_t> sides) {
        closed = closed && sides.size() % 2 == 0;
        mark_edge(mesh, low, high, sides);
      });
  return closed;
}

unsigned ridges_beside(const Triangle& triangle, const Vec3& other_tip) {
  const Hinge hinge(triangle.corners[0], triangle.corners[1]);
  return hinge.ridges(hinge.wing(triangle.corners[2]), 1, hinge.wing(other_tip));
}

}  // namespace plumb::cooking
