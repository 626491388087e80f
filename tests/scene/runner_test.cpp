#include <cfenv>

#include "math/position.hpp"
#include "plumb/scene/scene.hpp"
#include "scene/support.hpp"

namespace plumb::scene::runner_test {
namespace {

constexpr std::string_view floor_entity =
    R"({"position": [0, -0.5, 0], "collider": {"shapes": [{"box": [50, 0.5, 50]}]}},)";

class Runner : public ::testing::Test {
 protected:
  void start(const std::string& text) {
    const Scene scene = parse_scene(text, "scene.json", registry_).value();
    entities_ = scene.entities;
    runner_ = PhysicsRunner(registry_, scene.settings);
    runner_.start().value();
  }

  void run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) runner_.step().value();
  }

  Transform& transform_of(std::size_t index) { return registry_.get<Transform>(entities_[index]); }

  BodyState state_of(std::size_t index) {
    return runner_.world()->body_state(runner_.body_of(entities_[index])).value();
  }

  // Where the transforms put a point of the entity, worked out the plain way.
  Vec3 drawn(std::size_t index, Vec3 point) {
    for (entt::entity entity = entities_[index]; entity != entt::null;) {
      const Transform& link = registry_.get<Transform>(entity);
      point = link.position + rotate(normalized(link.rotation), scaled(link.scale, point));
      const auto* parent = registry_.try_get<Parent>(entity);
      entity = parent != nullptr ? parent->entity : entt::null;
    }
    return point;
  }

  entt::registry registry_;
  std::vector<entt::entity> entities_;
  PhysicsRunner runner_{registry_};
};

TEST_F(Runner, GivesTheBitsOfTheSameWorldMadeByHand) {
  start(
      R"({"settings": {"fixedRate": 30, "gravity": [0, -20, 0], "substepRate": 120, "sleep": false},
            "entities": [)" +
      std::string(floor_entity) + R"(
    {"position": [0, 2, 0], "rigidBody": {"mass": 3, "restitution": 0.5, "friction": 0.7,
       "frictionRule": "max", "restitutionRule": "min", "layer": "Enemy", "mask": ["Level"],
       "linearVelocity": [1, 0, 0], "angularVelocity": [0, 2, 1], "linearDamping": 0.1,
       "angularDamping": 0.2, "gravityScale": 0.5, "ccd": true, "canSleep": false, "density": 4,
       "lockTranslation": [false, false, true], "lockRotation": [true, false, false],
       "centerOfMass": [0.1, 0, 0], "inertia": [1, 2, 2.5], "userData": 0.1},
     "collider": {"shapes": [{"box": [0.5, 0.25, 1]}]}}]})");
  World world =
      World::create({.tick_rate = 30, .gravity = {0, -20, 0}, .sleep = false, .substep_rate = 120})
          .value();
  world.add_static_box({50, 0.5f, 50}, {0, -0.5f, 0}).value();
  const BodyId box = world
                         .add_body({.shape = Box{{0.5f, 0.25f, 1}},
                                    .position = {0, 2, 0},
                                    .linear_velocity = {1, 0, 0},
                                    .angular_velocity = {0, 2, 1},
                                    .mass = 3,
                                    .density = 4,
                                    .friction = 0.7f,
                                    .restitution = 0.5f,
                                    .friction_rule = CombineRule::Max,
                                    .restitution_rule = CombineRule::Min,
                                    .linear_damping = 0.1f,
                                    .angular_damping = 0.2f,
                                    .gravity_scale = 0.5f,
                                    .layer = Layer::Enemy,
                                    .mask = layer_mask(Layer::Level),
                                    .ccd = true,
                                    .lock_translation = {.z = true},
                                    .lock_rotation = {.x = true},
                                    .can_sleep = false,
                                    .center_of_mass = Vec3{0.1f, 0, 0},
                                    .inertia = Vec3{1, 2, 2.5f},
                                    .user_data = 0.1})
                         .value();
  for (int tick = 0; tick < 60; ++tick) world.step();
  run(60);
  EXPECT_EQ(runner_.world()->state_hash64(), world.state_hash64());
  EXPECT_EQ(transform_of(1).position, world.position(box).value());
  EXPECT_EQ(transform_of(1).rotation, world.rotation(box).value());
}

