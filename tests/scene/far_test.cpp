// Transforms have the range and the precision of the world.

#include <cstdio>

#include "math/position.hpp"
#include "plumb/scene/scene.hpp"
#include "scene/support.hpp"

namespace plumb::scene::far_test {
namespace {

constexpr std::array<Position, 3> far_places{
    {{5'000.123, 0, -5'000.7}, {-100'000.37, 99'999.51, 0}, {9'999'000.37, -9'999'000.51, 0.3}}};

/// A crate that falls on a floor, a pendulum and a slow ship, all about `place`. The ship is the
/// child of a turned and scaled entity at the origin.
std::string scene_about(const Position& place) {
  const auto text = [](const Position& point) {
    std::array<char, 96> list{};
    std::snprintf(list.data(), list.size(), "[%.17g, %.17g, %.17g]", point.x, point.y, point.z);
    return std::string(list.data());
  };
  const Position ship = place + Vec3{0, 9, 0};
  return R"({"settings": {"fixedClock": true}, "entities": [
    {"name": "yard", "position": )" +
         text(place) + R"(, "children": [
      {"name": "floor", "position": [0, -0.5, 0], "collider": {"shapes": [{"box": [9, 0.5, 9]}]}},
      {"name": "crate", "position": [3, 1, 0], "rigidBody": {}, "collider": {"shapes": [{"box": [0.2, 0.2, 0.2]}]}}]},
    {"name": "bob", "position": )" +
         text(place + Vec3{1, 3, 0}) + R"(,
     "rigidBody": {}, "collider": {"shapes": [{"sphere": 0.1}]}},
    {"name": "sky", "rotation": [0, 1, 0, 0], "scale": [2, 2, 2], "children": [
      {"name": "ship", "position": )" +
         text({-ship.x / 2, ship.y / 2, -ship.z / 2}) + R"(,
       "rigidBody": {"gravityScale": 0, "linearVelocity": [0.01, 0, 0]}, "collider": {"shapes": [{"sphere": 1}]}}]}],
    "joints": [{"kind": "ball", "a": "floor", "b": "bob", "at": )" +
         text(place + Vec3{0, 4, 0}) + "}]}";
}

/// Where each entity is drawn after each frame, of which most end between two ticks.
std::vector<Vec3> frames_about(const Position& place) {
  entt::registry registry;
  const Scene scene = parse_scene(scene_about(place), "far.json", registry).value();
  PhysicsRunner runner(registry, scene.settings);
  runner.start().value();
  std::vector<Vec3> trace;
  for (int frame = 0; frame < 144; ++frame) {
    runner.frame(1.0 / 144).value();
    for (const entt::entity entity : scene.entities) {
      if (registry.all_of<RigidBody>(entity)) {
        trace.push_back(world_pose(registry, entity)->position - place);
      }
    }
  }
  return trace;
}

TEST(FarScenes, AreDrawnAsAtTheOrigin) {
  const std::vector<Vec3> home = frames_about({});
  EXPECT_TRUE(near(home.back(), {0.01f, 9, 0}, 2e-4f));
  for (const Position& place : far_places) {
    const std::vector<Vec3> far = frames_about(place);
    ASSERT_EQ(far.size(), home.size());
    for (std::size_t index = 0; index < home.size(); ++index) {
      ASSERT_TRUE(near(far[index], home[index], 1e-3f)) << place.x << ", " << index;
    }
  }
}

TEST(FarScenes, AChildKeepsItsPlaceUnderAnyTurnOfAFarParent) {
  Play play(
      with_entities(R"({"rotation": [0.1, 0.2, 0.3, 0.9], "scale": [1.1, 1.1, 1.1], "children": [
    {"name": "ship", "position": [4000000.123, 3000000.456, 5],
     "rigidBody": {"gravityScale": 0, "linearVelocity": [0, 0.01, 0]}, "collider": {"shapes": [{"sphere": 1}]}}]})"));
  const Position start = play.transform("ship").position;
  play.run(60);
  EXPECT_NEAR(length(play.transform("ship").position - start), 0.01f / 1.1f, 1e-6f);
}

TEST(FarScenes, AWriteOfAMillimetreIsSeen) {
  for (const Position& place : far_places) {
    Play play(scene_about(place));
    play.transform("bob").position.z += 0.001;
    play.runner().sync_collider_poses();
    EXPECT_EQ(play.world().position(play.body("bob"))->z, place.z + 0.001);
  }
}

}  // namespace
}  // namespace plumb::scene::far_test
