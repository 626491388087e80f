#include <optional>

#include "collision/convex/lying_capsule.hpp"
#include "collision/mesh/patch_set.hpp"

namespace plumb::collision {
namespace {

/// Whether a place on an edge is on a ridge. A corner is, if either of its edges is one.
bool is_on_ridge(const Facet& facet, int edge, bool at_start, bool at_end) {
  const unsigned own = 1U << static_cast<unsigned>(edge);
  const unsigned edges = own | (at_start ? own << 2U : 0U) | (at_end ? own << 1U : 0U);
  return (facet.ridges & (edges | edges >> 3U)) != 0;
}

/// The nearest points of the core and of each edge.
struct EdgeGaps {
  Spilled on_core;  ///< With the place on the edge.
  Spilled gaps;     ///< From the edge to the core, with the length of the edge.
};

/// `lowest` is the height of the body's lowest point. Returns the normal, if an edge gave its own.
std::optional<Vec3> touch_edge(const Facet& facet, const EdgeGaps& nearest, int edge, float lowest,
                               PatchSet& patches) {
  const Vec3 on_core = nearest.on_core[edge];
  const Vec3 gap = nearest.gaps[edge];
  const float distance = length(gap);
  const float separation = distance - patches.radius();
  const Vec3 normal = distance > 1e-4f * patches.radius() ? gap * (1 / distance) : facet.normal;
  const float place = nearest.on_core.extra(edge);
  const bool at_start = place <= 0;
  const bool at_end = place >= nearest.gaps.extra(edge);
  const bool ridge = is_on_ridge(facet, edge, at_start, at_end);
  if (ridge && !patches.surroundings().hides(on_core - gap, normal)) {
    patches.add({normal, facet.index}, on_core, separation);
    return normal;
  }
  const float height = dot(gap, facet.normal);
  const float margin = patches.within().margin;
  if (!ridge && !at_start && !at_end && height > 0 &&
      distance * distance - height * height <= margin * margin) {
    // The body may be over the face before its contacts are next found. Past an edge that is no
    // ridge the plane runs on under the surface, so it does no harm until then.
    patches.add(face_push(facet, lowest), on_core, height - patches.radius());
  } else if (height > patch_cosine * distance) {
    patches.add(face_push(facet, lowest), on_core, separation);
  } else if (ridge) {
    patches.add_in_reserve({normal, facet.index}, on_core, separation);
  }
  return std::nullopt;
}

class SphereVisitor final : public FacetVisitor {
 public:
  explicit SphereVisitor(PatchSet& patches) : patches_(patches) {}

  void visit(const Facet& facet) override {
    const float lowest = facet.elevation - patches_.radius();
    if (bits(facet.beyond({}) > 0.0f) == 0) {
      patches_.add(face_push(facet, lowest), {}, lowest);
      return;
    }
    const Float4 places = facet.places_near({0.0f, 0.0f, 0.0f});
    const Vec3x4 gaps = -facet.at(places);
    const Float4 squares = length_squared(gaps);
    const float reach = patches_.radius() + patches_.within().margin;
    if (bits(squares <= reach * reach) == 0) return;
    const EdgeGaps nearest{Spilled({0.0f, 0.0f, 0.0f}, places), Spilled(gaps, facet.lengths)};
    touch_edge(facet, nearest, least_lane(squares), lowest, patches_);
  }

 private:
  PatchSet& patches_;
};

class CapsuleVisitor final : public FacetVisitor {
 public:
  CapsuleVisitor(const Segment& core, PatchSet& patches) : core_(core), patches_(patches) {}

  void visit(const Facet& facet) override {
    const Vec3 foot = core_.end_towards(-facet.normal);
    const float lowest = facet.height_of(foot) - patches_.radius();
    if (lowest > patches_.within().margin) return;
    const Push push = face_push(facet, lowest);
    if (facet.height_of(foot) < 0) {
      // The core passes through the plane, which matters only if it does so in this triangle.
      if (is_over(facet, foot * (facet.elevation / (facet.elevation - facet.height_of(foot))))) {
        patches_.add(push, foot, lowest);
        return;
      }
    } else if (is_over(facet, foot)) {
      patches_.add(push, foot, lowest);
    }
    const float highest = facet.height_of(-foot) - patches_.radius();
    if (highest <= patches_.within().margin && is_over(facet, -foot)) {
      patches_.add(push, -foot, highest);
    }
    touch_edges(facet, push);
  }

 private:
  Segment core_;
  PatchSet& patches_;

  static bool is_over(const Facet& facet, const Vec3& point) {
    return bits(facet.beyond(point) > 0.0f) == 0;
  }

  void touch_edges(const Facet& facet, const Push& push) {
    // As `nearest_points`, for three edges at once.
    const Vec3x4 axis = broadcast(core_.axis);
    const Float4 half = core_.half_length;
    const Vec3x4 across = cross(axis, facet.directions);
    const Float4 crossing = dot(cross(facet.corners, facet.directions), across) /
                            max(length_squared(across), Float4(1e-20f));
    const Float4 places = facet.places_near(axis * clamp(crossing, -half, half));
    const Vec3x4 on_edges = facet.at(places);
    const Vec3x4 on_core = axis * clamp(dot(on_edges, axis), -half, half);
    const Vec3x4 gaps = on_core - on_edges;
    const float reach = patches_.radius() + patches_.within().margin;
    unsigned near = bits(length_squared(gaps) <= reach * reach) & all_edges;
    if (near == 0) return;

    const EdgeGaps nearest{Spilled(on_core, places), Spilled(gaps, facet.lengths)};
    for (; near != 0; near &= near - 1) {
      const int edge = std::countr_zero(near);
      if (const auto normal = touch_edge(facet, nearest, edge, push.lowest, patches_)) {
        lay_along(facet, nearest, edge, *normal);
      }
    }
  }

  /// Adds the ends of the stretch over which the capsule lies along a ridge, if it does.
  void lay_along(const Facet& facet, const EdgeGaps& nearest, int edge, const Vec3& normal) {
    const float half = 0.5f * nearest.gaps.extra(edge);
    const Vec3 direction = Spilled(facet.directions)[edge];
    const Segment rail{Spilled(facet.corners)[edge] + direction * half, direction, half};
    const float radius = patches_.radius();
    Manifold manifold;
    manifold.normal = normal;
    manifold.points[0].separation = length(nearest.gaps[edge]) - radius;
    lay_along_rail(manifold, core_, radius, rail, 0, patches_.within().margin);
    for (int i = 0; i < manifold.point_count; ++i) {
      const auto& [position, separation] = manifold.points[i];
      patches_.add({normal, facet.index}, core_.nearest_to(position), separation);
    }
  }
};

}  // namespace

void touch_sphere(Surroundings& surroundings, PatchSet& patches) {
  SphereVisitor visitor(patches);
  surroundings.search(ball_envelope(patches.radius() + patches.within().margin), visitor);
}

void touch_capsule(const Convex& shape, const Mat3& axes, Surroundings& surroundings,
                   PatchSet& patches) {
  CapsuleVisitor visitor({{}, axes.y, shape.half_extents.y}, patches);
  const float padding = shape.radius + patches.within().margin;
  surroundings.search(envelope_of(axes, shape.half_extents, padding), visitor);
}

}  // namespace plumb::collision
