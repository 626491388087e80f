#pragma once

#include <span>

#include "behaviour/scene.hpp"

namespace plumb::testing {

/// What a collision or a free tumble must not change, or must not increase.
struct Momentum {
  Vec3 linear;
  Vec3 angular;  ///< About the origin.
  float energy = 0;
};

/// A body, and its moments of inertia about its own axes.
struct Spinner {
  BodyId id = BodyId::None;
  Vec3 inertia;
};

inline Vec3 box_inertia(const Vec3& half_extents, float mass) {
  const Vec3 squares = scaled(half_extents, half_extents);
  return (splat(length_squared(half_extents)) - squares) * (mass / 3);
}

inline Momentum momentum_of(const Scene& scene, std::span<const Spinner> bodies) {
  Momentum total;
  for (const auto& [id, inertia] : bodies) {
    const BodyState state = scene.state(id);
    const Vec3 linear = state.linear_velocity * scene.mass(id).value();
    const Vec3 own_spin = unrotate(state.rotation, state.angular_velocity);
    const Vec3 angular = rotate(state.rotation, scaled(inertia, own_spin));
    total.linear += linear;
    total.angular += angular + cross(Vec3(scene.center_of_mass(id).value()), linear);
    total.energy += (dot(linear, state.linear_velocity) + dot(angular, state.angular_velocity)) / 2;
  }
  return total;
}

}  // namespace plumb::testing
