#pragma once

// Where a runner is in its life, and in time.

#include <algorithm>
#include <cmath>

#include "plumb/scene/runner.hpp"
#include "scene/misuse.hpp"
#include "simd/float_mode.hpp"

namespace plumb::scene::runner {

/// The game's code runs only while the runner is busy. If it calls `stop`, the world is freed when
/// the outermost call returns.
enum class Lifecycle : std::uint8_t {
  NotStarted,  ///< There may be a world, from `prewarm`.
  Starting,    ///< Busy before the start.
  Aborting,    ///< The same, after a `stop`.
  Idle,        ///< Started, and between calls.
  InCall,      ///< Busy after the start.
  InTick,      ///< The same, in a fixed tick that steps physics. What moves now is interpolated.
  Stopping,    ///< The same, after a `stop`.
};

inline bool has_started(Lifecycle now) { return now >= Lifecycle::Idle; }
inline bool is_busy(Lifecycle now) {
  return now != Lifecycle::NotStarted && now != Lifecycle::Idle;
}
inline bool is_stopping(Lifecycle now) {
  return now == Lifecycle::Stopping || now == Lifecycle::Aborting;
}

struct FramePlan {
  float dt = 0;
  float step_dt = 0;  ///< Of the one step after the ticks, if it is not 0.
  int ticks = 0;
  bool steps_on_ticks = true;
  bool is_forced = false;  ///< It steps even if paused, or if nothing can move.
  float alpha = 1;
};

/// The accumulator that turns frames of any length into fixed ticks.
class Clock {
 public:
  Clock(const RunnerSettings& settings, double scale) : settings_(&settings), scale_(scale) {}

  double time_scale() const { return scale_; }
  Status set_time_scale(double scale) {
    if (!std::isfinite(scale) || scale < 0) return misuse("time_scale must be finite, and from 0");
    scale_ = scale;
    return {};
  }
  float alpha() const { return static_cast<float>(fraction_); }
  std::uint64_t ticks() const { return ticks_; }
  float frame_dt() const { return frame_dt_; }
  float tick_dt() const {
    const FloatMode float_mode;
    return 1.0f / static_cast<float>(settings_->fixed_rate);
  }
  void tick() { ++ticks_; }

  /// Ticks beyond the most are dropped, so the game slows down.
  FramePlan advance(double elapsed) {
    constexpr double longest_frame = 1e9;
    constexpr double longest_step = 1.0 / 30;
    // In ticks. Without it, frames of exactly one tick would round to none and then two.
    constexpr double slack = 1e-6;
    const FloatMode float_mode;
    const double dt = std::min(std::max(elapsed, 0.0) * scale_, longest_frame);
    fraction_ += dt * settings_->fixed_rate;
    const double due = std::floor(fraction_ + slack);
    fraction_ = std::max(fraction_ - due, 0.0);
    frame_dt_ = static_cast<float>(dt);
    return {.dt = frame_dt_,
            .step_dt = settings_->fixed_clock ? 0 : static_cast<float>(std::min(dt, longest_step)),
            .ticks = static_cast<int>(std::min<double>(due, settings_->max_steps_per_frame)),
            .steps_on_ticks = settings_->fixed_clock,
            .alpha = settings_->fixed_clock && settings_->interpolate ? alpha() : 1};
  }
  FramePlan force_one_tick() {
    frame_dt_ = tick_dt();
    return {.dt = frame_dt_, .ticks = 1, .is_forced = true};
  }

 private:
  const RunnerSettings* settings_;
  double scale_;
  double fraction_ = 0;  // Of a tick.
  std::uint64_t ticks_ = 0;
  float frame_dt_ = 0;
};

}  // namespace plumb::scene::runner
