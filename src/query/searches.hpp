#pragma once

// The four queries. Hits are ranked by distance, body, collider and triangle, and a collider's hit
// does not depend on those found before it, so no answer shows the shape of a tree.

#include <optional>
#include <span>
#include <vector>

#include "query/probe.hpp"
#include "query/ray.hpp"
#include "query/world_view.hpp"

namespace plumb::query {

std::optional<RayHit> nearest_ray_hit(const WorldView& world, const Ray& ray, float max_distance);
std::vector<RayHit> all_ray_hits(const WorldView& world, const Ray& ray, float max_distance);

// Each probe is one part of the query's shape.
std::optional<ShapeHit> nearest_shape_hit(const WorldView& world, std::span<const Probe> probes,
                                          float max_distance);
std::vector<BodyId> overlapped_bodies(const WorldView& world, std::span<const Probe> probes);

}  // namespace plumb::query
