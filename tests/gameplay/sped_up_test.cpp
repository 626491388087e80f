// Bodies that the solver speeds up or turns aside within a step, which no cast can foresee.

#include "gameplay/slabs.hpp"
#include "support/random.hpp"

namespace plumb::testing::sped_up_test {
namespace {

constexpr std::array<int, 2> game_rates{30, 60};

BodyId add_post(Scene& scene) {
  return scene.add({.type = BodyType::Static, .shape = Sphere{0.01f}, .mask = 0});
}

Vec3 place_of(const Scene& scene, BodyId body) { return scene.state(body).position - Position{}; }
Vec3 velocity_of(const Scene& scene, BodyId body) { return scene.state(body).linear_velocity; }

/// It lies along +x from the origin, and a motor swings it through `angle` about +z.
BodyId add_arm(Scene& scene, const Shape& shape, float length, float angle, float spin) {
  const BodyId post = add_post(scene);
  const BodyId arm =
      scene.add({.shape = shape, .position = {length / 2, 0, 0}, .mass = 5, .friction = 0});
  scene
      .add_joint({.kind = JointKind::Hinge,
                  .a = post,
                  .b = arm,
                  .axis = z_axis,
                  .at = Position{},
                  .limits = JointLimits{0, angle},
                  .motor = JointMotor{.velocity = spin}})
      .value();
  return arm;
}

TEST(SpedUp, AnArmThatAMotorStartsStrikesWhatLiesInItsWay) {
  for (const auto& [rate, size] : combinations(game_rates, std::array{0.1f, 1.0f, 3.0f})) {
    for (const auto& [arm, form] :
         combinations(box_forms(Vec3{0.5f, 0.02f, 0.2f} * size), convex_forms(0.04f * size))) {
      for (const float angle : {0.2f, 0.5f}) {
        SCOPED_TRACE(label(rate, size, arm.name, form.name, angle));
        Scene scene(weightless(rate));
        const Quat turn = rotation_about(z_axis, angle);
        const BodyId stone = scene.add({.shape = form.shape,
                                        .position = rotate(turn, x_axis * (0.7f * size)),
                                        .rotation = turn,
                                        .mass = 0.05f,
                                        .friction = 0});
        if (angle > 0.3f) scene.sleep(stone).value();
        add_arm(scene, arm.shape, size, 0.9f, 40);
        scene.run_ticks(3);
        // A ball leaves as fast as the point that struck it. The arm may meet anything else at an
        // edge, which gives a cube two fifths of that.
        const float share = std::holds_alternative<Sphere>(form.shape) ? 0.9f : 0.4f;
        EXPECT_GT(dot(velocity_of(scene, stone), rotate(turn, y_axis)), share * 40 * 0.7f * size);
        EXPECT_GT(scene.count(EventType::ContactStart), 0);
      }
    }
  }
}

TEST(SpedUp, ACatapultThrowsTheStoneThatLiesOnIt) {
  for (const auto& [rate, spin] : combinations(game_rates, std::array{10.0f, 25.0f, 40.0f})) {
    for (const auto& [along, form] : combinations(std::array{0.5f, 1.0f}, convex_forms(0.03f))) {
      SCOPED_TRACE(label(rate, spin, along, form.name));
      Scene scene(weightless(rate));
      const BodyId arm = add_arm(scene, Box{{1, 0.015f, 0.3f}}, 2, 1, spin);
      const BodyId stone = scene.add(
          {.shape = form.shape, .position = {along, 0.045f, 0}, .mass = 0.2f, .friction = 0});
      for (int tick = 0; tick < 8; ++tick) {
        scene.run_ticks(1);
        const Vec3 local = unrotate(scene.state(arm).rotation, place_of(scene, stone));
        if (local.x > 2) break;
        ASSERT_GT(local.y, 0) << "tick " << tick;
      }
    }
  }
}

TEST(SpedUp, WhatABatStrikesHitsTheNextThingsInTheSameStep) {
  for (const auto& [rate, speed] : combinations(game_rates, std::array{30.0f, 120.0f})) {
    for (const auto& [form, asleep] : combinations(every_form(0.04f), off_and_on)) {
      SCOPED_TRACE(label(rate, speed, form.name, asleep));
      Scene scene(weightless(rate));
      const std::array row{
          scene.add({.shape = Box{splat(0.2f)},
                     .position = {-0.3f, 0, 0},
                     .linear_velocity = x_axis * speed,
                     .mass = 6}),
          scene.add({.shape = form.shape, .mass = 1}),
          scene.add({.shape = Box{{0.01f, 1, 1}}, .position = {0.12f, 0, 0}, .mass = 2}),
          scene.add({.shape = Box{{0.01f, 1, 1}}, .position = {0.2f, 0, 0}, .mass = 1})};
      for (const BodyId plank : {row[2], row[3]}) {
        if (asleep) scene.sleep(plank).value();
      }
      scene.run_ticks(1);
      float momentum = 0;
      for (const BodyId body : row)
        momentum += velocity_of(scene, body).x * scene.mass(body).value();
      EXPECT_NEAR(momentum, 6 * speed, 0.01f * speed);
      EXPECT_GT(velocity_of(scene, row[3]).x, 0.5f * speed);
      for (std::size_t index = 1; index < row.size(); ++index) {
        EXPECT_LT(place_of(scene, row[index - 1]).x, place_of(scene, row[index]).x) << index;
      }
      EXPECT_GE(scene.count(EventType::ContactStart), 3);
      EXPECT_EQ(scene.moved_bodies().ids.size(), row.size());
    }
  }
}

TEST(SpedUp, ASpringDrivesNothingThroughAThinPlate) {
  for (const auto& [rate, mass] : combinations(game_rates, std::array{0.01f, 1.0f, 100.0f})) {
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic, BodyType::Dynamic}) {
      SCOPED_TRACE(label(rate, mass, static_cast<int>(type)));
      Scene scene(weightless(rate));
      const BodyId plate = scene.add(
          {.type = type, .shape = Box{{0.005f, 1, 1}}, .position = {0.4f, 0, 0}, .mass = mass});
      const BodyId post = add_post(scene);
      const BodyId bolt =
          scene.add({.shape = Sphere{0.02f}, .position = {0.2f, 0, 0}, .mass = mass});
      scene
          .add_joint({.kind = JointKind::Spring,
                      .a = post,
                      .b = bolt,
                      .length = 2,
                      .stiffness = 3000 * mass})
          .value();
      for (int tick = 0; tick < 4; ++tick) {
        scene.run_ticks(1);
        ASSERT_LT(place_of(scene, bolt).x, place_of(scene, plate).x) << "tick " << tick;
      }
      EXPECT_EQ(velocity_of(scene, plate).x > 10, type == BodyType::Dynamic);
    }
  }
}