TEST_F(Runner, WritesIntoTheSpaceOfAMovedTurnedAndMirroredParent) {
  start(with_entities(R"(
    {"position": [1, 2, 3], "rotation": [1, 2, 3, 4], "scale": [2, -2, 2], "children": [
      {"position": [1, 0, 0], "rotation": [4, 1, 0, 2], "scale": [1, 2, 3],
       "rigidBody": {"angularVelocity": [1, 2, 3]}, "collider": {"shapes": [{"box": [1, 1, 1]}]}}]})"));
  const Transform parent = transform_of(0);
  const auto corner_in_body = [&] {
    return unrotate(state_of(1).rotation, drawn(1, {1, 1, 1}) - state_of(1).position);
  };
  const Vec3 corner = corner_in_body();
  const float height = state_of(1).position.y;
  run(60);
  EXPECT_NEAR(height - drawn(1, {}).y, 4.905f, 0.05f);
  EXPECT_TRUE(near(corner_in_body(), corner, 1e-4f));
  EXPECT_EQ(transform_of(1).scale, (Vec3{1, 2, 3}));
  EXPECT_EQ(transform_of(0), parent);
}

TEST_F(Runner, WritesThePositionBelowAShear) {
  start(
      with_entities(R"({"scale": [3, 1, 0.5], "children": [{"rotation": [1, 2, 3, 4], "children": [
    {"rigidBody": {"linearVelocity": [1, 2, 3]}, "collider": {"shapes": [{"box": [1, 1, 1]}]}}]}]})"));
  run(30);
  EXPECT_TRUE(near(drawn(2, {}), state_of(2).position, 1e-4f));
  EXPECT_TRUE(near(world_pose(registry_, entities_[2])->position, state_of(2).position, 1e-4f));
}

