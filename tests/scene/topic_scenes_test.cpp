// Each scene that a guide points to does what the guide says of it.

#include <algorithm>

#include "math/position.hpp"
#include "scene/support.hpp"

namespace plumb::scene::topic_scenes_test {
namespace {

using Texts = std::vector<std::string>;

std::string shipped(const std::string& name) {
  return testing::read_file(testing::source_path("scenes/" + name + ".json"));
}

TEST(TopicScenes, EveryShapeRestsAtTheHeightThatItsSizeGives) {
  Play play(shipped("shapes"));
  play.run(600);
  const std::vector<std::pair<const char*, float>> heights{
      {"box", 0.3f},     {"round box", 0.8f}, {"barrel", 0.5f}, {"gem", 1},
      {"capsule", 0.2f}, {"wheel", 0.4f},     {"mallet", 0.15f}};
  for (const auto& [name, height] : heights) {
    EXPECT_NEAR(play.position(name).y, height, 0.02f) << name;
  }
  // A radius from each face of the funnel, whose slope is a half.
  EXPECT_TRUE(near(play.position("ball"), {3, 0.2f + 0.25f * sqrt(1.25f), 0}, 0.01f));
  EXPECT_GT(play.position("wheel").x, 3);
}

TEST(TopicScenes, AllEndsUpOnTheValleysFloor) {
  Play play(shipped("terrain"));
  play.run(600);
  for (const char* name : {"boulder", "log", "sledge"}) {
    const Vec3 at = play.position(name);
    EXPECT_TRUE(abs(at.x) < 4 && abs(at.z) < 4 && at.y > 0.1f && at.y < 1) << name;
  }
  const Texts touched = play.events(EventType::ContactStart);
  EXPECT_NE(std::ranges::find(touched, "chute/boulder"), touched.end());
}

TEST(TopicScenes, NoSeamSlowsOrLiftsAnything) {
  Play play(shipped("seams"));
  play.run(10);
  for (int tick = 10; tick < 180; ++tick) {
    play.run(1);
    for (const char* name : {"cube", "ball", "puck", "skater"}) {
      ASSERT_TRUE(near(play.velocity(name), {6, 0, 0}, 0.02f)) << name << " at tick " << tick;
    }
  }
  EXPECT_NEAR(play.position("cube").x, 18.5f, 0.05f);
}

TEST(TopicScenes, TriggersSeeWhatCrossesThemAndBlockNothing) {
  Play play(shipped("triggers"));
  play.run(600);
  EXPECT_EQ(play.events(EventType::TriggerEnter),
            (Texts{"tripwire/bullet", "hoop/ball", "goal/ball", "guard/thief"}));
  EXPECT_EQ(play.events(EventType::TriggerExit),
            (Texts{"tripwire/bullet", "hoop/ball", "guard/thief"}));
  EXPECT_TRUE(near(play.position("ball"), {0, 0.2f, 0}, 0.01f));
}

TEST(TopicScenes, NothingFastPassesThroughAnything) {
  Play play(shipped("fast-bodies"));
  for (int tick = 0; tick < 60; ++tick) {
    play.run(1);
    for (const char* name : {"bullet", "bar", "pellet"}) {
      ASSERT_LT(play.position(name).x, 10) << name;
    }
    ASSERT_LT(play.position("left shot").x, play.position("right shot").x);
    ASSERT_LT(play.position("paddle").x, play.position("ball").x);
  }
  EXPECT_NEAR(play.position("pellet").x, 9.95f, 0.02f);
  EXPECT_NEAR(play.velocity("right shot").x, 12, 0.3f);
}

TEST(TopicScenes, JointsSwingSpinLiftStretchHoldAndBreak) {
  Play play(shipped("joints"));
  EXPECT_NEAR(play.run(50).position("shelf").y, 5.1f, 0.02f);
  play.run(550);
  EXPECT_NEAR(length(play.position("pendulum") - Vec3{-7, 5, 0}), 1.5f, 0.01f);
  EXPECT_LT(play.position("pendulum").y, 4.5f);
  EXPECT_NEAR(play.world().angular_velocity(play.body("fan"))->y, 6, 0.01f);
  EXPECT_TRUE(near(play.position("lift"), {-1, 2.2f, 2}, 0.01f));
  EXPECT_NEAR(play.position("weight").y, 4 - 5 * 9.81f / 100, 0.02f);
  EXPECT_NEAR(play.position("lamp").y, 3, 0.01f);
  EXPECT_EQ(play.events(EventType::JointBreak), Texts{"beam/shelf/bracket"});
  EXPECT_LT(play.position("shelf").y, 1);
}

TEST(TopicScenes, PlatformsHoldCarryBrakeAndLetThrough) {
  Play play(shipped("platforms"));
  play.run(240);
  EXPECT_NEAR(play.position("jumper").y, 2.25f, 0.01f);
  EXPECT_TRUE(near(play.velocity("parcel"), {1, 0, 0}, 0.01f));
  EXPECT_NEAR(play.velocity("marble").x, 2, 0.02f);
  // It slows at 5/7 of the resistance × gravity.
  EXPECT_NEAR(play.position("soft ball").x, -8 + 2 / (0.1f * 9.81f * 5 / 7), 0.1f);
  EXPECT_NEAR(play.position("vase").y, 1.3f, 0.01f);
  EXPECT_NEAR(play.position("ghost").y, 0.2f, 0.01f);
}

TEST(TopicScenes, The2dWorldStaysFlat) {
  Play play(shipped("2d"));
  play.run(400);
  EXPECT_TRUE(near(play.position("hero"), {0, 3.1f, 0}, 0.01f));
  EXPECT_EQ(play.events(EventType::TriggerEnter), Texts{"hero/coin"});
  EXPECT_GT(play.position("crate").x, 6);
  EXPECT_EQ(play.position("wheel").z, 0.3f);
  for (const char* name : {"wheel", "crate", "roof"}) {
    const Quat rotation = play.world().rotation(play.body(name)).value();
    EXPECT_TRUE(rotation.x == 0 && rotation.y == 0 && rotation.z != 0) << name;
  }
}

TEST(TopicScenes, TheRangeHasATargetInEachLane) {
  Play play(shipped("range"));
  const World& world = play.run(60).world();
  const auto expect_hit = [&](float lane, const QueryOptions& options, const char* name,
                              float distance) {
    const std::optional<RayHit> hit = world.raycast({lane, 1, 0}, {0, 0, -1}, 50, options).value();
    ASSERT_TRUE(hit) << name;
    EXPECT_EQ(hit->body, play.body(name)) << name;
    EXPECT_NEAR(hit->distance, distance, 0.01f) << name;
  };
  expect_hit(-3, {}, "can", 9.9f);
  expect_hit(0, {}, "glass", 7.98f);
  expect_hit(0, {.mask = layer_mask(Layer::Enemy)}, "dummy", 14.7f);
  expect_hit(3, {}, "gong", 19.98f);
  expect_hit(-4.2f, {}, "runner", 24.9f);
  expect_hit(6 - 1e-3f, {}, "bank", 31);
  expect_hit(0, {.include_sensors = true}, "firing line", 0);
}

}  // namespace
}  // namespace plumb::scene::topic_scenes_test
