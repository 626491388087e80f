// A runner's lifecycle, its hooks and its checkpoints.

#include <algorithm>
#include <utility>

#include "backend/core/core_backend.hpp"
#include "scene/capi/handle.hpp"
#include "scene/file/source.hpp"
#include "scene/runner/tracking/change_log.hpp"

using namespace plumb;
using namespace plumb::capi;
using namespace plumb::scene;

static_assert(PLUMB_NO_ENTITY == to_c(entt::entity{entt::null}));
static_assert(sizeof(ColoredLine) == sizeof(PlumbColoredLine) &&
              offsetof(ColoredLine, color) == offsetof(PlumbColoredLine, color));

namespace {

PlumbHookCall call_of(uint32_t hook, entt::entity entity, float dt = 0) {
  PlumbHookCall call{};
  call.hook = hook;
  call.entity = to_c(entity);
  call.other = PLUMB_NO_ENTITY;
  call.dt = dt;
  return call;
}

template <uint32_t Hook>
void tell_update(PlumbRunner& runner, float dt) {
  runner.tell(call_of(Hook, entt::null, dt));
}

template <uint32_t Hook>
void tell_phase(PlumbRunner& runner, const PhaseInfo& phase) {
  runner.events.clear();
  for (const EntityEvent& each : phase.events) {
    runner.events.push_back({to_c(each.a), to_c(each.b), to_c(each.event)});
  }
  PlumbHookCall call = call_of(Hook, entt::null, phase.dt);
  call.events = runner.events.data();
  call.event_count = static_cast<uint32_t>(runner.events.size());
  runner.tell(call);
}

constexpr uint32_t scene_hooks = 1U << PLUMB_HOOK_FIXED_UPDATE | 1U << PLUMB_HOOK_UPDATE |
                                 1U << PLUMB_HOOK_PRE_PHYSICS | 1U << PLUMB_HOOK_PHYSICS |
                                 1U << PLUMB_HOOK_POST_PHYSICS;

template <uint32_t Hook, class Sink>
void switch_hook(PlumbRunner& runner, Sink sink, uint32_t mask) {
  if (((mask ^ runner.hook_mask) >> Hook & 1U) == 0) return;
  if ((mask >> Hook & 1U) == 0) {
    sink.disconnect(&runner);
  } else if constexpr (Hook >= PLUMB_HOOK_PRE_PHYSICS) {
    sink.template connect<&tell_phase<Hook>>(runner);
  } else {
    sink.template connect<&tell_update<Hook>>(runner);
  }
}

void switch_hooks(PlumbRunner& runner, uint32_t mask) {
  PhysicsRunner& core = *runner.core;
  switch_hook<PLUMB_HOOK_FIXED_UPDATE>(runner, core.on_fixed_update(), mask);
  switch_hook<PLUMB_HOOK_UPDATE>(runner, core.on_update(), mask);
  switch_hook<PLUMB_HOOK_PRE_PHYSICS>(runner, core.on_phase(Phase::PrePhysics), mask);
  switch_hook<PLUMB_HOOK_PHYSICS>(runner, core.on_phase(Phase::Physics), mask);
  switch_hook<PLUMB_HOOK_POST_PHYSICS>(runner, core.on_phase(Phase::PostPhysics), mask);
  runner.hook_mask = mask;
}

/// Makes the handle's runner anew, with every hook of the whole scene going to its host.
void make_runner(PlumbRunner& runner, RunnerSettings settings) {
  runner.registry.ctx().emplace<scene::runner::SignalsEveryWrite>();
  settings.backend = &runner.backend;
  settings.list_writes = true;
  settings.on_error = [&runner](entt::entity entity, const Error& error) {
    PlumbHookCall call = call_of(PLUMB_HOOK_ERROR, entity);
    call.message = error.message.c_str();
    call.message_size = static_cast<uint32_t>(error.message.size());
    runner.tell(call);
  };
  runner.core.emplace(runner.registry, std::move(settings));
  runner.hook_mask = 0;
  switch_hooks(runner, scene_hooks);
}

/// The whole of a call that is one call on the runner.
template <class Act>
PlumbStatus act_on(PlumbRunner* runner, PlumbError* error, const Act& act) {
  RunnerCall call(runner, error);
  if (call.enter()) call.passes(act(*runner->core));
  return call.status();
}

}  // namespace

bool PlumbRunner::is_lost() const {
  if (!heap_is_guarded()) return false;
  if (tag == PlumbWorld::lost_tag) return true;
  const PlumbWorld* world = backend.last_world();
  return world != nullptr && world->tag == PlumbWorld::lost_tag;
}

void PlumbRunner::tell(const PlumbHookCall& call) const {
  hook(context, &call);
  // A frame cannot go on with what a call from its hook left half changed.
  if (is_lost()) heap_guard.abandon();
}

