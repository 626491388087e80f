// The scenes that ship do what their names promise, and the manual's examples work.

#include <map>

#include "math/position.hpp"
#include "plumb/scene/scene.hpp"
#include "scene/support.hpp"

namespace plumb::scene::scenes_test {
namespace {

using plumb::testing::source_path;
using Poses = std::map<std::string, Pose>;

Poses poses_after(int ticks, const std::string& name, entt::registry& registry) {
  const Scene scene = load_scene(source_path("scenes/" + name + ".json"), registry).value();
  PhysicsRunner runner(registry, scene.settings);
  runner.start().value();
  for (int tick = 0; tick < ticks; ++tick) runner.step().value();
  Poses poses;
  for (const entt::entity entity : scene.entities) {
    poses[registry.get<Name>(entity).text] = world_pose(registry, entity).value();
  }
  return poses;
}

Poses poses_after(int ticks, const std::string& name) {
  entt::registry registry;
  return poses_after(ticks, name, registry);
}

float uprightness(const Pose& pose) { return rotate(pose.rotation, Vec3{0, 1, 0}).y; }

TEST(Playground, TheStackStandsUntilTheBallsArrive) {
  const Poses before = poses_after(0, "playground");
  for (const auto& [name, pose] : poses_after(90, "playground")) {
    const float moved = length(pose.position - before.at(name).position);
    if (name.starts_with("crate")) {
      EXPECT_LT(moved, 0.02f) << name;
    } else if (name.starts_with("ball")) {
      EXPECT_GT(moved, 2) << name;
    }
  }
}

TEST(Playground, TheCratesAreKnockedDownAndAllStaysInTheYard) {
  const Poses before = poses_after(0, "playground");
  int fallen = 0;
  for (const auto& [name, pose] : poses_after(600, "playground")) {
    if (!name.starts_with("crate") && !name.starts_with("ball")) continue;
    const Vec3& at = pose.position;
    EXPECT_TRUE(at.y > 0.25f && at.y < 1 && abs(at.x - 3) < 11.5f && abs(at.z) < 4.5f) << name;
    if (name.starts_with("crate") && at.y < before.at(name).position.y - 0.5f) ++fallen;
  }
  EXPECT_GE(fallen, 5) << "of the 6 crates above the bottom row";
}

TEST(Scenes, CompoundsStandStackAndRightThemselves) {
  const Poses poses = poses_after(600, "compounds");
  EXPECT_NEAR(poses.at("table").position.y, 0.75f, 0.01f);
  EXPECT_NEAR(poses.at("dumbbell").position.y, 0.89f, 0.01f);
  EXPECT_GT(uprightness(poses.at("post")), 0.99f);
}

TEST(Scenes, HullsSlideOffTheWedgeAndRest) {
  const Poses poses = poses_after(600, "hulls");
  for (const char* name : {"tetrahedron", "gem", "sheared box"}) {
    EXPECT_GT(poses.at(name).position.x, 3) << name;
    EXPECT_NEAR(poses.at(name).position.y, 0.2f, 0.1f) << name;
  }
}

TEST(Scenes, KinematicBodiesCarryAndSweep) {
  const Poses before = poses_after(0, "kinematic");
  const Poses poses = poses_after(600, "kinematic");
  EXPECT_TRUE(near(poses.at("cargo").position, {-5, 3.5f, 0}, 0.02f));
  for (const char* name : {"crate", "pin"}) {
    EXPECT_GT(length(poses.at(name).position - before.at(name).position), 1) << name;
    EXPECT_GT(poses.at(name).position.y, 0.1f) << name;
  }
}

TEST(Scenes, LoadTheSameIntoAUsedRegistry) {
  entt::registry registry;
  std::vector<entt::entity> old(50);
  registry.create(old.begin(), old.end());
  for (const entt::entity entity : old) registry.destroy(entity);
  EXPECT_TRUE(poses_after(200, "playground", registry) == poses_after(200, "playground"));
}

TEST(SceneManual, ItsScenesLoad) {
  const std::vector<std::string> blocks = testing::code_blocks("docs/scene-files.md", "jsonc");
  ASSERT_FALSE(blocks.empty());
  for (const std::string& block : blocks) EXPECT_EQ(refusal_of(block), "");
}

TEST(SceneManual, ItsMistakeGetsItsMessage) {
  EXPECT_EQ(refusal_of(testing::code_blocks("docs/scene-files.md", "json").at(0)) + "\n",
            testing::code_blocks("docs/scene-files.md", "text").at(0));
}

}  // namespace
}  // namespace plumb::scene::scenes_test
