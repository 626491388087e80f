// samples/version-1.plumb is `sample_world(60)` as format version 1 stored it. It is never written
// again: every release must open it, whatever its simulation revision.

#include <gtest/gtest.h>

#include <set>

#include "snapshot/support.hpp"
#include "support/files.hpp"

namespace plumb::testing {
namespace {

Bytes sample() {
  const std::string text = read_file(source_path("tests/snapshot/samples/version-1.plumb"));
  const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

void expect_whole(World world) {
  EXPECT_EQ(world.tick(), 60U);
  EXPECT_EQ(world.body_count(), 8U);
  const BodyId crate{3};
  const BodyId ball{4};
  const BodyId lift{7};
  EXPECT_TRUE(world.is_sleeping(crate).value());
  EXPECT_NEAR(world.position(crate)->y, 1.5f, 0.005f);
  EXPECT_NEAR(world.center_of_mass(BodyId{6})->z, 4, 0.05f);
  EXPECT_GT(world.velocity(ball)->z, 0.1f);
  EXPECT_GT(world.angular_velocity(ball)->x, 0.4f);

  const StepResult step = world.step();
  ASSERT_EQ(step.events.size(), 1U);
  EXPECT_EQ(step.events[0].type, EventType::ContactEnd);
  EXPECT_EQ(step.events[0].b, BodyId{300});
  EXPECT_TRUE(world.is_sleeping(crate).value());
  EXPECT_GT(world.velocity(ball)->x, 0.02f);
  EXPECT_EQ(world.position(lift)->y, 1.01f);
}

TEST(Version1, OpensWhole) { expect_whole(restore_physics(sample()).value()); }

TEST(Version1, OpensWholeInAnotherRevision) {
  expect_whole(restore_physics(from_other_revision(sample())).value());
}

TEST(Version1, HoldsAllThatItsMakerSaid) {
  const auto found = diff_snapshots(sample(), sample_world(60).snapshot(), SIZE_MAX).value();
  const std::set<std::string> stepped{
      "simulation_revision", "position", "rotation",  "linear_velocity",
      "angular_velocity",    "awake",    "rest_time", "torque"};
  for (const SnapshotDifference& each : found) {
    if (each.subject.starts_with("contact")) continue;
    EXPECT_TRUE(stepped.contains(each.field) && !contains(each.subject, "collider"))
        << each.subject << ": " << each.field;
  }
}

}  // namespace
}  // namespace plumb::testing
