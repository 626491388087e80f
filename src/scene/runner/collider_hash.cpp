#include "scene/runner/collider_hash.hpp"

#include <optional>
#include <type_traits>
#include <variant>
#include <vector>

#include "base/hash.hpp"
#include "world/shapes/geometry.hpp"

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
    const auto& [vertices, indices, materials, material_indices] = shape;
    add(vertices, indices);
    hash = hash_materials(materials, material_indices, hash);
  }
  void operator()(const HeightField& shape) {
    const auto& [rows, columns, heights, size, materials, material_indices, holes] = shape;
    add(rows, columns, heights, size, holes);
    hash = hash_materials(materials, material_indices, hash);
  }
  void operator()(const CookedShape& shape) {
    const CookedParts* cooked = CookedParts::of(shape);
    if (cooked == nullptr || cooked->compound || !cooked->parts[0].geometry.asset) {
      return add(shape.bytes());
    }
    add(cooked->parts[0].geometry.asset->hash, shape.scale());
  }
};

}  // namespace

std::uint64_t hash_of(std::span<const ColliderDesc> colliders) {
  ColliderHasher hasher;
  for (const ColliderDesc& each : colliders) {
    // <generated ColliderDesc>
    hasher.add(each.pose, each.density, each.friction, each.restitution, each.friction_rule,
               each.restitution_rule, each.layer, each.mask, each.sensor, each.rolling_resistance,
               each.surface_velocity, each.enabled, each.user_data);
    // </generated>
    hasher.add(each.shape.index());
    std::visit(hasher, each.shape);
  }
  return hasher.hash;
}

}  // namespace plumb::scene
