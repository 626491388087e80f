// What every backend must do. The answers come from physics and from the interface's contract,
// never from an engine. To try another backend, add it at the end.

#include <cmath>

#include "backend/stage.hpp"

namespace plumb::scene::testing::conformance_test {
namespace {

using Backend = const PhysicsBackend& (*)();

class Conformance : public ::testing::TestWithParam<std::pair<const char*, Backend>>, public Stage {
 protected:
  Conformance() : Stage(GetParam().second()) {}

  /// Weightless, and of 1 kg.
  BodyId floater(Vec3 position, Vec3 velocity = {}) const {
    return add({.pose = {position}, .linear_velocity = velocity, .mass = 1.0f, .gravity_scale = 0},
               {Sphere{0.5f}});
  }
  /// Ties a body to the world at the origin.
  JointId tie(BodyId body, JointDesc joint) const {
    joint.a = fixed({}, {.shape = Sphere{0.1f}, .mask = 0});
    joint.b = body;
    return world->add_joint(joint).value();
  }
  float turn_about_y(BodyId id) const {
    return 2 * std::atan2(state(id).rotation.y, state(id).rotation.w);
  }
  CharacterMove walk(BodyId id, Vec3 stride, int ticks) {
    CharacterMove move;
    for (int tick = 0; tick < ticks; ++tick) {
      run(1);
      move = world->move_and_slide(id, stride).value();
    }
    return move;
  }
};

const TriangleMesh square{{{-2, 0, -2}, {-2, 0, 2}, {2, 0, 2}, {2, 0, -2}}, {0, 1, 2, 0, 2, 3}};
const ConvexHull pyramid{
    {{-1, -0.5f, -1}, {1, -0.5f, -1}, {1, -0.5f, 1}, {-1, -0.5f, 1}, {0, 1, 0}}};
const Box cube{{0.5f, 0.5f, 0.5f}};

TEST_P(Conformance, BodiesFallDriftAndAreListedAsMoved) {
  const BodyId falls = ball({0, 0, 0}, {2, 0, 0});
  const BodyId slows = add(
      {.pose = {{0, 0, 5}}, .linear_velocity = {4, 0, 0}, .linear_damping = 2, .gravity_scale = 0},
      {cube});
  const BodyId held = add({.pose = {{0, 0, 9}},
                           .linear_velocity = {1, 0, 1},
                           .angular_velocity = {1, 0, 1},
                           .lock_translation = {false, true, true},
                           .lock_rotation = {true, true, false}},
                          {cube});
  fixed({0, 0, -9}, {cube});
  run(60);
  EXPECT_TRUE(near(velocity(falls), {2, -g, 0}, 0.01f));
  EXPECT_TRUE(near(at(falls), {2, -g / 2, 0}, 0.1f));
  EXPECT_NEAR(velocity(slows).x, 4 * std::exp(-2.0f), 0.01f);
  EXPECT_TRUE(near(at(held), {1, 0, 9}, 0.001f));
  EXPECT_TRUE(near(state(held).angular_velocity, {0, 0, 1}, 0.001f));
  const MovedBodies moved = world->moved_bodies();
  ASSERT_EQ(moved.ids.size(), 3U);
  for (std::size_t index = 0; index < 3; ++index)
    EXPECT_EQ(moved.poses[index].position, at(moved.ids[index]));
  const Vec3 before = at(falls);
  EXPECT_EQ(world->step(0)->tick, 61U);
  EXPECT_EQ(at(falls), before);
}

TEST_P(Conformance, EveryShapeRestsOnEveryGroundAndSleeps) {
  const std::vector<ColliderDesc> grounds{
      {.shape = Box{{2, 1, 2}}, .pose = {{0, -1, 0}}},
      {square},
      {.shape = square, .pose = {{}, rotation_about({1, 0, 0}, pi)}},
      {HeightField{2, 3, {1, 1, 1, 1, 1, 1}, {4, 2, 4}}, {{0, -2, 0}}}};
  const std::vector<ColliderDesc> shapes{
      {cube},
      {Sphere{0.5f}},
      {Capsule{0.3f, 0.5f}, {{}, rotation_about({0, 0, 1}, pi / 2)}},
      {Cylinder{0.5f, 0.6f}},
      {RoundBox{cube.half_extents, 0.1f}},
      {pyramid},
      {TriangleMesh{pyramid.points, {0, 1, 4, 2, 3, 4}}}};
  std::vector<std::pair<BodyId, BodyId>> pairs;
  for (const ColliderDesc& ground : grounds) {
    for (const ColliderDesc& shape : shapes) {
      const float x = 5.0f * static_cast<float>(pairs.size());
      const BodyId below = fixed({x, 0, 0}, ground);
      pairs.emplace_back(below, add({.pose = {{x + 0.3f, 0.7f, 0}}}, shape));
    }
  }
  run(120);
  for (const auto& [below, body] : pairs) {
    SCOPED_TRACE(static_cast<int>(body));
    EXPECT_NEAR(at(body).y, 0.5f, 0.01f);
    EXPECT_TRUE(state(body).sleeping);
    EXPECT_EQ(story(below, body), "C");
  }
  EXPECT_TRUE(world->moved_bodies().ids.empty());
}

TEST_P(Conformance, MassComesFromPartsAndPushesFollowNewton) {
  const std::vector<ColliderDesc> parts{{.shape = cube, .pose = {{-1, 0, 0}}, .density = 1},
                                        {.shape = cube, .pose = {{1, 0, 0}}, .density = 3},
                                        {.shape = Sphere{3}, .density = 100, .sensor = true}};
  const BodyId dumbbell = world->add_body({.gravity_scale = 0}, parts).value();
  world->apply_impulse(dumbbell, {0, 8, 0}, Vec3{0.5f, 0, 0}).value();  // At its centre of mass.
  EXPECT_TRUE(near(velocity(dumbbell), {0, 2, 0}, 1e-4f));
  EXPECT_TRUE(near(state(dumbbell).angular_velocity, {}, 1e-4f));

  const BodyId pushed = floater({20, 0, 0});  // Its inertia is 0.1.
  world->apply_angular_impulse(pushed, {0, 0.2f, 0}).value();
  world->apply_force(pushed, {60, 0, 0}, {}).value();
  world->apply_torque(pushed, {0, 6, 0}).value();
  run(5);
  EXPECT_TRUE(near(velocity(pushed), {1, 0, 0}, 1e-3f));
  EXPECT_TRUE(near(state(pushed).angular_velocity, {0, 3, 0}, 1e-3f));
}

TEST_P(Conformance, MaterialsCombineByTheirRules) {
  floor({.friction = 0.2f});
  const auto slider = [&](float z, CombineRule rule) {
    return add({.pose = {{0, 0.1f, z}}, .linear_velocity = {4, 0, 0}},
               {.shape = Box{{0.5f, 0.1f, 0.5f}}, .friction = 0.6f, .friction_rule = rule});
  };
  const BodyId average = slider(0, CombineRule::Average);
  const BodyId least = slider(2, CombineRule::Min);
  const BodyId product = slider(4, CombineRule::Multiply);
  const BodyId bouncy =
      add({.pose = {{0, 2, 8}}, .linear_velocity = {0, -6, 0}, .gravity_scale = 0},
          {.shape = Sphere{0.5f}, .restitution = 0.5f, .restitution_rule = CombineRule::Max});
  run(30);
  EXPECT_NEAR(velocity(average).x, 4 - 0.4f * g / 2, 0.1f);
  EXPECT_NEAR(velocity(least).x, 4 - 0.2f * g / 2, 0.1f);
  EXPECT_NEAR(velocity(product).x, 4 - 0.12f * g / 2, 0.1f);
  EXPECT_NEAR(velocity(bouncy).y, 3, 0.1f);
}

TEST_P(Conformance, BeltsCarryLedgesAreOneWayAndRollingIsResisted) {
  fixed({0, -0.5f, 0}, {.shape = Box{{9, 0.5f, 1}}, .surface_velocity = {1, 0, 0}});
  const BodyId parcel = add({.pose = {{0, 0.5f, 0}}}, {cube});
  const BodyId ledge =
      add({.type = BodyType::Fixed, .pose = {{0, 2, 5}}, .one_way = true}, {Box{{1, 0.05f, 1}}});
  const BodyId jumper = ball({0, 0.5f, 5}, {0, 7.5f, 0});
  fixed({0, -0.5f, 9}, {.shape = Box{{9, 0.5f, 1}}, .rolling_resistance = 0.1f});
  const BodyId roller =
      add({.pose = {{0, 0.5f, 9}}, .linear_velocity = {3, 0, 0}, .angular_velocity = {0, 0, -6}},
          {Sphere{0.5f}});
  run(120);
  EXPECT_NEAR(velocity(parcel).x, 1, 0.01f);
  EXPECT_NEAR(at(jumper).y, 2.55f, 0.01f);
  EXPECT_EQ(story(ledge, jumper), "C");
  EXPECT_NEAR(velocity(roller).x, 3 - 2 * (5.0f / 7) * 0.1f * g, 0.1f);
}

TEST_P(Conformance, LayersOfPartsAndIgnoredPairsDecideWhatMeets) {
  const std::vector<ColliderDesc> halves{
      {.shape = Box{{2, 0.5f, 2}}, .pose = {{-2, 0, 0}}, .layer = Layer::Level},
      {.shape = Box{{2, 0.5f, 2}}, .pose = {{2, 0, 0}}, .layer = Layer::User1}};
  const BodyId ground = world->add_body({.type = BodyType::Fixed}, halves).value();
  const ColliderDesc picky{.shape = Sphere{0.5f}, .mask = layer_mask(Layer::User1)};
  const BodyId through = add({.pose = {{-2, 1.2f, 0}}}, picky);
  const BodyId rests = add({.pose = {{2, 1.2f, 0}}}, picky);
  run(90);
  EXPECT_LT(at(through).y, -2);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].collider_a, 1U);
  world->set_pair_ignored(rests, ground, true).value();
  run(60);
  EXPECT_LT(at(rests).y, -2);
  EXPECT_EQ(story(ground, rests), "Cc");
}

