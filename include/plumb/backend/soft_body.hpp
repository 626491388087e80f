#pragma once

// Bodies that bend. Only a backend whose `supports_soft_body` is true simulates them.

#include <cstdint>
#include <optional>
#include <vector>

#include "plumb/body.hpp"
#include "plumb/layers.hpp"
#include "plumb/math.hpp"
#include "plumb/result.hpp"

namespace plumb::limits {

inline constexpr std::uint32_t max_cloth_side = 256;  ///< Points.
inline constexpr std::uint32_t max_soft_points = max_cloth_side * max_cloth_side;
inline constexpr std::uint32_t max_ball_subdivisions = 6;
inline constexpr std::uint32_t max_soft_iterations = 100;

}  // namespace plumb::limits

namespace plumb::scene {

struct SoftMaterial {
  float mass = 1;        ///< kg, shared evenly among the points.
  float compliance = 0;  ///< m/N: how far an edge stretches. 0 is not at all.
  /// m/N, across each two neighbouring triangles. Unset, it folds freely.
  std::optional<float> bend_compliance{};
  float friction = 0.5f;
  float restitution = 0;
  float linear_damping = 0.1f;  ///< 1/s.
  float gravity_scale = 1;
  float point_radius = 0.01f;    ///< m: the gap that its points keep to other bodies.
  std::uint32_t iterations = 5;  ///< In each 1/60 s. More make it stiffer and steadier.
  Layer layer = Layer::Prop;
  LayerMask mask = all_layers;

  friend bool operator==(const SoftMaterial&, const SoftMaterial&) = default;
};

/// Points, held together by the edges of triangles. The body is at the mean of its points, and
/// its rotation stays as it was given.
struct SoftBodyDesc {
  Pose pose{};                 ///< Of the frame that the points are in.
  std::vector<Vec3> points{};  ///< At rest.
  /// Three points for each, counter-clockwise as seen from outside.
  std::vector<std::uint32_t> triangles{};
  std::vector<std::uint32_t> pinned{};  ///< Points that stay where they are in the world.
  float pressure = 0;                   ///< Pa at rest, of the gas in a closed surface.
  Vec3 linear_velocity{};
  SoftMaterial material{};
  BodyId id = BodyId::None;

  friend bool operator==(const SoftBodyDesc&, const SoftBodyDesc&) = default;
};

/// Whether a backend that has soft bodies must take this one, and if not, why.
Status check_soft_body(const SoftBodyDesc& desc);
/// m³ at rest, of a valid closed surface.
float enclosed_volume(const SoftBodyDesc& desc);

}  // namespace plumb::scene
