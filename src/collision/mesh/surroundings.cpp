#include "collision/mesh/surroundings.hpp"

namespace plumb {
namespace {

/// Of 1.4°. A gentler rise hides nothing: such a contact joins the patch of what rises, where it
/// steadies a body that does not lie quite flat.
constexpr float rise_sine = 0.025f;

bool rises_from(const Facet& facet, const Vec3& point, const Vec3& normal, float tolerance) {
  if (abs(facet.height_of(point)) > tolerance) return false;
  const Float4 beyond = facet.beyond(point);
  const Float4 near = tolerance;
  if (bits(beyond > near) != 0) return false;
  const Float4 behind = dot(broadcast(point) - facet.corners, facet.directions);
  const Float4 ahead = facet.lengths - behind;
  const Float4::Mask on_edge = (beyond >= -near) & (min(behind, ahead) >= -near);
  if (bits(on_edge) == 0 && bits(beyond > 0.0f) != 0) return false;

  // The steepest way up leads into the face, or else along one of the edges.
  const float cosine = dot(normal, facet.normal);
  const bool into_face = bits(on_edge & (dot(broadcast(normal), facet.outwards) > 0.0f)) == 0;
  if (into_face) return cosine * cosine < 1 - rise_sine * rise_sine;
  const Float4 slope = dot(broadcast(normal), facet.directions);
  const Float4 room = select(slope > 0.0f, ahead, behind);
  return bits(on_edge & (abs(slope) > rise_sine) & (room > near)) != 0;
}

PLUMB_INLINE Vec3x4 in_lanes(const Vec3& a, const Vec3& b, const Vec3& c) {
  return {quad(a.x, b.x, c.x, c.x), quad(a.y, b.y, c.y, c.y), quad(a.z, b.z, c.z, c.z)};
}

PLUMB_INLINE Vec3x4 next_corners(const Vec3x4& corners) {
  return {shuffled<1, 2, 0, 0>(corners.x), shuffled<1, 2, 0, 0>(corners.y),
          shuffled<1, 2, 0, 0>(corners.z)};
}

}  // namespace

bool Surroundings::make_facet(std::uint32_t index, const Bounds& box, float reach,
                              Facet& facet) const {
  const auto [a, b, c] = mesh_.triangle(index).corners;
  if (!overlap({min(min(a, b), c), max(max(a, b), c)}, box)) return false;
  const Vec3 across = cross(b - a, c - a);
  const float area = length(across);
  if (area < 1e-18f) return false;
  const Vec3 front = across * (1 / area);
  const float elevation = dot(front, centre_ - a);
  if (abs(elevation) > reach) return false;

  const Vec3x4 corners = in_lanes(a, b, c);
  const Vec3x4 edges = next_corners(corners) - corners;
  facet.corners = corners - broadcast(centre_);
  facet.lengths = length(edges);
  facet.directions = edges * (Float4(1.0f) / max(facet.lengths, Float4(1e-18f)));
  facet.outwards = cross(facet.directions, broadcast(front));
  facet.normal = elevation < 0 ? -front : front;
  facet.elevation = abs(elevation);
  facet.width = area / max_lane(facet.lengths);
  facet.ridges = (mesh_.triangles[index].ridges >> (elevation < 0 ? 3U : 0U)) & all_edges;
  facet.index = index;
  return true;
}

void Surroundings::search(const Bounds& box, float reach, FacetVisitor& visitor) {
  const auto visit_batch = [&] {
    for (int i = 0; i < count_; ++i) visitor.visit(facets_[i]);
    count_ = 0;
  };
  const Bounds placed{box.lower + centre_, box.upper + centre_};
  mesh_.for_each_triangle_near(placed, [&](std::uint32_t index) {
    if (count_ == capacity) {
      holds_all_ = false;
      visit_batch();
    }
    count_ += static_cast<int>(make_facet(index, placed, reach, facets_[count_]));
  });
  visit_batch();
}

bool Surroundings::hides(const Vec3& point, const Vec3& normal) const {
  // A vertex at a T-junction is off its edge by the rounding of the mesh's own coordinates.
  const float tolerance = tolerance_ + 2e-7f * max_component(abs(centre_));
  if (holds_all_) {
    for (int i = 0; i < count_; ++i) {
      if (rises_from(facets_[i], point, normal, tolerance)) return true;
    }
    return false;
  }
  const Bounds box = padded({centre_ + point, centre_ + point}, tolerance);
  bool hidden = false;
  mesh_.for_each_triangle_near(box, [&](std::uint32_t index) {
    Facet facet;
    hidden = hidden || (make_facet(index, box, FLT_MAX, facet) &&
                        rises_from(facet, point, normal, tolerance));
  });
  return hidden;
}

float Surroundings::top_of(std::uint32_t triangle, const Vec3& direction) const {
  const auto [a, b, c] = mesh_.triangle(triangle).corners;
  return max_lane(dot(in_lanes(a, b, c) - broadcast(centre_), broadcast(direction)));
}

}  // namespace plumb
