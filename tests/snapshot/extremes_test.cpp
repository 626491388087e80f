// The checks must let through every state that legal calls can reach.

#include <gtest/gtest.h>

#include <cmath>

#include "snapshot/support.hpp"
#include "state/tuning.hpp"
#include "support/random.hpp"

namespace plumb::testing::extremes_test {
namespace {

::testing::AssertionResult reloads(const World& world) {
  const Bytes bytes = world.snapshot();
  const Result<World> copy = restore_physics(bytes);
  if (!copy) return ::testing::AssertionFailure() << copy.error().message;
  if (copy->state_hash64() != world.state_hash64()) {
    return ::testing::AssertionFailure() << "it gave another world";
  }
  const Result<World> afresh = restore_physics(from_other_revision(bytes));
  const Result<World> again = afresh ? restore_physics(afresh->snapshot()) : afresh.error();
  if (!again) return ::testing::AssertionFailure() << "afresh: " << again.error().message;
  return ::testing::AssertionSuccess();
}

/// Draws legal values, half of them at or near the ends of their ranges.
class Extremes {
 public:
  explicit Extremes(std::uint64_t seed) : random_(seed) {}

  float size(float least, float most) {
    switch (random_.below(6)) {
      case 0: return least;
      case 1: return most;
      case 2: return std::max(least, std::ldexp(most, -static_cast<int>(random_.below(40))));
      default: return random_.between(0.5f, 1);
    }
  }

  Vec3 sizes(float least, float most) {
    return {size(least, most), size(least, most), size(least, most)};
  }

  Vec3 vector(float most) { return random_.direction() * size(0, 0.999f * most); }

  PartShape shape() {
    constexpr float least = limits::min_size;
    constexpr float most = limits::max_coordinate;
    switch (random_.below(7)) {
      case 3: return Cylinder{size(least, most), size(least, most)};
      case 4: {
        const Vec3 half = sizes(least, most);
        return RoundBox{half, min(size(least, most), min_component(half))};
      }
      case 5: return HeightField{2, 2, {0, 1, 0.5f, -1}, sizes(0.01f, most)};
      case 0: return Sphere{size(least, most)};
      case 1: return Capsule{size(least, most), size(least, most)};
      case 2: return Box{sizes(least, most)};
      default: break;
    }
    ConvexHull hull;
    const float reach = size(0.01f, most);
    for (int count = 0; count < 8; ++count) hull.points.push_back(random_.vector(-reach, reach));
    return hull;
  }

  BodyDesc body() {
    Compound compound;
    for (std::uint32_t left = 1 + random_.below(2); left > 0; --left) {
      compound.parts.push_back({shape(), vector(limits::max_coordinate), random_.rotation()});
    }
    BodyDesc desc{
        .type = random_.chance(0.7f) ? BodyType::Dynamic : static_cast<BodyType>(random_.below(3)),
        .shape = compound,
        .position = vector(limits::max_coordinate),
        .rotation = random_.rotation(),
        .linear_velocity = vector(limits::max_speed),
        .angular_velocity = vector(limits::max_spin),
        .mass = size(limits::min_mass, limits::max_mass),
        .friction = size(0, limits::max_coefficient),
        .restitution = size(0, 1),
        .linear_damping = size(0, limits::max_coefficient),
        .gravity_scale = size(0, limits::max_coefficient),
        .ccd = random_.chance(0.5f),
        .lock_translation = {.x = random_.chance(0.2f)},
        .lock_rotation = {.y = random_.chance(0.2f)}};
    desc.sensor = random_.chance(0.1f);
    desc.one_way = random_.chance(0.1f);
    if (random_.chance(0.2f)) desc.rolling_resistance = size(0, limits::max_coefficient);
    if (random_.chance(0.2f)) desc.surface_velocity = vector(limits::max_speed);
    if (random_.chance(0.3f)) desc.inertia = sizes(limits::min_inertia, limits::max_inertia);
    if (random_.chance(0.3f)) desc.center_of_mass = vector(limits::max_coordinate);
    return desc;
  }

