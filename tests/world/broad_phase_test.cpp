// Cost follows what touches. These count pairs and written pages, and check by brute force that
// nothing has been left out for it.

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "collision/broad/collider_bounds.hpp"
#include "geometry/precise.hpp"
#include "state/pair_edits.hpp"
#include "support/random.hpp"
#include "world/image.hpp"
#include "world/parts.hpp"

namespace plumb::testing::broad_phase_test {
namespace {

const Tables& tables_of(const World& world) { return WorldInternals::of(world).state.tables; }
std::uint32_t pair_count(const World& world) { return tables_of(world).pairs.leading.count(); }

World weightless(int tick_rate = 60, StageObserver* observer = nullptr) {
  WorldSettings settings{.gravity = {}};
  settings.tick_rate = tick_rate;
  settings.observer = observer;
  return World::create(settings).value();
}

Vec3 cell(int index, int side, float pitch) {
  return converted<float>(Vector3<int>{index % side, index / (side * side), index / side % side}) *
         pitch;
}

void add_flock(World& world, int side, float half, const Position& corner, const Vec3& velocity) {
  for (int index = 0; index < side * side * side; ++index) {
    world
        .add_body({.shape = Box{splat(half)},
                   .position = corner + cell(index, side, 2.5f * half),
                   .linear_velocity = velocity})
        .value();
  }
}

/// Cubes of 0.5 m, in layers of `side` by `side`.
Compound cubes(int count, int side, float pitch = 0.5f) {
  Compound compound;
  for (int index = 0; index < count; ++index) {
    compound.parts.push_back({Box{splat(0.25f)}, cell(index, side, pitch)});
  }
  return compound;
}

std::size_t take_written_pages(World& world) {
  std::size_t pages = 0;
  WorldInternals::of(world).state.for_each_table([&](PagedBytes& table) {
    table.take_written_pages(PageReader::Checkpoint, [&](std::uint32_t /*page*/) { ++pages; });
  });
  return pages;
}

TEST(BroadPhase, AFlockHasNoMorePairsThanNeighboursAtAnySpeed) {
  constexpr int side = 8;
  for (const int tick_rate : {30, 60}) {
    for (const float half : {0.1f, 1.0f}) {
      for (const float speed : {1.0f, 3.0f, 10.0f, 30.0f, 2000.0f}) {
        World world = weightless(tick_rate);
        add_flock(world, side, half, {}, splat(speed));
        for (int tick = 0; tick < 6; ++tick) {
          world.step();
          // Each has 26 neighbours, so half of the next shell would be too many.
          ASSERT_LE(pair_count(world), 24U * side * side * side) << half << " at " << speed;
        }
      }
    }
  }
}

TEST(BroadPhase, FlocksThatPassEachOtherAndALevelHaveNoPairs) {
  World world = weightless();
  add_flock(world, 6, 0.1f, {}, {100, 0, 100});
  add_flock(world, 6, 0.1f, {23.5, 0, 20}, {-100, 0, -100});
  add_flock(world, 6, 0.1f, {0, 1.6, 20}, {100, 0, -100});
  for (int post = 0; post < 40; ++post) {
    world.add_static_box({0.1f, 0.5f, 0.1f}, {0.5 * post - 2, 0.5, 0.5 * post}).value();
  }
  for (int tick = 0; tick < 12; ++tick) {
    world.step();
    ASSERT_EQ(pair_count(world), 0U) << tick;
  }
}

TEST(BroadPhase, AShipInEmptySpaceWritesAboutAsMuchAsABox) {
  for (const Vec3& velocity : {Vec3{0.2f, 0, 0}, splat(58.0f)}) {
    for (const Vec3& spin : {Vec3{}, Vec3{1, 8, 0}}) {
      const auto pages_for = [&](const Shape& shape) {
        World world = weightless();
        world.add_trigger(Sphere{1}, {-100, 0, 0}).value();
        for (const double x : {0.0, 20.0}) {
          world
              .add_body({.shape = shape,
                         .position = {x, 0, 0},
                         .linear_velocity = velocity,
                         .angular_velocity = spin})
              .value();
        }
        world.step();
        take_written_pages(world);
        for (int tick = 0; tick < 20; ++tick) world.step();
        EXPECT_EQ(pair_count(world), 0U);
        return take_written_pages(world);
      };
      // To write one record of each part would take 125 pages.
      EXPECT_LE(pages_for(cubes(2000, 13)), pages_for(Box{splat(3.0f)}) + 16);
    }
  }
}

TEST(BroadPhase, ATrainCarriesItsCargoWithPairsOnlyForWhatIsUnderIt) {
  for (const BodyType type : {BodyType::Kinematic, BodyType::Dynamic}) {
    for (const float speed : {0.3f, 3.0f, 80.0f}) {
      World world;
      const Vec3 velocity{speed, 0, speed};
      const BodyId train = world
                               .add_body({.type = type,
                                          .shape = cubes(900, 30),
                                          .linear_velocity = velocity,
                                          .lock_rotations = true,
                                          .lock_translation = {.y = true}})
                               .value();
      std::vector<BodyId> cargo;
      cargo.reserve(25);
      for (int index = 0; index < 25; ++index) {
        cargo.push_back(world
                            .add_body({.shape = Box{splat(0.2f)},
                                       .position = Position{1, 0.45, 1} + cell(index, 5, 2),
                                       .linear_velocity = velocity})
                            .value());
      }
      for (int tick = 0; tick < 30; ++tick) world.step();
      EXPECT_LE(pair_count(world), 16 * cargo.size());
      const Vec3 place = world.position(cargo[0]).value() - world.position(train).value();
      EXPECT_LT(length(place - Vec3{1, 0.45f, 1}), 0.02f) << speed;
    }
  }
}

TEST(BroadPhase, QueriesFindEveryPartOfAShipNowAndInThePast) {
  for (const double far : {0.0, 3e6}) {
    World world = weightless();
    const Compound shape = cubes(216, 6, 1);
    const BodyId ship = world
                            .add_body({.shape = shape,
                                       .position = {far, 0, far},
                                       .linear_velocity = {40, 5, 0},
                                       .angular_velocity = {1, 2, 3}})
                            .value();
    for (int tick = 0; tick < 10; ++tick) world.step();
    const Pose pose{world.position(ship).value(), world.rotation(ship).value()};
    const auto expect_parts = [&](const QueryOptions& options) {
      const Vec3 down = rotate(pose.rotation, Vec3{0, -1, 0});
      for (std::uint32_t part = 0; part < shape.parts.size(); ++part) {
        const Vec3 place = shape.parts[part].position;
        const Position above = transform(pose, place + Vec3{0, 0.5f, 0});
        const std::optional<RayHit> hit = world.raycast(above, down, 10, options).value();
        ASSERT_TRUE(hit);
        ASSERT_EQ(hit->collider, part);
        ASSERT_EQ(world.overlap(Sphere{0.3f}, above, options).value().size(), 1U);
        ASSERT_TRUE(world.overlap(Sphere{0.2f}, above, options).value().empty());
      }
    };
    expect_parts({});
    const Checkpoint past = world.save();
    world.step();
    world.remove_body(ship).value();
    expect_parts({.at = &past});
  }
}

TEST(BroadPhase, ATriggerSeesThePartsOfAShipAndNotItsGaps) {
  for (const float speed : {20.0f, 2000.0f}) {
    World world = weightless();
    world
        .add_body(
            {.shape = cubes(64, 4, 1), .position = {-6, 0, 0}, .linear_velocity = {speed, 0, 0}})
        .value();
    const BodyId in_the_way = world.add_trigger(Sphere{0.1f}, {0, 2, 1}).value();
    world.add_trigger(Sphere{0.1f}, {0, 1.5, 1.5}).value();
    int entries = 0;
    for (int tick = 0; tick < 30; ++tick) {
      for (const Event& event : world.step().events) {
        EXPECT_EQ(event.b, in_the_way);
        entries += event.type == EventType::TriggerEnter ? 1 : 0;
      }
    }
    EXPECT_GE(entries, 1);
  }
}

TEST(BroadPhase, ACharacterRidesOnADeckOfManyParts) {
  for (const float speed : {0.0f, 0.3f, 20.0f}) {
    World world;
    const BodyId deck =
        world.add_body({.type = BodyType::Kinematic, .shape = cubes(100, 10)}).value();
    const BodyId rider = world.add_character({.position = {2, 1.3, 2}}).value();
    for (int tick = 0; tick < 60; ++tick) {
      if (tick == 30) world.set_linear_velocity(deck, {speed, 0, 0}).value();
      world.step();
    }
    EXPECT_TRUE(world.character_state(rider)->grounded);
    EXPECT_NEAR((world.position(rider).value() - world.position(deck).value()).x, 2, 0.01);
  }
}

/// Ships, flocks, a wall and triggers, all on their way into each other.
World melee(std::uint64_t seed, const Position& middle, StageObserver* observer = nullptr) {
  Random random(seed);
  World world = weightless(seed % 2 == 0 ? 30 : 60, observer);
  world.add_static_box({6, 0.2f, 6}, middle + Vec3{0, -3, 0}).value();
  for (int index = 0; index < 70; ++index) {
    const bool ship = index < 4;
    const Vec3 place = random.direction() * (ship ? 5 : random.between(3, 8));
    Compound parts = cubes(40, 4, 0.7f);
    for (CompoundPart& part : parts.parts) part.rotation = random.rotation();
    parts.parts[3].sensor = true;
    BodyDesc desc{.type = index % 23 == 1 ? BodyType::Kinematic : BodyType::Dynamic,
                  .shape = ship ? Shape{parts} : Shape{Box{random.vector(0.05f, 0.3f)}},
                  .position = middle + place,
                  .rotation = random.rotation(),
                  .linear_velocity =
                      place * -(random.chance(0.4f) ? 0.1f : random.between(1, ship ? 4 : 12))};
    desc.angular_velocity = random.direction() * (random.chance(0.5f) ? 0.05f : 2.0f);
    desc.linear_damping = 3;
    desc.sensor = index % 17 == 5;
    world.add_body(desc).value();
  }
  return world;
}

void meddle(World& world, Random& random) {
  const auto id = static_cast<BodyId>(2 + random.below(6));
  const std::uint32_t choice = random.below(12);
  if (choice == 0) world.sleep(id).value();
  if (choice == 1) world.set_position(id, world.position(id).value() + random.direction()).value();
  if (choice == 2) world.set_enabled(id, !world.is_enabled(id).value()).value();
}

struct PairChecker final : StageObserver {
  void stage_finished(std::string_view name) override {
    if (name != "broadPhase") return;
    const Tables& tables = tables_of(*world);
    std::vector<std::pair<Slot, collision::BoxPath>> paths;
    for (Slot slot = 0; slot < tables.colliders.size(); ++slot) {
      const Proxy& proxy = tables.colliders.proxy[slot];
      if (proxy.body == no_slot || proxy.is_envelope()) continue;
      const Vec3 shift = tables.bodies.motion[proxy.body].velocity * world->dt();
      paths.push_back({slot, {collision::tight_box(tables, slot), shift}});
    }
    const auto is_awake = [&](Slot slot) {
      return tables.bodies.status[tables.colliders.proxy[slot].body].awake;
    };
    for (const auto& [a, path_a] : paths) {
      for (const auto& [b, path_b] : paths) {
        if (b >= a || (!is_awake(a) && !is_awake(b))) continue;
        if (!collision::paths_cross(path_a, path_b) || !may_collide(tables, a, b)) continue;
        ++needed;
        missing += find_pair(tables, a, b) == no_slot ? 1 : 0;
      }
    }
  }