namespace plumb::capi {

Result<std::unique_ptr<PhysicsWorld>> LendingBackend::create_world(
    const WorldSettings& settings) const {
  Result<World> made = World::create(settings);
  if (!made) return made.error();
  const auto world = std::make_shared<PlumbWorld>(PlumbWorld{.core = std::move(made).value()});
  last_world_ = world;
  return share_core_world({world, &world->core});
}

bool RunnerCall::enter() {
  if (!has_tag(runner_, PlumbRunner::live_tag, "runner")) return false;
  runner_->message.clear();
  if (heap_is_guarded()) {
    heap_guard.world_tag = &runner_->tag;
    heap_guard.stake = Stake::World;
    if (runner_->is_lost()) heap_guard.abandon();
  }
  return true;
}

bool RunnerCall::enter(PlumbEntity entity) { return enter() && has(entity); }

bool RunnerCall::has(PlumbEntity entity) {
  return runner_->registry.valid(entt::entity{entity}) ||
         refuse({ErrorCode::UnknownId, "no entity " + std::to_string(entity)});
}

bool RunnerCall::refuse(const Error& error) {
  runner_->message = error.message;
  return fail(error);
}

Script host_script(const PlumbRunner& runner) {
  const auto update = [&runner](uint32_t hook) {
    return
        [&runner, hook](ScriptApi& api, float dt) { runner.tell(call_of(hook, api.entity(), dt)); };
  };
  const auto touch = [&runner](uint32_t hook) {
    return [&runner, hook](ScriptApi& api, entt::entity other, const Contact& contact) {
      PlumbHookCall call = call_of(hook, api.entity());
      call.other = to_c(other);
      call.contact = {0,
                      to_c(contact.body),
                      to_c(contact.other_body),
                      0,
                      to_c(contact.point),
                      to_c(contact.normal),
                      contact.speed,
                      contact.impulse,
                      contact.collider,
                      contact.other_collider,
                      0};
      runner.tell(call);
    };
  };
  return {update(PLUMB_HOOK_FIXED_UPDATE),   update(PLUMB_HOOK_UPDATE),
          touch(PLUMB_HOOK_COLLISION_ENTER), touch(PLUMB_HOOK_COLLISION_EXIT),
          touch(PLUMB_HOOK_TRIGGER_ENTER),   touch(PLUMB_HOOK_TRIGGER_EXIT)};
}

}  // namespace plumb::capi

PlumbStatus plumb_runner_settings_init(PlumbRunnerSettings* settings, uint32_t size,
                                       PlumbError* error) {
  const RunnerSettings from;
  PlumbRunnerSettings to{};
  // <generated settings to C>
  to.fixed_clock = to_c(from.fixed_clock);
  to.fixed_rate = to_c(from.fixed_rate);
  to.max_steps_per_frame = to_c(from.max_steps_per_frame);
  to.two_d = to_c(from.two_d);
  to.gravity = to_c(from.gravity);
  to.sleep = to_c(from.sleep);
  to.substep_rate = to_c(from.substep_rate);
  to.interpolate = to_c(from.interpolate);
  to.brief_contacts = to_c(from.brief_contacts);
  // </generated>
  Call call(error);
  call.write(to, settings, size, "settings");
  return call.status();
}

PlumbStatus plumb_runner_create(PlumbHook hook, void* context, PlumbRunner** runner,
                                PlumbError* error) {
  Call call(error);
  if (hook == nullptr) {
    call.fail(PLUMB_BAD_ARGUMENT, "hook", "is null");
  } else if (call.given(runner, "runner")) {
    auto made = std::make_unique<PlumbRunner>();
    made->hook = hook;
    made->context = context;
    make_runner(*made, {});
    *runner = made.release();
  }
  return call.status();
}

PlumbStatus plumb_runner_destroy(PlumbRunner** runner, PlumbError* error) {
  RunnerCall call(runner != nullptr ? *runner : nullptr, error);
  if (call.given(runner, "runner") && *runner != nullptr) {
    // One that ran out of memory may be half changed, so that its destructors cannot be trusted.
    if ((*runner)->is_lost()) {
      *runner = nullptr;
    } else if (call.enter()) {
      delete std::exchange(*runner, nullptr);
    }
  }
  return call.status();
}

PlumbStatus plumb_runner_configure(PlumbRunner* runner, const PlumbRunnerSettings* settings,
                                   PlumbError* error) {
  RunnerCall call(runner, error);
  if (PlumbRunnerSettings from; call.enter() && call.read(settings, from, "settings")) {
    RunnerSettings to;
    // <generated settings from C>
    to.fixed_clock = converted<bool>(from.fixed_clock);
    to.fixed_rate = converted<int>(from.fixed_rate);
    to.max_steps_per_frame = converted<int>(from.max_steps_per_frame);
    to.two_d = converted<bool>(from.two_d);
    to.gravity = converted<Vec3>(from.gravity);
    to.sleep = converted<bool>(from.sleep);
    to.substep_rate = converted<int>(from.substep_rate);
    to.interpolate = converted<bool>(from.interpolate);
    to.brief_contacts = converted<bool>(from.brief_contacts);
    // </generated>
    make_runner(*runner, std::move(to));
  }
  return call.status();
}

