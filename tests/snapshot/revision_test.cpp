// Snapshots whose contacts are dropped, because another simulation revision wrote them.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "determinism/library.hpp"
#include "snapshot/support.hpp"

namespace plumb::testing::revision_test {
namespace {

World reopened(const World& world) {
  LoadReport report;
  World copy = restore_physics(from_other_revision(world.snapshot()), {.report = &report}).value();
  EXPECT_FALSE(report.exact);
  return copy;
}

/// Returns the top one.
BodyId add_stack(World& world, int height, float top_density) {
  world.add_static_box({20, 0.5f, 20}, {0, -0.5f, 0}).value();
  BodyId top = BodyId::None;
  for (int level = 0; level < height; ++level) {
    top = world
              .add_body({.shape = Box{{0.5f, 0.5f, 0.5f}},
                         .position = {0, 0.5f + static_cast<float>(level), 0},
                         .density = level + 1 == height ? top_density : 1})
              .value();
  }
  return top;
}

void settle(World& world) {
  for (int tick = 0; tick < 2000 && world.counts().awake_bodies > 0; ++tick) world.step();
  ASSERT_EQ(world.counts().awake_bodies, 0U);
}

TEST(OtherRevision, KeepsEveryBodyOfEverySceneAndEachTouchEndsOnce) {
  for (const LibraryScene& scene : library_scenes()) {
    SCOPED_TRACE(scene.name);
    World world = start_scene(scene);
    std::set<std::tuple<BodyId, BodyId, bool>> touching;
    for (int tick = 0; tick < scene.ticks; ++tick) {
      if (tick % 9 == 8) {
        World copy = reopened(world);
        ASSERT_EQ(copy.body_ids(), world.body_ids());
        for (const BodyId id : world.body_ids()) {
          ASSERT_EQ(copy.body_state(id).value(), world.body_state(id).value());
        }
        ASSERT_EQ(try_untrusted(copy.snapshot()).fault, "");
        world = std::move(copy);
      }
      for (const Event& event : scene.play(world).events) {
        using enum EventType;
        if (event.type == JointBreak) continue;
        const std::tuple pair{event.a, event.b, event.type <= ContactEnd};
        const bool starts = event.type == ContactStart || event.type == TriggerEnter;
        ASSERT_TRUE(starts ? touching.insert(pair).second : touching.erase(pair) == 1);
      }
    }
  }
}

TEST(OtherRevision, LeavesTheTaggedPartUnread) {
  const World world = sample_world(20);
  Bytes bytes = world.snapshot();
  std::fill(bytes.end() - 100, bytes.end(), std::byte{0xFF});
  EXPECT_FALSE(restore_physics(resealed(bytes)));
  EXPECT_EQ(restore_physics(from_other_revision(bytes)).value().state_hash64(),
            reopened(world).state_hash64());
}

TEST(OtherRevision, SleepersStayAsleepAndWakeTogetherWithoutEvents) {
  World world;
  const BodyId top = add_stack(world, 5, 1);
  ASSERT_NO_FATAL_FAILURE(settle(world));
  World copy = reopened(world);
  EXPECT_TRUE(copy.step().events.empty());
  EXPECT_EQ(copy.counts().awake_bodies, 0U);
  EXPECT_FALSE(copy.contacts(top).value().empty());

  copy.wake(top).value();
  EXPECT_EQ(copy.counts().awake_bodies, 5U);
  for (int tick = 0; tick < 60; ++tick) EXPECT_TRUE(copy.step().events.empty());
  copy.remove_body(top).value();
  EXPECT_EQ(copy.step().events.size(), 1U);
}

TEST(OtherRevision, WokenStacksNeitherPopNorSink) {
  for (const auto& [height, top_density] :
       {std::pair{1, 1.0f}, {10, 1.0f}, {20, 1.0f}, {3, 30.0f}}) {
    SCOPED_TRACE(height);
    World world;
    const BodyId top = add_stack(world, height, top_density);
    ASSERT_NO_FATAL_FAILURE(settle(world));
    World copy = reopened(world);
    world.wake(top).value();
    copy.wake(top).value();
    float farthest = 0;
    for (int tick = 0; tick < 60; ++tick) {
      world.step();
      copy.step();
      farthest =
          std::max<float>(farthest, std::abs(copy.position(top)->y - world.position(top)->y));
    }
    EXPECT_LT(farthest, 0.001f);
  }
}

TEST(OtherRevision, AReportedPairThatHasPartedEndsOnce) {
  World world;
  const BodyId box = add_stack(world, 1, 1);
  ASSERT_NO_FATAL_FAILURE(settle(world));
  world.set_position(box, {0, 10, 0}).value();
  World copy = reopened(world);
  const StepResult step = copy.step();
  ASSERT_EQ(step.events.size(), 1U);
  EXPECT_EQ(step.events[0].type, EventType::ContactEnd);
  EXPECT_EQ(step.events[0].b, box);
  EXPECT_TRUE(copy.step().events.empty());
}

TEST(OtherRevision, RefusesAFewBytesThatHoldMillionsOfOverlaps) {
  World crowd;
  for (int count = 0; count < 3000; ++count) crowd.add_body({.shape = Sphere{1}}).value();
  World world = sample_world(1);
  const Bytes before = world.snapshot();
  const Result<LoadReport> refused = world.load(from_other_revision(crowd.snapshot()));
  ASSERT_FALSE(refused);
  EXPECT_NE(refused.error().message.find("too many of its bodies overlap"), std::string::npos);
  EXPECT_EQ(world.snapshot(), before);
  EXPECT_TRUE(world.load(crowd.snapshot()));
}

}  // namespace
}  // namespace plumb::testing::revision_test
