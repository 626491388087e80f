#include "run.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>

#include "base/hash.hpp"
#include "files.hpp"
#include "plumb/scene/scene.hpp"

namespace plumb::cli {
namespace {

/// A line on standard error, if that is a terminal and the run is long enough to wait for.
class Progress {
 public:
  explicit Progress(std::uint32_t ticks);
  /// Erases the line.
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void show(std::uint32_t done);

 private:
  std::uint32_t ticks_;
  bool is_terminal_;
  int width_ = 0;
  std::chrono::steady_clock::time_point last_shown_ = std::chrono::steady_clock::now();
};

Progress::Progress(std::uint32_t ticks) : ticks_(ticks), is_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (width_ > 0) std::fprintf(stderr, "\r%*s\r", width_, "");
}

void Progress::show(std::uint32_t done) {
  if (!is_terminal_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now - last_shown_ < std::chrono::milliseconds(100)) return;
  last_shown_ = now;
  width_ = std::fprintf(stderr, "\rtick %u of %u (%.0f%%)", done, ticks_, 100.0 * done / ticks_);
}

using Clock = std::chrono::steady_clock;

constexpr std::size_t events_in_summary = 12;

// A new registry numbers a scene's entities from 0, in the file's order.
std::uint32_t index_of(entt::entity entity) { return entt::to_entity(entity); }

LoggedEvent logged(std::uint64_t tick, const scene::EntityEvent& each) {
  return {tick, each.event.type, index_of(each.a), index_of(each.b), each.event.joint};
}

LoggedEvent logged(std::uint64_t tick, const Event& event) {
  return {tick, event.type, static_cast<std::uint32_t>(event.a),
          static_cast<std::uint32_t>(event.b), event.joint};
}

// A summary has room for each family, so that a pile's contacts cannot crowd out the others.
std::size_t family_of(EventType type) {
  if (type == EventType::JointBreak) return 2;
  return type == EventType::TriggerEnter || type == EventType::TriggerExit ? 1 : 0;
}

class EventLog {
 public:
  EventLog(Outcome& outcome, bool keeps_all) : outcome_(&outcome), keeps_all_(keeps_all) {}

  void add(std::uint64_t tick, const auto& events) {
    const auto is_contact = [&](const auto& each) {
      return logged(tick, each).type == EventType::ContactStart;
    };
    const auto opening =
        static_cast<std::size_t>(tick == 1 ? std::ranges::count_if(events, is_contact) : 0);
    const bool skips_contacts = !keeps_all_ && opening > events_in_summary / 2;
    if (skips_contacts) outcome_->opening_contacts = opening;
    for (const auto& each : events) {
      if (!skips_contacts || !is_contact(each)) keep(logged(tick, each));
    }
  }

 private:
  void keep(const LoggedEvent& event) {
    std::size_t& kept = kept_[family_of(event.type)];
    if (keeps_all_ || kept < events_in_summary) {
      outcome_->events.push_back(event);
      ++kept;
    } else {
      ++outcome_->other_events;
    }
  }

  Outcome* outcome_;
  bool keeps_all_;
  std::array<std::size_t, 3> kept_{};
};

/// `step` advances a world, and returns a result that holds the step's events.
Status simulate(const auto& step, const RunOptions& options, Outcome& outcome) {
  Progress progress(options.ticks);
  EventLog log(outcome, options.keeps_all_events);
  Clock::duration stepping{};
  for (std::uint32_t done = 0; done < options.ticks; ++done) {
    const Clock::time_point start = Clock::now();
    const auto events = step();
    stepping += Clock::now() - start;
    if (!events) return events.error();
    log.add(outcome.first_tick + done + 1, events.value());
    progress.show(done + 1);
  }
  const double milliseconds = std::chrono::duration<double, std::milli>(stepping).count();
  if (options.ticks > 0) outcome.ms_per_tick = milliseconds / options.ticks;
  return {};
}

Status conclude(const World& world, const RunOptions& options, Outcome& outcome) {
  outcome.tick_rate = world.tick_rate();
  outcome.bodies = world.body_count();
  outcome.simd = world.simd();
  outcome.hash = world.state_hash64();
  outcome.state_hash = world.state_hash();
  return options.save ? replace_file(*options.save, world.snapshot()) : Status();
}

/// Jolt has no world of Plumb's to ask.
void conclude_on_jolt(const scene::PhysicsRunner& runner, const scene::Scene& scene,
                      Outcome& outcome) {
  outcome.tick_rate = scene.settings.fixed_rate;
  for (const entt::entity entity : scene.entities) {
    if (runner.entity_of(runner.body_of(entity)) == entity) ++outcome.bodies;
  }
  outcome.simd = is_supported(Simd::Avx2) ? Simd::Avx2 : widest_simd();
  for (const FinalPose& entity : outcome.entities) {
    outcome.hash = hash_bytes(&entity.pose, sizeof(Pose), outcome.hash);
  }
  outcome.state_hash = static_cast<std::uint32_t>(outcome.hash ^ (outcome.hash >> 32U));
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
  loaded->settings.backend = options.backend;
  loaded->settings.on_error = [&](entt::entity entity, const Error& error) {
    if (!status) return;
    status = in_file(options.file, error);
    if (options.backend != nullptr || !registry.all_of<scene::SoftBody>(entity)) return;
    status = Error{error.code, status.error().message + ". Run it with --backend jolt."};
  };
  scene::PhysicsRunner runner(registry, loaded->settings);
  if (const Status started = runner.start(); !started) return started.error();

  Outcome outcome;
  const auto step = [&] { return runner.step(); };
  if (!status) return status.error();
  if (const Status ran = simulate(step, options, outcome); !ran) return ran.error();
  if (status && options.backend == nullptr) status = conclude(*runner.world(), options, outcome);
  if (!status) return status.error();

  for (const entt::entity entity : loaded->entities) {
    const auto* name = registry.try_get<scene::Name>(entity);
    outcome.entities.push_back(
        {name != nullptr ? name->text : "#" + std::to_string(index_of(entity)),
         scene::world_pose(registry, entity).value()});
  }
  for (const entt::entity joint : loaded->joints) {
    const auto* name = registry.try_get<scene::Name>(joint);
    if (name != nullptr) outcome.joint_names[runner.joint_of(joint)] = name->text;
  }
  if (options.backend != nullptr) conclude_on_jolt(runner, loaded.value(), outcome);
  return outcome;
}

Result<Outcome> run_snapshot(std::span<const std::byte> bytes, const RunOptions& options) {
  if (options.backend != nullptr) {
    return in_file(options.file,
                   {ErrorCode::Unsupported, "a snapshot runs only on --backend plumb."});
  }
  LoadReport report;
  Result<World> restored =
      restore_physics(bytes, {.report = &report, .threads = options.threads, .simd = options.simd});
  if (!restored) return in_file(options.file, restored.error());
  World& world = restored.value();

  Outcome outcome{.from_snapshot = true, .exact = report.exact, .first_tick = world.tick()};
  const auto step = [&] { return Result(world.step().events); };
  Status status = simulate(step, options, outcome);
  if (status) status = conclude(world, options, outcome);
  if (!status) return status.error();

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
