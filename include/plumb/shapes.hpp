#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "plumb/layers.hpp"
#include "plumb/math.hpp"

namespace plumb {

struct Box {
  Vec3 half_extents{};
};

struct Sphere {
  float radius = 0;
};

/// Along y. Its whole height is 2 × (`half_height` + `radius`).
struct Capsule {
  float half_height = 0;
  float radius = 0;
};

/// The convex hull of any cloud of points with some volume. At most `limits::max_hull_vertices`
/// are kept. Bodies made from equal points share one cooked hull.
struct ConvexHull {
  std::vector<Vec3> points{};
};

/// How two shapes' friction or restitution make the pair's. If their rules differ, the one that
/// is later in this list wins.
enum class CombineRule : std::uint8_t { Average, Min, Multiply, Max };

using PartShape = std::variant<Box, Sphere, Capsule, ConvexHull>;

/// One collider of a compound, placed in the body's frame. What is unset comes from the body.
struct CompoundPart {
  PartShape shape{};
  Vec3 position{};
  Quat rotation{};
  std::optional<float> density{};
  std::optional<float> friction{};
  std::optional<float> restitution{};
  std::optional<CombineRule> friction_rule{};
  std::optional<CombineRule> restitution_rule{};
  std::optional<Layer> layer{};
  std::optional<LayerMask> mask{};
};

/// Parts that overlap each count in full towards the mass.
struct Compound {
  std::vector<CompoundPart> parts{};
};

using Shape = std::variant<Box, Sphere, Capsule, ConvexHull, Compound>;

}  // namespace plumb
