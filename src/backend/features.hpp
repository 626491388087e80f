#pragma once

// An engine that has never heard of a field would ignore it, and simulate something else than was
// asked for. So these refuse, by name, a field that is in use and that the world does not claim.

#include <span>

#include "plumb/backend/backend.hpp"

namespace plumb::scene {

Status check_features(const PhysicsWorld& world, const BodyDesc& body,
                      std::span<const ColliderDesc> colliders);
Status check_features(const PhysicsWorld& world, const JointDesc& joint);
Status check_features(const PhysicsWorld& world, const CharacterDesc& character);
Status check_features(const PhysicsWorld& world, const WorldSettings& settings);

}  // namespace plumb::scene
