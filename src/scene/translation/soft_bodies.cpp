#include "scene/translation/soft_bodies.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "plumb/limits.hpp"
#include "scene/translation/grid.hpp"
#include "scene/translation/translation.hpp"
#include "world/validation.hpp"

namespace plumb::scene {
namespace {

void weave(const Cloth& cloth, SoftBodyDesc& desc, Check& check) {
  const std::uint32_t columns = cloth.columns;
  // <generated Cloth>
  check.number("cloth width", cloth.width, limits::min_size, limits::max_coordinate);
  check.number("cloth depth", cloth.depth, limits::min_size, limits::max_coordinate);
  check.number("cloth columns", cloth.columns, 2, limits::max_cloth_side);
  check.number("cloth rows", cloth.rows, 2, limits::max_cloth_side);
  // </generated>
  if (check.failed()) return;
  for (std::uint32_t row = 0; row < cloth.rows; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column) {
      desc.points.push_back({cloth.width * grid_place(column, columns), 0,
                             cloth.depth * grid_place(row, cloth.rows)});
    }
  }
  desc.triangles = grid_triangles(cloth.rows, columns);
}

/// Makes four triangles of each, on the unit sphere.
void subdivide(SoftBodyDesc& desc) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> middles;
  const auto middle = [&](std::uint32_t a, std::uint32_t b) {
    const auto [entry, is_new] =
        middles.emplace(std::minmax(a, b), static_cast<std::uint32_t>(desc.points.size()));
    if (is_new) desc.points.push_back(normalized(desc.points[a] + desc.points[b]));
    return entry->second;
  };
  const std::vector<std::uint32_t> old = std::exchange(desc.triangles, {});
  for (std::size_t first = 0; first < old.size(); first += 3) {
    const std::uint32_t a = old[first];
    const std::uint32_t b = old[first + 1];
    const std::uint32_t c = old[first + 2];
    const std::uint32_t ab = middle(a, b);
    const std::uint32_t bc = middle(b, c);
    const std::uint32_t ca = middle(c, a);
    desc.triangles.insert(desc.triangles.end(), {a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca});
  }
}

void weave(const SoftBall& ball, SoftBodyDesc& desc, Check& check) {
  // <generated SoftBall>
  check.number("ball radius", ball.radius, limits::min_size, limits::max_coordinate);
  check.number("ball subdivisions", ball.subdivisions, 1, limits::max_ball_subdivisions);
  if (ball.pressure) check.number("ball pressure", *ball.pressure, 0, limits::max_force);
  // </generated>
  if (check.failed()) return;
  desc.points = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
  desc.triangles = {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};
  for (std::uint32_t done = 0; done < ball.subdivisions; ++done) subdivide(desc);
  for (Vec3& point : desc.points) point = point * ball.radius;
}

/// On Earth, the ball then rests on a fifth of its cross-section.
float usual_pressure(const SoftBodyDesc& desc) {
  float radius = limits::min_size;
  for (const Vec3& point : desc.points) radius = max(radius, length(point));
  return min(5 * 9.81f * desc.material.mass / (pi * radius * radius), limits::max_force);
}

}  // namespace

Result<SoftBodyDesc> describe_soft_body(const SoftBody& source, const Frame& frame) {
  SoftBodyDesc desc{.pose = frame.pose,
                    .pinned = source.pinned,
                    .linear_velocity = source.linear_velocity,
                    .material = source.material,
                    .id = source.id};
  Check check;
  std::visit([&](const auto& shape) { weave(shape, desc, check); }, source.shape);
  if (check.failed()) return check.error();
  for (Vec3& point : desc.points) point = frame.stretch * point;
  // A mirror turns the surface inside out.
  if (determinant(frame.stretch) < 0) std::ranges::reverse(desc.triangles);
  if (const auto* ball = std::get_if<SoftBall>(&source.shape)) {
    desc.pressure = ball->pressure.value_or(usual_pressure(desc));
  }
  if (const Status valid = check_soft_body(desc); !valid) return valid.error();
  return desc;
}

std::optional<Fault> Translation::describe_soft(std::uint32_t owner, BodyPlan& plan) const {
  const Node& node = nodes_[owner];
  if (node.rigid_body != nullptr || node.collider != nullptr || node.character != nullptr ||
      node.is_static) {
    return fault_at({owner},
                    "a soft body is the entity's whole body, so it cannot also have a rigid body, "
                    "a collider or a character, or be static. Give those to another entity.");
  }
  if (two_d_)
    return fault_at({owner}, "a soft body cannot be kept in a plane. Remove it, or turn 2D off.");
  if (auto problem = problem_with(world_frame(owner))) return fault_at({owner}, *problem);
  Result<SoftBodyDesc> desc = describe_soft_body(*node.soft_body, world_frame(owner));
  if (!desc)
    return fault_at({owner}, desc.error().message + ". Check the soft body's size and scale.");
  plan.body = {.pose = desc->pose, .id = desc->id};
  plan.soft_body = std::move(desc).value();
  return std::nullopt;
}

}  // namespace plumb::scene
