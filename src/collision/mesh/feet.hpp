#pragma once

#include <span>

#include "collision/mesh/patch_set.hpp"

namespace plumb::collision {

/// The points of a body's core that can stand on a face: its vertices, or some of a cylinder's rim.
/// On ground that is level or hollow they are all that touches, so nothing there needs clipping.
struct Feet {
  std::span<const VertexBlock> blocks;
  int count = 0;

  [[nodiscard]] Vec3 operator[](int index) const {
    const VertexBlock& block = blocks[static_cast<unsigned>(index) / 4];
    const unsigned lane = static_cast<unsigned>(index) % 4;
    return {block.x[lane], block.y[lane], block.z[lane]};
  }

  /// Adds those that are over the facet, unless they are more than `depth` under it.
  void stand_on(const Facet& facet, const Push& push, float depth, PatchSet& patches) const;

  /// For a body that the facet touches at `point`, at an edge or a corner, along `push.normal`.
  /// Returns false if that is hidden or too far. Either way it adds what the face can bear.
  bool lean_on(const Facet& facet, const Push& push, const Vec3& point, float separation,
               PatchSet& patches) const;
};

/// Of the box with these half axes.
void place_box_corners(const Mat3& half_axes, VertexBlock (&blocks)[2]);

}  // namespace plumb::collision
