#pragma once

#include <cstdint>
#include <span>

#include "plumb/body.hpp"
#include "plumb/checkpoint.hpp"
#include "plumb/layers.hpp"
#include "plumb/math.hpp"

namespace plumb {

struct QueryOptions {
  LayerMask mask = all_layers;        ///< The layers to find. A body's own mask plays no part.
  std::span<const BodyId> exclude{};  ///< Unknown ids are no error.
  bool include_sensors = false;
  Quat rotation{};                 ///< Of the shape that is cast or overlapped.
  const Checkpoint* at = nullptr;  ///< Asks this saved past of the world in place of the present.
};

struct RayHit {
  BodyId body = BodyId::None;
  Position point{};
  Vec3 normal{};  ///< Out of the surface that was hit.
  float distance = 0;
  std::uint32_t collider = 0;  ///< The part of a compound, or 0.
  std::uint32_t triangle = 0;  ///< Of a mesh as it was given, or of a height field; else 0.

  friend bool operator==(const RayHit&, const RayHit&) = default;
};

/// `point` is where the shapes touch, and `distance` how far the shape has moved by then.
using ShapeHit = RayHit;

}  // namespace plumb
