#pragma once

// A collider is one shape of a body. A compound has one for each part, and a dynamic mesh one for
// each convex piece. Only the part's number is ever shown to the caller.

#include <cstdint>

#include "base/slots.hpp"
#include "geometry/convex.hpp"
#include "math/bounds.hpp"
#include "plumb/body.hpp"

namespace plumb {

/// Orders colliders alike in every world that holds the same bodies.
using ColliderKey = std::uint64_t;
inline constexpr unsigned piece_shift = 56;

/// Its `position` is from the body's origin.
struct ColliderInfo {
  // <generated ColliderInfo>
  double user_data = 0;
  BodyId body_id = BodyId::None;  ///< `None` in a free slot.
  Material material{};
  Vec3 position{};
  std::uint16_t part = 0;  ///< The number that the caller knows it by.
  Layer layer = Layer::Prop;
  LayerMask mask = all_layers;
  std::uint8_t piece = 0;  ///< A dynamic mesh is several colliders of one part.
  bool sensor = false;
  bool enabled = true;
  // </generated>

  ColliderKey key() const {
    return ColliderKey{piece} << piece_shift | static_cast<ColliderKey>(body_id) << 16U | part;
  }

  friend bool operator==(const ColliderInfo&, const ColliderInfo&) = default;
};

struct ColliderShape {
  LocalPose pose{};  ///< From the body's centre of mass.
  Vec3 half_extents{};
  float radius = 0;
  Slot asset = no_slot;  ///< Of a hull or a mesh.
  ShapeKind kind = ShapeKind::Sphere;
  bool centered = false;   ///< Whether `pose` is the identity, as it is for most.
  std::uint8_t piece = 0;  ///< Which of its asset's hulls it is.
  std::uint8_t unused = 0;
  float inner_radius = 0;
  float core_reach = 0;  ///< From the centre of mass to the farthest point of the core.
  Slot next = no_slot;   ///< The body's next part.
};

/// The shape's tight box, padded by half the speculative margin and rounded outwards.
/// It is empty for a part that is not tracked, whose box `collision::tight_box` works out.
struct ColliderBounds {
  Vec3 lower = Bounds{}.lower;
  float unused_0 = 0;
  Vec3 upper = Bounds{}.upper;
  float unused_1 = 0;

  bool is_kept() const { return lower.x <= upper.x; }
  Bounds box() const {
    assert(is_kept());
    return {lower, upper};
  }
};

/// How the broad phase follows a collider. See collision/broad/broad_phase.hpp.
enum class Upkeep : std::uint8_t {
  FatBox,
  Roaming,  ///< It searches in every step, and its fat box is empty.
  Part,     ///< It is in its compound's own tree, and has a fat box only while it is tracked.
};

/// A collider as the broad phase knows it.
struct Proxy {
  Bounds fat{};     ///< Holds the tight box, with room to move.
  Bounds paired{};  ///< The fat box at the last search. Any two of these that overlap have a pair.
  Slot body = no_slot;  ///< `no_slot` while it is disabled.
  BodyType type = BodyType::Static;
  bool sensor = false;
  Upkeep upkeep = Upkeep::FatBox;
  std::uint8_t unused = 0;
  // For a compound that has a tree of its own. See collision/broad/compounds.hpp.
  Slot envelope = no_slot;
  Slot part_tree = no_slot;  ///< Only of the envelope itself.

  bool is_envelope() const { return part_tree != no_slot; }
};

/// Apart from the collider's other records, so that touching the level writes to none of them.
struct PairList {
  Slot first_link = no_slot;
  std::uint32_t count = 0;
  std::uint32_t fixed_count = 0;  ///< Of a dynamic collider: those whose other side is not.
  Slot next_tracked = no_slot;    ///< From an envelope, through its parts that are tracked.
};

struct Colliders {
  PagedTable<ColliderInfo> info;
  PagedTable<ColliderShape> shape;
  ShortTable<std::uint64_t, 256> user_bits;  ///< In checkpoints only.

  // Derived
  PagedTable<ColliderBounds> bounds;
  PagedTable<Proxy> proxy;
  PagedTable<PairList> pair_list;
  SlotPool static_slots;
  SlotPool moving_slots;

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, info, shape, user_bits, bounds, proxy, pair_list, static_slots,
                 moving_slots);
  }

  std::uint32_t size() const { return info.size(); }

  void grow_to(std::uint32_t count) {
    info.grow_to(count);
    shape.grow_to(count);
    bounds.grow_to(count);
    proxy.grow_to(count);
    pair_list.grow_to(count);
  }

  SlotPool& pool_for(BodyType type) {
    return type == BodyType::Static ? static_slots : moving_slots;
  }
};

}  // namespace plumb
