#pragma once

#include <concepts>
#include <cstdint>

namespace plumb {

enum class Layer : std::uint16_t {
  // <generated Layer>
  Level = 1U << 0U,
  Player = 1U << 1U,
  Enemy = 1U << 2U,
  Projectile = 1U << 3U,
  Pickup = 1U << 4U,
  Prop = 1U << 5U,
  Trigger = 1U << 6U,
  Debris = 1U << 7U,
  User1 = 1U << 8U,
  User2 = 1U << 9U,
  User3 = 1U << 10U,
  User4 = 1U << 11U,
  User5 = 1U << 12U,
  User6 = 1U << 13U,
  User7 = 1U << 14U,
  User8 = 1U << 15U,
  // </generated>
};

/// A set of layers, one bit each.
using LayerMask = std::uint16_t;

inline constexpr LayerMask all_layers = 0xFFFF;

constexpr LayerMask layer_mask(std::same_as<Layer> auto... layers) {
  return static_cast<LayerMask>((0U | ... | static_cast<unsigned>(layers)));
}

/// The layer in the high 16 bits and the mask in the low 16.
constexpr std::uint32_t collision_groups(Layer layer, LayerMask mask) {
  return (static_cast<std::uint32_t>(layer) << 16U) | mask;
}

/// Two shapes meet only if each one's mask holds the other's layer.
constexpr bool layers_collide(Layer layer_a, LayerMask mask_a, Layer layer_b, LayerMask mask_b) {
  return (mask_a & layer_mask(layer_b)) != 0 && (mask_b & layer_mask(layer_a)) != 0;
}

}  // namespace plumb