TEST(SpedUp, TwoThatAreStruckTowardsEachOtherMeet) {
  for (const auto& [rate, speed] : combinations(game_rates, std::array{60.0f, 150.0f})) {
    SCOPED_TRACE(label(rate, speed));
    Scene scene(weightless(rate));
    const auto add_side = [&](float side) {
      scene.add({.shape = Sphere{0.05f},
                 .position = x_axis * (side * 0.41f),
                 .linear_velocity = x_axis * (side * -speed),
                 .mass = 1,
                 .restitution = 1});
      return scene.add({.shape = Sphere{0.05f},
                        .position = x_axis * (side * 0.3f),
                        .mass = 1,
                        .restitution = 1});
    };
    const BodyId left = add_side(-1);
    const BodyId right = add_side(1);
    scene.run_ticks(3);
    EXPECT_LT(place_of(scene, left).x, place_of(scene, right).x);
  }
}

TEST(SpedUp, ABallThatBouncesFromWallToWallLosesNoTime) {
  for (const auto& [rate, speed] : combinations(game_rates, std::array{40.0f, 70.0f, 130.0f})) {
    for (const Form& wall : slab_forms({0.05f, 5, 5})) {
      SCOPED_TRACE(label(rate, speed, wall.name));
      Scene scene(weightless(rate));
      // The ball's centre has 1 m between them.
      for (const float x : {-0.65f, 0.65f}) {
        scene.add({.type = BodyType::Static,
                   .shape = wall.shape,
                   .position = {x, 0.3f, 0},
                   .friction = 0,
                   .restitution = 1});
      }
      const BodyId ball = scene.add({.shape = Sphere{0.1f},
                                     .position = {0.3f, 0, 0},
                                     .linear_velocity = {speed, 3, 0},
                                     .friction = 0,
                                     .restitution = 1});
      for (int tick = 1; tick <= 12; ++tick) {
        scene.run_ticks(1);
        ASSERT_LT(abs(place_of(scene, ball).x), 0.55f) << "tick " << tick;
        // The walls do not touch its motion along them, which is therefore a clock.
        ASSERT_NEAR(place_of(scene, ball).y, 3 * scene.dt() * static_cast<float>(tick), 1e-3f);
      }
      EXPECT_NEAR(abs(velocity_of(scene, ball).x), speed, 0.02f * speed);
    }
  }
}

