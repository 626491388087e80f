// A load does each costly thing once.

#include <gtest/gtest.h>

#include <entt/entity/registry.hpp>
#include <set>
#include <string>

#include "bench/heap.hpp"
#include "scene/capi/handle.hpp"
#include "scene/file/contents.hpp"
#include "world/parts.hpp"

namespace plumb::scene::loading_test {
namespace {

namespace heap = bench::heap;

// Four things to cook: a mesh, its pieces for a dynamic body, a hull used twice, and a field.
constexpr std::string_view level = R"({"entities": [
  {"name": "ramp", "collider": {"shapes": [
    {"trimesh": {"vertices": [0,0,0, 0,0,1, 1,0,0, 0,1,0], "indices": [0,1,2, 0,3,1]}},
    {"heightfield": {"rows": 2, "columns": 2, "heights": [0, 0, 0, 1], "size": [9, 9]}}]}},
  {"name": "rock", "position": [0, 5, 0], "rigidBody": {}, "collider": {"shapes": [
    {"trimesh": {"vertices": [0,0,0, 0,0,1, 1,0,0, 0,1,0], "indices": [0,1,2, 0,3,1]}}]},
   "children": [{"collider": {"shapes": [{"convexHull": [0,0,0, 2,0,0, 0,2,0, 0,0,2]}]}}]},
  {"collider": {"shapes": [{"convexHull": [0,0,0, 2,0,0, 0,2,0, 0,0,2]}]}}],
 "joints": [{"kind": "rope", "a": "ramp", "b": "rock"}],
 "prefabs": {"gem": {"collider": {"shapes": [{"convexHull": [0,0,0, 3,0,0, 0,3,0, 0,0,3]}]}}}})";

// Each cooking makes a new asset, and these sets keep them alive, so their sizes count cookings.
using Cookings = std::set<AssetReference>;

Cookings cooked_by_load(const entt::registry& registry) {
  Cookings cooked;
  for (const auto& [entity, shapes] : registry.view<CookedShapes>().each()) {
    cooked.insert(shapes.assets.begin(), shapes.assets.end());
  }
  return cooked;
}

Cookings used_by(PhysicsRunner& runner) {
  const auto& assets = *WorldInternals::of(*runner.world()).state.tables.assets.list();
  Cookings used(assets.begin(), assets.end());
  used.erase(nullptr);
  return used;
}

TEST(Loading, CooksEachHullAndMeshOnceWheneverTheRunnerStarts) {
  for (const bool starts_first : {false, true}) {
    entt::registry registry;
    PhysicsRunner runner(registry);
    if (starts_first) runner.start().value();
    parse_scene(level, "level", registry).value();
    const Cookings cooked = cooked_by_load(registry);
    EXPECT_EQ(cooked.size(), 4U);
    for (int life = 0; life < 2; ++life) {
      if (life > 0 || !starts_first) runner.start().value();
      runner.step().value();
      EXPECT_EQ(used_by(runner), cooked);
      runner.stop();
    }
  }
}

TEST(Loading, APrefabsHullIsCookedAlreadyWhenItsFirstCopyIsMade) {
  entt::registry registry;
  parse_scene(level, "level", registry).value();
  PhysicsRunner runner(registry);
  runner.start().value();
  const Cookings before = used_by(runner);
  const ConvexHull gem{{{0, 0, 0}, {3, 0, 0}, {0, 3, 0}, {0, 0, 3}}};
  const Assets& assets = WorldInternals::of(*runner.world()).state.tables.assets;
  const AssetReference found = AssetCook(&assets).cook(gem).value();
  EXPECT_FALSE(before.contains(found));
  EXPECT_EQ(AssetCook(&assets).cook(gem).value(), found);
}

TEST(Loading, AShapeScaledSinceIsCookedAsItIsNow) {
  entt::registry registry;
  const Scene scene = parse_scene(level, "level", registry).value();
  registry.get<Transform>(scene.entities.back()) = {.position = {50, 0, 0}, .scale = {2, 2, 2}};
  PhysicsRunner runner(registry);
  runner.start().value();
  const auto hit = runner.world()->raycast({50.5f, 9, 0.5f}, {0, -1, 0}, 99).value();
  EXPECT_NEAR(hit.value_or(RayHit{}).distance, 6, 1e-3f);
}

TEST(Loading, WhatWasCookedGoesWithItsCollider) {
  entt::registry registry;
  const Scene scene = parse_scene(level, "level", registry).value();
  std::vector<std::weak_ptr<const Asset>> cooked;
  for (const AssetReference& asset : cooked_by_load(registry)) cooked.push_back(asset);
  registry.remove<Collider>(scene.entities[0]);
  registry.replace<Collider>(scene.entities[1]);
  registry.destroy(scene.entities[2]);
  EXPECT_EQ(std::ranges::count(cooked, true, &std::weak_ptr<const Asset>::expired), 3);
  registry.clear();
  EXPECT_EQ(std::ranges::count(cooked, true, &std::weak_ptr<const Asset>::expired), 4);
}

TEST(Loading, TheOnlyWorldIsTheRunners) {
  entt::registry registry;
  heap::watch_sizes(sizeof(WorldParts), sizeof(WorldParts));
  parse_scene(level, "level", registry).value();
  EXPECT_FALSE(parse_scene(R"({"entities": [{"collider": {"shapes": [{"sphere": 1e-9}]}}]})",
                           "refused", registry));
  EXPECT_EQ(heap::watched_count(), 0U);
  PhysicsRunner runner(registry);
  runner.start().value();
  EXPECT_EQ(heap::watched_count(), 1U);
}

// Decoding and parsing each copy the text, and nothing else is as large.
TEST(Loading, AFileIsDecodedAndParsedOnce) {
  const std::string file = "/*" + std::string(1'000'000, ' ') + "*/" + std::string(level);
  const auto copies_made_by = [&](const auto& act) {
    heap::watch_sizes(file.size(), SIZE_MAX);
    act();
    return heap::watched_count();
  };
  const std::size_t once = copies_made_by([&] { parse_file(file, "level"); });
  ASSERT_GT(once, 0U);
  entt::registry registry;
  EXPECT_EQ(copies_made_by([&] { parse_scene(file, "level", registry).value(); }), once);

  PlumbRunner* runner = nullptr;
  plumb_runner_create([](void*, const PlumbHookCall*) {}, nullptr, &runner, nullptr);
  std::uint8_t* packed = nullptr;
  const auto load_for_a_host = [&] {
    std::uint32_t size = 0;
    plumb_runner_load(runner, reinterpret_cast<const std::uint8_t*>(file.data()),
                      static_cast<std::uint32_t>(file.size()), "level", &packed, &size, nullptr);
  };
  EXPECT_EQ(copies_made_by(load_for_a_host), once);
  EXPECT_NE(packed, nullptr);
  EXPECT_EQ(plumb_runner_start(runner, nullptr), PLUMB_OK);
  EXPECT_EQ(used_by(*runner->core), cooked_by_load(runner->registry));
  plumb_free(packed);
  plumb_runner_destroy(&runner, nullptr);
}

}  // namespace
}  // namespace plumb::scene::loading_test