TEST_P(Conformance, AContactTellsWhereAndHowHard) {
  const BodyId body = floater({3, 1.02f, 2}, {0, -2, 0});
  const BodyId ground = floor();
  run(30);
  ASSERT_EQ(story(body, ground), "C");
  EXPECT_TRUE(near(events[0].point, {3, 0, 2}, 0.01f));
  EXPECT_TRUE(near(events[0].normal, {0, -1, 0}, 0.01f));
  EXPECT_NEAR(events[0].speed, 2, 0.01f);
  EXPECT_GT(events[0].impulse, 0);
  EXPECT_LE(events[0].impulse, 2.5f);
}

TEST_P(Conformance, EveryStartGetsOneEndHoweverItComes) {
  const BodyId ground = floor();
  const BodyId zone = fixed({0, 0, 0}, {.shape = Box{{20, 2, 2}}, .sensor = true});
  std::vector<BodyId> bodies;
  for (const float x : {0.0f, 2.0f, 4.0f, 6.0f, 8.0f}) bodies.push_back(ball({x, 0.5f, 0}));
  run(90);  // All sleep.
  world->remove_body(bodies[0]).value();
  world->set_enabled(bodies[1], false).value();
  world->set_pose(bodies[2], {{4, 30, 0}}).value();
  world->set_pose(bodies[3], {{6, 30, 0}}).value();
  world->set_pose(bodies[3], {{6, 0.498f, 0}}).value();
  run(1);
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    EXPECT_EQ(story(ground, bodies[index]), index < 3 ? "Cc" : "C") << index;
    EXPECT_EQ(story(zone, bodies[index]), index < 3 ? "Tt" : "T") << index;
  }
  EXPECT_EQ(story(ground, zone), "");
  world->set_enabled(bodies[1], true).value();
  run(60);
  world->remove_body(ground).value();
  run(10);
  EXPECT_EQ(story(ground, bodies[1]), "CcCc");
  EXPECT_LT(at(bodies[4]).y, 0.45f);
}

