#include <thread>

#include "shapes/ground.hpp"
#include "snapshot/support.hpp"

namespace plumb::testing::cooked_test {
namespace {

std::uint64_t hash_after_a_fall(const Shape& shape, BodyType type) {
  Scene scene;
  scene.add_floor();
  scene.add({.type = type, .shape = shape, .position = {0, 1, 0}});
  scene.add({.shape = Box{splat(0.2f)}, .position = {0.1f, 2.2f, 0}});
  scene.run_ticks(40);
  return scene.state_hash64();
}

TEST(Cooked, GivesTheBitsOfTheShapeThatItCameFromEvenThroughBytes) {
  for (const Shape& shape : shapes_to_cook()) {
    for (const BodyType type : {BodyType::Static, BodyType::Dynamic}) {
      const std::uint64_t expected = hash_after_a_fall(shape, type);
      for (const bool dynamic : {false, true}) {
        const CookedShape cooked = cook_shape(shape, {.dynamic = dynamic}).value();
        const CookedShape loaded = load_shape(cooked.bytes()).value();
        EXPECT_EQ(hash_after_a_fall(cooked, type), expected) << shape.index();
        EXPECT_EQ(hash_after_a_fall(loaded, type), expected) << shape.index();
        EXPECT_EQ(loaded.bytes(), cooked.bytes()) << shape.index();
      }
    }
  }
}

TEST(Cooked, IsMadeOnOneThreadAndSharedByWorldsOnOthers) {
  CookedShape cooked;
  std::thread([&] { cooked = cook_shape(soup_of(chair())).value(); }).join();
  std::uint64_t hashes[2] = {};
  std::thread other([&] { hashes[0] = hash_after_a_fall(cooked, BodyType::Dynamic); });
  hashes[1] = hash_after_a_fall(cooked, BodyType::Dynamic);
  other.join();
  EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(Cooked, AScaledInstanceIsTheScaledShapeAndSharesItsData) {
  const std::vector<Corners> ground = sheet(12, 0.5f, 0.3f);
  const CookedShape cooked = cook_shape(soup_of(ground)).value();
  Random random(1);
  for (const Vec3& scale : {Vec3{3, 0.5f, 0.7f}, splat(0.01f), Vec3{40, 9, 40}}) {
    Scene instance;
    Scene copy;
    const BodyId first = add_static(instance, cooked.scaled(scale));
    const BodyId second = add_static(instance, cooked, {0, -200, 0});
    add_static(copy, soup_of(stretched_by(ground, scale)));
    EXPECT_EQ(asset_of(instance, first)->mesh.packed(), asset_of(instance, second)->mesh.packed());
    const World loaded = restore_physics(instance.snapshot()).value();
    EXPECT_EQ(loaded.state_hash64(), instance.state_hash64());
    for (int trial = 0; trial < 200; ++trial) {
      const Vec3 at = scaled(random.vector(-3.2f, 3.2f), scale);
      ASSERT_EQ(height_at(instance, at.x, at.z), height_at(copy, at.x, at.z));
      ASSERT_EQ(height_at(loaded, at.x, at.z), height_at(copy, at.x, at.z));
    }
  }
}

TEST(Cooked, AScaleMultipliesMassAndPlaces) {
  for (const Shape& shape : shapes_to_cook()) {
    Scene scene;
    const CookedShape cooked = cook_shape(shape).value();
    const BodyId plain = scene.add({.shape = cooked});
    const BodyId large = scene.add({.shape = cooked.scaled(splat(2.0f))});
    EXPECT_NEAR(scene.mass(large).value() / scene.mass(plain).value(), 8, 1e-3f) << shape.index();
    EXPECT_TRUE(is_near(Vec3(scene.center_of_mass(large).value()),
                        Vec3(scene.center_of_mass(plain).value()) * 2, 1e-4f));
  }
}

TEST(Cooked, WhatCannotBeIsRefusedAndChangesNothing) {
  World world;
  const std::uint64_t before = world.state_hash64();
  const auto add = [&](const Shape& shape, const Vec3& scale) {
    return world.add_body({.shape = cook_shape(shape)->scaled(scale)});
  };
  const Compound turned{{{.shape = Box{splat(1.0f)}, .rotation = rotation_about(y_axis, 1)}}};
  EXPECT_TRUE(refused_for(world.add_body({.shape = CookedShape{}}), "is empty"));
  EXPECT_TRUE(refused_for(cook_shape(Sphere{-1}), "sphere radius"));
  EXPECT_TRUE(refused_for(add(Sphere{1}, {1, 2, 1}), "every axis for a sphere"));
  EXPECT_TRUE(refused_for(add(Cylinder{1, 1}, {1, 1, 2}), "x and z"));
  EXPECT_TRUE(refused_for(add(turned, {1, 2, 1}), "parts[0]: scale must be the same"));
  EXPECT_TRUE(refused_for(add(Box{splat(0.1f)}, splat(1e-4f)), "at this scale, box"));
  EXPECT_TRUE(refused_for(add(Cone{0.1f, 0.1f}, {1, 1e-4f, 1}), "at this scale"));
  for (const float bad : {0.0f, -1.0f, 1e5f, NAN}) {
    EXPECT_TRUE(refused_for(add(Cone{1, 1}, {1, bad, 1}), "scale.y"));
  }
  const Compound nested{{{.shape = cook_shape(turned).value()}}};
  EXPECT_TRUE(refused_for(world.add_body({.shape = nested}), "cannot be a part"));
  EXPECT_EQ(world.state_hash64(), before);
}

TEST(Cooked, AMeshThatARollbackBringsBackIsCookedAndStoredOnce) {
  for (const bool saves_after : {false, true}) {
    Scene scene;
    const TriangleMesh level = soup_of(sheet(20, 1, 0.2f));
    const Checkpoint before = scene.save();
    std::vector<Checkpoint> history;
    std::weak_ptr<const Asset> first;
    for (int round = 0; round < 10; ++round) {
      const BodyId body = add_static(scene, level);
      if (round == 0) first = asset_of(scene, body);
      ASSERT_EQ(asset_of(scene, body), first.lock());
      if (saves_after) history.push_back(scene.save());
      scene.restore(before).value();
    }
    history.clear();
    scene.remove_body(add_static(scene, level)).value();
    EXPECT_TRUE(first.expired()) << "what the game removes is freed";
  }
}

TEST(Cooked, AMeshThatCameInASnapshotIsNotCookedForEachNewBody) {
  const TriangleMesh prop = soup_of(chair());
  Scene maker;
  const BodyId old = maker.add({.shape = prop});
  World world = restore_physics(maker.snapshot()).value();
  world.add_body({.shape = prop}).value();
  AssetCook cook(&WorldInternals::of(world).state.tables.assets);
  EXPECT_EQ(cook.for_use(cook.cook(prop).value(), MeshUse::Pieces).value(), asset_of(world, old));
}

}  // namespace
}  // namespace plumb::testing::cooked_test