// The ball comes down at 45° onto the origin halfway through a step. The straight line from its
// start to its end passes high over that.
TEST(SpedUp, ABallThatBouncesMeetsWhatIsOnItsTruePathAndNothingElse) {
  for (const auto& [rate, on_path] : combinations(game_rates, off_and_on)) {
    for (const BodyType type : {BodyType::Static, BodyType::Dynamic}) {
      SCOPED_TRACE(label(rate, on_path, static_cast<int>(type)));
      Scene scene(weightless(rate));
      scene.add({.type = BodyType::Static,
                 .shape = Box{{5, 0.5f, 5}},
                 .position = {0, -0.55f, 0},
                 .friction = 0,
                 .restitution = 1});
      const Vec3 velocity = Vec3{1, -1, 0} * static_cast<float>(2 * rate);
      const BodyId ball = scene.add({.shape = Sphere{0.05f},
                                     .position = {-1, 1, 0},
                                     .linear_velocity = velocity,
                                     .mass = 1,
                                     .friction = 0,
                                     .restitution = 1});
      scene.add({.type = type,
                 .shape = Box{{0.01f, 0.2f, 1}},
                 .position = on_path ? Vec3{0.4f, 0.4f, 0} : Vec3{0, 1, 0},
                 .mass = 10,
                 .friction = 0});
      scene.run_ticks(2);
      if (on_path) {
        EXPECT_LT(velocity_of(scene, ball).x, 0);
      } else {
        EXPECT_TRUE(
            is_near(velocity_of(scene, ball), {velocity.x, velocity.x, 0}, 0.01f * velocity.x));
        EXPECT_NEAR(place_of(scene, ball).x, 3, 1e-3f);
      }
    }
  }
}

TEST(SpedUp, AThinWallShieldsWhatIsBehindIt) {
  for (const auto& [rate, wall] : combinations(game_rates, slab_forms({0.01f, 2, 2}))) {
    for (const auto& [speed, ccd] : combinations(std::array{100.0f, 300.0f, 900.0f}, off_and_on)) {
      SCOPED_TRACE(label(rate, wall.name, speed, ccd));
      Scene scene(weightless(rate));
      scene.add({.type = BodyType::Static, .shape = wall.shape, .position = {0, 0.3f, 0}});
      const BodyId crate =
          scene.add({.shape = Box{splat(0.2f)}, .position = {0.3f, 0, 0}, .mass = 2});
      scene.add({.shape = Sphere{0.02f},
                 .position = {-1, 0, 0},
                 .linear_velocity = x_axis * speed,
                 .mass = 0.5f,
                 .ccd = ccd});
      scene.run_ticks(3);
      EXPECT_EQ(velocity_of(scene, crate), Vec3{});
    }
  }
}

TEST(SpedUp, WhatAHeapThrowsIsStoppedToo) {
  for (const int rate : game_rates) {
    SCOPED_TRACE(rate);
    Scene scene(weightless(rate));
    for (int index = 0; index < 144; ++index) {
      const int row = index / 12 - 6;
      const Vec3 cell{0, static_cast<float>(index % 12 - 6), static_cast<float>(row)};
      scene.add({.shape = Box{splat(0.1f)},
                 .position = cell * 0.2f - x_axis * 0.2f,
                 .linear_velocity = x_axis * 60,
                 .mass = 5});
    }
    const BodyId ball = scene.add({.shape = Sphere{0.04f}, .mass = 0.5f, .restitution = 1});
    const BodyId plank = scene.add(
        {.shape = Box{{0.01f, 0.3f, 0.3f}}, .position = {65 * scene.dt(), 0, 0}, .mass = 1});
    for (int tick = 0; tick < 2; ++tick) {
      scene.run_ticks(1);
      ASSERT_LT(place_of(scene, ball).x, place_of(scene, plank).x) << "tick " << tick;
    }
  }
}

