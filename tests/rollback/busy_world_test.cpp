#include "rollback/busy_world.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "rollback/derived_faults.hpp"

namespace plumb::testing::busy_world_test {
namespace {

/// Checks that the starts and ends of each pair's contact or overlap come in turn.
class EventLedger {
 public:
  void enter(std::span<const Event> events) {
    for (const Event& event : events) {
      if (event.type == EventType::JointBreak) continue;
      const bool contact = event.type <= EventType::ContactEnd;
      const bool opens =
          event.type == EventType::ContactStart || event.type == EventType::TriggerEnter;
      bool& open = open_[{event.a, event.b, contact}];
      EXPECT_NE(open, opens);
      open = opens;
    }
  }

 private:
  std::map<std::tuple<BodyId, BodyId, bool>, bool> open_;
};

class Busy : public ::testing::TestWithParam<int> {};

TEST_P(Busy, WorldGoesOnAlikeAfterALoadOrARestoreAndEndsEachEventOnce) {
  constexpr std::size_t ticks = 60;
  constexpr std::size_t saved_tick = 45;
  const BusyWorld scene(static_cast<std::uint64_t>(GetParam()));
  World world = World::create(scene.settings()).value();
  scene.build(world);
  EventLedger ledger;
  Checkpoint checkpoint;
  std::vector<std::uint64_t> hashes;
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    SCOPED_TRACE(tick);
    if (tick == saved_tick) world.save(checkpoint);
    World loaded =
        restore_physics(world.snapshot({.assets = false}), {.assets_from = &world}).value();
    const std::span<const Event> events = scene.play(world).events;
    ASSERT_TRUE(std::ranges::equal(scene.play(loaded).events, events));
    hashes.push_back(world.state_hash64());
    ASSERT_EQ(loaded.state_hash64(), hashes.back());
    ASSERT_EQ(derived_fault(world), "");
    ledger.enter(events);
  }
  world.restore(checkpoint).value();
  for (std::size_t tick = saved_tick; tick < ticks; ++tick) {
    scene.play(world);
    ASSERT_EQ(world.state_hash64(), hashes[tick]) << tick;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Busy, ::testing::Range(0, 10));

TEST(DerivedData, ABodyHoldsAnOverflowUntilItsLastContactThereEnds) {
  World world;
  world.add_body({.shape = Box{{8, 0.1f, 0.4f}}, .position = {7.5f, 0.6f, 0}}).value();
  std::vector<BodyId> posts(16);
  for (std::size_t index = 0; index < posts.size(); ++index) {
    const Vec3 position{static_cast<float>(index), 0, 0};
    posts[index] = world.add_static_box({0.2f, 0.5f, 0.2f}, position).value();
  }
  world.step();
  ASSERT_EQ(world.counts().contacts, posts.size());
  for (; !posts.empty(); posts.pop_back()) {
    world.remove_body(posts.back()).value();
    ASSERT_EQ(derived_fault(world), "") << posts.size();
  }
}

TEST(DerivedData, ABodyThatIsPutToSleepAsItLandsKeepsNoForesight) {
  World world;
  world.add_static_box({5, 0.5f, 5}, {0, -0.5f, 0}).value();
  const BodyId ball = world
                          .add_body({.shape = Sphere{0.1f},
                                     .position = {0, 0.4f, 0},
                                     .linear_velocity = {0, -30, 0},
                                     .ccd = true})
                          .value();
  world.step();
  ASSERT_EQ(world.counts().contacts, 1U);
  world.sleep(ball).value();
  EXPECT_EQ(derived_fault(world), "");
}

TEST(DerivedData, APartThatASecondSolveMeetsHasItsBoxWhereTheStepLeftIt) {
  World world;
  world.add_static_box({5, 0.5f, 5}, {0, -0.5f, 0}).value();
  const BodyId roof = world
                          .add_body({.type = BodyType::Kinematic,
                                     .shape = square_lattice(),
                                     .position = {0, 1, 0},
                                     .linear_velocity = {0.1f, 0, 0}})
                          .value();
  world.step();
  BodyDesc ball{.shape = Sphere{0.05f}, .position = {0, 0.3f, 0}, .linear_velocity = {0, -100, 0}};
  ball.restitution = 1;
  ball.restitution_rule = CombineRule::Max;
  world.add_body(ball).value();
  ASSERT_TRUE(std::ranges::any_of(world.step().events,
                                  [&](const Event& event) { return event.a == roof; }));
  EXPECT_EQ(derived_fault(world), "");
}

}  // namespace
}  // namespace plumb::testing::busy_world_test
