#pragma once

// Figures that tell whether an engine bought its speed with a worse result.

#include <cstddef>
#include <optional>

#include "bench/driver.hpp"
#include "bench/workload.hpp"

namespace plumb::bench {

struct Quality {
  std::size_t lost = 0;               ///< Dynamic bodies that fell through the floor.
  double drift = 0;                   ///< m from where the last body started.
  std::optional<double> mean_height;  ///< m, of the dynamic bodies. Sinking lowers it.
};

Quality measure_quality(const Workload& workload, const Driver& driver);

/// m between the two anchors of the joint that is now furthest apart.
double widest_joint_gap(const Workload& workload, const Driver& driver);

}  // namespace plumb::bench
