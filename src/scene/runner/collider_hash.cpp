#include "scene/runner/collider_hash.hpp"

#include <optional>
#include <type_traits>
#include <variant>
#include <vector>

#include "base/hash.hpp"

namespace plumb::scene {
namespace {

// The bindings below name every member, so they stop compiling when a shape gains one.
struct ColliderHasher {
  std::uint64_t hash = 0;

  template <class... Values>
  void add(const Values&... values) {
    ((*this)(values), ...);
  }

  // It may have no padding.
  template <class Plain>
  void operator()(const Plain& value) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    hash = hash_bytes(&value, sizeof(value), hash);
  }
  template <class Plain>
  void operator()(const std::optional<Plain>& value) {
    add(value.has_value(), value.value_or(Plain{}));
  }
  template <class Plain>
  void operator()(const std::vector<Plain>& values) {
    hash = hash_bytes(values.data(), values.size() * sizeof(Plain), hash);
  }
  void operator()(const ConvexHull& shape) {
    const auto& [points] = shape;
    add(points);
  }
  void operator()(const TriangleMesh& shape) {
    const auto& [vertices, indices] = shape;
    add(vertices, indices);
  }
  void operator()(const HeightField& shape) {
    const auto& [rows, columns, heights, size] = shape;
    add(rows, columns, heights, size);
  }
};

}  // namespace

std::uint64_t hash_of(std::span<const ColliderDesc> colliders) {
  ColliderHasher hasher;
  for (const ColliderDesc& each : colliders) {
    // <generated ColliderDesc>
    hasher.add(each.pose, each.density, each.friction, each.restitution, each.friction_rule,
               each.restitution_rule, each.layer, each.mask, each.sensor, each.rolling_resistance,
               each.surface_velocity);
    // </generated>
    hasher.add(each.shape.index());
    std::visit(hasher, each.shape);
  }
  return hasher.hash;
}

}  // namespace plumb::scene
