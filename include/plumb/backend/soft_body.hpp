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

// <generated limits>
inline constexpr std::uint32_t max_cloth_side = 256;
inline constexpr std::uint32_t max_ball_subdivisions = 6;
inline constexpr std::uint32_t max_soft_iterations = 100;
// </generated>
inline constexpr std::uint32_t max_soft_points = max_cloth_side * max_cloth_side;

}  // namespace plumb::limits

namespace plumb::scene {

struct SoftMaterial {
  // <generated SoftMaterial>
  float mass = 1;        ///< kg. Shared evenly among the points. Above 0.
  float compliance = 0;  ///< m/N. How far an edge stretches. 0 is not at all. From 0.
  /// m/N. Across each two neighbouring triangles. If unset, it folds freely. From 0.
  std::optional<float> bend_compliance{};
  float friction = 0.5f;        ///< From 0.
  float restitution = 0;        ///< The share of its speed that a bounce keeps. From 0 to 1.
  float linear_damping = 0.1f;  ///< 1/s. Speed decays as e^(−damping × time). From 0.
  float gravity_scale = 1;
  float point_radius = 0.01f;  ///< m. The gap that its points keep to other bodies. From 0.
  /// In each 1/60 s. More make it stiffer and steadier. From 1 to 100.
  std::uint32_t iterations = 5;
  Layer layer = Layer::Prop;
  LayerMask mask = all_layers;  ///< The layers that it meets.

  // </generated>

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
