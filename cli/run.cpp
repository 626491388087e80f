#include "run.hpp"

#include <chrono>
#include <filesystem>

#include "files.hpp"
#include "plumb/scene/scene.hpp"
#include "progress.hpp"

namespace plumb::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t events_in_summary = 12;

// A new registry numbers a scene's entities from 0, in the file's order.
std::uint32_t index_of(entt::entity entity) { return entt::to_entity(entity); }

LoggedEvent logged(std::uint64_t tick, const scene::EntityEvent& each) {
  return {tick, each.event.type, index_of(each.a), index_of(each.b)};
}

LoggedEvent logged(std::uint64_t tick, const Event& event) {
  return {tick, event.type, static_cast<std::uint32_t>(event.a),
          static_cast<std::uint32_t>(event.b)};
}

void log_events(std::uint64_t tick, const auto& events, bool keeps_all, Outcome& outcome) {
  if (!keeps_all && tick == 1 && events.size() > events_in_summary / 2) {
    outcome.opening_events = events.size();
    return;
  }
  for (const auto& each : events) {
    if (keeps_all || outcome.events.size() < events_in_summary) {
      outcome.events.push_back(logged(tick, each));
    } else {
      ++outcome.later_events;
    }
  }
}

/// `step` advances `world`, and returns a result that holds the step's events.
Status simulate(const World& world, const auto& step, const RunOptions& options, Outcome& outcome) {
  outcome.first_tick = world.tick();
  Progress progress(options.ticks);
  Clock::duration stepping{};
  for (std::uint32_t done = 0; done < options.ticks; ++done) {
    const Clock::time_point start = Clock::now();
    const auto events = step();
    stepping += Clock::now() - start;
    if (!events) return events.error();
    log_events(world.tick(), events.value(), options.keeps_all_events, outcome);
    progress.show(done + 1);
  }
  const double milliseconds = std::chrono::duration<double, std::milli>(stepping).count();
  if (options.ticks > 0) outcome.ms_per_tick = milliseconds / options.ticks;
  outcome.tick_rate = world.tick_rate();
  outcome.bodies = world.body_count();
  outcome.simd = world.simd();
  outcome.hash = world.state_hash64();
  outcome.state_hash = world.state_hash();
  return options.save ? replace_file(*options.save, world.snapshot()) : Status();
}

Result<Outcome> run_scene(const std::string& contents, const RunOptions& options) {
  entt::registry registry;
  Result<scene::Scene> loaded = scene::parse_scene(contents, options.file, registry);
  if (!loaded) return loaded.error();
  if (std::error_code unknown;
      options.save && std::filesystem::equivalent(options.file, *options.save, unknown)) {
    return in_file(options.file, {ErrorCode::BadArgument,
                                  "--save would replace the scene itself. Name another file."});
  }
  Status status;
  loaded->settings.threads = options.threads;
  loaded->settings.simd = options.simd;
  loaded->settings.on_error = [&](entt::entity, const Error& error) { status = error; };
  scene::PhysicsRunner runner(registry, loaded->settings);
  if (const Status started = runner.start(); !started) return started.error();

  Outcome outcome;
  const auto step = [&] { return runner.step(); };
  if (status) status = simulate(*runner.world(), step, options, outcome);
  if (!status) return status.error();

  for (const entt::entity entity : loaded->entities) {
    const auto* name = registry.try_get<scene::Name>(entity);
    outcome.entities.push_back(
        {name != nullptr ? name->text : "#" + std::to_string(index_of(entity)),
         scene::world_pose(registry, entity).value()});
  }
  return outcome;
}

Result<Outcome> run_snapshot(std::span<const std::byte> bytes, const RunOptions& options) {
  LoadReport report;
  Result<World> restored =
      restore_physics(bytes, {.report = &report, .threads = options.threads, .simd = options.simd});
  if (!restored) return in_file(options.file, restored.error());
  World& world = restored.value();

  Outcome outcome{.from_snapshot = true, .exact = report.exact};
  const auto step = [&] { return Result(world.step().events); };
  if (const Status status = simulate(world, step, options, outcome); !status) return status.error();

  for (const BodyId id : world.body_ids()) {
    outcome.entities.push_back({outcome.name_of(static_cast<std::uint32_t>(id)),
                                {world.position(id).value(), world.rotation(id).value()}});
  }
  return outcome;
}

}  // namespace

std::string Outcome::name_of(std::uint32_t party) const {
  return from_snapshot ? "body " + std::to_string(party) : entities[party].name;
}

Result<Outcome> run_file(const RunOptions& options) {
  if (options.save) {
    if (const Status status = check_replaceable(*options.save); !status) return status.error();
  }
  const Result<std::string> contents = read_input(options.file);
  if (!contents) return contents.error();
  const std::span<const std::byte> bytes = bytes_of(contents.value());
  return is_snapshot(bytes) ? run_snapshot(bytes, options) : run_scene(contents.value(), options);
}

}  // namespace plumb::cli
