// A cylinder or a round box against triangles. Its feet do for level and hollow ground, and the
// general test for the rest.

#include "collision/convex/lying_capsule.hpp"
#include "collision/convex/shape_pairs.hpp"
#include "collision/curved/separation.hpp"
#include "collision/mesh/axes.hpp"
#include "collision/mesh/feet.hpp"
#include "collision/mesh/patch_set.hpp"
#include "geometry/blocks.hpp"

namespace plumb::collision {
namespace {

/// How far a side of a regular 32-gon lies within its unit circle.
constexpr float rim_sag = 0.0049f;

/// The ends of the side of that polygon, about y, that `direction` points through. The lowest point
/// of a nearly level cap races round it at the least rocking, and these hold still.
void find_rim_side(const Vec3& direction, Vec3 (&ends)[2]) {
  ends[0] = {direction.x < 0 ? -1.0f : 1.0f, 0, 0};
  ends[1] = {0, 0, direction.z < 0 ? -1.0f : 1.0f};
  for (int halving = 0; halving < 3; ++halving) {
    ends[dot(ends[0] - ends[1], direction) > 0 ? 1 : 0] = normalized(ends[0] + ends[1]);
  }
}

class CurvedVisitor final : public FacetVisitor {
 public:
  CurvedVisitor(const Convex& shape, const Quat& rotation, PatchSet& patches)
      : shape_(shape), rotation_(rotation), axes_(to_matrix(rotation)), patches_(patches) {
    const auto [x, y, z] = shape.half_extents;
    place_box_corners({axes_.x * x, axes_.y * y, axes_.z * z}, blocks_);
  }

  void visit(const Facet& facet) override {
    const MeshTolerances& within = patches_.within();
    const bool cylinder = shape_.kind == ShapeKind::Cylinder;
    const Mat3 axes = cylinder ? place_rim(facet.normal) : axes_;
    const Feet feet{blocks_, cylinder ? 6 : 8};
    const float lowest = facet.elevation - reach(blocks_, -facet.normal) - shape_.radius;
    if (lowest > within.margin) return;
    const Push face = face_push(facet, lowest);
    const bool above = lowest >= -within.seam;
    if (above) feet.stand_on(facet, face, FLT_MAX, patches_);
    if (above && facet.ridges == 0) return;
    const float gap = gaps_across(axes, shape_.half_extents, cylinder, facet).value();
    if (gap > shape_.radius + within.margin) return;

    touch_exactly(facet, feet, face, above);
  }

 private:
  const Convex& shape_;
  Quat rotation_;
  Mat3 axes_;
  PatchSet& patches_;
  VertexBlock blocks_[2];

  void touch_exactly(const Facet& facet, const Feet& feet, const Push& face, bool above) {
    const MeshTolerances& within = patches_.within();
    const Spilled corners(facet.corners);
    const Triangle triangle{{corners[0], corners[1], corners[2]}};
    const LocalPose pose{{}, rotation_};
    FeatureCache cache = 0;
    Manifold found = collide(convex_of(triangle), shape_, pose, within.margin, cache);
    if (found.point_count == 0) return;
    patches_.note_ridge();
    ManifoldPoint deepest = found.points[0];
    for (int i = 1; i < found.point_count; ++i) {
      if (found.points[i].separation < deepest.separation) deepest = found.points[i];
    }
    const auto on_facet = [&] {
      return deepest.position - found.normal * (0.5f * deepest.separation);
    };

    const bool on_face = dot(found.normal, facet.normal) > patch_cosine &&
                         (above || deepest.separation <= face.lowest + within.depth);
    // The normal of a face of the body stands in for any near it, and may be hidden where the true
    // one is not.
    const bool flat = max_component(abs(transposed_times(axes_, found.normal))) > 0.99999f;
    if (!on_face && flat && facet.ridges != 0 &&
        patches_.surroundings().hides(on_facet(), found.normal)) {
      const Separation exact = find_separation(convex_of(triangle), shape_, pose);
      found = single_point(exact.normal, exact.on_b, exact.distance, within.margin);
      deepest = found.points[0];
    }
    const bool on_side =
        shape_.kind == ShapeKind::Cylinder && abs(dot(found.normal, axes_.y)) < lying_sine;
    const Push edge{.normal = found.normal,
                    .triangle = facet.index,
                    .bend = on_side ? shape_.half_extents.x : 0};
    const Push& push = on_face ? face : edge;
    const float least = max(deepest.separation, face.lowest);
    if (!on_face && !feet.lean_on(facet, push, on_facet(), least, patches_)) return;
    for (int i = 0; i < found.point_count; ++i) {
      const auto& [position, separation] = found.points[i];
      const Vec3 on_core = position + found.normal * (shape_.radius + 0.5f * separation);
      patches_.add(push, on_core, max(separation, face.lowest));
    }
  }

  /// Four points around the lower cap from its lowest, one more beside that, and the lowest of the
  /// other cap. Returns the cylinder's axes, turned so that x points to those.
  Mat3 place_rim(const Vec3& normal) {
    const float radius = shape_.half_extents.x;
    const Vec3 local = transposed_times(axes_, normal);
    const Vec3 downhill{-local.x, 0, -local.z};
    const float drop = length(downhill) * radius;
    Vec3 ends[2] = {{1, 0, 0}, {1, 0, 0}};
    if (drop * rim_sag > 0.5f * patches_.within().depth) {
      ends[0] = ends[1] = normalized(downhill);
    } else if (drop > 0.1f * patches_.within().depth) {
      find_rim_side(downhill, ends);
    }
    const Vec3 down = axes_ * ends[0];
    const Vec3 across = cross(down, axes_.y);
    const Vec3 cap = axes_.y * (local.y > 0 ? -shape_.half_extents.y : shape_.half_extents.y);
    store(broadcast(cap) + broadcast(down * radius) * quad(1, -1, 0, 0) +
              broadcast(across * radius) * quad(0, 0, 1, -1),
          blocks_[0]);
    store(select(lane_numbers() < 1.0f, broadcast(axes_ * ends[1] * radius + cap),
                 broadcast(down * radius - cap)),
          blocks_[1]);
    return {down, axes_.y, across};
  }
};

}  // namespace

void touch_curved(const Convex& shape, const Quat& rotation, Surroundings& surroundings,
                  PatchSet& patches) {
  const float padding = shape.radius + patches.within().margin;
  CurvedVisitor visitor(shape, rotation, patches);
  surroundings.search(envelope_of(to_matrix(rotation), shape.half_extents, padding), visitor);
}

}  // namespace plumb::collision