TEST_P(Conformance, FastBodiesCrossTriggersButNotWalls) {
  const BodyId wire = fixed({11, 0, 0}, {.shape = Box{{0.02f, 2, 2}}, .sensor = true});
  const BodyId wall = fixed({22, 0, 0}, {Box{{0.02f, 2, 2}}});
  const BodyId shot = floater({}, {300, 0, 0});
  run(3);
  EXPECT_EQ(story(wire, shot), "Tt");
  EXPECT_EQ(velocity(shot).x, 300);
  run(5);
  EXPECT_LT(at(shot).x, 22);
  EXPECT_TRUE(story(wall, shot).starts_with("C"));
}

TEST_P(Conformance, AKinematicBodyReachesItsTargetPushesAndThenStands) {
  floor();
  const BodyId crate = add({.pose = {{1.2f, 0.5f, 0}}}, {cube});
  const BodyId zone = fixed({2, 2, 0}, {.shape = cube, .sensor = true});
  const BodyId door = add({.type = BodyType::Kinematic, .pose = {{0, 1, 0}}}, {Box{{0.1f, 1, 1}}});
  run(60);
  for (int tick = 1; tick <= 100; ++tick) {
    world->set_kinematic_target(door, {{0.02f * static_cast<float>(tick), 1, 0}}).value();
    run(1);
  }
  run(90);
  EXPECT_TRUE(near(at(door), {2, 1, 0}, 1e-4f));
  EXPECT_NEAR(at(crate).x, 2.7f, 0.15f);
  EXPECT_TRUE(state(crate).sleeping);
  EXPECT_EQ(story(zone, door), "T");
}

