// samples/version-1.plumb is `sample_world(60)` as format version 1 stored it, version-2.plumb is
// `gameplay_world(60)`, version-3.plumb `character_world(60)`, version-4.plumb `parts_world(60)`,
// and version-4-shapes.plumb `shape_world(60)`. They are never written again: every release must
// open them, whatever its simulation revision.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "snapshot/support.hpp"
#include "support/files.hpp"

namespace plumb::testing::sample_test {
namespace {

Bytes sample(int version = 1, const std::string& suffix = "") {
  const std::string text = read_file(
      source_path("tests/snapshot/samples/version-" + std::to_string(version) + suffix + ".plumb"));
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

/// A dynamic mesh keeps the hull that it was stored with, and one made today is in pieces.
void expect_all_that_was_said(const Bytes& stored, const World& remade,
                              std::optional<BodyId> dynamic_mesh = {}) {
  const auto found = diff_snapshots(stored, remade.snapshot(), SIZE_MAX).value();
  const std::set<std::string> stepped{"simulation_revision", "position",         "rotation",
                                      "linear_velocity",     "angular_velocity", "awake",
                                      "rest_time",           "torque",           "angle"};
  for (const SnapshotDifference& each : found) {
    if (each.subject.starts_with("contact")) continue;
    if (each.body == dynamic_mesh && each.field == "asset") continue;
    // Before format 4, a body gave new parts what its first one had.
    if (each.field == "next_part") continue;
    EXPECT_TRUE(stepped.contains(each.field) && !contains(each.subject, "collider"))
        << each.subject << ": " << each.field;
  }
}

TEST(Version1, HoldsAllThatItsMakerSaid) { expect_all_that_was_said(sample(), sample_world(60)); }

TEST(Version2, OpensWholeInAnyRevision) {
  for (const Bytes& bytes : {sample(2), from_other_revision(sample(2))}) {
    World world = restore_physics(bytes).value();
    EXPECT_EQ(world.body_count(), 14U);
    EXPECT_EQ(world.joint_count(), 6U);
    EXPECT_GT(world.joint_state(JointId{3})->position, 2 * 3.1416f) << "the hinge's whole turns";
    EXPECT_EQ(world.velocity(BodyId{7}).value(), (Vec3{1, 2, 3}));
    EXPECT_FALSE(world.is_enabled(BodyId{7}).value());

    const StepResult step = world.step();
    ASSERT_FALSE(step.events.empty());
    EXPECT_EQ(step.events[0], (Event{EventType::TriggerExit, BodyId{6}, BodyId{8}}));
    for (int tick = 0; tick < 20; ++tick) world.step();
    EXPECT_NEAR(world.position(BodyId{3})->y, 1.3536f, 0.002f) << "the ball in the groove";
    EXPECT_NEAR(world.velocity(BodyId{4})->z, 0.5f, 0.01f) << "the hull on the belt";
    EXPECT_NEAR(world.position(BodyId{6})->y, 2.35f, 0.002f) << "the drum on the shelf";
  }
}

TEST(Version2, HoldsAllThatItsMakerSaid) {
  // It names its meshes by the caller's arrays, and a world names them by their cooked form.
  const Bytes stored = restore_physics(sample(2))->snapshot();
  expect_all_that_was_said(from_other_revision(stored), gameplay_world(60), BodyId{4});
}

TEST(Version3, OpensWholeInAnyRevision) {
  for (const Bytes& bytes : {sample(3), from_other_revision(sample(3))}) {
    World world = restore_physics(bytes).value();
    const World remade = character_world(60);
    const BodyId rider{5};
    const BodyId dropper{6};
    const BodyId dasher{8};
    for (const BodyId id : {rider, dropper, BodyId{7}, dasher}) {
      CharacterDesc options = remade.character_options(id).value();
      options.position = world.position(id).value();
      EXPECT_EQ(world.character_options(id).value(), options);
    }
    EXPECT_TRUE(world.character_state(dropper)->dropping);
    EXPECT_TRUE(world.character_state(dasher)->jumping);
    EXPECT_EQ(world.character_state(dasher)->dash_ticks, 8);

    EXPECT_TRUE(world.step().events.empty()) << "what touched goes on touching";
    for (int tick = 1; tick < 60; ++tick) world.step();
    EXPECT_NEAR(world.position(rider)->z, -std::sin(119.0f / 60), 0.001f);
    EXPECT_NEAR(world.position(dropper)->y, 0.92f, 0.001f);
  }
}

TEST(Version3, WhatFellBeyondTodaysEdgeOpensAtIt) {
  const Bytes stored = sample(3);
  const BodyId body{1};
  const Vec3 place = restore_physics(stored)->position(body).value();
  const auto opened_at = [&](float height) {
    Bytes bytes = stored;
    const Vec3 fallen{place.x, height, place.z};
    const auto found = std::ranges::search(bytes, std::as_bytes(std::span(&place, 1)));
    std::ranges::copy(std::as_bytes(std::span(&fallen, 1)), found.begin());
    return restore_physics(resealed(bytes));
  };
  ASSERT_NE(place, Vec3{});
  EXPECT_EQ(opened_at(-7'654'321)->position(body)->y, -7'654'321);
  EXPECT_EQ(opened_at(-1e9f)->position(body)->y, -limits::max_position);
  for (const float never : {-2e9f, NAN}) EXPECT_FALSE(opened_at(never));
}

TEST(Version4, OpensWithAllThatItsMakerSaidInAnyRevision) {
  const auto expect_opens_as = [](const Bytes& stored, const World& remade) {
    for (const Bytes& bytes : {stored, from_other_revision(stored)}) {
      World world = restore_physics(bytes).value();
      expect_all_that_was_said(from_other_revision(world.snapshot()), remade);
      EXPECT_EQ(world.step().tick, remade.tick() + 1);
    }
  };
  expect_opens_as(sample(4), parts_world(60));
  expect_opens_as(sample(4, "-shapes"), shape_world(60));
}

}  // namespace
}  // namespace plumb::testing::sample_test
