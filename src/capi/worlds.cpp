// Making worlds, stepping them, and their checkpoints and hashes.

#include <utility>

#include "capi/records.hpp"

using namespace plumb;
using namespace plumb::capi;

static_assert(PLUMB_EVENT_CONTACT_START == to_c(EventType::ContactStart) &&
              PLUMB_EVENT_CONTACT_END == to_c(EventType::ContactEnd) &&
              PLUMB_EVENT_TRIGGER_ENTER == to_c(EventType::TriggerEnter) &&
              PLUMB_EVENT_TRIGGER_EXIT == to_c(EventType::TriggerExit) &&
              PLUMB_EVENT_JOINT_BREAK == to_c(EventType::JointBreak));

PlumbStatus plumb_execution_init(PlumbExecution* execution, uint32_t size, PlumbError* error) {
  const WorldSettings defaults;
  PlumbExecution value{};
  value.simd = to_c(defaults.simd);
  value.threads = defaults.threads;
  Call call(error);
  call.write(value, execution, size, "execution");
  return call.status();
}

PlumbStatus plumb_world_create(const PlumbWorldSettings* settings, const PlumbExecution* execution,
                               PlumbWorld** world, PlumbError* error) {
  Call call(error);
  if (!call.given(world, "world")) return call.status();
  WorldSettings core;
  if (settings != nullptr && !read(call, settings, core, "settings")) return call.status();
  std::unique_ptr<Callbacks> callbacks = call.read_execution(execution);
  if (!callbacks) return call.status();
  callbacks->lend_to(core);
  if (Result<World> made = World::create(core); call.accept(made)) {
    *world = new PlumbWorld{.callbacks = std::move(callbacks), .core = std::move(made).value()};
  }
  return call.status();
}

PlumbStatus plumb_world_destroy(PlumbWorld** world, PlumbError* error) {
  Call call(error);
  call.destroy(world, "world");
  // It may have been sized for this world. The next change to another sets one aside again.
  if (heap_is_guarded()) heap_guard.release_reserve();
  return call.status();
}

PlumbStatus plumb_world_info(const PlumbWorld* world, PlumbWorldInfo* info, PlumbError* error) {
  Call call(error);
  if (!call.is_live(world)) return call.status();
  const World& core = world->core;
  const WorldCounts counts = core.counts();
  call.write({0, core.tick_rate(), core.tick(), core.dt(), to_c(core.gravity()), to_c(core.simd()),
              core.body_count(), counts.awake_bodies, counts.contacts},
             info, "info");
  return call.status();
}

PlumbStatus plumb_world_set_gravity(PlumbWorld* world, const PlumbVec3* gravity,
                                    PlumbError* error) {
  Call call(error);
  if (call.is_live(world) && call.given(gravity, "gravity")) {
    call.accept(world->core.set_gravity(from_c(*gravity)));
  }
  return call.status();
}

PlumbStatus plumb_world_step(PlumbWorld* world, PlumbError* error) {
  return plumb_world_step_with(world, nullptr, nullptr, sizeof(PlumbCharacterInput), 0, error);
}

PlumbStatus plumb_world_step_by(PlumbWorld* world, float dt, PlumbError* error) {
  return plumb_world_step_with(world, &dt, nullptr, sizeof(PlumbCharacterInput), 0, error);
}

PlumbStatus plumb_world_events(const PlumbWorld* world, PlumbEvent* events, uint32_t item_size,
                               uint32_t capacity, uint32_t* count, PlumbError* error) {
  Call call(error);
  if (call.is_live(world)) {
    call.write_list([&] { return world->last_step.events; }, events, item_size, capacity, count,
                    "events");
  }
  return call.status();
}

PlumbStatus plumb_world_moved_bodies(const PlumbWorld* world, const PlumbBodyId** ids,
                                     const PlumbPose** poses, uint32_t* count, PlumbError* error) {
  static_assert(sizeof(Pose) == sizeof(PlumbPose) && sizeof(BodyId) == sizeof(PlumbBodyId) &&
                offsetof(Pose, rotation) == offsetof(PlumbPose, rotation));
  Call call(error);
  if (call.is_live(world) && call.given(ids, "ids") && call.given(poses, "poses") &&
      call.given(count, "count")) {
    const MovedBodies moved = world->core.moved_bodies();
    *ids = reinterpret_cast<const PlumbBodyId*>(moved.ids.data());
    *poses = reinterpret_cast<const PlumbPose*>(moved.poses.data());
    *count = static_cast<uint32_t>(moved.ids.size());
  }
  return call.status();
}

PlumbStatus plumb_world_save(PlumbWorld* world, PlumbCheckpoint** checkpoint, PlumbError* error) {
  Call call(error);
  if (!call.is_live(world, Stake::Store) || !call.given(checkpoint, "checkpoint")) {
    return call.status();
  }
  PlumbCheckpoint* const target = *checkpoint != nullptr ? *checkpoint : new PlumbCheckpoint;
  if (call.is_live(target)) world->core.save(target->core);
  *checkpoint = target;
  return call.status();
}

PlumbStatus plumb_world_restore(PlumbWorld* world, const PlumbCheckpoint* checkpoint,
                                PlumbError* error) {
  Call call(error);
  if (call.is_live(world) && call.is_live(checkpoint) &&
      call.accept(world->core.restore(checkpoint->core))) {
    world->last_step = {};
  }
  return call.status();
}

PlumbStatus plumb_checkpoint_tick(const PlumbCheckpoint* checkpoint, uint64_t* tick,
                                  PlumbError* error) {
  Call call(error);
  if (call.is_live(checkpoint) && call.given(tick, "tick")) *tick = checkpoint->core.tick();
  return call.status();
}

PlumbStatus plumb_checkpoint_destroy(PlumbCheckpoint** checkpoint, PlumbError* error) {
  Call call(error);
  call.destroy(checkpoint, "checkpoint");
  return call.status();
}

// Hashing updates what the world remembers of its pages, which the reserve has ample room for.

PlumbStatus plumb_world_state_hash(const PlumbWorld* world, uint32_t* hash, PlumbError* error) {
  return read_value(const_cast<PlumbWorld*>(world), hash, "hash", error,
                    [](const World& core) { return core.state_hash(); });
}

PlumbStatus plumb_world_state_hash64(const PlumbWorld* world, uint64_t* hash, PlumbError* error) {
  return read_value(const_cast<PlumbWorld*>(world), hash, "hash", error,
                    [](const World& core) { return core.state_hash64(); });
}