TEST_P(Conformance, ATeleportOrAVelocityReplacesAKinematicTarget) {
  const BodyId door = add({.type = BodyType::Kinematic}, {cube});
  world->set_kinematic_target(door, {{1, 0, 0}}).value();
  run(1);
  world->set_pose(door, {{0, 5, 0}}).value();
  run(10);
  EXPECT_TRUE(near(at(door), {0, 5, 0}, 1e-4f));

  world->set_pose(door, {}).value();
  world->set_kinematic_target(door, {{1, 0, 0}}).value();
  world->set_linear_velocity(door, {0, 0, 6}).value();
  run(10);
  EXPECT_TRUE(near(at(door), {0, 0, 1}, 1e-4f));
}

TEST_P(Conformance, ADisabledKinematicBodyGoesStraightToItsTarget) {
  const BodyId door = add({.type = BodyType::Kinematic, .enabled = false}, {cube});
  world->set_kinematic_target(door, {{1, 2, 3}}).value();
  world->set_enabled(door, true).value();
  run(1);
  EXPECT_TRUE(near(at(door), {1, 2, 3}, 1e-4f));
}

TEST_P(Conformance, ABodyKeepsItsIdAndJointsThroughChanges) {
  floor();
  const BodyId body = add({.type = BodyType::Fixed, .pose = {{0, 3, 0}}}, {cube});
  EXPECT_TRUE(world->is_all_static());
  world->set_body_type(body, BodyType::Dynamic).value();
  EXPECT_FALSE(world->is_all_static());
  EXPECT_EQ(world->body_type(body).value(), BodyType::Dynamic);
  const JointId rope = tie(body, {.kind = JointKind::Rope, .frame_a = {{0, 4, 0}}, .length = 2.0f});
  const ColliderDesc small{Sphere{0.2f}};
  world->set_colliders(body, {&small, 1}).value();
  run(90);
  EXPECT_NEAR(at(body).y, 2, 0.02f);
  world->set_enabled(body, false).value();
  world->set_pose(body, {{0, 3, 0}}).value();
  run(5);
  EXPECT_EQ(at(body).y, 3);
  world->set_enabled(body, true).value();
  world->remove_joint(rope).value();
  EXPECT_TRUE(world->remove_joint(rope).ok());
  run(90);
  EXPECT_NEAR(at(body).y, 0.2f, 0.01f);
}

TEST_P(Conformance, APendulumKeepsItsPeriodAndASpringItsSag) {
  const BodyId bob = add({.pose = {{0.2f, -std::sqrt(3.96f), 0}}}, {Sphere{0.05f}});
  tie(bob, {.kind = JointKind::Ball, .frame_b = {-at(bob)}});
  const BodyId weight = ball({9, -1, 0});
  tie(weight, {.kind = JointKind::Spring, .frame_a = {{9, 0, 0}}, .stiffness = 50, .damping = 14});
  run(85);  // π √(2 / g) seconds.
  EXPECT_NEAR(at(bob).x, -0.2f, 0.015f);
  EXPECT_NEAR(length(at(bob)), 2, 0.005f);
  EXPECT_NEAR(at(weight).y, -1 - g / 50, 0.01f);
}

