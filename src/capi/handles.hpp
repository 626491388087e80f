#pragma once

// What the C interface's kinds of pointer point to. Each starts with a tag of its kind, so that
// a pointer to anything else is refused.

#include <cstdint>
#include <list>
#include <memory>
#include <string_view>
#include <vector>

#include "capi/values.hpp"

namespace plumb::capi {

/// A C program's callbacks, as the interfaces that the core takes.
class Callbacks final : public TaskSystem, public StageObserver {
 public:
  explicit Callbacks(const PlumbExecution& execution) : execution_(execution) {}

  /// Fills in the fields that `WorldSettings` and `RestoreOptions` share.
  template <class Options>
  void lend_to(Options& options) {
    options.simd = enum_from_c<Simd>(execution_.simd);
    options.threads = execution_.threads;
    if (execution_.run_tasks != nullptr) options.tasks = this;
    if (execution_.stage_finished != nullptr) options.observer = this;
  }

  int worker_count() const override { return execution_.threads; }
  void run(int count, Task task, void* context) override {
    execution_.run_tasks(execution_.context, count, task, context);
  }
  void stage_finished(std::string_view name) override {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the name is a literal.
    execution_.stage_finished(execution_.context, name.data());
  }

 private:
  PlumbExecution execution_;
};

}  // namespace plumb::capi

struct PlumbWorld {
  static constexpr std::uint64_t live_tag = 0x9D2C'5680'B10B'0001;
  /// Memory ran out while it was half changed.
  static constexpr std::uint64_t lost_tag = 0x9D2C'5680'B10B'0003;

  std::uint64_t tag = live_tag;
  std::unique_ptr<plumb::capi::Callbacks> callbacks{};
  plumb::World core;
  plumb::StepResult last_step{};                    ///< Empty after a restore or a load.
  std::vector<plumb::CharacterCommand> commands{};  ///< Kept so that a step allocates nothing.
};

struct PlumbCheckpoint {
  static constexpr std::uint64_t live_tag = 0x9D2C'5680'B10B'0002;

  std::uint64_t tag = live_tag;
  plumb::Checkpoint core{};
};

struct PlumbCookedShape {
  static constexpr std::uint64_t live_tag = 0x9D2C'5680'B10B'0C00;

  std::uint64_t tag = live_tag;
  plumb::CookedShape core{};
};

struct PlumbShapeCopy {
  static constexpr std::uint64_t live_tag = 0x9D2C'5680'B10B'0C01;

  std::uint64_t tag = live_tag;
  plumb::Shape core{};
  // These point into `core` and at each other.
  std::vector<PlumbShape> shapes{};
  std::vector<PlumbPart> parts{};
  std::list<PlumbCookedShape> cooked{};
};
