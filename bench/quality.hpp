#pragma once

// Figures that tell whether an engine bought its speed with a worse result.

#include <cstddef>
#include <optional>
#include <vector>

#include "bench/driver.hpp"
#include "bench/workload.hpp"

namespace plumb::bench {

struct Quality {
  std::size_t lost = 0;               ///< Dynamic bodies that have left the room.
  double drift = 0;                   ///< m from where the last body started.
  std::optional<double> mean_height;  ///< m, of the dynamic bodies. Sinking lowers it.
};

Quality measure_quality(const Workload& workload, const Driver& driver);

/// m between the two anchors of the joint that is now furthest apart.
double widest_joint_gap(const Workload& workload, const Driver& driver);

/// m. How far the lowest corner or ball of any dynamic body that is not lost is now below the
/// workload's ground, which it must have.
double deepest_in_ground(const Workload& workload, const Driver& driver);

struct CrowdQuality {
  std::size_t lost = 0;  ///< Characters that fell through the ground.
  double grounded = 0;   ///< The share of all characters' ticks.
  double walked = 0;     ///< m along the level, as the mean of the characters.
  double overlap = 0;    ///< m, of the two characters that end deepest in each other.
};

/// Follows a workload's characters from tick to tick.
class CrowdWatch {
 public:
  explicit CrowdWatch(const Workload& workload) : centres_(workload.characters) {}

  void tick_finished(const Crowd& crowd);
  /// After at least one tick.
  CrowdQuality quality() const;

 private:
  std::vector<Vec3> centres_;
  std::size_t samples_ = 0;
  std::size_t grounded_ = 0;
  double walked_ = 0;
};

}  // namespace plumb::bench
