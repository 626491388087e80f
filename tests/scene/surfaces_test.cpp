// Sensors, one-way bodies, conveyors, rolling resistance and disabled bodies.

#include <memory>

#include "scene/support.hpp"

namespace plumb::scene::surfaces_test {
namespace {

TEST(Surfaces, ASensorIsOnLayerTriggerUnlessALayerIsGiven) {
  const Described found = describe(with_entities(R"(
    {"collider": {"shapes": [{"sphere": 1, "sensor": true}, {"sphere": 1}]}},
    {"rigidBody": {"sensor": true}, "collider": {"shapes": [
      {"sphere": 1}, {"sphere": 1, "sensor": false}, {"sphere": 1, "layer": "Pickup"}]}},
    {"rigidBody": {"layer": "Enemy"}, "collider": {"shapes": [{"sphere": 1, "sensor": true}]}})"));
  std::vector<std::pair<bool, Layer>> shapes;
  for (const DescribedBody& body : found.bodies) {
    for (const ColliderDesc& shape : body.colliders) shapes.emplace_back(shape.sensor, shape.layer);
  }
  EXPECT_EQ(shapes, (decltype(shapes){{true, Layer::Trigger},
                                      {false, Layer::Level},
                                      {true, Layer::Trigger},
                                      {false, Layer::Prop},
                                      {true, Layer::Pickup},
                                      {true, Layer::Enemy}}));
}

TEST(Surfaces, ASurfaceVelocityTurnsAndMirrorsWithItsEntityAlone) {
  const std::vector<ColliderDesc> shapes = describe(with_entities(R"(
    {"scale": [-2, 2, 2], "rigidBody": {"surfaceVelocity": [1, 0, 2]},
     "collider": {"shapes": [{"sphere": 1, "surfaceVelocity": [3, 0, 0], "rotation": [0, 1, 0, 1]}]},
     "children": [{"rotation": [0, 1, 0, 1], "collider": {"shapes": [
       {"sphere": 1}, {"sphere": 1, "surfaceVelocity": [0, 0, 4]}]}}]})"))
                                               .bodies.at(0)
                                               .colliders;
  EXPECT_TRUE(near(shapes.at(0).surface_velocity, {-3, 0, 0}));
  EXPECT_TRUE(near(shapes.at(1).surface_velocity, {-1, 0, 2}));
  EXPECT_TRUE(near(shapes.at(2).surface_velocity, {-4, 0, 0}));
}

TEST(Surfaces, ABodyIsOneWayAsAWhole) {
  const auto body = [](const std::string& keys, const std::string& second) {
    return with_entities("{" + keys + R"("collider": {"shapes": [{"sphere": 1, "oneWay": true}, )" +
                         R"({"sphere": 1)" + second + "}]}}");
  };
  for (const std::string& scene : {body("", R"(, "oneWay": true)"), body("", R"(, "sensor": true)"),
                                   body(R"("rigidBody": {"oneWay": true},)", "")}) {
    EXPECT_TRUE(describe(scene).bodies.at(0).desc.one_way) << scene;
  }
  EXPECT_TRUE(contains(refusal_of(body("", "")), "shapes[1]: a body is one-way as a whole"));
  EXPECT_TRUE(contains(refusal_of(body("", R"(, "sensor": true, "oneWay": true)")),
                       "shapes[1]: a sensor blocks nothing"));
  EXPECT_TRUE(contains(refusal_of(body(R"("scale": [1, -1, 1],)", R"(, "oneWay": true)")),
                       "cannot be mirrored along y"));
}

TEST(Surfaces, ADisabledBodyWaitsUntilItIsEnabled) {
  Play play(with_entities(
      R"({"name": "it", "rigidBody": {"enabled": false}, "collider": {"shapes": [{"sphere": 1}]}})"));
  EXPECT_EQ(play.run(30).position("it"), Vec3{});
  play.world().set_enabled(play.body("it"), true).value();
  EXPECT_NEAR(play.run(60).position("it").y, -4.905f, 0.05f);
}

// It overrides only what it must.
class LeastWorld final : public PhysicsWorld {
 public:
  Result<BodyId> add_body(const BodyDesc& /*body*/,
                          std::span<const ColliderDesc> /*colliders*/) override {
    return BodyId{++count_};
  }
  Status set_pose(BodyId /*id*/, const Pose& /*pose*/) override { return {}; }
  Result<StepResult> step(float /*dt*/) override { return StepResult{}; }
  MovedBodies moved_bodies() const override { return {}; }

 private:
  std::uint32_t count_ = 0;
};

class LeastBackend final : public PhysicsBackend {
 public:
  bool supports_soft_body() const override { return false; }
  Result<std::unique_ptr<PhysicsWorld>> create_world(
      const WorldSettings& /*settings*/) const override {
    return {std::make_unique<LeastWorld>()};
  }
};

TEST(Surfaces, WhatABackendLacksIsReportedNotDropped) {
  std::string entities;
  for (const char* keys :
       {R"("a", "rigidBody": {})", R"("b", "rigidBody": {})",
        R"("c", "rigidBody": {"sensor": true})", R"("d", "rigidBody": {"oneWay": true})",
        R"("e", "rigidBody": {"enabled": false})", R"("f", "rigidBody": {"rollingResistance": 1})",
        R"("g", "rigidBody": {"surfaceVelocity": [0, 0, 1]})"}) {
    entities.append(R"({"collider": {"shapes": [{"sphere": 1}]}, "name": )")
        .append(keys)
        .append("},");
  }
  entt::registry registry;
  parse_scene(R"({"joints": [{"kind": "ball", "a": "a", "b": "b"}], "ignoredPairs": [["a", "b"]],)"
              R"("entities": [)" +
                  entities + "]}",
              "scene.json", registry)
      .value();
  const LeastBackend backend;
  std::vector<Error> errors;
  const auto note = [&](entt::entity, const Error& error) { errors.push_back(error); };
  PhysicsRunner(registry, {.backend = &backend, .on_error = note}).start().value();
  const std::array wanted{"sensors", "one-way", "disabled", "rolling",
                          "surface", "joints",  "ignore"};
  ASSERT_EQ(errors.size(), wanted.size());
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    EXPECT_EQ(errors[index].code, ErrorCode::Unsupported);
    EXPECT_TRUE(contains(errors[index].message, wanted[index]));
  }
}

}  // namespace
}  // namespace plumb::scene::surfaces_test
