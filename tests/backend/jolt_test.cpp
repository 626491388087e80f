// What only the Jolt backend does, and what it says that it does not.

#include <cmath>

#include "backend/stage.hpp"
#include "plumb/scene/scene.hpp"
#include "scene/translation/soft_bodies.hpp"

namespace plumb::scene::testing::jolt_test {
namespace {

class Jolt : public ::testing::Test, public Stage {
 protected:
  Jolt() : Stage(jolt_backend()) {}

  static SoftBodyDesc described(const SoftBody& body, Vec3 position) {
    return describe_soft_body(body, {{position}}).value();
  }
  BodyId soft(const SoftBody& body, Vec3 position) const {
    return world->add_soft_body(described(body, position)).value();
  }
  std::vector<Vec3> points_of(BodyId id) const {
    std::vector<Vec3> points;
    world->soft_body_points(id, points).value();
    return points;
  }
};

TEST_F(Jolt, AClothHangsFromItsPins) {
  const BodyId cloth = soft({Cloth{2, 2, 5, 5}, {0, 1, 2, 3, 4}, {.linear_damping = 4}}, {0, 5, 1});
  EXPECT_TRUE(near(at(cloth), {0, 5, 1}, 1e-5f));
  run(240);
  const std::vector<Vec3> points = points_of(cloth);
  EXPECT_TRUE(near(points[0], {-1, 5, 0}, 1e-3f));
  EXPECT_TRUE(near(points[4], {1, 5, 0}, 1e-3f));
  EXPECT_TRUE(near(points[22], {0, 3, 0}, 0.05f));
  EXPECT_TRUE(near(at(cloth), {0, 4, 0}, 0.05f));
  EXPECT_EQ(world->raycast({0.1f, 4.2f, -5}, {0, 0, 1}, 9, {}).value()->body, cloth);
}

TEST_F(Jolt, WhatIsTooFarOutForItsFloatsIsRefusedByName) {
  const Position far{0, 2e6, 0};
  const ColliderDesc ball{.shape = Sphere{1}};
  const BodyId body = world->add_body({}, {&ball, 1}).value();
  for (const auto& [error, name] :
       {std::pair{world->add_body({.pose = {far}}, {&ball, 1}).error(), "position"},
        {world->add_character({.position = far}).error(), "position"},
        {world->set_pose(body, {far}).error(), "position"},
        {world->apply_impulse(body, {1, 0, 0}, far).error(), "point"},
        {world->raycast(far, {1, 0, 0}, 1, {}).error(), "origin"}}) {
    EXPECT_EQ(error.code, ErrorCode::Unsupported) << error.message;
    EXPECT_NE(error.message.find(name), std::string::npos) << error.message;
  }
}

TEST_F(Jolt, PressureHoldsABallUp) {
  const BodyId ground = floor();
  const BodyId hoop = fixed({0, 2.3f, 0}, {.shape = Box{{1, 0.1f, 1}}, .sensor = true});
  const BodyId firm = soft({SoftBall{}}, {0, 3, 0});
  const BodyId flat = soft({SoftBall{.pressure = 0.0f}}, {5, 3, 0});
  const BodyId ghost = soft({SoftBall{}, {}, {.mask = 0}}, {9, 3, 0});
  run(480);
  // It gives until its foot, a fifth of its cross-section, bears it.
  EXPECT_NEAR(at(firm).y, 0.5f * std::sqrt(0.8f), 0.03f);
  EXPECT_LT(at(flat).y, 0.35f);
  EXPECT_LT(at(ghost).y, -5);
  EXPECT_TRUE(story(ground, firm).ends_with("C"));
  EXPECT_EQ(story(hoop, firm), "Tt");
  world->remove_body(firm).value();
  run(1);
  EXPECT_TRUE(story(ground, firm).ends_with("c"));
}

TEST_F(Jolt, ASoftBodyIsPushedAndTeleportedAsAWhole) {
  const BodyId id =
      soft({SoftBall{}, {}, {.mass = 2, .linear_damping = 0, .gravity_scale = 0}}, {});
  world->apply_impulse(id, {4, 0, 0}, {}).value();
  run(60);
  EXPECT_TRUE(near(at(id), {2, 0, 0}, 0.02f));
  const Vec3 arm = points_of(id)[0] - at(id);
  world->set_pose(id, {{0, 9, 0}, rotation_about({0, 0, 1}, pi / 2)}).value();
  EXPECT_TRUE(near(at(id), {0, 9, 0}, 1e-4f));
  EXPECT_TRUE(near(points_of(id)[0], {-arm.y, 9 + arm.x, arm.z}, 1e-4f));
  EXPECT_TRUE(refused(world->apply_torque(id, {1, 0, 0}), ErrorCode::Unsupported, "soft body"));
}

TEST_F(Jolt, BadSoftBodiesAreRefused) {
  const auto refuses = [&](const auto& spoil, const char* part) {
    SoftBodyDesc desc = described({Cloth{1, 1, 2, 2}}, {});
    spoil(desc);
    return refused(world->add_soft_body(desc), ErrorCode::BadArgument, part);
  };
  EXPECT_TRUE(refuses([](SoftBodyDesc& d) { d.pinned = {4}; }, "pinned names point 4"));
  EXPECT_TRUE(refuses([](SoftBodyDesc& d) { d.triangles.pop_back(); }, "triangles"));
  EXPECT_TRUE(refuses([](SoftBodyDesc& d) { d.points[1] = d.points[0]; }, "shorter"));
  EXPECT_TRUE(refuses([](SoftBodyDesc& d) { d.pressure = 1; }, "closed surface"));
  EXPECT_TRUE(refuses([](SoftBodyDesc& d) { d.material.mass = 0; }, "mass"));
  EXPECT_TRUE(world->is_all_static());
}

TEST_F(Jolt, SaysWhatItCannotDo) {
  const ErrorCode lacking = ErrorCode::Unsupported;
  JointDesc hinge{.kind = JointKind::Hinge, .a = ball({}), .b = ball({2, 0, 0})};
  hinge.limits = JointLimits{-4, 4};
  EXPECT_TRUE(refused(world->add_joint(hinge), lacking, "whole turn"));
  hinge.limits.reset();
  hinge.motor = JointMotor{.velocity = 1, .position = 1.0f, .stiffness = 1};
  EXPECT_TRUE(refused(world->add_joint(hinge), lacking, "a target and a velocity"));
  hinge.friction = 1;
  EXPECT_TRUE(refused(world->add_joint(hinge), lacking, "a motor and friction"));
  EXPECT_TRUE(refused(world->add_joint({.a = hinge.a, .b = soft({}, {})}), lacking, "soft body"));
  const Checkpoint past = World().save();
  EXPECT_TRUE(refused(world->raycast({}, {1, 0, 0}, 1, {.at = &past}), lacking, "checkpoint"));
  EXPECT_TRUE(refused(jolt_backend().create_world({.simd = Simd::Scalar}), lacking, "simd"));
}

TEST_F(Jolt, WorkersChangeNoResult) {
  Stage other(jolt_backend(), {.threads = 3});
  for (Stage* stage : {static_cast<Stage*>(this), &other}) {
    stage->floor();
    for (int index = 0; index < 100; ++index) {
      const auto place = static_cast<float>(index);
      stage->ball({static_cast<float>(index % 5) * 0.9f, 1 + 0.25f * place, 0.01f * place});
    }
    stage->run(90);
  }
  EXPECT_GT(events.size(), 100U);
  EXPECT_TRUE(events == other.events);
  EXPECT_EQ(state(BodyId{50}), other.state(BodyId{50}));
}

/// A scene file's entities under a runner.
struct Play {
  Play(const std::string& entities, const PhysicsBackend& backend)
      : scene(parse_scene(R"({"entities": [)" + entities + "]}", "scene.json", registry).value()),
        runner(registry,
               {.backend = &backend, .on_error = [this](entt::entity, const Error& error) {
                  errors.push_back(error);
                }}) {
    runner.start().value();
  }