TEST_P(Conformance, MotorsDriveJointsToTheirLimitsAndTargets) {
  const auto driven = [&](JointDesc joint) {
    const BodyId body = add({.mass = 1.0f, .gravity_scale = 0}, {.shape = Sphere{0.5f}, .mask = 0});
    tie(body, joint);
    return body;
  };
  const JointMotor steady{.velocity = 1, .max_force = 50};
  const BodyId fan = driven({.kind = JointKind::Hinge, .motor = steady});
  const BodyId door =
      driven({.kind = JointKind::Hinge, .limits = JointLimits{0.2f, 1}, .motor = steady});
  const BodyId dial =
      driven({.kind = JointKind::Hinge,
              .motor = JointMotor{.position = 7.0f, .stiffness = 10, .damping = 2}});
  const BodyId lift = driven({.kind = JointKind::Slider,
                              .axis = {0, 0, 2},
                              .limits = JointLimits{0, 1.5f},
                              .motor = steady});
  const BodyId head =
      driven({.kind = JointKind::Ball,
              .axis = {1, 0, 0},
              .motor = JointMotor{
                  .stiffness = 10, .damping = 2, .rotation = rotation_about({0, 1, 0}, 1)}});
  const JointMotor turning{.max_force = 1, .angular_velocity = {0, 1, 0}};
  const BodyId cone =
      driven({.kind = JointKind::Ball, .axis = {1, 0, 0}, .cone_limit = 0.5f, .motor = turning});
  const BodyId twist =
      driven({.kind = JointKind::Ball, .limits = JointLimits{-0.1f, 0.7f}, .motor = turning});
  const BodyId braked = driven({.kind = JointKind::Hinge, .friction = 0.1f});
  world->set_angular_velocity(braked, {0, 3, 0}).value();
  run(120);
  EXPECT_NEAR(turn_about_y(fan), 2, 0.03f);
  EXPECT_NEAR(turn_about_y(door), 1, 0.03f);
  EXPECT_NEAR(state(dial).rotation.y, std::sin(3.5f), 0.02f);  // The sign tells the whole turn.
  EXPECT_TRUE(near(at(lift), {0, 0, 1.5f}, 0.02f));
  EXPECT_NEAR(turn_about_y(head), 1, 0.03f);
  EXPECT_NEAR(turn_about_y(cone), 0.5f, 0.03f);
  EXPECT_NEAR(turn_about_y(twist), 0.7f, 0.03f);
  EXPECT_NEAR(state(braked).angular_velocity.y, 1, 0.03f);
}

TEST_P(Conformance, AJointHoldsUntilItIsOverloaded) {
  const BodyId wall = fixed({}, {cube});
  const auto shelf = [&](float z, float strength) {
    const BodyId body = ball({0.5f, 0, z});
    const JointDesc joint{
        .a = wall, .b = body, .frame_a = {at(body)}, .collide = false, .break_force = strength};
    return std::pair(body, world->add_joint(joint).value());
  };
  const BodyId strong = shelf(0, 3 * g).first;
  const auto [weak, bracket] = shelf(5, g / 2);
  run(60);
  EXPECT_TRUE(near(at(strong), {0.5f, 0, 0}, 0.01f));
  EXPECT_LT(at(weak).y, -3);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0],
            (Event{.type = EventType::JointBreak, .a = wall, .b = weak, .joint = bracket}));
}

TEST_P(Conformance, QueriesSeeThePresentWithNoStep) {
  const BodyId sheet = fixed({0, -3, 0}, {square});
  const BodyId zone = fixed({2, 0, 0}, {.shape = cube, .layer = Layer::Trigger, .sensor = true});
  const BodyId first = ball({5, 0, 0});
  const BodyId second = ball({5, 0, 0});
  const auto ray = [&](Vec3 from, Vec3 direction, const QueryOptions& options = {}) {
    return world->raycast(from, direction, INFINITY, options).value().value_or(RayHit{});
  };
  const RayHit hit = ray({}, {3, 0, 0});
  EXPECT_EQ(hit.body, first);
  EXPECT_NEAR(hit.distance, 4.5f, 1e-4f);
  EXPECT_TRUE(near(hit.point, {4.5f, 0, 0}, 1e-4f));
  EXPECT_TRUE(near(hit.normal, {-1, 0, 0}, 1e-4f));
  EXPECT_EQ(ray({}, {1, 0, 0}, {.exclude = {&first, 1}}).body, second);
  EXPECT_EQ(ray({}, {1, 0, 0}, {.include_sensors = true}).body, zone);
  EXPECT_EQ(ray({}, {1, 0, 0}, {.mask = layer_mask(Layer::Enemy)}).body, BodyId::None);
  EXPECT_FALSE(world->raycast({}, {1, 0, 0}, 4.4f, {}).value());
  EXPECT_EQ(ray({5, 0, 0}, {0, 1, 0}), (RayHit{first, {5, 0, 0}, {0, -1, 0}, 0}));
  const RayHit underside = ray({1, -5, -1}, {0, 1, 0});
  EXPECT_EQ(std::pair(underside.body, underside.triangle), std::pair(sheet, 1U));
  EXPECT_TRUE(near(underside.normal, {0, -1, 0}, 1e-4f));

  const ShapeHit landing =
      world->shape_cast(Capsule{1, 0.5f}, {}, {0, -1, 0}, 9, {}).value().value();
  EXPECT_EQ(landing.body, sheet);
  EXPECT_NEAR(landing.distance, 1.5f, 1e-3f);
  EXPECT_TRUE(near(landing.point, {0, -3, 0}, 0.01f));
  const ShapeHit stuck = world->shape_cast(Sphere{1}, {5, 1, 0}, {0, 1, 0}, 9, {}).value().value();
  EXPECT_EQ(stuck.distance, 0);
  EXPECT_TRUE(near(stuck.normal, {0, 1, 0}, 0.01f));

  world->set_pose(first, {{0, 9, 0}}).value();
  const QueryOptions upright{.rotation = rotation_about({0, 0, 1}, pi / 2)};
  EXPECT_EQ(world->overlap(Box{{9, 1, 1}}, {}, {}).value(), std::vector{second});
  EXPECT_EQ(world->overlap(Box{{9, 1, 1}}, {}, upright).value(), (std::vector{sheet, first}));
}