TEST(SpedUp, ABladeHitsWhicheverPartOfItsCompoundItIs) {
  for (const auto& [rate, hub_first] : combinations(game_rates, off_and_on)) {
    SCOPED_TRACE(label(rate, hub_first));
    Scene scene(weightless(rate));
    Compound rotor{{{.shape = Box{{1, 0.01f, 0.1f}}}, {.shape = Sphere{0.4f}}}};
    if (hub_first) std::swap(rotor.parts[0], rotor.parts[1]);
    scene.add({.shape = rotor, .angular_velocity = z_axis * 20, .mass = 1000});
    const BodyId ball =
        scene.add({.shape = Sphere{0.03f}, .position = {0.8f, 0.15f, 0}, .mass = 0.1f});
    scene.run_ticks(2);
    EXPECT_GT(velocity_of(scene, ball).y, 0.9f * 20 * 0.8f);
  }
}

TEST(SpedUp, TheTipOfALongHullGoesNoDeeperThanThatOfABox) {
  Random random(1);
  const Vec3 half{1, 0.03f, 0.03f};
  for (const auto& [rate, wall] : combinations(game_rates, slab_forms({0.5f, 9, 9}))) {
    for (int trial = 0; trial < 8; ++trial) {
      SCOPED_TRACE(label(rate, wall.name, trial));
      Scene scene(weightless(rate));
      scene.add({.type = BodyType::Static, .shape = wall.shape, .position = {0.5f, 0, 0}});
      // Its points are given aslant, so that its own axes do not help.
      const Quat slant = random.rotation();
      std::vector<Vec3> points = box_cloud(half);
      for (Vec3& point : points) point = rotate(slant, point);
      const BodyId spear = scene.add({.shape = ConvexHull{points},
                                      .position = {random.between(-1.6f, -1.1f), 2, 0},
                                      .rotation = conjugate(slant),
                                      .linear_velocity = x_axis * 25});
      for (int tick = 0; tick < 4; ++tick) {
        scene.run_ticks(1);
        ASSERT_LT(place_of(scene, spear).x + half.x, half.y) << "tick " << tick;
      }
    }
  }
}

/// Thin limbs on ball joints, in a zigzag from the origin towards −x.
class Skeleton : public Scene {
 public:
  Skeleton(int rate, Random& random, bool anchored) : Scene(with_gravity(rate)) {
    BodyId last = anchored ? add_post(*this) : BodyId::None;
    Vec3 from;
    for (int index = 0; index < 6; ++index) {
      const Quat turn =
          rotation_about(normalized(random.vector(-1, 1)), 0.6f) * rotation_about(z_axis, pi / 2);
      const Vec3 half = rotate(turn, y_axis * 0.2f);
      const BodyId limb = add(
          {.shape = Capsule{0.16f, 0.04f}, .position = from + half, .rotation = turn, .mass = 2});
      if (last != BodyId::None) {
        const Vec3 anchor = limbs.empty() ? Vec3{} : y_axis * 0.2f;
        add_joint({.kind = JointKind::Ball,
                   .a = last,
                   .b = limb,
                   .anchor_a = anchor,
                   .anchor_b = y_axis * -0.2f,
                   .collide = false})
            .value();
      }
      limbs.push_back(last = limb);
      from += half * 2.0f;
    }
  }

  std::vector<BodyId> limbs;
};

