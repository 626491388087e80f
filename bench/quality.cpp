#include "bench/quality.hpp"

#include <algorithm>
#include <cmath>

#include "math/rotation.hpp"
#include "math/vector.hpp"

namespace plumb::bench {
namespace {

constexpr float lost_below = -1.5f;

Vec3 to_world(const Pose& pose, Vec3 local) { return pose.position + rotate(pose.rotation, local); }

}  // namespace

Quality measure_quality(const Workload& workload, const Driver& driver) {
  Quality quality;
  double total_height = 0;
  int dynamic_count = 0;
  for (std::size_t body = 0; body < workload.bodies.size(); ++body) {
    if (!workload.bodies[body].dynamic) continue;
    const float height = driver.pose(body).position.y;
    if (height < lost_below || !std::isfinite(height)) ++quality.lost;
    total_height += height;
    ++dynamic_count;
  }
  if (dynamic_count > 0) quality.mean_height = total_height / dynamic_count;

  const std::size_t last = workload.bodies.size() - 1;
  quality.drift = length(driver.pose(last).position - workload.bodies[last].pose.position);
  return quality;
}

double widest_joint_gap(const Workload& workload, const Driver& driver) {
  float widest = 0;
  for (const Workload::Joint& joint : workload.joints) {
    const Vec3 a = to_world(driver.pose(joint.a), joint.anchor_a);
    const Vec3 b = to_world(driver.pose(joint.b), joint.anchor_b);
    widest = std::max(widest, length(a - b));
  }
  return widest;
}

}  // namespace plumb::bench
