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
  Hinge(const CookedMesh& mesh, std::uint32_t low, std::uint32_t high)
      : mesh_(mesh),
        start_(converted<double>(mesh.vertices[low])),
        inverse_length_(1 / precise_length(converted<double>(mesh.vertices[high]) - start_)),
        axis_((converted<double>(mesh.vertices[high]) - start_) * inverse_length_),
        magnitude_(max_component(max(abs(mesh.vertices[low]), abs(mesh.vertices[high])))) {}

  [[nodiscard]] Wing wing(std::uint32_t side) const {
    const Vec3& tip = mesh_.vertices[mesh_.triangles[side / 3].corners[(side + 2) % 3]];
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

 private:
  const CookedMesh& mesh_;
  Vec3d start_;
  double inverse_length_;
  Vec3d axis_;
  float magnitude_;
};

void mark_edge(CookedMesh& mesh, std::uint32_t low, std::uint32_t high,
               std::span<const std::uint32_t> sides) {
  // However many triangles meet, any one and the farthest from it each way round leave the same
  // gap of over half a turn as all of them do.
  const Hinge hinge(mesh, low, high);
  const Wing first = hinge.wing(sides[0]);
  Wing spread[3] = {first, first, first};
  for (const std::uint32_t side : sides.subspan(1)) {
    const Wing wing = hinge.wing(side);
    Wing& farthest = spread[hinge.sine(first, wing) < 0 ? 1 : 2];
    if (dot(wing.out, first.out) < dot(farthest.out, first.out)) farthest = wing;
  }

  for (const std::uint32_t side : sides) {
    MeshTriangle& triangle = mesh.triangles[side / 3];
    const Wing wing = side == sides[0] ? first : hinge.wing(side);
    const double towards_front = triangle.corners[side % 3] == low ? 1 : -1;
    unsigned ridges = 0b001001;
    for (const Wing& other : spread) {
      const double level = std::min(level_angle + wing.doubt + other.doubt, max_level_angle);
      const double rise = towards_front * hinge.sine(wing, other);
      // One that lies on this triangle carries nothing on.
      const double least = dot(wing.out, other.out) > 0 ? level : -level;
      if (rise >= least) ridges &= ~0b000001U;
      if (-rise >= least) ridges &= ~0b001000U;
    }
    triangle.ridges = (triangle.ridges | ridges << side % 3) & 0b111111U;
  }
}

}  // namespace

MeshEdges::MeshEdges(std::span<const MeshTriangle> triangles, std::size_t vertex_count)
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

void mark_ridges(CookedMesh& mesh) {
  mesh.closed = true;
  MeshEdges(mesh.triangles, mesh.vertices.size())
      .for_each([&](std::uint32_t low, std::uint32_t high, std::span<const std::uint32_t> sides) {
        mesh.closed = mesh.closed && sides.size() % 2 == 0;
        mark_edge(mesh, low, high, sides);
      });
}

}  // namespace plumb::cooking