  entt::registry registry;
  Scene scene;
  std::vector<Error> errors;
  PhysicsRunner runner;
};

TEST(RunnerOnEitherBackend, AScriptedFloorCarriesAMoverAndARagdollFalls) {
  for (const PhysicsBackend* backend : {&core_backend(), &jolt_backend()}) {
    Play play(R"(
      {"position": [0, -0.5, 0], "collider": {"shapes": [{"box": [9, 0.5, 2]}]}},
      {"position": [0, 1, 0], "collider": {"shapes": [{"capsule": [0.5, 0.4]}]}},
      {"position": [0, -0.5, 20], "collider": {"shapes": [{"box": [9, 0.5, 9]}]}},
      {"position": [0, 1, 20], "character": {}, "ragdoll": {"mass": 20, "bones": [
         {"bone": "body", "radius": 0.2},
         {"bone": "head", "radius": 0.15, "joint": "hinge", "limits": [-0.5, 0.5]}]},
       "children": [{"name": "body", "children": [{"name": "head", "position": [0, 0.6, 0]}]}]})",
              *backend);
    const std::vector<entt::entity>& entities = play.scene.entities;
    const auto place = [&](std::size_t index) {
      return world_pose(play.registry, entities[index])->position;
    };
    play.runner.api(entities[3]).ragdoll(true, {{0, 0, -30}, Vec3{0, 1.7f, 20}}).value();
    for (int frame = 0; frame < 180; ++frame) {
      if (frame >= 30 && frame < 130) play.registry.get<Transform>(entities[0]).position.x += 0.03f;
      play.runner.api(entities[1]).move_and_slide({0, -0.05f, 0}).value();
      play.runner.frame(dt).value();
    }
    EXPECT_TRUE(near(place(1), {3, 0.92f, 0}, 0.01f));
    EXPECT_NEAR(length(place(5) - place(4)), 0.6f, 0.01f);
    EXPECT_LT(place(5).y, 0.5f);
    EXPECT_LT(place(5).z, place(4).z - 0.4f);  // It fell the way that its head was hit.
    EXPECT_TRUE(play.errors.empty());
  }
}

TEST(SoftBodyScene, PlumbRefusesOneByNameAndRunsTheRest) {
  Play play(R"({"name": "flag", "softBody": {"cloth": {}}},
               {"rigidBody": {}, "collider": {"shapes": [{"sphere": 1}]}})",
            core_backend());
  ASSERT_EQ(play.errors.size(), 1U);
  EXPECT_TRUE(refused(Status(play.errors[0]), ErrorCode::Unsupported, "flag"));
  EXPECT_EQ(play.runner.world()->body_count(), 1U);
}

