#pragma once

// Searches of a polytope's tables, four entries at a time.

#include <span>

#include "geometry/convex.hpp"
#include "simd/quad.hpp"

namespace plumb {

/// Four boxes along the axes.
struct BoxBlock {
  VertexBlock lower;
  VertexBlock upper;
};

/// The same in half the room: each corner is a whole number of steps from a common one.
struct PackedBoxes {
  using Words = xsimd::batch<std::int32_t, Float4::Batch::arch_type>;
  static constexpr int bits = 10;  ///< For each axis, with x lowest.

  float corner_and_step[4];
  std::int32_t lower[4];
  std::int32_t upper[4];

  static constexpr std::int32_t mask_of(int axis) { return ((1 << bits) - 1) << bits * axis; }
  /// What undoes the shift that `shifted_steps` leaves in each axis.
  PLUMB_INLINE static Float4 unshift() { return quad(1, 0x1p-10f, 0x1p-20f, 0); }
  PLUMB_INLINE static Vec3x4 shifted_steps(Words words) {
    return {xsimd::to_float(words & Words(mask_of(0))), xsimd::to_float(words & Words(mask_of(1))),
            xsimd::to_float(words & Words(mask_of(2)))};
  }
};

/// The first three lanes, each in all four.
PLUMB_INLINE Vec3x4 spread(Float4 v) {
  return {shuffled<0, 0, 0, 0>(v), shuffled<1, 1, 1, 1>(v), shuffled<2, 2, 2, 2>(v)};
}

PLUMB_INLINE Vec3x4 load(const VertexBlock& block) {
  return {Float4::load(block.x), Float4::load(block.y), Float4::load(block.z)};
}

PLUMB_INLINE void store(const Vec3x4& vertices, VertexBlock& block) {
  vertices.x.store(block.x);
  vertices.y.store(block.y);
  vertices.z.store(block.z);
}

PLUMB_INLINE void unpack(const PackedBoxes& packed, BoxBlock& boxes) {
  const Float4 frame = Float4::load(packed.corner_and_step);
  const Vec3x4 step = spread(shuffled<3, 3, 3, 3>(frame) * PackedBoxes::unshift());
  const auto corners = [&](const std::int32_t* words) PLUMB_INLINE_LAMBDA {
    return spread(frame) +
           scaled(PackedBoxes::shifted_steps(PackedBoxes::Words::load_unaligned(words)), step);
  };
  store(corners(packed.lower), boxes.lower);
  store(corners(packed.upper), boxes.upper);
}

PLUMB_INLINE Float4 heights_above(const PlaneBlock& block, const Vec3x4& point) {
  return dot(load(block.normals), point) - Float4::load(block.offsets);
}

/// The greatest product of `direction` with a vertex.
PLUMB_INLINE float reach(std::span<const VertexBlock> blocks, const Vec3& direction) {
  const Vec3x4 along = broadcast(direction);
  Float4 farthest = -FLT_MAX;
  for (const VertexBlock& block : blocks) farthest = max(farthest, dot(load(block), along));
  return max_lane(farthest);
}

/// The same, labelled with its vertex.
PLUMB_INLINE Greatest farthest_vertex(std::span<const VertexBlock> blocks, const Vec3& direction) {
  const Vec3x4 along = broadcast(direction);
  Greatest farthest;
  Float4 vertices = lane_numbers();
  for (const VertexBlock& block : blocks) {
    farthest.offer(dot(load(block), along), vertices);
    vertices = vertices + 4.0f;
  }
  return farthest;
}

}  // namespace plumb
