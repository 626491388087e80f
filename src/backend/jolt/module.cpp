#include "backend/jolt/module.hpp"

#include "backend/features.hpp"
#include "backend/jolt/world.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

namespace plumb::scene::jolt {
namespace {

/// Jolt's set-up is global, and a game that uses Jolt itself may have done it. It is never undone.
bool set_up_jolt() {
  if (!JPH::VerifyJoltVersionID()) return false;
  if (JPH::Factory::sInstance != nullptr) return true;
  JPH::RegisterDefaultAllocator();
  JPH::Factory::sInstance = new JPH::Factory;
  JPH::RegisterTypes();
  return true;
}

MadeWorld create_world(const WorldSettings& settings) {
  if (settings.simd != Simd::Auto)
    return unsupported("takes no simd: Jolt's is fixed when it is built");
  if (settings.tasks != nullptr)
    return unsupported("takes no task system. Give it threads instead");
  if (settings.observer != nullptr) return unsupported("has no stages for an observer to see");
  if (const Result<World> alike = World::create(settings); !alike) return alike.error();
  static const bool is_ready = set_up_jolt();
  if (!is_ready)
    return unsupported("was built for another release or configuration of Jolt's library");
  auto world = std::make_unique<JoltWorld>(settings);
  if (const Status known = check_features(*world, settings); !known) return known.error();
  return {std::move(world)};
}

}  // namespace

extern "C" [[gnu::visibility("default")]] void plumb_jolt_create_world(
    const WorldSettings& settings, MadeWorld& world) {
  world = create_world(settings);
}

}  // namespace plumb::scene::jolt
