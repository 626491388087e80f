// A box or a hull against triangles. Most of them have the whole body above their plane, and need
// no search for an axis. The rest get one by separating axes, with a triangle's edge in each lane.

#include "collision/mesh/axes.hpp"
#include "collision/mesh/feet.hpp"
#include "collision/mesh/patch_set.hpp"
#include "geometry/blocks.hpp"

namespace plumb::collision {
namespace {

/// The stretch of each of a triangle's edges that lies under a face of the body.
struct Rim {
  Float4 places[2];
  Float4 separations[2];  ///< `FLT_MAX` for an edge that has none.
};

class PolytopeVisitor final : public FacetVisitor {
 public:
  PolytopeVisitor(const Polytope& body, bool is_box, const Mat3& axes, const Feet& feet,
                  PatchSet& patches)
      : body_(body),
        is_box_(is_box),
        axes_(axes),
        feet_(feet),
        patches_(patches),
        within_(patches.within()) {}

  void visit(const Facet& facet) override {
    const float lowest = facet.elevation - reach(feet_.blocks, -facet.normal);
    if (lowest > within_.margin) return;
    const Push face = face_push(facet, lowest);
    if (lowest >= -within_.seam) {
      lie_on(facet, face, facet.ridges);
      return;
    }
    const FacetAxis axis = best_axis(body_, is_box_, axes_, facet, lowest, within_);
    if (axis.kind == FacetAxis::FacetFace) lie_on(facet, face, all_edges);
    if (axis.kind == FacetAxis::BodyFace) bear_face(facet, axis);
    if (axis.kind == FacetAxis::TwoEdges) bear_edge(facet, axis);
  }

 private:
  const Polytope& body_;
  bool is_box_;
  const Mat3& axes_;
  const Feet& feet_;
  PatchSet& patches_;
  const MeshTolerances& within_;

  [[nodiscard]] Vec3 normal_of(int face) const { return axes_ * body_.planes[face].normal; }

  /// Under and separation are both meant along `normal`.
  [[nodiscard, gnu::noinline]] Rim rim_under(int face, const Facet& facet,
                                             const Vec3& normal) const {
    const auto corners = body_.corners_of(face);
    Float4 enter = 0.0f;
    Float4 leave = facet.lengths;
    Vec3 from = feet_[corners.back()];
    for (const std::uint8_t corner : corners) {
      const Vec3 to = feet_[corner];
      const Vec3x4 outwards = broadcast(cross(normal, to - from));
      const Float4 rate = dot(outwards, facet.directions);
      const Float4 limit =
          dot(outwards, broadcast(from) - facet.corners) / max(abs(rate), Float4(1e-20f));
      leave = min(leave, select(rate >= 0.0f, limit, leave));
      enter = max(enter, select(rate >= 0.0f, enter, -limit));
      from = to;
    }
    const Vec3 face_normal = normal_of(face);
    const float cosine = -dot(face_normal, normal);
    // A face seen edge on has no heights to speak of.
    const Float4::Mask found = (enter <= leave) & (Float4(cosine) > 0.05f);
    const Vec3x4 scale = broadcast(face_normal * (1 / max(cosine, 0.05f)));
    const Float4 start = dot(scale, facet.corners - broadcast(from));
    const Float4 slope = dot(scale, facet.directions);
    const auto height = [&](Float4 place) PLUMB_INLINE_LAMBDA {
      return select(found, start + slope * place, Float4(FLT_MAX));
    };
    enter = min(enter, facet.lengths);
    leave = max(leave, Float4(0.0f));
    return {{enter, leave}, {height(enter), height(leave)}};
  }

  [[gnu::noinline]] void add_rim(const Rim& rim, const Facet& facet, unsigned edges,
                                 const Push& push) {
    for (int end = 0; end < 2; ++end) {
      unsigned near = bits(rim.separations[end] <= within_.margin) & edges;
      if (near == 0) continue;
      const Spilled points(facet.at(rim.places[end]), rim.separations[end]);
      for (; near != 0; near &= near - 1) {
        const int lane = std::countr_zero(near);
        patches_.add(push, points[lane] + push.normal * points.extra(lane), points.extra(lane));
      }
    }
  }