TEST(SpedUp, NoLimbOfAMechanismCrossesAThinWall) {
  Random random(2);
  for (const auto& [rate, wall] : combinations(game_rates, slab_forms({40, 0.01f, 40}))) {
    for (const auto& [speed, anchored] :
         combinations(std::array{10.0f, 25.0f, 50.0f}, off_and_on)) {
      SCOPED_TRACE(label(rate, wall.name, speed, anchored));
      Skeleton scene(rate, random, anchored);
      float floor = 0;
      for (const BodyId limb : scene.limbs) floor = min(scene.height(limb) - 0.5f, floor);
      scene.add({.type = BodyType::Static, .shape = wall.shape, .position = {0, floor, 0}});
      // A whip, if it is anchored.
      for (const BodyId limb : scene.limbs) {
        const Vec3 spin = anchored ? z_axis * (speed / 2) : Vec3{};
        const Vec3 velocity =
            anchored ? cross(spin, place_of(scene, limb)) : Vec3{0.3f, -1, 0} * speed;
        scene.set_linear_velocity(limb, velocity).value();
        scene.set_angular_velocity(limb, spin).value();
      }
      for (int tick = 0; tick < scene.ticks_in(0.4f); ++tick) {
        scene.run_ticks(1);
        for (const BodyId limb : scene.limbs)
          ASSERT_GT(scene.height(limb), floor) << "tick " << tick;
      }
    }
  }
}

// The room is one mesh. Its pair with a ball on the floor has points, so no cast sees the wall, and
// only a stop can keep the first ball out of it.
TEST(SpedUp, StoppingAMechanismAtAWallOpensNoJoint) {
  for (const auto& [rate, speed] : combinations(game_rates, std::array{15.0f, 30.0f, 50.0f})) {
    for (const auto& [kind, start] :
         combinations(std::array{JointKind::Ball, JointKind::Hinge, JointKind::Fixed},
                      std::array{1.0f, 1.3f})) {
      SCOPED_TRACE(label(rate, speed, static_cast<int>(kind), start));
      Scene scene(with_gravity(rate));
      scene.add({.type = BodyType::Static,
                 .shape = box_mesh(splat(5.0f)),
                 .position = {-5, 5, 1},
                 .friction = 0});
      std::vector<BodyId> train;
      for (const float back : {0.0f, 0.3f, 0.6f, 0.9f}) {
        train.push_back(scene.add({.shape = Sphere{0.1f},
                                   .position = {-start - back, 0.1f, 0},
                                   .linear_velocity = x_axis * speed,
                                   .mass = 1,
                                   .friction = 0}));
        if (back == 0) continue;
        scene
            .add_joint({.kind = kind,
                        .a = train[train.size() - 2],
                        .b = train.back(),
                        .anchor_a = x_axis * -0.15f,
                        .anchor_b = x_axis * 0.15f})
            .value();
      }
      const auto anchor = [&](BodyId body, float x) {
        return place_of(scene, body) + rotate(scene.state(body).rotation, x_axis * x);
      };
      for (int tick = 0; tick < scene.ticks_in(0.2f); ++tick) {
        scene.run_ticks(1);
        ASSERT_LT(place_of(scene, train[0]).x, 0) << "tick " << tick;
        for (std::size_t index = 1; index < train.size(); ++index) {
          ASSERT_TRUE(is_near(anchor(train[index - 1], -0.15f), anchor(train[index], 0.15f), 0.01f))
              << "tick " << tick;
        }
      }
    }
  }
}

TEST(SpedUp, AWorldThatIsLoadedOrHasThreadsSolvesTheSameIslandsAgain) {
  Random random(3);
  Skeleton scene(60, random, false);
  scene.add({.type = BodyType::Static, .shape = box_mesh(splat(4.0f))});
  scene.add({.type = BodyType::Kinematic,
             .shape = Box{{2, 0.02f, 1}},
             .position = {0, -3, 0},
             .angular_velocity = y_axis * 9});
  std::vector<BodyId> bodies = scene.limbs;
  while (bodies.size() < 260) {
    for (const Form& form : every_form(random.between(0.04f, 0.15f))) {
      bodies.push_back(scene.add(
          {.shape = form.shape, .position = random.vector(-3.5f, 3.5f), .restitution = 0.6f}));
    }
  }
  for (const BodyId body : bodies) scene.set_linear_velocity(body, random.vector(-40, 40)).value();
  World twin = World::create({.threads = 2}).value();
  for (int tick = 0; tick < 20; ++tick) {
    twin.load(scene.snapshot()).value();
    scene.step();
    twin.step();
    ASSERT_EQ(twin.state_hash64(), scene.state_hash64()) << "tick " << tick;
  }
}

}  // namespace
}  // namespace plumb::testing::sped_up_test
