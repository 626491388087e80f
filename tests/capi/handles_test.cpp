// What C can get wrong and C++ cannot, and the lives of checkpoints and snapshots.

#include <string>
#include <utility>

#include "capi/fixture.hpp"

namespace plumb::testing::handles_test {
namespace {

TEST_F(CWorld, NullPointersAreRefusedByName) {
  const std::uint64_t before = hash();
  PlumbPosition vector{};
  std::uint32_t count = 0;
  refused(plumb_world_step(nullptr, &error), "world is null");
  refused(plumb_world_create(nullptr, nullptr, nullptr, &error), "world is null");
  refused(plumb_world_destroy(nullptr, &error), "world is null");
  refused(plumb_world_info(world, nullptr, &error), "info is null");
  refused(plumb_world_set_gravity(world, nullptr, &error), "gravity is null");
  refused(plumb_body_desc_init(nullptr, sizeof(desc), &error), "desc is null");
  refused(plumb_body_add(world, nullptr, &shape, &id, &error), "desc is null");
  refused(plumb_body_add(world, &desc, nullptr, &id, &error), "shape is null");
  refused(plumb_body_position(world, 1, nullptr, &error), "position is null");
  refused(plumb_body_position(nullptr, 1, &vector, &error), "world is null");
  refused(plumb_body_set_rotation(world, 1, nullptr, &error), "rotation is null");
  refused(plumb_body_set_state(world, 1, nullptr, &error), "state is null");
  refused(plumb_world_body_ids(world, nullptr, 1, &count, &error), "ids is null");
  refused(plumb_world_body_ids(world, nullptr, 0, nullptr, &error), "count is null");
  refused(plumb_world_moved_bodies(world, nullptr, nullptr, &count, &error), "ids is null");
  refused(plumb_world_save(world, nullptr, &error), "checkpoint is null");
  refused(plumb_world_restore(world, nullptr, &error), "checkpoint is null");
  refused(plumb_world_snapshot(world, 0, nullptr, nullptr, &error), "bytes is null");
  refused(plumb_world_load(world, nullptr, 9, nullptr, &error), "bytes is null");
  refused(plumb_simd_named(nullptr, &count, &error), "name is null");
  EXPECT_EQ(plumb_is_snapshot(nullptr, 9), 0U);
  EXPECT_EQ(plumb_world_step(nullptr, nullptr), PlumbStatus{PLUMB_BAD_ARGUMENT});
  EXPECT_EQ(hash(), before);
}

TEST_F(CWorld, APointerToSomethingElseIsRefused) {
  PlumbCheckpoint* checkpoint = nullptr;
  ok(plumb_world_save(world, &checkpoint, &error));
  auto* not_a_world = reinterpret_cast<PlumbWorld*>(checkpoint);
  auto* not_a_checkpoint = reinterpret_cast<PlumbCheckpoint*>(world);
  refused(plumb_world_step(not_a_world, &error), "something else");
  refused(plumb_world_destroy(&not_a_world, &error), "something else");
  refused(plumb_world_save(world, &not_a_checkpoint, &error), "something else");
  refused(plumb_world_restore(world, not_a_checkpoint, &error), "something else");
  ok(plumb_checkpoint_destroy(&checkpoint, &error));
  ok(plumb_checkpoint_destroy(&checkpoint, &error));
}

TEST_F(CWorld, TheCoresErrorsArriveAndLeaveTheOutputAlone) {
  PlumbPosition position{7, 7, 7};
  refused(plumb_body_position(world, 9, &position, &error), "no body 9", PLUMB_UNKNOWN_ID);
  EXPECT_EQ(position.x, 7);
  refused(plumb_world_step_by(world, -1, &error), "dt must be from 0");

  PlumbExecution execution{};
  PlumbWorld* other = nullptr;
  ok(plumb_execution_init(&execution, sizeof(execution), &error));
  execution.simd = PLUMB_SIMD_WASM;
  refused(plumb_world_create(nullptr, &execution, &other, &error), "wasm", PLUMB_UNSUPPORTED);
  EXPECT_EQ(other, nullptr);
}

TEST_F(CWorld, ALongMessageIsCutShort) {
  std::uint32_t simd = 0;
  refused(plumb_simd_named(std::string(999, 'x').c_str(), &simd, &error), "xxx");
  EXPECT_EQ(std::string_view(error.message).size(), sizeof(error.message) - 1);
}

TEST_F(CWorld, NumbersAreNotNarrowedIntoValidOnes) {
  const std::uint64_t before = hash();
  const PlumbBodyDesc good = desc;
  for (const auto& [field, words] : {std::pair{&desc.type, "type is not"},
                                     {&desc.friction_rule, "friction_rule is not"},
                                     {&desc.layer, "layer must be at most 65535"},
                                     {&desc.mask, "mask must be at most 65535"},
                                     {&shape.kind, "shape kind is not"}}) {
    *field = 0x10001;
    refused(add(), words);
    desc = good;
  }
  EXPECT_EQ(hash(), before);
}

TEST_F(CWorld, AnUnknownFlagOrSizeIsRefusedRatherThanIgnored) {
  desc.flags = 1U << 30U;
  refused(add(), "desc flags", PLUMB_UNSUPPORTED);
  desc.size += 8;
  refused(add(), "set it to its sizeof in this release's header");
  desc.size = 0;
  refused(add(), "desc has size 0");

  PlumbEvent event{};
  std::uint32_t count = 0;
  refused(plumb_world_events(world, &event, 4, 1, &count, &error), "events has size 4");
}

TEST_F(CWorld, ARestoreUndoesAnAddAndEmptiesTheEvents) {
  const std::uint64_t before = hash();
  PlumbCheckpoint* checkpoint = nullptr;
  ok(plumb_world_save(world, &checkpoint, &error));
  ok(add());
  ok(plumb_world_step(world, &error));
  std::uint32_t count = 0;
  ok(plumb_world_events(world, nullptr, sizeof(PlumbEvent), 0, &count, &error));
  EXPECT_EQ(count, 1U);

  ok(plumb_world_restore(world, checkpoint, &error));
  EXPECT_EQ(hash(), before);
  ok(plumb_world_events(world, nullptr, sizeof(PlumbEvent), 0, &count, &error));
  EXPECT_EQ(count, 0U);

  const PlumbCheckpoint* first = checkpoint;
  std::uint64_t tick = 0;
  ok(plumb_world_step(world, &error));
  ok(plumb_world_save(world, &checkpoint, &error));
  ok(plumb_checkpoint_tick(checkpoint, &tick, &error));
  EXPECT_EQ(checkpoint, first);
  EXPECT_EQ(tick, 1U);
  ok(plumb_checkpoint_destroy(&checkpoint, &error));
}

TEST_F(CWorld, ACheckpointOfAnotherWorldIsRefusedAndMayOutliveIt) {
  PlumbWorld* other = nullptr;
  PlumbCheckpoint* checkpoint = nullptr;
  ok(plumb_world_create(nullptr, nullptr, &other, &error));
  ok(plumb_world_save(other, &checkpoint, &error));
  refused(plumb_world_restore(world, checkpoint, &error), "checkpoint");
  ok(plumb_world_destroy(&other, &error));
  refused(plumb_world_step(other, &error), "world is null");
  refused(plumb_world_restore(world, checkpoint, &error), "checkpoint");
  ok(plumb_checkpoint_destroy(&checkpoint, &error));
}

TEST_F(CWorld, ASnapshotWithoutAssetsNeedsALender) {
  shape = point_shape(PLUMB_SHAPE_CONVEX_HULL, corners);
  ok(add());
  std::uint8_t* bytes = nullptr;
  std::size_t size = 0;
  ok(plumb_world_snapshot(world, PLUMB_SNAPSHOT_WITHOUT_ASSETS, &bytes, &size, &error));
  EXPECT_EQ(plumb_is_snapshot(bytes, size), 1U);

  PlumbWorld* copy = nullptr;
  std::uint32_t exact = 0;
  refused(plumb_world_from_snapshot(bytes, size, nullptr, nullptr, &copy, &exact, &error),
          "without assets");
  refused(plumb_world_load(world, bytes, size - 1, &exact, &error), "snapshot");
  ok(plumb_world_from_snapshot(bytes, size, world, nullptr, &copy, &exact, &error));
  EXPECT_EQ(exact, 1U);
  EXPECT_EQ(hash_of(copy), hash());
  ok(plumb_world_destroy(&copy, &error));
  plumb_free(bytes);
}

}  // namespace
}  // namespace plumb::testing::handles_test