TEST_F(Runner, BodiesBelowAMovingParentAreDrawnWhereTheyAre) {
  start(with_entities(std::string(floor_entity) + R"(
    {"position": [0, 5, 0], "collider": {"shapes": [{"sphere": 0.5}]},
     "rigidBody": {"type": "kinematic", "linearVelocity": [1, 0, 0], "angularVelocity": [0, 1, 0]},
     "children": [
       {"position": [0, -4.5, 0], "rigidBody": {}, "collider": {"shapes": [{"sphere": 0.5}]}},
       {"position": [0, 2, 0], "static": true, "collider": {"shapes": [{"sphere": 0.5}]}},
       {"position": [0, 4, 0], "rigidBody": {"type": "fixed"},
        "collider": {"shapes": [{"sphere": 0.5}]}}]})"));
  run(120);
  EXPECT_TRUE(state_of(2).sleeping);
  EXPECT_TRUE(near(drawn(2, {}), {0, 0.5f, 0}, 0.01f));
  EXPECT_TRUE(near(drawn(3, {}), {0, 7, 0}, 1e-4f));
  EXPECT_TRUE(near(drawn(4, {}), {2, 9, 0}, 1e-3f));
  for (const std::size_t index : {1, 2, 3, 4}) {
    EXPECT_TRUE(near(drawn(index, {}), state_of(index).position, 1e-4f)) << index;
  }
}

TEST_F(Runner, LeavesTheTransformOfASleeperAlone) {
  start(with_entities(std::string(floor_entity) + R"(
    {"position": [0, 0.5, 0], "rigidBody": {}, "collider": {"shapes": [{"sphere": 0.5}]}})"));
  run(120);
  transform_of(1).position.x = 7;
  run(1);
  EXPECT_EQ(transform_of(1).position.x, 7);
}

TEST_F(Runner, LinksEntitiesBodiesAndEvents) {
  start(with_entities(std::string(floor_entity) + R"(
    {"position": [0, 0.499, 0], "rigidBody": {"id": 1}, "children": [
      {"collider": {"shapes": [{"sphere": 0.5}]}}, {"name": "lamp"}]})"));
  EXPECT_EQ(runner_.body_of(entities_[1]), BodyId{1});
  EXPECT_EQ(runner_.body_of(entities_[2]), BodyId{1});
  EXPECT_EQ(runner_.body_of(entities_[3]), BodyId::None);
  EXPECT_EQ(runner_.body_of(entt::null), BodyId::None);
  EXPECT_TRUE(runner_.entity_of(BodyId{1}) == entities_[1]);
  runner_.world()->add_body({.shape = Sphere{0.5f}, .position = {5, 0.499f, 0}}).value();

  const std::span<const EntityEvent> events = runner_.step().value();
  ASSERT_EQ(events.size(), 2U);
  EXPECT_TRUE(events[0].a == entities_[1] && events[0].b == entities_[0]);
  EXPECT_EQ(events[0].event.type, EventType::ContactStart);
  EXPECT_TRUE(near(events[0].event.normal, {0, -1, 0}));
  EXPECT_TRUE(events[1].a == entities_[0] && events[1].b == entt::null);
}

TEST_F(Runner, SurvivesEntitiesAndTransformsThatGo) {
  const std::string ball = R"("rigidBody": {}, "collider": {"shapes": [{"sphere": 0.5}]})";
  start(with_entities("{" + ball + R"(, "children": [{"position": [3, 0, 0], )" + ball +
                      R"(}]}, {"position": [6, 0, 0], )" + ball + "}"));
  registry_.destroy(entities_[0]);
  registry_.remove<Transform>(entities_[2]);
  const entt::entity newcomer = registry_.create();
  run(2);
  EXPECT_FALSE(registry_.all_of<Transform>(newcomer));
  EXPECT_EQ(transform_of(2).position, state_of(2).position);
}

TEST_F(Runner, TwoDKeepsBodiesInTheirPlane) {
  start(R"({"settings": {"2d": true}, "entities": [
    {"rotation": [0.2, 0, 0.1, 1], "collider": {"shapes": [{"box": [50, 0.5, 50]}]}},
    {"position": [0, 2, 1], "rigidBody": {"linearVelocity": [0, 0, 3], "angularVelocity": [1, 1, 0]},
     "collider": {"shapes": [{"sphere": 0.5}]}}]})");
  run(120);
  const Transform& ball = transform_of(1);
  EXPECT_LT(ball.position.x, -0.5f);
  EXPECT_NEAR(ball.position.z, 1, 1e-6f);
  EXPECT_TRUE(ball.rotation.x == 0 && ball.rotation.y == 0 && ball.rotation.z != 0);
}

TEST_F(Runner, HasAWorldOnlyBetweenStartAndStop) {
  EXPECT_EQ(runner_.world(), nullptr);
  EXPECT_TRUE(contains(runner_.step().error().message, "not started"));
  start(with_entities(R"({"rigidBody": {}, "collider": {"shapes": [{"sphere": 0.5}]}})"));
  EXPECT_TRUE(contains(runner_.start().error().message, "already started"));
  run(10);
  runner_.stop();
  runner_.stop();
  EXPECT_EQ(runner_.world(), nullptr);
  EXPECT_EQ(runner_.body_of(entities_[0]), BodyId::None);
  ASSERT_TRUE(runner_.start());
  EXPECT_LT(state_of(0).position.y, -0.1f);
}

TEST_F(Runner, RefusesBadSettings) {
  for (const RunnerSettings& settings : {RunnerSettings{.fixed_rate = 0},
                                         {.fixed_rate = 241},
                                         {.max_steps_per_frame = 0},
                                         {.gravity = {NAN, 0, 0}}}) {
    PhysicsRunner runner(registry_, settings);
    EXPECT_FALSE(runner.start());
    EXPECT_EQ(runner.world(), nullptr);
  }
}

TEST_F(Runner, ReportsWhatTheEngineRefusesEvenIfNobodyListens) {
  const entt::entity entity = registry_.create();
  registry_.emplace<Name>(entity, "dot");
  registry_.emplace<Collider>(entity).shapes.push_back({.shape = Sphere{0}});
  ::testing::internal::CaptureStderr();
  EXPECT_TRUE(runner_.start());
  EXPECT_TRUE(contains(::testing::internal::GetCapturedStderr(), R"(plumb: entity "dot": )"));
  EXPECT_EQ(runner_.body_of(entity), BodyId::None);
}

TEST(RunnerBits, DoNotDependOnTheHostsRoundingMode) {
  const std::string scene = testing::read_file(testing::source_path("scenes/playground.json"));
  const std::string wanted = fingerprint(scene);
  std::fesetround(FE_UPWARD);
  const std::string found = fingerprint(scene);
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(found, wanted);
}

}  // namespace
}  // namespace plumb::scene::runner_test
