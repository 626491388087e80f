#include <gtest/gtest.h>

#include <algorithm>

#include "base/thread_pool.hpp"
#include "joints/machines.hpp"
#include "snapshot/support.hpp"
#include "world/parts.hpp"
#include "world/snapshot/contents.hpp"

namespace plumb::testing::same_bits_test {
namespace {

using namespace snapshot;

std::vector<std::uint64_t> hashes_of(const WorldSettings& settings, int bodies, int ticks) {
  World world = make_machines(settings, bodies);
  weave_net(world, {50, 20, 0});
  add_even_chains(world, {-50, 50, 0});
  std::vector<std::uint64_t> hashes;
  for (int tick = 0; tick < ticks; ++tick) {
    play_machines(world);
    hashes.push_back(world.state_hash64());
  }
  return hashes;
}

World played(int bodies, int ticks) {
  World world = make_machines({}, bodies);
  for (int tick = 0; tick < ticks; ++tick) play_machines(world);
  return world;
}

TEST(JointBits, AreTheSameOnEveryInstructionSet) {
  const std::vector<std::uint64_t> expected = hashes_of({.simd = Simd::Scalar}, 150, 90);
  for (const Simd simd : {Simd::Sse2, Simd::Avx2, Simd::Avx512, Simd::Neon}) {
    if (!is_supported(simd)) continue;
    EXPECT_EQ(hashes_of({.simd = simd}, 150, 90), expected) << simd_name(simd);
  }
}

TEST(JointBits, AreTheSameOnAnyNumberOfThreads) {
  for (const int bodies : {300, 900}) {
    const std::vector<std::uint64_t> expected = hashes_of({}, bodies, 8);
    for (const int threads : {2, 3}) {
      ThreadPool pool(threads);
      EXPECT_EQ(hashes_of({.tasks = &pool}, bodies, 8), expected);
    }
  }
}

TEST(JointBits, DoNotDependOnSlotsOrLinks) {
  World kept = make_machines({}, 60);
  World rebuilt = make_machines({}, 60);
  for (World* world : {&kept, &rebuilt}) add_even_chains(*world, {-50, 50, 0});
  for (int tick = 0; tick < 150; ++tick) {
    WorldImage image = capture_image(WorldInternals::of(rebuilt).state);
    std::ranges::reverse(image.bodies);
    std::ranges::reverse(image.joints.list);
    std::ranges::rotate(image.joints.list, image.joints.list.begin() + tick % 20);
    rebuilt = World();
    WorldInternals::of(rebuilt).state = build_state(image);
    ASSERT_EQ(rebuilt.state_hash64(), kept.state_hash64()) << "at tick " << tick;
    ASSERT_EQ(play_machines(rebuilt), play_machines(kept));
  }
}

TEST(JointRollback, ReplaysTheSameFromACheckpointAndFromBytes) {
  World world = make_machines({}, 60);
  int breaks = 0;
  for (int round = 0; round < 15; ++round) {
    const Checkpoint checkpoint = world.save();
    World copy = restore_physics(world.snapshot()).value();
    EXPECT_EQ(copy.snapshot(), world.snapshot());
    for (int tick = 0; tick < 25; ++tick) play_machines(world);
    world.restore(checkpoint).value();
    for (int tick = 0; tick < 10; ++tick) {
      const std::vector<Event> events = play_machines(world);
      ASSERT_EQ(play_machines(copy), events);
      ASSERT_EQ(copy.state_hash64(), world.state_hash64());
      breaks += static_cast<int>(std::ranges::count(events, EventType::JointBreak, &Event::type));
    }
  }
  EXPECT_GT(breaks, 0);
}

TEST(JointSnapshot, OfAnotherRevisionKeepsEveryJointAndItsPosition) {
  const World world = played(60, 50);
  World opened = restore_physics(from_other_revision(world.snapshot())).value();
  ASSERT_EQ(opened.joint_ids(), world.joint_ids());
  for (const JointId id : world.joint_ids()) {
    EXPECT_EQ(opened.joint_state(id)->position, world.joint_state(id)->position);
  }
  opened.step();
  EXPECT_TRUE(restore_physics(opened.snapshot()).ok());
}

TEST(JointSnapshot, DiffNamesTheJointAndTheField) {
  World world = played(30, 5);
  const JointId id =
      world
          .add_joint({.kind = JointKind::Hinge, .a = BodyId{1}, .b = BodyId{4}, .id = JointId{900}})
          .value();
  const Bytes before = world.snapshot();
  const std::uint64_t hash = world.state_hash64();
  world.set_joint_limits(id, JointLimits{0, 2}).value();
  EXPECT_NE(world.state_hash64(), hash);
  const auto differences = diff_snapshots(before, world.snapshot()).value();
  ASSERT_EQ(differences.size(), 2U);
  EXPECT_EQ(differences[1].subject, "joint 900");
  EXPECT_EQ(differences[1].field, "limits_max");
  EXPECT_EQ(differences[1].second, "2");
}

TEST(JointSnapshot, ThatNoWorldCanHaveWrittenIsRefused) {
  const World world = played(30, 3);
  const auto refusal = [&](const auto& forge) {
    SnapshotContents contents = capture_contents(WorldInternals::of(world).state, {});
    forge(contents.image.joints);
    const Result<World> opened = restore_physics(write_snapshot(contents));
    return opened ? "" : opened.error().message;
  };
  const auto expect_refused = [&](std::string_view words, void (*forge)(JointsImage&)) {
    EXPECT_NE(refusal(forge).find(words), std::string::npos) << words << ": " << refusal(forge);
  };
  EXPECT_EQ(refusal([](JointsImage& /*joints*/) {}), "");
  expect_refused("does not exist", [](JointsImage& all) { all.list[0].joint.b = BodyId{999}; });
  expect_refused("kind", [](JointsImage& all) { all.list[0].joint.kind = JointKind{6}; });
  expect_refused("unit length", [](JointsImage& all) { all.list[0].joint.frame_a.w = 3; });
  expect_refused("angle", [](JointsImage& all) { all.list[0].angle = 1e9f; });
  expect_refused("id", [](JointsImage& all) { all.last_id = 2; });
  expect_refused("must match", [](JointsImage& all) { all.loads.pop_back(); });
  expect_refused("used twice", [](JointsImage& all) { all.loads[1].color = all.loads[0].color; });
  expect_refused("color", [](JointsImage& all) { all.loads[0].color = 200; });
  expect_refused("-0", [](JointsImage& all) { all.loads[0].load.motor.x = -0.0f; });
  expect_refused("finite", [](JointsImage& all) { all.loads[0].load.limit = INFINITY; });
}

TEST(JointSnapshot, WithAnyByteChangedIsRefusedOrSimulatesSoundly) {
  World world = make_machines({}, 0);
  Random random(3);
  for (int index = 0; index < 12; ++index) {
    world.add_joint(random_joint(random, world, BodyId{2}, BodyId{3 + random.below(2)})).value();
  }
  world.step();
  int loaded = 0;
  for (int round = 0; round < 400; ++round) {
    Bytes bytes = world.snapshot();
    const std::size_t place =
        sizeof(SnapshotHeader) + random.below(bytes.size() - sizeof(SnapshotHeader));
    bytes[place] = static_cast<std::byte>(random.bits());
    const Trial trial = try_untrusted(resealed(bytes));
    ASSERT_EQ(trial.fault, "") << "at byte " << place;
    loaded += trial.loaded ? 1 : 0;
  }
  EXPECT_GT(loaded, 50);
}

}  // namespace
}  // namespace plumb::testing::same_bits_test
