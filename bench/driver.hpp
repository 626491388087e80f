#pragma once

// What the benchmark asks of an engine. Bodies and characters go by their index in the workload.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "bench/workload.hpp"
#include "plumb/execution.hpp"
#include "plumb/math.hpp"

namespace plumb::bench {

struct DriverOptions {
  int threads = 1;
  bool in_turn = false;         ///< One thread does the work of all, to measure the serial share.
  TaskSystem* tasks = nullptr;  ///< In place of `threads`.
  Simd simd = Simd::Auto;
  std::optional<int> substep_rate{};
  StageObserver* observer = nullptr;  ///< Stays silent if the engine has no stages to tell of.
};

class RayCaster {
 public:
  virtual ~RayCaster() = default;

  /// Finds the nearest hit of each ray, and returns how many rays hit something.
  virtual std::size_t cast(std::span<const Workload::Ray> rays) = 0;
};

class Rollback {
 public:
  virtual ~Rollback() = default;

  /// Replaces the state saved before, and may reuse its memory.
  virtual void save() = 0;
  virtual void restore() = 0;
  virtual std::size_t snapshot_bytes() const = 0;
};

struct CharacterStatus {
  Vec3 centre;
  bool grounded = false;
};

class Crowd {
 public:
  virtual ~Crowd() = default;

  /// The stick stays there for every later step.
  virtual void steer(std::size_t character, float move_x, float move_z) = 0;
  virtual CharacterStatus status(std::size_t character) const = 0;
};

class Driver {
 public:
  virtual ~Driver() = default;

  virtual void step() = 0;
  /// Wakes the body.
  virtual void set_velocity(std::size_t body, Vec3 velocity) = 0;
  /// Of the body's origin, as the workload gave it.
  virtual Pose pose(std::size_t body) const = 0;
  virtual std::uint64_t hash() const = 0;
  /// Whether `hash` is the engine's own, of its whole state, and so worth timing.
  virtual bool hashes_state() const { return false; }
  virtual std::string_view simd() const = 0;

  // Null if the engine has no such thing.
  virtual RayCaster* ray_caster() { return nullptr; }
  virtual Rollback* rollback() { return nullptr; }
  virtual Crowd* crowd() { return nullptr; }
};

// Each builds the workload's world, or throws a `Refusal`.
std::unique_ptr<Driver> make_plumb_driver(const Workload& workload, const DriverOptions& options);
std::unique_ptr<Driver> make_jolt_driver(const Workload& workload, const DriverOptions& options);

}  // namespace plumb::bench
