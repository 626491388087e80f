#include "run.hpp"

#include <chrono>

#include "plumb/scene/scene.hpp"
#include "progress.hpp"

namespace plumb::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t events_in_summary = 12;

// A new registry numbers a scene's entities from 0, in the file's order.
std::uint32_t index_of(entt::entity entity) { return entt::to_entity(entity); }

void log_events(std::uint32_t tick, std::span<const scene::EntityEvent> events, bool keeps_all,
                Outcome& outcome) {
  if (!keeps_all && tick == 1 && events.size() > events_in_summary / 2) {
    outcome.opening_events = events.size();
    return;
  }
  for (const scene::EntityEvent& each : events) {
    if (keeps_all || outcome.events.size() < events_in_summary) {
      outcome.events.push_back({tick, each.event.type, index_of(each.a), index_of(each.b)});
    } else {
      ++outcome.later_events;
    }
  }
}

Status simulate(scene::PhysicsRunner& runner, const RunOptions& options, Outcome& outcome) {
  Progress progress(options.ticks);
  Clock::duration stepping{};
  for (std::uint32_t done = 0; done < options.ticks; ++done) {
    const Clock::time_point start = Clock::now();
    const Result<std::span<const scene::EntityEvent>> events = runner.step();
    stepping += Clock::now() - start;
    if (!events) return events.error();
    log_events(done + 1, events.value(), options.keeps_all_events, outcome);
    progress.show(done + 1);
  }
  const double milliseconds = std::chrono::duration<double, std::milli>(stepping).count();
  if (options.ticks > 0) outcome.ms_per_tick = milliseconds / options.ticks;
  return {};
}

}  // namespace

Result<Outcome> run_scene(const RunOptions& options) {
  entt::registry registry;
  Result<scene::Scene> loaded = scene::load_scene(options.file, registry);
  if (!loaded) return loaded.error();
  Status status;
  loaded->settings.threads = options.threads;
  loaded->settings.simd = options.simd;
  loaded->settings.on_error = [&](entt::entity, const Error& error) { status = error; };
  scene::PhysicsRunner runner(registry, loaded->settings);
  if (const Status started = runner.start(); !started) return started.error();

  Outcome outcome;
  if (status) status = simulate(runner, options, outcome);
  if (!status) return status.error();

  const World& world = *runner.world();
  outcome.tick_rate = world.tick_rate();
  outcome.bodies = world.body_count();
  outcome.simd = world.simd();
  outcome.hash = world.state_hash64();
  outcome.state_hash = world.state_hash();
  for (const entt::entity entity : loaded->entities) {
    const auto* name = registry.try_get<scene::Name>(entity);
    outcome.entities.push_back(
        {name != nullptr ? name->text : "#" + std::to_string(index_of(entity)),
         scene::world_pose(registry, entity).value()});
  }
  return outcome;
}

}  // namespace plumb::cli
