#include "world/state_hash.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/sort.hpp"
#include "world/joints/joint_image.hpp"
#include "world/record_functions.hpp"

namespace plumb {
namespace {

enum class Seed : std::uint8_t { Globals = 1, BodyMakeup, BodyMotion, Collider, Pair, Ended };

std::uint64_t hash_body_makeup(const Tables& tables, Slot slot) {
  const BodyInfo& info = tables.bodies.info[slot];
  if (info.id == BodyId::None) return 0;
  Packed packed;
  pack(packed, info);
  pack(packed, tables.bodies.recipe[slot]);
  if (const Slot list = tables.parts.find(info.id); list != no_slot) {
    pack(packed, tables.parts.lists[list].next_part);
  }
  return packed.hash(Seed::BodyMakeup);
}

std::uint64_t hash_body_motion(const Tables& tables, Slot slot) {
  const Bodies& bodies = tables.bodies;
  if (bodies.info[slot].id == BodyId::None) return 0;
  const BodyStatus& status = bodies.status[slot];
  const auto& [derived_center, rotation] = bodies.pose[slot];
  Packed packed;
  packed.add(bodies.info[slot].id, status, bodies.motion[slot], rotation);
  if (status.loaded) packed.add(bodies.load[slot]);
  if (status.steering == Steering::ToTarget) packed.add(bodies.target[slot]);
  return packed.hash(Seed::BodyMotion);
}

std::uint64_t hash_collider(const Tables& tables, Slot slot) {
  const ColliderInfo& info = tables.colliders.info[slot];
  if (info.body_id == BodyId::None) return 0;
  // The pose's position is derived, as is all after `kind`.
  const auto& [pose, half_extents, radius, asset, kind, centered, piece, unused, inner_radius,
               core_reach, next] = tables.colliders.shape[slot];
  Packed packed;
  pack(packed, info);
  packed.add(kind, pose.rotation, half_extents, radius);
  if (asset != no_slot) packed.add(tables.assets[asset].hash);
  return packed.hash(Seed::Collider);
}

std::uint64_t hash_pair(const Tables& tables, Slot slot) {
  const Pair& pair = tables.pairs.pair[slot];
  if (!pair.live) return 0;
  const auto [key_a, key_b] = tables.key_of(pair);
  // All before `live` is derived.
  const auto& [collider_a, collider_b, body_a, body_b, type_a, patch, bounces, always_cast,
               has_traits, on_mesh, one_way, foreseen, live, effort, touching, point_count, color,
               feature_cache] = pair;
  const auto& [offset, tolerance, rotation_a, rotation_b, normal, derived_reach_b, points] =
      tables.pairs.manifold[slot];
  Packed packed;
  packed.add(key_a, key_b, effort, touching, point_count, color, feature_cache, offset, tolerance,
             rotation_a, rotation_b);
  if (point_count == 0) return packed.hash(Seed::Pair);

  // The first four are derived.
  const auto& [friction, restitution, radius_a, radius_b, normal_forces, friction_force,
               twist_torque, step_impulses] = tables.pairs.response[slot];
  packed.add(normal, points, normal_forces, friction_force, twist_torque, step_impulses);
  if (has_traits) {
    const auto& [derived_velocity_a, derived_arm, derived_velocity_b, unused_0, rolling_torque,
                 unused_1] = tables.pairs.traits[slot];
    packed.add(rolling_torque);
  }
  return packed.hash(Seed::Pair);
}

}  // namespace

void StateHasher::refresh(Section& section, const Tables& tables, RecordHash record_hash,
                          std::initializer_list<PagedBytes*> sources) {
  written_pages_.clear();
  for (PagedBytes* source : sources) {
    source->take_written_pages(PageReader::Hash,
                               [&](std::uint32_t page) { written_pages_.push_back(page); });
  }
  sort_items(written_pages_);
  const std::uint32_t* const end = std::unique(written_pages_.begin(), written_pages_.end());

  const std::uint32_t page_count = (*sources.begin())->size() / page_records;
  while (section.page_sums.size() > page_count) section.sum -= section.page_sums.pop_back();
  section.page_sums.resize(page_count, 0);
  for (const std::uint32_t page : std::span<const std::uint32_t>(written_pages_.begin(), end)) {
    if (page >= page_count) break;
    std::uint64_t sum = 0;
    for (Slot slot = page * page_records; slot < (page + 1) * page_records; ++slot) {
      sum += record_hash(tables, slot);
    }
    section.sum += sum - section.page_sums[page];
    section.page_sums[page] = sum;
  }
}

std::uint64_t StateHasher::hash(State& state) {
  const std::scoped_lock lock(mutex_);
  Tables& tables = state.tables;
  Bodies& bodies = tables.bodies;
  Pairs& pairs = tables.pairs;
  // A slot that changes hands is written in each of its tables, so ids need not be watched.
  refresh(body_makeup_, tables, hash_body_makeup, {&bodies.info, &bodies.recipe});
  refresh(body_motion_, tables, hash_body_motion,
          {&bodies.motion, &bodies.pose, &bodies.status, &bodies.load, &bodies.target});
  refresh(colliders_, tables, hash_collider, {&tables.colliders.info, &tables.colliders.shape});
  refresh(pairs_, tables, hash_pair,
          {&pairs.pair, &pairs.manifold, &pairs.response, &pairs.traits});
  refresh(joints_, tables, hash_joint, {&tables.joints.joint, &tables.joints.color});
  refresh(joint_loads_, tables, hash_joint_load, {&tables.joints.load});

  Packed globals;
  pack(globals, *tables.globals);
  globals.add(tables.filters.ignored.digest(), tables.triggers.overlaps.digest());
  std::uint64_t sum = globals.hash(Seed::Globals);
  for (const BodyPairKey key : pairs.unreported_ends) {
    sum += hash_bytes(&key, sizeof(key), static_cast<std::uint64_t>(Seed::Ended));
  }
  sum += hash_joint_counter(tables.joints) + joints_.sum + joint_loads_.sum;
  sum += Kinds::hash(state.kinds);
  return sum + body_makeup_.sum + body_motion_.sum + colliders_.sum + pairs_.sum;
}

}  // namespace plumb
