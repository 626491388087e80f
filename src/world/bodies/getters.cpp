// The calls that read a body.

#include <algorithm>

#include "base/sort.hpp"
#include "simd/float_mode.hpp"
#include "state/present_separation.hpp"
#include "world/parts.hpp"
#include "world/record_functions.hpp"
#include "world/validation.hpp"

namespace plumb {
namespace {

/// What `read(bodies, slot)` says of the body, if there is one.
template <class Read>
auto read_body(const WorldParts& world, BodyId id, const Read& read)
    -> Result<decltype(read(world.state.tables.bodies, Slot{}))> {
  const Slot body = world.state.tables.bodies.find(id);
  if (body == no_slot) return no_such_body(id);
  return read(world.state.tables.bodies, body);
}

// A kinematic body that stands still is always left out of the step, but is said to sleep only
// where sleep is allowed.
bool sleeps(const Tables& tables, Slot body) {
  const Bodies& bodies = tables.bodies;
  if (bodies.status[body].awake || bodies.info[body].type == BodyType::Static) return false;
  if (!bodies.info[body].enabled || bodies.info[body].owner.moves_body) return false;
  return bodies.info[body].type == BodyType::Dynamic ||
         (tables.globals->sleep && bodies.recipe[body].can_sleep);
}

Vec3 velocity_of(const WorldParts& world, Slot body) {
  const Bodies& bodies = world.state.tables.bodies;
  if (!bodies.info[body].owner.moves_body) return bodies.motion[body].velocity;
  const FloatMode mode;
  return world.kinds.owner_of(bodies.info[body]).velocity(world.state, body);
}

std::vector<BodyContact> contacts_of(const WorldParts& world, Slot body) {
  const Tables& tables = world.state.tables;
  std::vector<BodyContact> contacts;
  world.kinds.for_each([&](const auto& kind) { kind.list_contacts(world.state, body, contacts); });
  std::vector<Slot> touching;
  tables.for_each_pair_of_body(body, [&](Slot slot) {
    if (tables.pairs.pair[slot].touching) touching.push_back(slot);
  });
  // Pairs with the pieces of one part tie in the last sort.
  sort_items(touching, [&](Slot slot) { return tables.key_of(tables.pairs.pair[slot]); });
  for (const Slot slot : touching) {
    const Pair& pair = tables.pairs.pair[slot];
    const bool is_a = pair.body_a == body;
    const ColliderInfo& own = tables.colliders.info[is_a ? pair.collider_a : pair.collider_b];
    const ColliderInfo& other = tables.colliders.info[is_a ? pair.collider_b : pair.collider_a];
    const Vec3& normal = tables.pairs.manifold[slot].normal;
    for (int index = 0; index < pair.point_count; ++index) {
      contacts.push_back({
          .other = other.body_id,
          .collider = own.part,
          .other_collider = other.part,
          .point = contact_position(tables, slot, index),
          .normal = flushed(is_a ? normal : -normal),
          .separation = present_separation(tables, slot, index),
          .impulse = tables.pairs.response[slot].step_impulses[index],
      });
    }
  }
  std::ranges::stable_sort(contacts, {}, [](const BodyContact& contact) {
    return std::uint64_t{static_cast<std::uint32_t>(contact.other)} << 32U |
           std::uint64_t{contact.collider} << 16U | contact.other_collider;
  });
  return contacts;
}

}  // namespace

bool World::has(BodyId id) const { return parts_->state.tables.bodies.find(id) != no_slot; }

std::uint32_t World::body_count() const { return parts_->state.tables.bodies.slot_by_id.size(); }

std::vector<BodyId> World::body_ids() const {
  std::vector<BodyId> ids;
  ids.reserve(body_count());
  for (const BodyInfo& info : parts_->state.tables.bodies.info) {
    if (info.id != BodyId::None) ids.push_back(info.id);
  }
  sort_items(ids);
  return ids;
}

Result<BodyType> World::body_type(BodyId id) const {
  return read_body(*parts_, id, [](const Bodies& all, Slot body) { return all.info[body].type; });
}

Result<double> World::user_data(BodyId id) const {
  return read_body(*parts_, id,
                   [](const Bodies& all, Slot body) { return all.info[body].user_data; });
}

Result<Position> World::position(BodyId id) const {
  return read_body(*parts_, id,
                   [](const Bodies& all, Slot body) { return all.motion[body].origin; });
}

Result<Quat> World::rotation(BodyId id) const {
  return read_body(*parts_, id,
                   [](const Bodies& all, Slot body) { return all.pose[body].rotation; });
}

Result<Vec3> World::velocity(BodyId id) const {
  return read_body(*parts_, id,
                   [&](const Bodies&, Slot body) { return velocity_of(*parts_, body); });
}

Result<Vec3> World::angular_velocity(BodyId id) const {
  return read_body(*parts_, id,
                   [](const Bodies& all, Slot body) { return all.motion[body].angular_velocity; });
}

Result<Vec3> World::velocity_at(BodyId id, Position point) const {
  const FloatMode mode;
  if (Check check; has(id) && check.point("point", point).failed()) return check.error();
  return read_body(*parts_, id, [&](const Bodies& all, Slot body) {
    const bool is_owned = all.info[body].owner.moves_body;
    return is_owned ? velocity_of(*parts_, body)
                    : all.velocity_at(body, point - all.pose[body].center);
  });
}

Result<BodySettings> World::body_options(BodyId id) const {
  return read_body(*parts_, id, [](const Bodies& all, Slot body) {
    BodySettings options;
    recall(all.info[body], options);
    recall(all.recipe[body], options);
    return options;
  });
}

Result<Position> World::center_of_mass(BodyId id) const {
  return read_body(*parts_, id, [](const Bodies& all, Slot body) { return all.pose[body].center; });
}

Result<float> World::mass(BodyId id) const {
  return read_body(*parts_, id, [&](const Bodies& all, Slot body) {
    const BodyInfo& info = all.info[body];
    return info.owner.moves_body ? parts_->kinds.owner_of(info).mass(parts_->state, body)
                                 : all.mass[body].mass;
  });
}

Result<bool> World::is_sleeping(BodyId id) const {
  return read_body(*parts_, id,
                   [&](const Bodies&, Slot body) { return sleeps(parts_->state.tables, body); });
}

Result<bool> World::is_enabled(BodyId id) const {
  return read_body(*parts_, id,
                   [](const Bodies& all, Slot body) { return all.info[body].enabled; });
}

Result<BodyState> World::body_state(BodyId id) const {
  return read_body(*parts_, id, [&](const Bodies& all, Slot body) {
    const BodyMotion& motion = all.motion[body];
    return BodyState{motion.origin, all.pose[body].rotation, velocity_of(*parts_, body),
                     motion.angular_velocity, sleeps(parts_->state.tables, body)};
  });
}

Result<std::vector<BodyContact>> World::contacts(BodyId id) const {
  const FloatMode mode;
  return read_body(*parts_, id,
                   [&](const Bodies&, Slot body) { return contacts_of(*parts_, body); });
}

}  // namespace plumb