  const World* world = nullptr;
  int needed = 0;
  int missing = 0;
};

TEST(BroadPhase, EveryTwoBoxesThatWillMeetHaveAPair) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    PairChecker checker;
    World world = melee(seed, {seed == 3 ? 1e6 : 0, 0, 0}, &checker);
    checker.world = &world;
    Random random(seed);
    for (int tick = 0; tick < 50; ++tick) {
      meddle(world, random);
      world.step();
      ASSERT_TRUE(WorldInternals::of(world).state.broad_phase.is_sound());
    }
    EXPECT_GT(checker.needed, 100);
    EXPECT_EQ(checker.missing, 0) << seed;
  }
}

TEST(BroadPhase, WhatRoamsOrIsTrackedDecidesNoResult) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    World kept = melee(seed, {seed == 3 ? 1e6 : 0, 0, 0});
    Random random(seed);
    for (int tick = 0; tick < 50; ++tick) {
      World rebuilt;
      WorldInternals::of(rebuilt).state =
          build_state(capture_image(WorldInternals::of(kept).state));
      Random same = random;
      meddle(kept, random);
      meddle(rebuilt, same);
      ASSERT_EQ(kept.step().events.size(), rebuilt.step().events.size());
      ASSERT_EQ(kept.state_hash64(), rebuilt.state_hash64()) << seed << " at tick " << tick;
    }
  }
}

