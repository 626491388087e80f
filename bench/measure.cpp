#include "bench/measure.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "bench/heap.hpp"
#include "bench/serial_timer.hpp"

namespace plumb::bench {
namespace {

constexpr int rollback_rounds = 20;
constexpr double micros_per_ms = 1000;

class Stopwatch {
 public:
  /// ms since the last lap, or since it was made.
  double lap() {
    const Clock::time_point previous = start_;
    start_ = Clock::now();
    return std::chrono::duration<double, std::milli>(start_ - previous).count();
  }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
};

class StageTimer final : public StageObserver {
 public:
  // With room to spare, so that a stage which first runs late is not charged an allocation.
  StageTimer() { totals_.reserve(64); }

  void step_begins() { watch_.lap(); }

  void stage_finished(std::string_view name) override { add_time(totals_, name, watch_.lap()); }

  const std::vector<StageTime>& stages() const { return totals_; }

 private:
  Stopwatch watch_;
  std::vector<StageTime> totals_;
};

std::vector<StageTime> per_tick(std::vector<StageTime> stages, std::size_t ticks) {
  for (StageTime& stage : stages) stage.ms /= static_cast<double>(ticks);
  return stages;
}

template <class Timer>
void run_ticks(const Workload& workload, Driver& driver, Timer& stages, Figures& figures) {
  const std::size_t first_steady_tick = workload.ticks * 3 / 4;
  std::size_t steady_allocations = 0;
  double total_ms = 0;
  auto kick = workload.kicks.begin();
  auto stick = workload.sticks.begin();
  Crowd* const crowd = workload.characters.empty() ? nullptr : driver.crowd();
  if (crowd == nullptr && !workload.characters.empty()) throw Refusal("it has no characters");
  CrowdWatch crowd_watch(workload);

  for (std::size_t tick = 0; tick < workload.ticks; ++tick) {
    const std::size_t allocations_before = heap::allocation_count();
    Stopwatch watch;
    for (; kick != workload.kicks.end() && kick->tick == tick; ++kick) {
      driver.set_velocity(kick->body, kick->velocity);
    }
    for (; crowd != nullptr && stick != workload.sticks.end() && stick->tick == tick; ++stick) {
      crowd->steer(stick->character, stick->move_x, stick->move_z);
    }
    stages.step_begins();
    driver.step();
    const double ms = watch.lap();

    total_ms += ms;
    if (tick > 0) figures.worst_tick_ms = std::max(figures.worst_tick_ms.value_or(0), ms);
    if (tick >= first_steady_tick) {
      steady_allocations += heap::allocation_count() - allocations_before;
    }
    if (!workload.joints.empty()) {
      const double gap = widest_joint_gap(workload, driver);
      figures.joint_gap = std::max(figures.joint_gap.value_or(0), gap);
    }
    if (workload.ground) {
      figures.sunk = std::max(figures.sunk.value_or(0), deepest_in_ground(workload, driver));
    }
    if (crowd != nullptr) crowd_watch.tick_finished(*crowd);
  }

  if (crowd != nullptr) figures.crowd = crowd_watch.quality();
  figures.ms_per_tick = total_ms / static_cast<double>(workload.ticks);
  figures.allocations_per_step = static_cast<double>(steady_allocations) /
                                 static_cast<double>(workload.ticks - first_steady_tick);
}

void cast_rays(const Workload& workload, RayCaster& caster, Figures& figures) {
  Stopwatch watch;
  figures.ray_hits = caster.cast(workload.rays);
  figures.ray_micros = watch.lap() * micros_per_ms / static_cast<double>(workload.rays.size());
}

void save_and_restore(Driver& driver, Rollback& rollback, Figures& figures) {
  rollback.save();  // Untimed: it sizes the buffers that the later ones reuse.
  double save_ms = 0;
  double restore_ms = 0;
  double hash_ms = 0;
  for (int round = 0; round < rollback_rounds; ++round) {
    // A step before each save, too: an engine that copies only changes must have some to copy.
    driver.step();
    Stopwatch watch;
    const std::uint64_t saved_hash = driver.hash();
    hash_ms += watch.lap();
    rollback.save();
    save_ms += watch.lap();
    driver.step();
    watch.lap();
    rollback.restore();
    restore_ms += watch.lap();
    if (driver.hash() != saved_hash) throw std::runtime_error("a restore gave another state");
  }
  figures.save_micros = save_ms * micros_per_ms / rollback_rounds;
  figures.restore_micros = restore_ms * micros_per_ms / rollback_rounds;
  if (driver.hashes_state()) figures.hash_micros = hash_ms * micros_per_ms / rollback_rounds;
  figures.snapshot_bytes = rollback.snapshot_bytes();
}

}  // namespace

void add_time(std::vector<StageTime>& stages, std::string_view name, double ms) {
  auto stage = std::ranges::find(stages, name, &StageTime::name);
  if (stage == stages.end()) stage = stages.insert(stage, {name});
  stage->ms += ms;
}

Figures measure(const Workload& workload, const MakeDriver& make_driver, DriverOptions options) {
  Figures figures;
  StageTimer stages;
  SerialTimer serial(options.threads);
  options.observer = &stages;
  if (options.in_turn) {
    options.observer = &serial;
    options.tasks = &serial;
  }

  const std::size_t bytes_before = heap::reset_peak();
  Stopwatch watch;
  const std::unique_ptr<Driver> driver = make_driver(workload, options);
  figures.build_ms = watch.lap();

  if (options.in_turn) {
    run_ticks(workload, *driver, serial, figures);
  } else {
    run_ticks(workload, *driver, stages, figures);
  }
  figures.peak_bytes = heap::peak_bytes() - bytes_before;
  figures.stages = per_tick(stages.stages(), workload.ticks);
  figures.serial_stages = per_tick(serial.stages(), workload.ticks);
  if (!figures.serial_stages.empty()) figures.serial_share = serial.share();
  figures.simd = driver->simd();
  figures.hash = driver->hash();
  figures.quality = measure_quality(workload, *driver);

  if (RayCaster* caster = driver->ray_caster(); caster != nullptr && !workload.rays.empty()) {
    cast_rays(workload, *caster, figures);
  }
  if (Rollback* rollback = driver->rollback()) save_and_restore(*driver, *rollback, figures);
  return figures;
}

}  // namespace plumb::bench
