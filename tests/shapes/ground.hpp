#pragma once

#include "behaviour/scene.hpp"
#include "support/props.hpp"
#include "world/parts.hpp"

namespace plumb::testing {

/// Level, at y = 0, with cells of 1 m.
inline HeightField level_field(std::uint32_t rows, std::uint32_t columns) {
  return {rows,
          columns,
          std::vector<float>(rows * columns),
          {static_cast<float>(columns - 1), 1, static_cast<float>(rows - 1)}};
}

inline BodyId add_static(Scene& scene, const Shape& shape, const Position& position = {}) {
  return scene.add({.type = BodyType::Static, .shape = shape, .position = position});
}

/// Of what a ray from above meets, or -99 if it meets nothing.
inline float height_at(const World& world, float x, float z) {
  const std::optional<RayHit> hit = world.raycast({x, 50, z}, {0, -1, 0}, 100).value();
  return hit ? static_cast<float>(hit->point.y) : -99;
}

inline AssetReference asset_of(const World& world, BodyId id) {
  const Tables& tables = WorldInternals::of(world).state.tables;
  const Slot collider = tables.bodies.info[tables.bodies.find(id)].first_collider;
  return tables.assets.reference(tables.colliders.shape[collider].asset);
}

template <class Value>
::testing::AssertionResult refused_for(const Result<Value>& result, std::string_view cause) {
  if (result) return ::testing::AssertionFailure() << "it was not refused";
  if (result.error().message.find(cause) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << result.error().message;
}

}  // namespace plumb::testing
