// Making a world, stepping it, and what can be asked of it as a whole.

#include <utility>

#include "base/text.hpp"
#include "base/thread_pool.hpp"
#include "plumb/limits.hpp"
#include "plumb/world.hpp"
#include "simd/float_mode.hpp"
#include "world/parts.hpp"
#include "world/record_functions.hpp"
#include "world/validation.hpp"

namespace plumb {
namespace {

std::unique_ptr<TaskSystem> threads_for(const WorldSettings& settings) {
  if (!target_has_threads || settings.tasks != nullptr || settings.threads == 1) return nullptr;
  // Threads beyond the cores only take turns, and hold up the others while they are off.
  const auto cores = static_cast<int>(std::thread::hardware_concurrency());
  return std::make_unique<ThreadPool>(cores > 0 ? std::min(settings.threads, cores)
                                                : settings.threads);
}

}  // namespace

WorldParts::WorldParts(const WorldSettings& settings)
    : simd(settings.simd == Simd::Auto ? widest_simd() : settings.simd),
      observer(settings.observer),
      own_threads(threads_for(settings)),
      team(own_threads ? own_threads.get() : settings.tasks, observer) {
  keep(settings, state.tables.globals.edit());
}

World::World() : World(std::make_unique<Parts>(WorldSettings{})) {}
World::World(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<World> World::create(const WorldSettings& settings) {
  const FloatMode mode;
  Check check;
  check_fields(check, settings);
  check.number("threads", settings.threads, 1, limits::max_threads)
      .that(settings.simd <= Simd::Wasm, "simd", "is not an instruction set");
  if (settings.tasks != nullptr) {
    check.number("tasks->worker_count()", settings.tasks->worker_count(), 1, limits::max_threads);
  }
  if (check.failed()) return check.error();
  if (!is_supported(settings.simd)) {
    return Error{ErrorCode::Unsupported,
                 fill_in("simd {} is not supported by this CPU", {simd_name(settings.simd)})};
  }
  if (!target_has_threads && settings.threads > 1) {
    return Error{ErrorCode::Unsupported, "threads must be 1 in WebAssembly, which has no others"};
  }
  return World(std::make_unique<Parts>(settings));
}

StepResult World::step() {
  const FloatMode mode;
  return parts_->stepper.step(*parts_, dt());
}

Result<StepResult> World::step(float dt) {
  const FloatMode mode;
  Check check;
  if (check.number("dt", dt, 0, limits::max_step).failed()) return check.error();
  return parts_->stepper.step(*parts_, dt);
}

MovedBodies World::moved_bodies() const {
  return {parts_->last_step.moved_ids, parts_->last_step.moved_poses};
}

float World::dt() const {
  const FloatMode mode;
  // Stored before the host's rounding mode comes back.
  const volatile float seconds = 1 / static_cast<float>(tick_rate());
  return seconds;
}

std::uint64_t World::tick() const { return parts_->state.tables.globals->tick; }
int World::tick_rate() const { return parts_->state.tables.globals->tick_rate; }
Vec3 World::gravity() const { return parts_->state.tables.globals->gravity; }
Simd World::simd() const { return parts_->simd; }

Status World::set_gravity(Vec3 gravity) {
  const FloatMode mode;
  Check check;
  if (check.vector("gravity", gravity, limits::max_acceleration).failed()) return check.error();
  Tables& tables = parts_->state.tables;
  if (flushed(gravity) == tables.globals->gravity) return {};
  tables.globals.edit().gravity = flushed(gravity);
  for (Slot body = 0; body < tables.bodies.moving_size(); ++body) {
    if (tables.bodies.info[body].type == BodyType::Dynamic) wake_island(*parts_, body);
  }
  return {};
}

WorldCounts World::counts() const {
  const Tables& tables = parts_->state.tables;
  return {tables.bodies.awake_dynamic.count() + tables.bodies.awake_kinematic.count(),
          parts_->last_step.contact_count};
}

std::uint64_t World::state_hash64() const { return parts_->hasher.hash(parts_->state); }

std::uint32_t World::state_hash() const {
  const std::uint64_t hash = state_hash64();
  return static_cast<std::uint32_t>(hash ^ (hash >> 32U));
}

Checkpoint World::save() {
  Checkpoint checkpoint;
  save(checkpoint);
  return checkpoint;
}

void World::save(Checkpoint& reuse) { parts_->checkpoints->save(parts_->state, reuse); }

Status World::restore(const Checkpoint& checkpoint) {
  if (Status held = parts_->checkpoints->check_holds(checkpoint); !held) return held;
  parts_->checkpoints->restore(parts_->state, checkpoint, parts_->last_step);
  return {};
}

}  // namespace plumb