PlumbStatus plumb_runner_set_hooks(PlumbRunner* runner, uint32_t mask, PlumbError* error) {
  RunnerCall call(runner, error);
  if (!call.enter()) return call.status();
  if ((mask & ~scene_hooks) != 0) {
    call.fail(PLUMB_BAD_ARGUMENT, "mask", "has a bit that is of no update and no phase");
  } else {
    switch_hooks(*runner, mask);
  }
  return call.status();
}

const char* plumb_runner_message(const PlumbRunner* runner) {
  return runner != nullptr && runner->tag == PlumbRunner::live_tag ? runner->message.c_str() : "";
}

PlumbStatus plumb_runner_prewarm(PlumbRunner* runner, PlumbError* error) {
  return act_on(runner, error, [](PhysicsRunner& core) { return core.prewarm(); });
}

PlumbStatus plumb_runner_start(PlumbRunner* runner, PlumbError* error) {
  return act_on(runner, error, [](PhysicsRunner& core) { return core.start(); });
}

PlumbStatus plumb_runner_frame(PlumbRunner* runner, double dt, PlumbError* error) {
  return act_on(runner, error, [&](PhysicsRunner& core) { return core.frame(dt); });
}

PlumbStatus plumb_runner_step(PlumbRunner* runner, PlumbError* error) {
  return act_on(runner, error, [](PhysicsRunner& core) { return core.step(); });
}

PlumbStatus plumb_runner_stop(PlumbRunner* runner, PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter()) runner->core->stop();
  return call.status();
}

PlumbStatus plumb_runner_sync_collider_poses(PlumbRunner* runner, PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter()) runner->core->sync_collider_poses();
  return call.status();
}

PlumbStatus plumb_runner_info(PlumbRunner* runner, PlumbRunnerInfo* info, PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter()) {
    const PhysicsRunner& core = *runner->core;
    call.write({0, core.alpha(), core.tick(), core.step_count(), core.time_scale()}, info, "info");
  }
  return call.status();
}

PlumbStatus plumb_runner_set_time_scale(PlumbRunner* runner, double scale, PlumbError* error) {
  return act_on(runner, error, [&](PhysicsRunner& core) { return core.set_time_scale(scale); });
}

PlumbStatus plumb_runner_world(PlumbRunner* runner, PlumbWorld** world, PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter() && call.given(world, "world")) {
    *world = runner->core->world() != nullptr ? runner->backend.last_world() : nullptr;
  }
  return call.status();
}

PlumbStatus plumb_runner_save(PlumbRunner* runner, PlumbRunnerCheckpoint** checkpoint,
                              PlumbError* error) {
  RunnerCall call(runner, error);
  if (!call.enter() || !call.given(checkpoint, "checkpoint")) return call.status();
  if (Result<RunnerCheckpoint> saved = runner->core->save(); call.passes(saved)) {
    *checkpoint = new PlumbRunnerCheckpoint{.core = std::move(saved).value()};
  }
  return call.status();
}

PlumbStatus plumb_runner_restore(PlumbRunner* runner, const PlumbRunnerCheckpoint* checkpoint,
                                 PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter() && call.has_tag(checkpoint, PlumbRunnerCheckpoint::live_tag, "checkpoint")) {
    call.passes(runner->core->restore(checkpoint->core));
  }
  return call.status();
}

PlumbStatus plumb_runner_checkpoint_destroy(PlumbRunnerCheckpoint** checkpoint, PlumbError* error) {
  Call call(error);
  if (call.given(checkpoint, "checkpoint") && *checkpoint != nullptr &&
      call.has_tag(*checkpoint, PlumbRunnerCheckpoint::live_tag, "checkpoint")) {
    delete std::exchange(*checkpoint, nullptr);
  }
  return call.status();
}

PlumbStatus plumb_runner_debug_lines(PlumbRunner* runner, const PlumbColoredLine** lines,
                                     uint32_t* count, PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter() && call.given(lines, "lines") && call.given(count, "count") &&
      call.passes(runner->core->debug_lines(runner->lines))) {
    *lines = reinterpret_cast<const PlumbColoredLine*>(runner->lines.data());
    *count = static_cast<uint32_t>(runner->lines.size());
  }
  return call.status();
}

PlumbStatus plumb_scene_text(const uint8_t* bytes, uint32_t size, char** text, uint32_t* text_size,
                             PlumbError* error) {
  Call call(error);
  if (!call.has_list(bytes, "bytes", size, "size", UINT32_MAX) || !call.given(text, "text") ||
      !call.given(text_size, "text_size")) {
    return call.status();
  }
  const Result<std::string> decoded = decode({reinterpret_cast<const char*>(bytes), size});
  if (!call.accept(decoded)) return call.status();
  auto* const copy = static_cast<char*>(plumb_allocate(decoded->size() + 1));
  if (copy == nullptr) return report_shortage(false, error);
  std::ranges::copy(decoded.value(), copy);
  *text = copy;
  *text_size = static_cast<uint32_t>(decoded->size());
  return call.status();
}