  /// A call that does not suit the body is refused, which does no harm.
  void disturb(World& world, BodyId id) {
    const Vec3 push = vector(limits::max_force);
    const Vec3 point = vector(limits::max_coordinate);
    switch (random_.below(12)) {
      case 0: world.apply_force(id, push, point); break;
      case 1: world.apply_impulse(id, push, point); break;
      case 2: world.set_kinematic_target(id, point, random_.rotation()); break;
      case 3: world.set_position(id, point); break;
      case 4: world.sleep(id); break;
      case 5: world.set_body_state(id, {.position = point, .sleeping = true}); break;
      case 6: world.set_body_type(id, static_cast<BodyType>(random_.below(3))); break;
      case 7: world.set_enabled(id, random_.chance(0.7f)); break;
      case 8: {
        const auto kind = static_cast<JointKind>(random_.below(6));
        const auto other = static_cast<BodyId>(1 + random_.below(6));
        world.add_joint({.kind = kind, .a = id, .b = other, .anchor_a = point});
        break;
      }
      default: break;
    }
  }

 private:
  Random random_;
};

/// Some of these worlds take seconds, so the seeds are dealt out to tests that can run at once.
class ExtremeWorlds : public ::testing::TestWithParam<int> {};
constexpr int hands = 10;
INSTANTIATE_TEST_SUITE_P(ReachableState, ExtremeWorlds, ::testing::Range(0, hands));

TEST_P(ExtremeWorlds, OfAnySizesMassesAndForcesLoad) {
  for (auto seed = static_cast<std::uint64_t>(GetParam()); seed < 150; seed += hands) {
    Extremes draw(seed);
    World world = World::create({.gravity = draw.vector(limits::max_acceleration),
                                 .substep_rate = seed % 3 == 0 ? 1 : 240})
                      .value();
    while (world.body_count() < 6) world.add_body(draw.body());
    for (int tick = 0; tick < 6; ++tick) {
      for (const BodyId id : world.body_ids()) draw.disturb(world, id);
      ASSERT_TRUE(reloads(world)) << "seed " << seed << " before tick " << tick;
      world.step(draw.size(1e-6f, 1) * (seed % 3 == 0 ? 20 : 0.05f)).value();
    }
    ASSERT_TRUE(reloads(world)) << "seed " << seed;
  }
}

TEST(ReachableState, LoadsAtTheEdgeOfTheWorld) {
  World world = World::create({.gravity = {0, -1e6f, 0}, .substep_rate = 1}).value();
  world.add_body({.shape = Sphere{1}, .ccd = true}).value();
  // Only one of the two can be at the edge, since neither passes through the other.
  const BodyId box =
      world.add_body({.shape = Box{{100, 100, 100}}, .position = {0, 150, 0}}).value();
  while (world.position(box)->y > -limits::max_position && world.tick() < 100) {
    world.step(limits::max_step).value();
    ASSERT_TRUE(reloads(world));
  }
  EXPECT_EQ(world.position(box)->y, -limits::max_position);
  world.step();
  EXPECT_TRUE(reloads(world));
}

TEST(ReachableState, LoadsAfterLookingAheadThroughTheLongestStep) {
  World world = World::create({.gravity = {}, .substep_rate = 1}).value();
  for (const float side : {-1.0f, 1.0f}) {
    world
        .add_body({.shape = Sphere{100},
                   .position = {side * limits::max_coordinate, 0, 0},
                   .linear_velocity = {-side * limits::max_speed, 0, 0},
                   .ccd = true})
        .value();
  }
  EXPECT_EQ(world.step(limits::max_step).value().events.size(), 1U);
  EXPECT_TRUE(reloads(world));
}

TEST(ReachableState, LoadsWithTheLastIdTaken) {
  World world;
  world.add_body({.shape = Sphere{1}}).value();
  world.add_body({.shape = Sphere{1}, .id = BodyId{0xFFFFFFFF}}).value();
  EXPECT_EQ(world.step().events.size(), 1U);
  EXPECT_TRUE(reloads(world));
}

}  // namespace
}  // namespace plumb::testing::extremes_test