TEST(SoftBodyScene, OneIsScaledWrittenBackChangedAndRemoved) {
  Play play(R"({"position": [0, 10, 0], "scale": [-2, 2, 2], "children": [
                 {"position": [1, 0, 0], "softBody": {"ball": {}, "linearDamping": 0}}]})",
            jolt_backend());
  const entt::entity ball = play.scene.entities[1];
  const BodyId id = play.runner.body_of(ball);
  PhysicsWorld& world = *play.runner.backend_world();
  EXPECT_NEAR(world.raycast({-2, 20, 0}, {0, -1, 0}, 20, {}).value()->distance, 9, 0.01f);
  for (int tick = 0; tick < 60; ++tick) play.runner.step().value();
  EXPECT_TRUE(near(play.registry.get<Transform>(ball).position, {1, -g / 4, 0}, 0.05f));

  play.registry.patch<SoftBody>(
      ball, [](SoftBody& body) { body.shape = Cloth{.columns = 3, .rows = 3}; });
  play.runner.step().value();
  std::vector<Vec3> points;
  world.soft_body_points(id, points).value();
  EXPECT_EQ(points.size(), 9U);
  play.registry.remove<SoftBody>(ball);
  play.runner.step().value();
  EXPECT_TRUE(refused(world.body_state(id), ErrorCode::UnknownId, "no body"));
  EXPECT_TRUE(play.errors.empty());
}

TEST(SoftBodyScene, MistakesInAFileGetTheirPlaceAndTheFix) {
  for (const auto& [keys, part] : std::vector<std::pair<std::string, const char*>>{
           {R"("softBody": {})", "either a cloth or a ball"},
           {R"("softBody": {"cloth": {}, "ball": {}})", "either a cloth or a ball"},
           {R"("softBody": {"cloth": {"rows": 2, "pinned": [0, 32]}})", "softBody.cloth.pinned[1]"},
           {R"("softBody": {"cloth": {"pinned": [256]}})", "from 0 to 255"},
           {R"("softBody": {"ball": {}, "pressure": 5})", R"(Move it into "ball")"},
           {R"("softBody": {"ball": {"radius": 1e-4}})", "shorter than 0.1 mm"},
           {R"("softbody": {"ball": {}})", "softBody"},
           {R"("softBody": {"ball": {}}, "static": true)", "whole body"},
           {R"("softBody": {"ball": {}, "id": 3}}, {"softBody": {"ball": {}, "id": 3})",
            "in use"}}) {
    entt::registry registry;
    EXPECT_TRUE(refused(parse_scene(R"({"entities": [{)" + keys + "}]}", "scene.json", registry),
                        ErrorCode::BadArgument, part));
  }
  entt::registry registry;
  const char* flat = R"({"settings": {"2d": true}, "entities": [{"softBody": {"ball": {}}}]})";
  EXPECT_TRUE(refused(parse_scene(flat, "scene.json", registry), ErrorCode::BadArgument, "2D"));
}

}  // namespace
}  // namespace plumb::scene::testing::jolt_test
