#include "collision/mesh/surroundings.hpp"

#include <algorithm>

#include "geometry/axes.hpp"

namespace plumb::collision {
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

/// Looks at the triangles around a point, as if that were a body.
struct RiseFinder final : FacetVisitor {
  Vec3 normal;
  float tolerance;
  bool found = false;

  RiseFinder(const Vec3& along, float within) : normal(along), tolerance(within) {}
  void visit(const Facet& facet) override {
    found = found || rises_from(facet, {}, normal, tolerance);
  }
};

PLUMB_INLINE Vec3x4 in_lanes(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
  return {quad(a.x, b.x, c.x, d.x), quad(a.y, b.y, c.y, d.y), quad(a.z, b.z, c.z, d.z)};
}

PLUMB_INLINE Float4 next_lanes(Float4 a) { return shuffled<1, 2, 0, 0>(a); }

/// Whether the corners of each of four triangles are all outside a box.
PLUMB_INLINE Float4::Mask is_outside(const Vec3x4 (&corners)[3], const Vec3& lower,
                                     const Vec3& upper) {
  const auto& [a, b, c] = corners;
  const Vec3x4 gaps =
      max(min(min(a, b), c) - broadcast(upper), broadcast(lower) - max(max(a, b), c));
  return max_component(gaps) > 0.0f;
}

/// A bit for each of four boxes that may come within the envelope's radius of its box. Each is
/// first grown to a box along the envelope's own axes.
PLUMB_INLINE unsigned near_bits(const BoxBlock& boxes, const Vec3& center,
                                const Envelope& envelope) {
  // Clipped to the envelope's AABB, a huge box loses no digits.
  const Vec3x4 lower = max(load(boxes.lower) - broadcast(center), broadcast(envelope.bounds.lower));
  const Vec3x4 upper = min(load(boxes.upper) - broadcast(center), broadcast(envelope.bounds.upper));
  const Vec3x4 twice_gaps = abs(transposed_times(broadcast(envelope.axes), lower + upper)) -
                            transposed_times(broadcast(abs(envelope.axes)), upper - lower) -
                            broadcast(envelope.half_extents * 2.0f);
  const float diameter = 2.01f * envelope.radius;
  return bits(length_squared(max(twice_gaps, broadcast(Vec3{}))) <= diameter * diameter);
}

}  // namespace

// Most triangles that the tree offers are out of reach. They are found out four at a time and with
// no branch, along the axes of the mesh and of the body, and across their own planes and edges.
int Surroundings::sift(const std::uint32_t* triangles, int count, const Envelope& envelope,
                       Facet* facets) const {
  const auto at = [&](int lane) PLUMB_INLINE_LAMBDA {
    return mesh_.triangle(triangles[lane < count ? lane : 0]);
  };
  const Triangle four[4] = {at(0), at(1), at(2), at(3)};
  Vec3x4 corners[3];
  for (int i = 0; i < 3; ++i) {
    corners[i] =
        in_lanes(four[0].corners[i], four[1].corners[i], four[2].corners[i], four[3].corners[i]);
  }
  const Vec3x4 across = cross(corners[1] - corners[0], corners[2] - corners[0]);
  const Float4 area = length(across);
  const Vec3x4 front = across * (Float4(1.0f) / max(area, Float4(1e-18f)));
  for (Vec3x4& corner : corners) corner -= broadcast(center_);
  const Float4 elevation = -dot(front, corners[0]);

  const Matrix3<Float4> axes = broadcast(envelope.axes);
  const auto reach = [&](const Vec3x4& direction) PLUMB_INLINE_LAMBDA {
    return dot(abs(direction), broadcast(envelope.half_extents));
  };
  const Vec3x4 normal = transposed_times(axes, front);
  const Float4 clearance = abs(elevation) - reach(normal);
  Float4::Mask apart = (area < 1e-18f) | (clearance > envelope.radius) |
                       (clearance < envelope.radius - max_depth_) |
                       is_outside(corners, envelope.bounds.lower, envelope.bounds.upper);
  Vec3x4 local[3];
  for (int i = 0; i < 3; ++i) local[i] = transposed_times(axes, corners[i]);
  const Vec3 extents = envelope.half_extents + splat(envelope.radius);
  apart = apart | is_outside(local, -extents, extents);
  for (int i = 0, last = 2; i < 3; last = i++) {
    const Vec3x4 inwards = cross(normal, local[i] - local[last]);
    const Float4 gap = dot(inwards, local[i]) - reach(inwards);
    apart =
        apart | (gap * abs(gap) > length_squared(inwards) * (envelope.radius * envelope.radius));
  }
  unsigned near = ~bits(apart) & ((1U << static_cast<unsigned>(count)) - 1);
  if (near == 0) return 0;

  const Spilled rows[] = {Spilled(corners[0], area), Spilled(corners[1]), Spilled(corners[2]),
                          Spilled(front, elevation)};
  int written = 0;
  for (; near != 0; near &= near - 1, ++written) {
    const int lane = std::countr_zero(near);
    Facet& facet = facets[written];
    Float4 columns[4];
    Float4::load_quads([&](int i) PLUMB_INLINE_LAMBDA { return rows[i < 3 ? i : 2].row(lane); },
                       columns);
    facet.corners = {columns[0], columns[1], columns[2]};
    const Vec3x4 edges =
        Vec3x4{next_lanes(columns[0]), next_lanes(columns[1]), next_lanes(columns[2])} -
        facet.corners;
    facet.lengths = max(length(edges), Float4(1e-18f));
    facet.directions = edges * (Float4(1.0f) / facet.lengths);
    facet.outwards = cross(facet.directions, broadcast(rows[3][lane]));
    const float side = with_sign(1, rows[3].extra(lane));
    facet.normal = rows[3][lane] * side;
    facet.elevation = abs(rows[3].extra(lane));
    facet.width = rows[0].extra(lane) / max_lane(facet.lengths);
    facet.ridges = (mesh_.ridges(triangles[lane]) >> (side < 0 ? 3U : 0U)) & all_edges;
    facet.index = triangles[lane];
  }
  return written;
}