TEST_P(Conformance, TheMoverSlidesStepsSnapsAndStopsAtCeilings) {
  const BodyId ground = floor();
  const BodyId kerb = fixed({3, 0.125f, 0}, {Box{{1, 0.125f, 9}}});
  const BodyId wall = fixed({8.5f, 2, 0}, {Box{{0.5f, 2, 50}}});
  fixed({8, 3.5f, 0}, {Box{{2, 0.5f, 50}}});
  const BodyId id = world->add_character({.position = {0, 2, 0}, .motor = false}).value();
  EXPECT_EQ(world->move_and_slide(id, {0, -5, 0})->ground_body, ground);
  EXPECT_NEAR(at(id).y, 0.92f, 0.005f);
  EXPECT_EQ(walk(id, {0.1f, -0.01f, 0}, 30).ground_body, kerb);
  EXPECT_NEAR(at(id).y, 1.17f, 0.01f);
  EXPECT_EQ(walk(id, {0.1f, 0, 0}, 25).ground_body, ground);
  const CharacterMove along = walk(id, {0.1f, -0.01f, 0.05f}, 40);
  EXPECT_TRUE(near(along.moved, {0, 0, 0.05f}, 0.002f));
  EXPECT_EQ(std::ranges::count(along.hits, wall, &CharacterHit::body), 1);
  EXPECT_NEAR(at(id).x, 7.58f, 0.005f);
  const CharacterMove jump = world->move_and_slide(id, {0, 3, 0}).value();
  EXPECT_TRUE(jump.hit_ceiling && !jump.grounded);
  EXPECT_NEAR(at(id).y, 2.08f, 0.005f);
  EXPECT_EQ(world->raycast({0, 2, at(id).z}, {1, 0, 0}, 20, {}).value()->body, id);
}

TEST_P(Conformance, AStepIsClimbedOnlyUpToTheStepHeight) {
  floor();
  for (const float height : {0.33f, 0.38f, 0.45f}) {
    const float z = 100 * height;
    fixed({3, height / 2, z}, {Box{{2, height / 2, 1}}});
    const BodyId id = world->add_character({.position = {0, 0.92f, z}, .motor = false}).value();
    walk(id, {0.05f, -0.01f, 0}, 50);
    EXPECT_NEAR(at(id).y, height < 0.35f ? 0.92f + height : 0.92f, 0.01f) << height;
  }
}

TEST_P(Conformance, TheMotorRunsJumpsClimbsAndIsSeen) {
  floor();
  fixed({0, 0, 10}, {Box{{20, 0.01f, 2}}}, rotation_about({0, 0, 1}, pi / 6));
  fixed({0, 0, 20}, {Box{{20, 0.01f, 2}}}, rotation_about({0, 0, 1}, pi / 3));
  const BodyId gate = fixed({2, 1, 0}, {.shape = cube, .layer = Layer::Trigger, .sensor = true});
  const BodyId crate = add({.pose = {{0, 0.5f, -10}}, .mass = 10.0f}, {cube});
  std::vector<CharacterCommand> inputs;
  for (const float z : {0.0f, 10.0f, 20.0f, -10.0f}) {
    inputs.push_back({world->add_character({.position = {-2, 0.93f, z}}).value(), {.move_x = 1}});
  }
  const BodyId runner = inputs[0].id;
  run(10);
  run(60, inputs);
  EXPECT_NEAR(velocity(runner).x, 6, 0.01f);
  EXPECT_NEAR(at(runner).x, -2 + 6 - 0.25f, 0.1f);
  EXPECT_EQ(story(gate, runner), "Tt");
  EXPECT_NEAR(at(inputs[1].id).x, at(runner).x, 0.3f);
  EXPECT_NEAR(at(inputs[2].id).y, 0.92f, 0.05f);
  EXPECT_GT(at(crate).x, 1);
  EXPECT_TRUE(story(crate, inputs[3].id).starts_with("C"));

  run(20);
  const Vec3 on_slope = at(inputs[1].id);
  const CharacterCommand jump{runner, {.jump = true}};
  run(1, {&jump, 1});
  EXPECT_TRUE(reports[0].jumped && !reports[0].grounded);
  run(42, {&jump, 1});
  EXPECT_NEAR(at(runner).y, 0.92f + 7 * 7 / (2 * g), 0.02f);
  run(60);
  EXPECT_TRUE(reports[0].grounded);
  EXPECT_TRUE(near(at(inputs[1].id), on_slope, 0.005f));
}

