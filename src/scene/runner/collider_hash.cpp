#include "scene/runner/collider_hash.hpp"

#include <variant>
#include <vector>

#include "base/hash.hpp"

namespace plumb::scene {
namespace {

struct Hasher {
  std::uint64_t hash = 0;

  // No value may have padding.
  template <class... Values>
  void add(const Values&... values) {
    ((hash = hash_bytes(&values, sizeof(values), hash)), ...);
  }
  template <class Value>
  void add_all(const std::vector<Value>& values) {
    hash = hash_bytes(values.data(), values.size() * sizeof(Value), hash);
  }

  template <class Plain>
  void operator()(const Plain& shape) {
    add(shape);
  }
  void operator()(const ConvexHull& shape) { add_all(shape.points); }
  void operator()(const TriangleMesh& shape) {
    add_all(shape.vertices);
    add_all(shape.indices);
  }
  void operator()(const HeightField& shape) {
    add(shape.rows, shape.columns, shape.size);
    add_all(shape.heights);
  }
};

}  // namespace

std::uint64_t hash_of(std::span<const ColliderDesc> colliders) {
  Hasher hasher;
  for (const ColliderDesc& each : colliders) {
    hasher.add(each.shape.index(), each.pose, each.density, each.friction, each.restitution,
               each.friction_rule, each.restitution_rule, each.layer, each.mask, each.sensor,
               each.rolling_resistance, each.surface_velocity);
    std::visit(hasher, each.shape);
  }
  return hasher.hash;
}

}  // namespace plumb::scene
