// The rules that tie the tables together, checked from scratch after every step.

#include <gtest/gtest.h>

#include <set>
#include <vector>

#include "determinism/library.hpp"
#include "state/pair_edits.hpp"
#include "world/parts.hpp"

namespace plumb::testing::structure_test {
namespace {

std::vector<Slot> used_colliders(const Tables& tables) {
  std::vector<Slot> slots;
  for (Slot slot = 0; slot < tables.colliders.size(); ++slot) {
    if (tables.colliders.info[slot].body_id != BodyId::None &&
        tables.colliders.proxy[slot].body != no_slot)
      slots.push_back(slot);
  }
  return slots;
}

void check_boxes(const Tables& tables) {
  const std::vector<Slot> slots = used_colliders(tables);
  for (const Slot slot : slots) {
    const Proxy& proxy = tables.colliders.proxy[slot];
    if (proxy.upkeep != Upkeep::FatBox) continue;
    ASSERT_TRUE(contains(proxy.fat, tables.colliders.bounds[slot].box()));
    for (const Slot other : slots) {
      if (other >= slot) break;
      if (!overlap(proxy.paired, tables.colliders.proxy[other].paired)) continue;
      ASSERT_EQ(find_pair(tables, slot, other) != no_slot, may_collide(tables, slot, other));
    }
  }
}

void check_pairs(const Tables& tables, std::set<int>& colors_seen) {
  std::set<PairKey> keys;
  std::vector<std::uint32_t> colors(tables.bodies.size());
  constexpr std::uint32_t overflow =
      (1U << color::dynamic_overflow) | (1U << color::fixed_overflow);
  for (Slot slot = 0; slot < tables.pairs.size(); ++slot) {
    const Pair& pair = tables.pairs.pair[slot];
    if (pair.collider_a == no_slot) continue;
    ASSERT_TRUE(keys.insert(tables.key_of(pair)).second);
    ASSERT_EQ(tables.pairs.active.contains(slot),
              tables.bodies.status[pair.body_a].awake || tables.bodies.status[pair.body_b].awake);
    ASSERT_EQ(tables.pairs.with_points.contains(slot), pair.point_count > 0);
    if (pair.point_count == 0) {
      ASSERT_FALSE(pair.touching);
      continue;
    }
    ASSERT_TRUE(pair.live);
    ASSERT_EQ(pair.color < color::fixed_overflow, pair.type_a == BodyType::Dynamic);
    colors_seen.insert(pair.color);
    for (const Slot body : {pair.body_a, pair.body_b}) {
      if (tables.bodies.info[body].type != BodyType::Dynamic) continue;
      ASSERT_EQ(colors[body] & (1U << pair.color), 0U) << "a body has one colour twice";
      colors[body] |= (1U << pair.color) & ~overflow;
    }
  }
  for (Slot body = 0; body < tables.bodies.size(); ++body) {
    ASSERT_EQ(tables.bodies.used_colors[body] & ~overflow, colors[body]);
  }
}

TEST(Structure, HoldsAfterEveryStepOfEveryScene) {
  std::set<int> colors_seen;
  for (const LibraryScene& scene : library_scenes()) {
    World world = start_scene(scene);
    const State& state = WorldInternals::of(world).state;
    for (int tick = 0; tick < scene.ticks; ++tick) {
      SCOPED_TRACE(::testing::Message() << scene.name << " at tick " << tick);
      scene.play(world);
      ASSERT_TRUE(state.broad_phase.is_sound());
      ASSERT_NO_FATAL_FAILURE(check_boxes(state.tables));
      ASSERT_NO_FATAL_FAILURE(check_pairs(state.tables, colors_seen));
    }
  }
  EXPECT_EQ(colors_seen.size(), color::count) << "the scenes no longer reach both overflows";
}

TEST(Structure, BodiesOfOneCloudShareItsHullUntilTheLastIsRemoved) {
  World world;
  const ConvexHull cloud{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  const BodyId first = world.add_body({.shape = cloud}).value();
  const BodyId second = world.add_body({.shape = Compound{{{cloud}, {cloud}}}}).value();
  const Tables& tables = WorldInternals::of(world).state.tables;
  for (const Slot slot : used_colliders(tables)) EXPECT_EQ(tables.colliders.shape[slot].asset, 0U);

  const std::weak_ptr<const Asset> hull = tables.assets.reference(0);
  world.remove_body(first).value();
  EXPECT_FALSE(hull.expired());
  world.remove_body(second).value();
  EXPECT_TRUE(hull.expired());
}

}  // namespace
}  // namespace plumb::testing::structure_test
