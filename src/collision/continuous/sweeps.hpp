#pragma once

#include <span>
#include <vector>

#include "collision/continuous/sweep.hpp"

namespace plumb::collision {

/// The sweeps of one step. It holds only scratch.
class Sweeps {
 public:
  struct Job {
    StepPaths paths;
    const BroadPhase& broad_phase;
    Team& team;
    std::span<const Slot> awake;
  };

  /// Sweeps every body that needs it.
  void begin(const Job& job);
  /// Brings the results up to date, after these bodies have got other paths.
  void renew(const Job& job, std::span<const Slot> changed);

  /// Of the bodies that must stop, in no order.
  std::span<SweptBody> stops() { return stops_; }

  /// The earliest that these jointed bodies ask for as they now are, if any does. It looks only at
  /// what is not dynamic.
  std::optional<Rewind> first_rewind(const Job& job, std::span<const Slot> bodies);

 private:
  void list_fast(const Job& job);
  void sweep_pending(const Job& job);

  Buffer<Slot> fast_;
  Buffer<Slot> searchers_;
  Buffer<Slot> pending_;
  Crossings crossings_;
  Buffer<SweptBody> stops_;
  std::vector<SweepScratch> workers_;
};

}  // namespace plumb::collision
