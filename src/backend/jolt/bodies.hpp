#pragma once

// Making bodies, and setting them in motion.

#include "backend/jolt/simulation.hpp"

namespace plumb::scene::jolt {

Result<BodyId> add_rigid_body(Simulation& simulation, const plumb::BodyDesc& desc, Kind kind);
Result<BodyId> add_soft_body(Simulation& simulation, const SoftBodyDesc& desc);
/// Replaces Jolt's body by one of a changed plan and, unless that is null, of these parts.
Status remake_body(Simulation& simulation, Record& record, BodyPlan changed, const Shape* parts);

/// In world space, in the order of the descriptor's.
void read_points(const Record& soft_body, std::vector<Vec3>& points);

/// Of the centre of mass.
JPH::Vec3 velocity_of(const Record& record);
void set_velocity(Simulation& simulation, Record& record, JPH::Vec3Arg velocity);
void set_spin(Simulation& simulation, Record& record, JPH::Vec3Arg spin);
/// At the centre of mass, of a dynamic body. A soft one takes only the linear part.
void add_momentum(Simulation& simulation, Record& record, JPH::Vec3Arg linear, JPH::Vec3Arg angular,
                  PushOptions options = {});

}  // namespace plumb::scene::jolt
