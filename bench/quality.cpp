#include "bench/quality.hpp"

#include <algorithm>
#include <cmath>

#include "math/position.hpp"

namespace plumb::bench {
namespace {

bool is_inside(const Workload::Room& room, Vec3 point) {
  return point.x >= room.lower.x && point.y >= room.lower.y && point.z >= room.lower.z &&
         point.x <= room.upper.x && point.y <= room.upper.y && point.z <= room.upper.z;
}

/// Of two upright capsules, by their centres. Negative if they are apart.
float overlap(Vec3 a, Vec3 b) {
  Vec3 between = a - b;
  between.y = std::max(std::abs(between.y) - 2 * Workload::character.half_height, 0.0f);
  return 2 * Workload::character.radius - length(between);
}

Vec3 to_world(const Pose& pose, Vec3 local) { return pose.position + rotate(pose.rotation, local); }

/// Of a square grid about the origin, whose cells are cut from +x to +z.
float ground_height(const std::vector<Vec3>& grid, Vec3 point) {
  const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(grid.size())));
  const auto in_cells = [&](float along) {
    const auto cells = static_cast<float>(side - 1);
    return std::clamp((along - grid[0].x) / (grid[1].x - grid[0].x), 0.0f, cells - 1e-3f);
  };
  const float x = in_cells(point.x);
  const float z = in_cells(point.z);
  const Vec3* cell = &grid[static_cast<std::size_t>(z) * side + static_cast<std::size_t>(x)];
  const float u = x - std::floor(x);
  const float v = z - std::floor(z);
  if (u + v <= 1) return cell[0].y * (1 - u - v) + cell[1].y * u + cell[side].y * v;
  return cell[side + 1].y * (u + v - 1) + cell[1].y * (1 - v) + cell[side].y * (1 - u);
}

/// Visits a shape, and gives its depth in the ground.
struct Depth {
  const std::vector<Vec3>& grid;
  Pose pose;

  float of_ball(Vec3 local, float radius) const {
    const Vec3 centre = to_world(pose, local);
    return ground_height(grid, centre) - (centre.y - radius);
  }

  float operator()(const Sphere& sphere) const { return of_ball({}, sphere.radius); }

  float operator()(const Capsule& capsule) const {
    const Vec3 end{0, capsule.half_height, 0};
    return std::max(of_ball(end, capsule.radius), of_ball(-end, capsule.radius));
  }

  float operator()(const Box& box) const {
    float depth = 0;
    for (unsigned corner = 0; corner < 8; ++corner) {
      const auto sign = [corner](unsigned bit) { return (corner & bit) != 0 ? 1.0f : -1.0f; };
      depth = std::max(depth, of_ball(scaled(box.half_extents, {sign(1), sign(2), sign(4)}), 0));
    }
    return depth;
  }

  float operator()(const ConvexHull& hull) const {
    float depth = 0;
    for (const Vec3 point : hull.points) depth = std::max(depth, of_ball(point, 0));
    return depth;
  }

  float operator()(const Compound& compound) const {
    float depth = 0;
    for (const CompoundPart& part : compound.parts) {
      const Depth of_part{grid, pose * LocalPose{part.position, part.rotation}};
      depth = std::max(depth, std::visit(of_part, part.shape));
    }
    return depth;
  }

  template <class Other>
  float operator()(const Other& /*shape*/) const {
    throw Refusal("a workload has no such dynamic shape");
  }
};

}  // namespace

Quality measure_quality(const Workload& workload, const Driver& driver) {
  Quality quality;
  double total_height = 0;
  int dynamic_count = 0;
  for (std::size_t body = 0; body < workload.bodies.size(); ++body) {
    if (workload.bodies[body].type != BodyType::Dynamic) continue;
    const Vec3 position = driver.pose(body).position;
    if (!is_inside(workload.room, position)) ++quality.lost;
    total_height += position.y;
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

double deepest_in_ground(const Workload& workload, const Driver& driver) {
  const Workload::Body& ground = workload.bodies[workload.ground.value()];
  const auto& grid = std::get<TriangleMesh>(workload.shapes[ground.shape]).vertices;
  float deepest = 0;
  for (std::size_t body = 0; body < workload.bodies.size(); ++body) {
    if (workload.bodies[body].type != BodyType::Dynamic) continue;
    const Depth depth{grid, driver.pose(body)};
    if (!is_inside(workload.room, depth.pose.position)) continue;
    deepest = std::max(deepest, std::visit(depth, workload.shapes[workload.bodies[body].shape]));
  }
  return deepest;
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
    if (!is_inside({}, centres_[a])) ++quality.lost;
    for (std::size_t b = 0; b < a; ++b) {
      quality.overlap = std::max<double>(quality.overlap, overlap(centres_[a], centres_[b]));
    }
  }
  return quality;
}

}  // namespace plumb::bench
