#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "bench/driver.hpp"
#include "bench/quality.hpp"
#include "bench/workload.hpp"

namespace plumb::bench {

struct StageTime {
  std::string_view name;
  double ms = 0;
};

/// To the stage of that name, which goes at the end if it is new.
void add_time(std::vector<StageTime>& stages, std::string_view name, double ms);

/// bench/README.md defines each figure. One that the engine or workload cannot give is empty.
struct Figures {
  std::string_view simd;
  double build_ms = 0;
  double ms_per_tick = 0;
  std::optional<double> worst_tick_ms;
  std::vector<StageTime> stages;  ///< For each tick, in the order in which they first ran.
  std::vector<StageTime> serial_stages;
  std::optional<double> serial_share;
  double allocations_per_step = 0;
  std::size_t peak_bytes = 0;
  std::uint64_t hash = 0;
  Quality quality;
  std::optional<double> joint_gap;
  std::optional<double> sunk;
  std::optional<CrowdQuality> crowd;
  std::optional<double> ray_micros;
  std::optional<std::size_t> ray_hits;
  std::optional<double> save_micros;
  std::optional<double> restore_micros;
  std::optional<double> hash_micros;
  std::optional<std::size_t> snapshot_bytes;
};

using MakeDriver = std::function<std::unique_ptr<Driver>(const Workload&, const DriverOptions&)>;

/// Builds the world and runs its ticks; then casts its rays, and saves and restores it.
Figures measure(const Workload& workload, const MakeDriver& make_driver, DriverOptions options);

}  // namespace plumb::bench