TEST_P(Conformance, CharactersRidePlatformsAndDropThroughLedges) {
  const BodyId lift =
      add({.type = BodyType::Kinematic, .pose = {{0, -0.5f, 0}}}, {Box{{2, 0.5f, 2}}});
  add({.type = BodyType::Fixed, .pose = {{0, -0.05f, 9}}, .one_way = true}, {Box{{2, 0.05f, 2}}});
  const BodyId rider = world->add_character({.position = {0, 0.93f, 0}}).value();
  const BodyId dropper = world->add_character({.position = {0, 1.5f, 9}}).value();
  run(30);
  world->set_linear_velocity(lift, {2, 1, 0}).value();
  run(60);
  EXPECT_TRUE(near(at(rider), {2, 1.92f, 0}, 0.04f));
  EXPECT_NEAR(at(dropper).y, 0.92f, 0.005f);
  const CharacterCommand drop{dropper, {.drop = true}};
  run(1, {&drop, 1});
  run(60);
  EXPECT_LT(at(dropper).y, -2);
  world->set_character_options(rider, {.half_height = 0.1f}).value();
  EXPECT_NEAR(at(rider).y - at(lift).y, 1.02f, 0.01f);
}

TEST_P(Conformance, DebugLinesLieOnTheirShapes) {
  const BodyId body = ball({1, 2, 3});
  std::vector<DebugLine> lines(1);
  world->debug_lines(lines, {}).value();
  EXPECT_GT(lines.size(), 12U);
  for (const DebugLine& line : lines) {
    EXPECT_EQ(std::pair(line.body, line.kind), std::pair(body, DebugKind::Moving));
    EXPECT_NEAR(length(Vec3(line.from) - at(body)), 0.5f, 1e-4f);
  }
}

TEST_P(Conformance, ABallOfAnySizeRollsAsASolidOneDoes) {
  const float slope = 10 * pi / 180;
  const Quat tilt = rotation_about({0, 0, 1}, -slope);
  fixed(rotate(tilt, {0, -0.5f, 0}), {Box{{50, 0.5f, 50}}}, tilt);
  std::vector<std::pair<BodyId, Vec3>> balls;
  for (const float radius : {0.02f, 0.05f, 0.5f}) {
    const Vec3 start = rotate(tilt, {0, radius, 20 * radius});
    balls.emplace_back(add({.pose = {start}}, {Sphere{radius}}), start);
  }
  run(120);
  const float way = 2 * (5.0f / 7) * g * std::sin(slope);
  for (const auto& [id, start] : balls) EXPECT_NEAR(length(at(id) - start), way, 0.03f * way);
}

TEST_P(Conformance, OptionsChangeInPlaceAndPartsKeepTheirVelocities) {
  const BodyId hook = world->add_body({.type = BodyType::Fixed, .pose = {{0, 2, 0}}}, {}).value();
  const BodyId lamp = ball({});
  world->add_joint({.kind = JointKind::Rope, .a = hook, .b = lamp}).value();
  const std::vector<ColliderDesc> parts{{cube, {{2, 0, 0}}}, {cube, {{-2, 0, 0}}}};
  const BodyId bar =
      world->add_body({.pose = {{0, 0, 9}}, .angular_velocity = {0, 0, 5}}, parts).value();
  world->set_colliders(bar, std::span(parts).first(1)).value();
  EXPECT_TRUE(near(velocity(bar), {0, 10, 0}, 0.001f));

  world->set_body_options(lamp, {.mass = 4.0f, .gravity_scale = 2}).value();
  run(60);
  EXPECT_TRUE(near(at(lamp), {}, 0.01f));
  world->apply_impulse(lamp, {4, 0, 0}, {}).value();
  EXPECT_NEAR(velocity(lamp).x, 1, 0.001f);
  EXPECT_TRUE(
      refused(world->set_body_options(lamp, {.mass = -1.0f}), ErrorCode::BadArgument, "mass"));
}