void Surroundings::search(const Envelope& envelope, FacetVisitor& visitor) {
  const auto visit_facets = [&] {
    for (int i = 0; i < count_; ++i) visitor.visit(facets_[i]);
    count_ = 0;
  };
  std::uint32_t triangles[2 * capacity];
  int offered = 0;
  const auto sift_offered = [&] {
    for (int first = 0; first < offered; first += 4) {
      if (count_ + 4 > capacity) {
        holds_all_ = false;
        visit_facets();
      }
      count_ += sift(triangles + first, std::min(offered - first, 4), envelope, &facets_[count_]);
    }
    offered = 0;
  };
  const Bounds box{envelope.bounds.lower + center_, envelope.bounds.upper + center_};
  // Under a ball or a tilted box, most of the AABB's triangles are far from the body. Telling them
  // by whole branches pays once there are many.
  bool many = false;
  const auto pick = [&](const BoxBlock& boxes) PLUMB_INLINE_LAMBDA {
    const unsigned hits = overlap_bits(boxes, box);
    return many && hits != 0 ? hits & near_bits(boxes, center_, envelope) : hits;
  };
  any_in_picked_leaves(mesh_, pick, [&](std::uint32_t index) {
    triangles[offered] = index;
    if (++offered == std::ssize(triangles)) sift_offered();
    many = many || offered > 16;
    return false;
  });
  sift_offered();
  visit_facets();
}

bool Surroundings::hides(const Vec3& point, const Vec3& normal) const {
  // A vertex at a T-junction is off its edge by the rounding of the mesh's own coordinates.
  const float tolerance = tolerance_ + 2e-7f * max_component(abs(center_));
  if (holds_all_) {
    for (int i = 0; i < count_; ++i) {
      if (rises_from(facets_[i], point, normal, tolerance)) return true;
    }
    return false;
  }
  return rises_around(point, normal, tolerance);
}

bool Surroundings::rises_around(const Vec3& point, const Vec3& normal, float tolerance) const {
  RiseFinder finder(normal, tolerance);
  Surroundings(mesh_, center_ + point, tolerance_).search(ball_envelope(2 * tolerance), finder);
  return finder.found;
}

float Surroundings::top_of(std::uint32_t triangle, const Vec3& direction) const {
  const auto [a, b, c] = mesh_.triangle(triangle).corners;
  return max_lane(dot(in_lanes(a, b, c, c) - broadcast(center_), broadcast(direction)));
}

}  // namespace plumb::collision
