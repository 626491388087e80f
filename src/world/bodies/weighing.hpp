#pragma once

// From a body's parts to its mass and reach, a run at a time. See state/part_lists.hpp.

#include <span>

#include "world/bodies/body_plan.hpp"

namespace plumb {

/// Of the parts of one run. It leaves the reach, which depends on the centre of mass.
PartTotals weight_of(std::span<const BodyPlan::Part> run, BodyType type);

/// All but its reach.
Result<BodyMass> mass_of(BodyType type, const BodyRecipe& recipe, std::span<const PartTotals> runs);

/// Places a collider against the body's centre of mass, and takes its sizes. Returns its reach.
float measure(ColliderShape& shape, const Vec3& position, const Asset* asset, const Vec3& center);
float measure(std::span<BodyPlan::Part> parts, const Vec3& center);

float reach_of(std::span<const PartTotals> runs);

}  // namespace plumb