TEST_P(Conformance, GroupsDisabledPartsAndBodiesWithNoShapeMeetNothing) {
  const std::vector<ColliderDesc> parts{{.shape = cube, .enabled = false},
                                        {cube, {{2, 0, 0}}},
                                        {cube, {{4, 0, 0}}},
                                        {.shape = cube, .pose = {{4, 2, 0}}, .sensor = true}};
  const BodyId deck = world->add_body({.type = BodyType::Fixed, .group = 1}, parts).value();
  const BodyId over_gap = ball({0, 1, 0});
  const BodyId akin = add({.pose = {{2, 1, 0}}, .group = 1}, {cube});
  const BodyId stranger = add({.pose = {{4, 4, 0}}, .group = 2}, {cube});
  const BodyId point = world->add_body({.pose = {{2, 1, 0}}}, {}).value();
  run(90);
  for (const BodyId id : {over_gap, akin, point}) EXPECT_LT(at(id).y, -5);
  EXPECT_NEAR(at(stranger).y, 1, 0.01f);
  EXPECT_EQ(story(deck, stranger).front(), 'T');
  EXPECT_EQ(events.front().collider_a, 3U);
  EXPECT_EQ(world->raycast({-5, 0, 0}, {1, 0, 0}, 99, {}).value()->collider, 1U);
}

TEST_P(Conformance, ABodySleepsUnderAPushThatDoesNotWake) {
  floor();
  const BodyId box = add({.pose = {{0, 1.5f, 0}}, .gravity_scale = 0}, {cube});
  for (int tick = 0; tick < 150; ++tick) {
    world->push_without_waking(box, {Push::Kind::Force, {0, -10, 0}}).value();
    run(1);
  }
  EXPECT_NEAR(at(box).y, 0.5f, 0.01f);
  EXPECT_TRUE(state(box).sleeping);
}

TEST_P(Conformance, BadInputIsRefusedByNameAndChangesNothing) {
  const ErrorCode bad = ErrorCode::BadArgument;
  const ColliderDesc flat{Sphere{0}};
  const ColliderDesc good{cube};
  const BodyId body = add({.id = BodyId{7}}, good);
  EXPECT_TRUE(refused(world->add_body({}, {&flat, 1}), bad, "radius"));
  EXPECT_TRUE(refused(world->add_body({.pose = {{NAN, 0, 0}}}, {&good, 1}), bad, "position"));
  EXPECT_TRUE(refused(world->add_body({.id = body}, {&good, 1}), bad, "in use"));
  EXPECT_TRUE(refused(world->set_colliders(body, {&flat, 1}), bad, "radius"));
  EXPECT_TRUE(refused(world->add_character({.radius = -1}), bad, "radius"));
  EXPECT_TRUE(refused(world->add_joint({.a = body, .b = body}), bad, "different"));
  EXPECT_TRUE(refused(world->set_pose(body, {{}, {0, 0, 0, 0}}), bad, "rotation"));
  EXPECT_TRUE(refused(world->apply_impulse(body, {INFINITY, 0, 0}, {}), bad, "impulse"));
  EXPECT_TRUE(refused(world->set_kinematic_target(body, {}), bad, "kinematic"));
  EXPECT_TRUE(refused(world->move_and_slide(body, {}), bad, "character"));
  EXPECT_TRUE(refused(world->raycast({}, {}, 1, {}), bad, "direction"));
  EXPECT_TRUE(refused(world->step(-1), bad, "dt"));
  EXPECT_TRUE(refused(world->remove_body(BodyId{3}), ErrorCode::UnknownId, "no body 3"));
  EXPECT_TRUE(refused(GetParam().second().create_world({.tick_rate = 0}), bad, "tick_rate"));
  EXPECT_EQ(state(body), BodyState{});
  EXPECT_EQ(add({}, good), BodyId{8});
}

TEST_P(Conformance, WhatItDoesNotClaimItRefuses) {
  const auto agrees = [](const auto& result, bool claimed) {
    return claimed ? result.ok() : static_cast<bool>(refused(result, ErrorCode::Unsupported, ""));
  };
  const SoftBodyDesc patch{.points = square.vertices, .triangles = square.indices};
  EXPECT_TRUE(agrees(world->add_soft_body(patch), GetParam().second().supports_soft_body()));
  EXPECT_TRUE(agrees(world->save(), world->supports(Feature::Rollback)));
}

INSTANTIATE_TEST_SUITE_P(Backend, Conformance,
                         ::testing::Values(std::pair("Plumb", &core_backend),
                                           std::pair("Jolt", &jolt_backend)),
                         [](const auto& each) { return std::string(each.param.first); });

}  // namespace
}  // namespace plumb::scene::testing::conformance_test
