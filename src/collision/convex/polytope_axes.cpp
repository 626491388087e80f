#include "collision/convex/polytope_axes.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "geometry/axes.hpp"
#include "geometry/blocks.hpp"

namespace plumb::collision {
namespace {

/// Turns four bits into the lowest bits of four bytes.
PLUMB_INLINE std::uint32_t to_bytes(Float4::Mask mask) {
  static_assert(std::endian::native == std::endian::little);
  return (bits(mask) * 0x00204081U) & 0x01010101U;
}

/// Four edges of the other polytope, in this one's frame.
struct EdgeBlock {
  Vec3x4 left;
  Vec3x4 right;
  Vec3x4 direction;
  Vec3x4 start;
};

PLUMB_INLINE EdgeBlock gather_edges(const PolytopeView& view, const std::uint16_t* indices) {
  const Polytope& other = view.other;
  const Matrix3<Float4> turn = broadcast(view.other_axes);
  const auto turned = [&](const auto& address) PLUMB_INLINE_LAMBDA {
    Float4 columns[4];
    Float4::load_quads([&](int lane) PLUMB_INLINE_LAMBDA { return address(indices[lane]); },
                       columns);
    return turn * Vec3x4{columns[0], columns[1], columns[2]};
  };
  const auto start = [&](int lane) -> const Vec3& {
    return other.vertices[other.edge(indices[lane]).from];
  };
  const Vec3x4 starts{quad(start(0).x, start(1).x, start(2).x, start(3).x),
                      quad(start(0).y, start(1).y, start(2).y, start(3).y),
                      quad(start(0).z, start(1).z, start(2).z, start(3).z)};
  return {turned([&](int i) { return &other.planes[other.edge(i).left_face].normal.x; }),
          turned([&](int i) { return &other.planes[other.edge(i).right_face].normal.x; }),
          turned([&](int i) { return &other.edge_lines[i].direction.x; }),
          turn * starts + broadcast(view.other_origin)};
}

/// Two edges give an axis only where their arcs cross on the Gauss map, as Dirk Gregorius showed:
/// then four products share a sign, which is also that of the axis. Other lanes get `-FLT_MAX`.
PLUMB_INLINE Float4 separations_across(const Polytope& own, int index, const EdgeBlock& block) {
  const HullEdge& edge = own.edge(index);
  const Vec3x4 direction = broadcast(own.edge_lines[index].direction);
  const Float4 a = dot(broadcast(own.planes[edge.left_face].normal), block.direction);
  const Float4 b = dot(broadcast(own.planes[edge.right_face].normal), block.direction);
  const Float4 c = dot(block.left, direction);
  const Float4 d = dot(block.right, direction);
  const Float4::Mask forwards = min(min(a, c), -max(b, d)) > 0.0f;
  const Float4::Mask backwards = min(min(b, d), -max(a, c)) > 0.0f;

  const Vec3x4 across = cross(direction, block.direction);
  const Float4 sine_squared = length_squared(across);
  const Float4 least = parallel_sine_squared;
  const Float4 distance = dot(across, block.start - broadcast(own.vertices[edge.from])) /
                          sqrt(max(sine_squared, least));
  return select((forwards | backwards) & (sine_squared > least),
                select(forwards, distance, -distance), Float4(-FLT_MAX));
}

PLUMB_INLINE float face_separation(const PolytopeView& view, int face) {
  const Plane& plane = view.own.planes[face];
  const Vec3 inwards = -transposed_times(view.other_axes, plane.normal);
  return height_above(plane, view.other_origin) - reach(view.other.vertex_blocks, inwards);
}

}  // namespace

FaceAxis best_face(const PolytopeView& view, const Vec3& witness, float floor) {
  const Vec3x4 point = broadcast(witness);
  const std::span<const PlaneBlock> blocks = view.own.plane_blocks;
  FaceAxis best;
  // Sixteen blocks fill a word with candidates.
  for (std::size_t first = 0; first < blocks.size(); first += 16) {
    std::uint64_t candidates = 0;
    for (std::size_t i = std::min(blocks.size(), first + 16); i > first; --i) {
      candidates = (candidates << 4U) | bits(heights_above(blocks[i - 1], point) > floor);
    }
    for (; candidates != 0; candidates &= candidates - 1) {
      const int face = static_cast<int>(4 * first) + std::countr_zero(candidates);
      const float separation = face_separation(view, face);
      best.face = separation > best.separation ? face : best.face;
      best.separation = max(separation, best.separation);
    }
  }
  return best;
}

void list_edges(const Polytope& polytope, const Vec3 (&witnesses)[2], float floor, EdgeList& list) {
  // Between its two faces, an edge's axes can magnify a positive height, but not a negative one.
  const Float4 limit = min(floor, 0.0f);
  const Vec3x4 first = broadcast(witnesses[0]);
  const Vec3x4 second = broadcast(witnesses[1]);
  std::uint8_t seen_by[max_hull_faces];
  std::uint8_t* next = seen_by;
  for (const PlaneBlock& block : polytope.plane_blocks) {
    const std::uint32_t flags = to_bytes(heights_above(block, first) > limit) |
                                (to_bytes(heights_above(block, second) > limit) << 1U);
    std::memcpy(next, &flags, sizeof(flags));
    next += sizeof(flags);
  }

  // Gathering bits first measured quicker than writing every edge and counting the wanted.
  int count = 0;
  const std::span<const HullEdge> edges = polytope.edges;
  for (std::size_t start = 0; start < edges.size(); start += 64) {
    std::uint64_t wanted = 0;
    for (std::size_t i = std::min(edges.size(), start + 64); i > start; --i) {
      const unsigned seen = seen_by[edges[i - 1].left_face] | seen_by[edges[i - 1].right_face];
      wanted = 2 * wanted + static_cast<unsigned>(seen == 3);
    }
    for (; wanted != 0; wanted &= wanted - 1) {
      list.edges[count] = static_cast<std::uint16_t>(start + std::countr_zero(wanted));
      ++count;
    }
  }
  if (count == 0) return;
  list.count = count;
  // Repeats fill the last block of four.
  for (int i = 0; i < 3; ++i) list.edges[count + i] = list.edges[0];
}

std::optional<EdgePair> best_edge_pair(const PolytopeView& view, const EdgeList& own,
                                       const EdgeList& other, float floor) {
  Greatest best;
  Float4 labels = lane_numbers();
  for (int first = 0; first < other.count; first += 4) {
    const EdgeBlock block = gather_edges(view, other.edges + first);
    for (int i = 0; i < own.count; ++i) {
      best.offer(separations_across(view.own, own.edges[i], block), labels);
      labels = labels + 4.0f;
    }
  }
  if (best.value() <= floor) return std::nullopt;
  const int label = best.label();
  return EdgePair{own.edges[label / 4 % own.count],
                  other.edges[label / 4 / own.count * 4 + label % 4]};
}

SeparatingAxis axis_across(const PolytopeView& view, EdgePair edges) {
  const Polytope& own = view.own;
  const Vec3 across = cross(own.edge_lines[edges.own].direction,
                            view.other_axes * view.other.edge_lines[edges.other].direction);
  if (length_squared(across) <= parallel_sine_squared) return {};
  const Vec3 outwards = own.vertices[own.edge(edges.own).from] - own.centroid;
  const Vec3 along = across * with_sign(1, dot(across, outwards));
  const Vec3 inwards = -transposed_times(view.other_axes, along);
  const float gap = dot(along, view.other_origin) - reach(own.vertex_blocks, along) -
                    reach(view.other.vertex_blocks, inwards);
  const float scale = 1 / length(across);
  return {along * scale, gap * scale};
}

bool is_best_face(const Polytope& polytope, const FaceAxis& face, const Vec3& deepest,
                  float slack) {
  // A vertex inside must have no nearer face. One outside must be over this face.
  const Vec3x4 point =
      broadcast(deepest - polytope.planes[face.face].normal * max(face.separation, 0.0f));
  Float4 highest = -FLT_MAX;
  for (const PlaneBlock& block : polytope.plane_blocks) {
    highest = max(highest, heights_above(block, point));
  }
  return max_lane(highest) <= min(face.separation, 0.0f) + slack;
}

bool is_best_crossing(const PolytopeView& view, const EdgeCrossing& crossing, float tolerance) {
  const auto& [axis, own, other, nearest] = crossing;
  if (!crossing.meets(tolerance)) return false;
  if (axis.separation >= -tolerance) return true;
  // The two edges sweep a parallelogram on the surface of the shapes' Minkowski difference. That
  // holds the cone from its centre to a disc of radius `room` around the contact, and no axis is
  // shallower if the cone in turn holds the ball whose radius is the depth.
  const float room = length(cross(own.axis, other.axis)) *
                     min(own.half_length - abs(dot(nearest.on_a - own.center, own.axis)),
                         other.half_length - abs(dot(nearest.on_b - other.center, other.axis)));
  const Vec3 to_center =
      (view.from_other(view.other.centroid) - nearest.on_b) - (view.own.centroid - nearest.on_a);
  const float depth = -axis.separation;
  const float height = dot(to_center, axis.normal) - 2 * depth;
  return height > 0 && room * height >= 2.25f * depth * length(to_center);
}

}  // namespace plumb::collision
