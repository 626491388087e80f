#pragma once

// How a step is run. Nothing here changes a result.

#include <cstdint>
#include <optional>
#include <string_view>

namespace plumb {

enum class Simd : std::uint8_t { Auto, Scalar, Sse2, Avx2, Avx512, Neon, Wasm };

/// Whether this build has the instruction set and this CPU can run it.
bool is_supported(Simd simd);

/// What `Simd::Auto` stands for on this CPU.
Simd widest_simd();

/// "auto", "scalar", "sse2", "avx2", "avx512", "neon" or "wasm".
std::string_view simd_name(Simd simd);
std::optional<Simd> simd_named(std::string_view name);

/// Lends a game's own job system to the step.
class TaskSystem {
 public:
  using Task = void (*)(void* context);

  virtual ~TaskSystem() = default;

  /// How many tasks are worth running at once, from 1 to `limits::max_threads`.
  virtual int worker_count() const = 0;

  /// Calls `task(context)` `count` times and returns when all have. The calls may run on any
  /// threads, together or one after another: none waits for one that has not started.
  virtual void run(int count, Task task, void* context) = 0;
};

/// Told as each stage of a step finishes, so that a profiler can time it: the world itself reads
/// no clock. Calls never overlap, but may come from any of the step's threads.
class StageObserver {
 public:
  virtual ~StageObserver() = default;

  /// `name` is a string literal.
  virtual void stage_finished(std::string_view name) = 0;

  /// A step that uses threads calls these around each stretch of work that it shares out, some
  /// hundreds of times. The rest of its time is serial: more cores would not shorten it.
  virtual void sharing_began() {}
  virtual void sharing_ended() {}
};

}  // namespace plumb
