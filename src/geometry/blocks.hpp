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

PLUMB_INLINE Vec3x4 load(const VertexBlock& block) {
  return {Float4::load(block.x), Float4::load(block.y), Float4::load(block.z)};
}

PLUMB_INLINE void store(const Vec3x4& vertices, VertexBlock& block) {
  vertices.x.store(block.x);
  vertices.y.store(block.y);
  vertices.z.store(block.z);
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
