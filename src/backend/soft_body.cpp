#include "plumb/backend/soft_body.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "math/vector.hpp"
#include "plumb/limits.hpp"
#include "world/validation.hpp"

namespace plumb::scene {
namespace {

void check_material(Check& check, const SoftMaterial& material) {
  // <generated SoftMaterial>
  check.number("mass", material.mass, limits::min_mass, limits::max_mass);
  check.number("compliance", material.compliance, 0, limits::max_coefficient);
  if (material.bend_compliance)
    check.number("bend_compliance", *material.bend_compliance, 0, limits::max_coefficient);
  check.number("friction", material.friction, 0, limits::max_coefficient);
  check.number("restitution", material.restitution, 0, 1);
  check.number("linear_damping", material.linear_damping, 0, limits::max_coefficient);
  check.number("gravity_scale", material.gravity_scale, -limits::max_coefficient,
               limits::max_coefficient);
  check.number("point_radius", material.point_radius, 0, limits::max_coordinate);
  check.number("iterations", material.iterations, 1, limits::max_soft_iterations);
  // </generated>
}

void check_numbers(Check& check, const char* name, const std::vector<std::uint32_t>& numbers,
                   std::size_t count) {
  const auto bad = std::ranges::find_if(numbers, [&](std::uint32_t each) { return each >= count; });
  if (bad == numbers.end()) return;
  check.that(false, name, fill_in("names point {}, but the last is {}", {*bad, count - 1}));
}

void check_triangles(Check& check, const SoftBodyDesc& desc) {
  const std::vector<std::uint32_t>& corners = desc.triangles;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
  for (std::size_t corner = 0; corner < corners.size() && !check.failed(); ++corner) {
    const auto [from, to] =
        edges.emplace_back(corners[corner], corners[corner - corner % 3 + (corner + 1) % 3]);
    if (length(desc.points[from] - desc.points[to]) >= limits::min_size) continue;
    check.that(false, fill_in("triangle {}", {corner / 3}), "has an edge shorter than 0.1 mm");
  }
  if (desc.pressure == 0 || check.failed()) return;
  std::ranges::sort(edges);
  const bool is_closed = std::ranges::all_of(edges, [&](const auto& edge) {
    return std::ranges::binary_search(edges, std::pair(edge.second, edge.first));
  });
  check.that(is_closed && enclosed_volume(desc) > 0, "pressure",
             "needs a closed surface whose triangles run counter-clockwise as seen from outside");
}

}  // namespace

float enclosed_volume(const SoftBodyDesc& desc) {
  double six_times = 0;
  for (std::size_t first = 0; first + 2 < desc.triangles.size(); first += 3) {
    const auto corner = [&](std::size_t which) {
      return desc.points[desc.triangles[first + which]] - desc.points.front();
    };
    six_times += dot(corner(0), cross(corner(1), corner(2)));
  }
  return static_cast<float>(six_times / 6);
}

Status check_soft_body(const SoftBodyDesc& desc) {
  const std::size_t count = desc.points.size();
  Check check;
  check.position("position", desc.pose.position)
      .rotation("rotation", desc.pose.rotation)
      .vector("linear_velocity", desc.linear_velocity, limits::max_speed)
      .number("pressure", desc.pressure, 0, limits::max_force)
      .number("the count of points", static_cast<double>(count), 3, limits::max_soft_points)
      .that(!desc.triangles.empty() && desc.triangles.size() % 3 == 0, "triangles",
            "must hold three points for each, and at least one");
  check_material(check, desc.material);
  for (const Vec3& point : desc.points) check.vector("points", point, limits::max_coordinate);
  check_numbers(check, "triangles", desc.triangles, count);
  check_numbers(check, "pinned", desc.pinned, count);
  if (!check.failed()) check_triangles(check, desc);
  return check.status();
}

}  // namespace plumb::scene
