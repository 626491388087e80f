#pragma once

// A workload as Jolt's bodies and constraints.

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>

#include <vector>

#include "bench/workload.hpp"

static_assert(JPH_VERSION_MAJOR == 5 && JPH_VERSION_MINOR == 5, "The benchmark needs Jolt 5.5.");

namespace plumb::bench::jolt {

// Object layers. Each has a broad-phase tree of its own, under the same number.
inline constexpr JPH::uint8 non_moving_layer = 0;
inline constexpr JPH::uint8 moving_layer = 1;
inline constexpr JPH::uint layer_count = 2;

inline JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }

/// Fills an empty system, and returns the bodies' ids in the workload's order.
std::vector<JPH::BodyID> build_scene(const Workload& workload, JPH::PhysicsSystem& system);

}  // namespace plumb::bench::jolt
