// A box or a hull against triangles. Most of them have the whole body above their plane, and need
// no search for an axis. The rest get one by separating axes, with a triangle's edge in each lane.

#include "geometry/polytope.hpp"

#include "collision/mesh/feet.hpp"
#include "collision/mesh/shapes.hpp"
#include "geometry/blocks.hpp"

namespace plumb {
namespace {

/// The direction in which the body is farthest from a triangle.
struct Axis {
  enum Kind : std::uint8_t { Apart, TriangleFace, BodyFace, TwoEdges };

  Kind kind = Apart;
  float separation = 0;
  int feature = 0;  ///< The body's face or edge.
  int lane = 0;     ///< The triangle's edge.
};

/// The stretch of each of a triangle's edges that lies under a face of the body.
struct Rim {
  Float4 places[2];
  Float4 separations[2];  ///< `FLT_MAX` for an edge that has none.
};

class PolytopeVisitor final : public FacetVisitor {
 public:
  PolytopeVisitor(const Polytope& body, const Mat3& axes, const Feet& feet, PatchSet& patches)
      : body_(body), axes_(axes), feet_(feet), patches_(patches), within_(patches.within()) {}

  void visit(const Facet& facet) override {
    const float lowest = facet.elevation - reach(feet_.blocks, -facet.normal);
    if (lowest > within_.margin) return;
    const Push face = face_push(facet, lowest);
    if (lowest >= -within_.seam) {
      lie_on(facet, face, facet.ridges);
      return;
    }
    const Axis axis = best_axis(facet, lowest);
    if (axis.kind == Axis::TriangleFace) lie_on(facet, face, all_edges);
    if (axis.kind == Axis::BodyFace) bear_face(facet, axis);
    if (axis.kind == Axis::TwoEdges) bear_edge(facet, axis);
  }

 private:
  const Polytope& body_;
  const Mat3& axes_;
  const Feet& feet_;
  PatchSet& patches_;
  const MeshTolerances& within_;

  [[nodiscard]] Vec3 normal_of(int face) const { return axes_ * body_.planes[face].normal; }

  [[nodiscard]] Axis best_axis(const Facet& facet, float lowest) const {
    const Matrix3<Float4> axes = broadcast(axes_);
    const Vec3x4 corners = transposed_times(axes, facet.corners) + broadcast(body_.centroid);
    const Spilled points(corners);
    Greatest faces;
    Float4 labels = lane_numbers();
    for (const PlaneBlock& block : body_.plane_blocks) {
      const auto height = [&](int corner) PLUMB_INLINE_LAMBDA {
        return heights_above(block, broadcast(points[corner]));
      };
      faces.offer(min(min(height(0), height(1)), height(2)), labels);
      labels = labels + 4.0f;
    }
    if (faces.value() > within_.margin) return {};

    const Vec3x4 directions = transposed_times(axes, facet.directions);
    const Vec3x4 outwards = transposed_times(axes, facet.outwards);
    Float4 slopes[max_hull_faces];
    for (std::size_t face = 0; face < body_.faces.size(); ++face) {
      slopes[face] = dot(broadcast(body_.planes[face].normal), directions);
    }
    Greatest edges;
    labels = lane_numbers();
    for (const HullEdge& edge : body_.edges) {
      // Only an edge of the body's outline, as seen along the triangle's edge, gives an axis.
      const Float4::Mask outline = slopes[edge.left_face] * slopes[edge.right_face] < 0.0f;
      if (bits(outline) != 0) {
        const Vec3x4 across =
            broadcast(body_.planes[edge.left_face].normal) * abs(slopes[edge.right_face]) +
            broadcast(body_.planes[edge.right_face].normal) * abs(slopes[edge.left_face]);
        const Float4 size = length(across);
        const Float4 gap = dot(across, corners - broadcast(body_.vertices[edge.from]));
        const Float4::Mask valid = outline & (dot(across, outwards) <= 0.0f) & (size > 1e-6f);
        edges.offer(select(valid, gap / max(size, Float4(1e-6f)), Float4(-FLT_MAX)), labels);
      }
      labels = labels + 4.0f;
    }
    if (edges.value() > within_.margin) return {};
    if (edges.value() > max(lowest, faces.value()) + within_.depth) {
      return {Axis::TwoEdges, edges.value(), edges.label() / 4, edges.label() % 4};
    }
    if (faces.value() <= lowest + within_.depth) return {Axis::TriangleFace, lowest};
    return {Axis::BodyFace, faces.value(), faces.label()};
  }

  /// Under and separation are both meant along `normal`.
  [[nodiscard]] Rim rim_under(int face, const Facet& facet, const Vec3& normal) const {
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

  void add_rim(const Rim& rim, const Facet& facet, unsigned edges, const Push& push) {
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
    const int foot = farthest_vertex(feet_.blocks, -facet.normal).label();
    const int face = body_.face_towards(-transposed_times(axes_, facet.normal), foot);
    add_rim(rim_under(face, facet, facet.normal), facet, edges, push);
  }

  void bear_face(const Facet& facet, const Axis& axis) {
    const Push push{-normal_of(axis.feature), facet.index};
    const Rim rim = rim_under(axis.feature, facet, push.normal);
    const Float4 separations = min(rim.separations[0], rim.separations[1]);
    const Float4 places = select(rim.separations[0] <= separations, rim.places[0], rim.places[1]);
    const int lane = least_lane(separations);
    const Spilled points(facet.at(places), separations);
    if (points.extra(lane) > within_.margin) {
      feet_.stand_on(facet, face_push(facet), within_.seam, patches_);
    } else if (feet_.lean_on(facet, push, points[lane], points.extra(lane), patches_)) {
      add_rim(rim, facet, all_edges, push);
    }
  }

  void bear_edge(const Facet& facet, const Axis& axis) {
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
    if (separation > within_.margin) return;
    patches_.add(push, on_body, separation);
    const int face = dot(left - right, push.normal) < 0 ? edge.left_face : edge.right_face;
    add_rim(rim_under(face, facet, push.normal), facet, all_edges, push);
  }
};

void touch_tables(const Polytope& body, const Mat3& axes, Surroundings& surroundings,
                  PatchSet& patches, int vertex_count) {
  VertexBlock blocks[limits::max_hull_vertices / 4];
  Vec3x4 lower = broadcast(splat(FLT_MAX));
  Vec3x4 upper = -lower;
  const std::size_t count = body.vertex_blocks.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3x4 points =
        broadcast(axes) * (load(body.vertex_blocks[i]) - broadcast(body.centroid));
    store(points, blocks[i]);
    lower = min(lower, points);
    upper = max(upper, points);
  }
  const Bounds box{{min_lane(lower.x), min_lane(lower.y), min_lane(lower.z)},
                   {max_lane(upper.x), max_lane(upper.y), max_lane(upper.z)}};
  const Feet feet{{blocks, count}, vertex_count};
  const float margin = patches.within().margin;
  PolytopeVisitor visitor(body, axes, feet, patches);
  surroundings.search(padded(box, margin), body.outer_radius + margin, visitor);
}

}  // namespace

void touch_polytope(const Convex& shape, const Mat3& axes, Surroundings& surroundings,
                    PatchSet& patches) {
  if (shape.kind == ShapeKind::Box) {
    touch_tables(BoxTables(shape.half_extents).polytope(), axes, surroundings, patches, 8);
  } else {
    const auto count = static_cast<int>(shape.hull->hull.vertices.size());
    touch_tables(polytope_of(*shape.hull), axes, surroundings, patches, count);
  }
}

}  // namespace plumb