TEST(Waking, AChangeWakesOnlyWhatItTouchesOrHeld) {
  const auto walls_at = [](float x) {
    return TriangleMesh{{{-x, -5, -9}, {-x, -5, 9}, {-x, 9, 0}, {x, -5, -9}, {x, -5, 9}, {x, 9, 0}},
                        {0, 1, 2, 3, 5, 4}};
  };
  const std::pair<Shape, bool> changes[] = {
      {walls_at(70), false}, {walls_at(0.6f), false}, {walls_at(0.5f), true}, {Sphere{0.3f}, true}};
  for (const auto& [shape, touches] : changes) {
    for (const Shape& crate_shape :
         {Shape{Box{splat(0.5f)}},
          Shape{Compound{std::vector(40, CompoundPart{Box{splat(0.5f)}})}}}) {
      World world;
      const BodyId floor = world.add_static_box({5, 0.5f, 5}, {0, -1, 0}).value();
      const BodyId crate = world.add_body({.shape = crate_shape}).value();
      world.step();
      world.sleep(crate).value();
      const BodyId added = world.add_body({.type = BodyType::Static, .shape = shape}).value();
      EXPECT_EQ(world.is_sleeping(crate).value(), !touches);
      world.sleep(crate).value();
      world.remove_body(added).value();
      EXPECT_EQ(world.is_sleeping(crate).value(), !touches);

      // Its box overlaps the crate's corner, and it does not.
      world.sleep(crate).value();
      world.add_body({.type = BodyType::Static, .shape = Sphere{1}, .position = {1.3, 1.3, 1.3}})
          .value();
      EXPECT_TRUE(world.is_sleeping(crate).value());
      world.remove_body(floor).value();
      EXPECT_FALSE(world.is_sleeping(crate).value());
    }
  }
}

}  // namespace
}  // namespace plumb::testing::broad_phase_test
