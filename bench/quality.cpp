#include "bench/quality.hpp"

#include <algorithm>
#include <cmath>

#include "math/position.hpp"

namespace plumb::bench {
namespace {

constexpr float lost_below = -1.5f;

bool is_lost(float height) { return height < lost_below || !std::isfinite(height); }

/// Of two upright capsules, by their centres. Negative if they are apart.
float overlap(Vec3 a, Vec3 b) {
  Vec3 between = a - b;
  between.y = std::max(std::abs(between.y) - 2 * Workload::character.half_height, 0.0f);
  return 2 * Workload::character.radius - length(between);
}

Vec3 to_world(const Pose& pose, Vec3 local) { return pose.position + rotate(pose.rotation, local); }

}  // namespace

Quality measure_quality(const Workload& workload, const Driver& driver) {
  Quality quality;
  double total_height = 0;
  int dynamic_count = 0;
  for (std::size_t body = 0; body < workload.bodies.size(); ++body) {
    if (!workload.bodies[body].dynamic) continue;
    const float height = driver.pose(body).position.y;
    if (is_lost(height)) ++quality.lost;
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

void CrowdWatch::tick_finished(const Crowd& crowd) {
  for (std::size_t character = 0; character < centres_.size(); ++character) {
    const CharacterStatus status = crowd.status(character);
    const Vec3 moved = status.centre - centres_[character];
    centres_[character] = status.centre;
    walked_ += length(Vec3{moved.x, 0, moved.z});
    if (status.grounded) ++grounded_;
    ++samples_;
  }
}

CrowdQuality CrowdWatch::quality() const {
  CrowdQuality quality{.grounded = static_cast<double>(grounded_) / static_cast<double>(samples_),
                       .walked = walked_ / static_cast<double>(centres_.size())};
  for (std::size_t a = 0; a < centres_.size(); ++a) {
    if (is_lost(centres_[a].y)) ++quality.lost;
    for (std::size_t b = 0; b < a; ++b) {
      quality.overlap = std::max<double>(quality.overlap, overlap(centres_[a], centres_[b]));
    }
  }
  return quality;
}

}  // namespace plumb::bench