  void lie_on(const Facet& facet, const Push& push, unsigned edges) {
    feet_.stand_on(facet, push, FLT_MAX, patches_);
    if (edges == 0) return;
    patches_.note_ridge();
    const int foot = farthest_vertex(feet_.blocks, -facet.normal).label();
    const int face = body_.face_towards(-transposed_times(axes_, facet.normal), foot);
    add_rim(rim_under(face, facet, facet.normal), facet, edges, push);
  }

  void bear_face(const Facet& facet, const FacetAxis& axis) {
    const Push push{-normal_of(axis.feature), facet.index};
    const Rim rim = rim_under(axis.feature, facet, push.normal);
    const Float4 separations = min(rim.separations[0], rim.separations[1]);
    const Float4 places = select(rim.separations[0] <= separations, rim.places[0], rim.places[1]);
    const int lane = least_lane(separations);
    const Spilled points(facet.at(places), separations);
    if (feet_.lean_on(facet, push, points[lane], points.extra(lane), patches_)) {
      add_rim(rim, facet, all_edges, push);
    }
  }

  void bear_edge(const Facet& facet, const FacetAxis& axis) {
    const HullEdge& edge = body_.edge(axis.feature);
    const Spilled directions(facet.directions, facet.lengths);
    const Vec3 direction = directions[axis.lane];
    const Vec3 left = normal_of(edge.left_face);
    const Vec3 right = normal_of(edge.right_face);
    const Vec3 across = left * abs(dot(right, direction)) + right * abs(dot(left, direction));
    const Push push{across * (-1 / max(length(across), 1e-20f)), facet.index};

    const float half = 0.5f * directions.extra(axis.lane);
    const Segment rail{Spilled(facet.corners)[axis.lane] + direction * half, direction, half};
    const Segment own = placed(body_.segment_of(axis.feature), axes_, -(axes_ * body_.centroid));
    const auto [on_body, on_rail] = nearest_points(own, rail);
    // Edges that are apart may pass each other only beyond their ends.
    const float separation = axis.separation > 0 ? length(on_body - on_rail) : axis.separation;
    if (!feet_.lean_on(facet, push, on_rail, separation, patches_)) return;
    patches_.add(push, on_body, separation);
    const int face = dot(left - right, push.normal) < 0 ? edge.left_face : edge.right_face;
    add_rim(rim_under(face, facet, push.normal), facet, all_edges, push);
  }
};

void touch_tables(const Convex& shape, const Polytope& body, const Mat3& axes,
                  Surroundings& surroundings, PatchSet& patches) {
  VertexBlock blocks[limits::max_hull_vertices / 4];
  Vec3x4 lower = broadcast(splat(FLT_MAX));
  Vec3x4 upper = -lower;
  Vec3x4 extents = broadcast(Vec3{});
  const std::size_t count = body.vertex_blocks.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3x4 local = load(body.vertex_blocks[i]) - broadcast(body.centroid);
    const Vec3x4 points = broadcast(axes) * local;
    extents = max(extents, abs(local));
    store(points, blocks[i]);
    lower = min(lower, points);
    upper = max(upper, points);
  }
  const Bounds box{{min_lane(lower.x), min_lane(lower.y), min_lane(lower.z)},
                   {max_lane(upper.x), max_lane(upper.y), max_lane(upper.z)}};
  const bool is_box = shape.kind == ShapeKind::Box;
  const Feet feet{{blocks, count}, is_box ? 8 : static_cast<int>(shape.hull->hull.vertices.size())};
  const float margin = patches.within().margin;
  PolytopeVisitor visitor(body, is_box, axes, feet, patches);
  const Vec3 half_extents{max_lane(extents.x), max_lane(extents.y), max_lane(extents.z)};
  surroundings.search({axes, half_extents, margin, padded(box, margin)}, visitor);
}

}  // namespace

void touch_polytope(const Convex& shape, const Mat3& axes, Surroundings& surroundings,
                    PatchSet& patches) {
  if (shape.kind == ShapeKind::Box) {
    touch_tables(shape, BoxTables(shape.half_extents).polytope(), axes, surroundings, patches);
  } else {
    touch_tables(shape, polytope_of(*shape.hull), axes, surroundings, patches);
  }
}

}  // namespace plumb::collision
