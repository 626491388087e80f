// Scenes that are large enough for every loop of a step to be shared. Each is played on several
// numbers of threads, and every tick must come out as it does on one.

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <string_view>
#include <vector>

#include "base/thread_pool.hpp"
#include "support/random_characters.hpp"
#include "support/test_meshes.hpp"

namespace plumb::testing::threads_test {
namespace {

struct SharingCount final : StageObserver {
  std::map<std::string_view, int> by_stage;
  int pending = 0;

  void sharing_began() override { ++pending; }
  void stage_finished(std::string_view name) override {
    by_stage[name] += std::exchange(pending, 0);
  }
};

struct Tick {
  std::uint64_t hash;
  std::vector<Event> events;
  std::vector<CharacterReport> characters;

  friend bool operator==(const Tick&, const Tick&) = default;
};

using Build = std::function<void(World&, Random&)>;

std::vector<Tick> play(const Build& build, int ticks, int threads, SharingCount& sharing) {
  ThreadPool pool(threads);  // A world's own would stop at the count of cores.
  World world = World::create({.tasks = &pool, .observer = &sharing}).value();
  Random random(1);
  build(world, random);
  std::vector<Tick> record;
  std::vector<CharacterCommand> commands;
  for (int tick = 0; tick < ticks; ++tick) {
    if (tick % 8 == 0) commands = random_commands(world, random);
    const StepResult result = world.step(commands);
    record.push_back({world.state_hash64(),
                      {result.events.begin(), result.events.end()},
                      {result.characters.begin(), result.characters.end()}});
  }
  return record;
}

void expect_same_on_any_threads(const Build& build, int ticks,
                                std::initializer_list<std::string_view> shared_stages) {
  SharingCount alone;
  const std::vector<Tick> expected = play(build, ticks, 1, alone);
  for (const int threads : {2, 3, 8}) {
    SharingCount sharing;
    const std::vector<Tick> played = play(build, ticks, threads, sharing);
    const auto first_to_differ = std::ranges::mismatch(played, expected).in1 - played.begin();
    EXPECT_EQ(first_to_differ, ticks) << "on " << threads;
    for (const std::string_view stage : shared_stages) {
      EXPECT_GE(sharing.by_stage[stage], ticks) << stage << " on " << threads;
    }
  }
}

/// The cells of a square, layer upon layer.
Vec3 cell_of(int index, int side, float pitch) {
  const Vector3<int> cell{index % side - side / 2, index / (side * side),
                          index / side % side - side / 2};
  return converted<float>(cell) * pitch;
}

/// Every fourth is a crate, within reach of several characters.
void add_crowd(World& world, Random& random, int side, float pitch, const Vec3& middle) {
  for (int index = 0; index < side * side; ++index) {
    // Out of order, so that ids do not follow places.
    const Vec3 place = middle + cell_of(index * 7 % (side * side), side, pitch);
    if (index % 4 == 3) {
      world.add_body({.shape = Box{splat(0.4f)}, .position = place, .mass = 10}).value();
    } else {
      world.add_character(random_character(random, place)).value();
    }
  }
}

TEST(Threads, CharactersThatJostleAndPushTheSameCratesMoveAsInTheOrderOfIds) {
  const auto build = [](World& world, Random& random) {
    world.add_body({.type = BodyType::Static, .shape = soup_of(sheet(20, 1.5f, 0.1f))}).value();
    world.add_trigger(Box{{3, 2, 3}}, {}).value();
    add_crowd(world, random, 10, 1.05f, {0, 1.2f, 0});
  };
  expect_same_on_any_threads(build, 40, {"characters"});
}

TEST(Threads, CharactersRideRaftsPlatformsAndEachOtherAsInTheOrderOfIds) {
  const auto build = [](World& world, Random& random) {
    world.add_static_box({40, 0.5f, 40}, {0, -1.5f, 0}).value();
    const Box deck{{6, 0.5f, 6}};
    world.add_body({.shape = deck, .position = {-8, -0.5f, 0}, .mass = 3000}).value();
    world
        .add_body({.type = BodyType::Kinematic,
                   .shape = deck,
                   .position = {8, -0.5f, 0},
                   .linear_velocity = {0, 0, 20},
                   .angular_velocity = {0, 1, 0}})
        .value();
    for (const float x : {-8.0f, 8.0f}) add_crowd(world, random, 6, 1.3f, {x, 1.1f, 0});
    for (int index = 0; index < 24; ++index) {
      const Vec3 place = cell_of(index, 2, 1.84f) + Vec3{0, -0.08f, -20};
      world.add_character({.position = place, .motor = index % 2 == 0}).value();
    }
  };
  expect_same_on_any_threads(build, 40, {"characters"});
}

// They dig themselves out, farther than their speed foretells, and land among the others.
TEST(Threads, CharactersThatGoFartherThanForeseenMoveAsInTheOrderOfIds) {
  for (const float size : {1.0f, 6.0f}) {
    const auto build = [size](World& world, Random& random) {
      world.add_static_box({30, 0.5f, 30}, {0, -0.5f, 0}).value();
      world.add_static_box({size, size + 1, size}, {0, size + 1, 0}).value();
      add_crowd(world, random, 10, 1.1f, {0, 1.1f, 0});
    };
    expect_same_on_any_threads(build, 10, {"characters"});
  }
}

/// Boxes, balls and capsules, and now and then a compound or a body that bounces.
BodyDesc loose_body(int index, const Vec3& place) {
  const Shape shapes[] = {Box{splat(0.4f)}, Sphere{0.45f}, Capsule{0.2f, 0.25f}};
  BodyDesc desc{.shape = shapes[index % 3], .position = place};
  if (index % 17 == 0) desc.restitution = 0.5f;
  if (index % 29 == 0) {
    desc.shape = Compound{{{Sphere{0.3f}, {0.15f, 0, 0}}, {Sphere{0.3f}, {-0.15f, 0, 0}}}};
  }
  return desc;
}

TEST(Threads, AHeapThatChurnsComesOutTheSame) {
  const auto build = [](World& world, Random& random) {
    for (const float x : {-10.0f, 10.0f}) world.add_static_box({10, 0.5f, 20}, {x, -1, 0}).value();
    world
        .add_body({.type = BodyType::Kinematic,
                   .shape = Box{{4, 0.4f, 0.1f}},
                   .angular_velocity = {0, 2, 0}})
        .value();
    for (int index = 0; index < 900; ++index) {
      BodyDesc desc = loose_body(index, cell_of(index, 15, 0.82f));
      desc.linear_velocity = random.vector(-3, 3) * (index % 50 == 0 ? 15.0f : 1.0f);
      world.add_body(desc).value();
    }
  };
  expect_same_on_any_threads(build, 12,
                             {"broadPhase", "narrowPhase", "islands", "solve", "bounds", "events"});
}

TEST(Threads, ManySmallIslandsThatSleepAndWakeComeOutTheSame) {
  const auto build = [](World& world, Random& /*random*/) {
    world.add_static_box({60, 0.5f, 60}, {0, -0.5f, 0}).value();
    for (int index = 0; index < 500; ++index) {
      const Vec3 place = cell_of(index, 24, 2) + Vec3{0, 0.4f, 0};
      const Box cube{splat(0.4f)};
      const BodyId foot =
          world.add_body({.shape = cube, .position = place, .can_sleep = index % 4 == 0}).value();
      const BodyId top = world
                             .add_body({.shape = cube,
                                        .position = place + Vec3{0, 0.8f, 0},
                                        .density = index % 5 == 0 ? 40'000.0f : 1000.0f})
                             .value();
      if (index % 7 == 0) {
        const JointKind kind = index % 2 == 0 ? JointKind::Fixed : JointKind::Ball;
        world.add_joint({.kind = kind, .a = foot, .b = top, .anchor_a = {0, 0.8f, 0}}).value();
      }
      // It lands once the stack has gone to sleep.
      if (index % 8 == 0) world.add_body(loose_body(index, place + Vec3{0, 3.3f, 0})).value();
    }
  };
  expect_same_on_any_threads(build, 40, {"narrowPhase", "islands", "solve"});
}

}  // namespace
}  // namespace plumb::testing::threads_test
