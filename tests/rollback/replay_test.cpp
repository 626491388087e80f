#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cfenv>
#include <thread>
#include <utility>
#include <vector>

#include "determinism/library.hpp"
#include "support/host_mode.hpp"
#include "support/random.hpp"

namespace plumb::testing::replay_test {
namespace {

constexpr BodyId farmer{100};

/// The library's field, with a character in the blade's way, a trigger and a hanging chain.
void build_farm(World& world) {
  library_scene("plough").build(world);
  world.add_trigger(Box{{0.5f, 2, 6}}, {-4, 1, 0}).value();
  BodyId previous{1};
  for (const float y : {2.5f, 1.9f, 1.3f, 0.7f}) {
    const BodyId link =
        world.add_body({.shape = Capsule{0.2f, 0.08f}, .position = {5, y, 0}}).value();
    world.add_joint({.kind = JointKind::Ball, .a = previous, .b = link, .at = Vec3{5, y + 0.3f, 0}})
        .value();
    previous = link;
  }
  world.add_character({.position = {-5.5f, 0.92f, 0}, .report_contacts = true, .id = farmer})
      .value();
}

StepResult play_farm(World& world) {
  if (world.tick() % 90 == 89) world.apply_knockback(farmer, {-9, 0, 1}, 2, {.lift = 4}).value();
  return library_scene("plough").play(world);
}

std::ptrdiff_t sleeper_count(const World& world) {
  return std::ranges::count_if(world.body_ids(),
                               [&](BodyId id) { return world.is_sleeping(id).value(); });
}

TEST(Replay, R1APloughedFieldGoesOnAlikeFromAnyTickInPlaceOrFromBytes) {
  constexpr std::size_t ticks = 600;
  const LibraryScene scene{"farm", {}, ticks, build_farm, play_farm, 0};
  World world = start_scene(scene);
  std::vector<Checkpoint> checkpoints;
  std::vector<std::vector<std::byte>> snapshots;
  std::vector<std::uint64_t> hashes;
  std::ptrdiff_t most_asleep = 0;
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    checkpoints.push_back(world.save());
    snapshots.push_back(world.snapshot());
    hashes.push_back(play_tick(scene, world));
    most_asleep = std::max(most_asleep, sleeper_count(world));
  }
  ASSERT_GE(most_asleep, 64) << "the crates and the chain should sleep before the blade comes";

  // A tick that ends in the next one's state hands the rest of the proof on to that one. Some go
  // to the end all the same, in case the hash should miss something.
  for (std::size_t from = ticks; from-- > 0;) {
    ASSERT_TRUE(world.restore(checkpoints[from]));
    World loaded = restore_physics(snapshots[from]).value();
    const std::size_t end = from % 60 == 0 ? ticks : std::min(from + 2, ticks);
    for (std::size_t tick = from; tick < end; ++tick) {
      ASSERT_EQ(play_tick(scene, world), hashes[tick]) << "in place from " << from;
      ASSERT_EQ(play_tick(scene, loaded), hashes[tick]) << "from the bytes of " << from;
    }
  }
}

void read_everything(const World& world) {
  for (const BodyId id : world.body_ids()) {
    world.body_state(id).value();
    world.contacts(id).value();
  }
  world.state_hash();
  world.snapshot_hash();
}

TEST(Replay, ReadingFromManyThreadsAndSavingEveryTickChangeNothing) {
  const LibraryScene& scene = library_scene("sandbox");
  World watched = start_scene(scene);
  World plain = start_scene(scene);
  Checkpoint checkpoint;
  for (int tick = 0; tick < 120; ++tick) {
    scene.play(watched);
    scene.play(plain);
    watched.save(checkpoint);
    const std::jthread reader([&] { read_everything(watched); });
    read_everything(watched);
  }
  EXPECT_EQ(watched.state_hash64(), plain.state_hash64());
}

/// Takes every kind of call through arithmetic that rounds, and down among the denormals.
std::uint64_t run_delicate_scene(World world, const std::vector<Vec3>& numbers) {
  world.set_gravity(numbers[0]).value();
  for (std::size_t index = 1; index + 1 < numbers.size(); ++index) {
    const Vec3& number = numbers[index];
    const ConvexHull cloud{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, number}};
    const BodyId body = world
                            .add_body({.shape = cloud,
                                       .position = number,
                                       .rotation = {number.x, number.y, number.z, 1},
                                       .angular_velocity = numbers.back(),
                                       .mass = 1e-12f})
                            .value();
    world.apply_force(body, numbers.back(), number).value();
    world.apply_impulse(body, numbers.back(), number).value();
    world.step();
    if (index % 8 == 0) world.load(world.snapshot()).value();
  }
  return world.state_hash64();
}

TEST(Replay, AHostThatFlushesToZeroAndRoundsUpGetsTheSameBitsAndKeepsItsMode) {
  Random random(1);
  std::vector<Vec3> numbers(30);
  for (Vec3& number : numbers) number = random.vector(-9, 9);
  numbers.back() = {3e-20f, 1e-39f, -2e-19f};
  const std::uint64_t expected =
      run_delicate_scene(start_scene(library_scene("overflow")), numbers);

  // Built first, since the mode would change the test's own arithmetic.
  World world = start_scene(library_scene("overflow"));
  const HostileHostMode mode;
  EXPECT_EQ(run_delicate_scene(std::move(world), numbers), expected);
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  const volatile float tiny = 1e-30f;
  const volatile float product = tiny * 1e-10f;
  EXPECT_EQ(std::bit_cast<std::uint32_t>(static_cast<float>(product)), 0U);
}

}  // namespace
}  // namespace plumb::testing::replay_test
