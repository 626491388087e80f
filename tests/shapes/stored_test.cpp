// samples/version-1.plumb is `cooked_sample()` as format version 1 stored it, and old-hull.plumb a
// snapshot of format 3 with a dynamic chair. They are never written again: every release must open
// them.

#include "shapes/ground.hpp"
#include "snapshot/support.hpp"
#include "support/files.hpp"

namespace plumb::testing::stored_test {
namespace {

Bytes sample(const std::string& name) {
  const std::string text = read_file(source_path("tests/shapes/samples/" + name + ".plumb"));
  const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

TEST(StoredShape, Version1OpensWhole) {
  for (const BodyType type : {BodyType::Static, BodyType::Dynamic}) {
    Scene stored;
    Scene remade;
    const BodyId body =
        stored.add({.type = type, .shape = load_shape(sample("version-1")).value()});
    remade.add({.type = type, .shape = cooked_sample()});
    // A later release may cook the same arrays into other assets.
    for (const SnapshotDifference& each :
         diff_snapshots(stored.snapshot(), remade.snapshot()).value()) {
      EXPECT_EQ(each.field, "asset") << each.subject;
    }
    EXPECT_NEAR(stored.mass(body).value(), remade.mass(body).value(),
                0.05f * remade.mass(body).value());
    if (type == BodyType::Dynamic) continue;
    EXPECT_EQ(asset_of(stored, body)->materials.at(1).restitution, 0.5f);
    Random random(1);
    for (int trial = 0; trial < 500; ++trial) {
      const Vec3 at = scaled(random.vector(-1, 1), {14, 0, 2});
      ASSERT_NEAR(height_at(stored, at.x, at.z), height_at(remade, at.x, at.z), 1e-4f);
    }
  }
}

TEST(StoredShape, AnOldSnapshotKeepsTheHullOfItsDynamicMesh) {
  const World old = restore_physics(sample("old-hull")).value();
  const World again = restore_physics(old.snapshot()).value();
  EXPECT_EQ(again.state_hash64(), old.state_hash64());
  for (const World* world : {&old, &again}) {
    EXPECT_GT(height_at(*world, 0, 0), 0.65f) << "the hull spans the seat and the back";
    EXPECT_GT(world->mass(BodyId{1}).value(), 5 * volume_of(chair()));
  }
}

TEST(StoredShape, DamageIsRefusedWithItsCause) {
  const Bytes bytes = cook_shape(Cone{1, 1})->bytes();
  const auto changed = [&](std::size_t place) {
    Bytes copy = bytes;
    copy[place] ^= std::byte{2};
    return load_shape(copy);
  };
  EXPECT_TRUE(refused_for(load_shape(World().snapshot()), "not a cooked shape"));
  EXPECT_TRUE(refused_for(World().load(bytes), "not a snapshot"));
  EXPECT_TRUE(refused_for(changed(16), "format version 3"));
  EXPECT_TRUE(refused_for(changed(bytes.size() - 1), "checksum"));
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_FALSE(load_shape(std::span(bytes).first(size)));
  }
}

TEST(StoredShape, ForgeriesAreRefusedOrGiveASoundShape) {
  std::vector<Bytes> originals;
  for (const Shape& shape : shapes_to_cook()) {
    if (std::holds_alternative<Cone>(shape)) continue;
    originals.push_back(cook_shape(shape, {.dynamic = true})->bytes());
  }
  Random random(1);
  constexpr std::size_t rounds = 1500;
  std::size_t loaded = 0;
  for (std::size_t round = 0; round < rounds; ++round) {
    Bytes bytes = originals[round % originals.size()];
    mutate(bytes, random);
    const Trial trial = try_untrusted_shape(resealed(bytes));
    ASSERT_EQ(trial.fault, "") << "in round " << round;
    loaded += trial.loaded ? 1 : 0;
  }
  EXPECT_GT(loaded, rounds / 10);
  EXPECT_LT(loaded, rounds - rounds / 10);
}

}  // namespace
}  // namespace plumb::testing::stored_test
