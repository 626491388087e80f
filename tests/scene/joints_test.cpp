#include "math/position.hpp"
#include "scene/support.hpp"

namespace plumb::scene::joints_test {
namespace {

const std::string ball = R"("collider": {"shapes": [{"sphere": 0.25}]})";

std::string with_joints(const std::string& entities, const std::string& joints) {
  return R"({"entities": [)" + entities + R"(], "joints": [)" + joints + "]}";
}

std::string post_and_bob(const std::string& joints) {
  return with_joints(R"({"name": "post", "rotation": [1, 2, 3, 4], )" + ball + R"(},
    {"name": "bob", "position": [1, 0, 0], "rigidBody": {"mass": 2}, )" +
                         ball + "}",
                     joints);
}

TEST(SceneJoints, GiveTheBitsOfTheSameJointsMadeByHand) {
  using enum JointKind;
  const Vec3 at{0.5f, 0.25f, 0};
  const std::vector<std::pair<std::string, plumb::JointDesc>> cases{
      {R"("fixed", "at": [0.5, 0.25, 0], "breakTorque": 90, "id": 5)",
       {.kind = Fixed, .at = at, .break_torque = 90, .id = JointId{5}}},
      {R"("revolute", "at": [0.5, 0.25, 0], "axis": [0, 0, 2], "limits": [-7, 0.5], "friction": 1)",
       {.kind = Hinge,
        .axis = {0, 0, 2},
        .at = at,
        .limits = JointLimits{-7, 0.5f},
        .friction = 1}},
      {R"("hinge", "anchorB": [-1, 0, 0], "frameA": [0, 1, 0, 0], "frameB": [1, 0, 0, 0])",
       {.kind = Hinge, .anchor_b = {-1, 0, 0}, .frame_a = {0, 1, 0, 0}, .frame_b = {1, 0, 0, 0}}},
      {R"("prismatic", "collide": false, "motor": {"velocity": 1, "maxForce": 9})",
       {.kind = Slider, .collide = false, .motor = JointMotor{.velocity = 1, .max_force = 9}}},
      {R"("slider", "motor": {"position": 2, "stiffness": 30, "damping": 4})",
       {.kind = Slider, .motor = JointMotor{.position = 2, .stiffness = 30, .damping = 4}}},
      {R"("spherical", "at": [0.5, 0.25, 0], "coneLimit": 1, "twistLimits": [-1, 2])",
       {.kind = Ball, .at = at, .limits = JointLimits{-1, 2}, .cone_limit = 1}},
      {R"("ball", "limits": [0, 1], "motor": {"angularVelocity": [1, 2, 3]})",
       {.kind = Ball,
        .limits = JointLimits{0, 1},
        .motor = JointMotor{.angular_velocity = {1, 2, 3}}}},
      {R"("spring", "restLength": 2, "stiffness": 50, "damping": 1)",
       {.kind = Spring, .length = 2, .stiffness = 50, .damping = 1}},
      {R"("spring", "stiffness": 50)", {.kind = Spring, .stiffness = 50}},
      {R"("rope", "maxLength": 1.5, "anchorA": [0, 1, 0], "breakForce": 900)",
       {.kind = Rope, .anchor_a = {0, 1, 0}, .length = 1.5f, .break_force = 900}},
      {R"("rope", "length": 1.25)", {.kind = Rope, .length = 1.25f}}};
  for (auto [keys, desc] : cases) {
    Play play(post_and_bob(R"({"a": "post", "b": "bob", "kind": )" + keys + "}"));
    World world;
    desc.a = world
                 .add_body({.type = BodyType::Static,
                            .shape = Sphere{0.25f},
                            .rotation = {1, 2, 3, 4},
                            .layer = Layer::Level})
                 .value();
    desc.b = world.add_body({.shape = Sphere{0.25f}, .position = {1, 0, 0}, .mass = 2}).value();
    EXPECT_EQ(play.joint(0), world.add_joint(desc).value());
    for (int tick = 0; tick < 20; ++tick) world.step();
    EXPECT_EQ(play.run(20).world().state_hash64(), world.state_hash64()) << keys;
  }
}

TEST(SceneJoints, AnEntityWithNoBodyOfItsOwnMeansItsAncestorsInItsOwnFrame) {
  const Described found = describe(with_joints(
      R"(
    {"name": "cart", "position": [9, 9, 9], "scale": [2, 2, 2], "rigidBody": {}, "children": [
      {"name": "mast", "position": [0, 1, 0], "static": true, )" +
          ball + R"(, "children": [
        {"name": "flag", "position": [1, 0, 0]},
        {"name": "arm", "position": [0, 0, 1], "rotation": [0, 0, 1, 1], "scale": [3, 3, 3], )" +
          ball + R"(,
         "children": [{"name": "hook", "position": [1, 0, 0]}]}]}]})",
      R"({"kind": "ball", "a": "arm", "b": "mast", "anchorA": [1, 0, 0], "anchorB": [0, 0, 1]},
       {"kind": "ball", "a": "hook", "b": "flag"})"));
  ASSERT_EQ(found.joints.size(), 2U);
  for (const JointDesc& joint : found.joints) {
    EXPECT_EQ(joint.a, BodyId{1});
    EXPECT_EQ(joint.b, BodyId{2});
    EXPECT_TRUE(near(joint.frame_a.position, {0, 8, 2}));
    EXPECT_TRUE(near(rotate(joint.frame_a.rotation, Vec3{1, 0, 0}), {0, 1, 0}));
  }
  EXPECT_TRUE(near(found.joints[0].frame_b.position, {0, 0, 2}));
  EXPECT_TRUE(near(found.joints[1].frame_b.position, {2, 0, 0}));
}

TEST(SceneJoints, AMirroredMachineMovesAsItsMirrorImage) {
  const std::vector<std::pair<std::string, Vec3>> mirrors{
      {"[-1, 1, 1]", {-1, 1, 1}}, {"[1, 1, -1]", {1, 1, -1}}, {"[-1, 1, -1]", {-1, 1, -1}}};
  for (const std::string keys :
       {R"("hinge", "limits": [0, 0.7], "motor": {"velocity": 2})",
        R"("slider", "limits": [0, 0.7], "motor": {"velocity": 2})",
        R"("ball", "motor": {"angularVelocity": [1, 2, 0.5]})",
        R"("ball", "motor": {"rotation": [1, 2, 0.5, 4], "stiffness": 300, "damping": 40})"}) {
    const auto end_with = [&](const std::string& scale) {
      std::string rig = R"({"scale": )" + scale;
      rig.append(R"(, "children": [{"name": "post", "rotation": [1, 2, 3, 9], )").append(ball);
      rig.append(
             R"(, "children": [{"name": "bob", "position": [1, 0, 0], "rigidBody": {"mass": 1},)")
          .append(ball)
          .append("}]}]}");
      return Play(with_joints(rig,
                              R"({"a": "post", "b": "bob", "anchorB": [-1, 0, 0], "axis": [1, 2, 3],
        "frameA": [2, 1, 0, 5], "frameB": [2, 1, 0, 5], "kind": )" +
                                  keys + "}"))
          .run(40)
          .position("bob");
    };
    const Vec3 plain = end_with("[1, 1, 1]");
    for (const auto& [scale, mirror] : mirrors) {
      EXPECT_TRUE(near(end_with(scale), scaled(plain, mirror), 0.005f)) << keys << scale;
    }
  }
}

TEST(SceneJoints, ThoseThatNameAnIdGetItAndABreakNamesItsEntity) {
  Play play(
      post_and_bob(R"({"name": "thread", "kind": "rope", "a": "post", "b": "bob", "breakForce": 1},
                            {"kind": "spring", "a": "post", "b": "bob", "stiffness": 1, "id": 1})"));
  EXPECT_EQ(play.joint(0), JointId{2});
  EXPECT_EQ(play.joint(1), JointId{1});
  EXPECT_EQ(play.run(60).events(EventType::JointBreak),
            std::vector<std::string>{"post/bob/thread"});
}

TEST(SceneJoints, OneInErrorIsNamedAndTheRestRuns) {
  entt::registry registry;
  const Scene scene = parse_scene(post_and_bob(""), "scene.json", registry).value();
  const entt::entity post = scene.entities[0];
  const entt::entity bob = scene.entities[1];
  const entt::entity empty = registry.create();
  const entt::entity hollow = registry.create();
  const entt::entity gone = registry.create();
  registry.emplace<Collider>(hollow);
  const std::vector<std::pair<Joint, const char*>> cases{
      {{.a = post}, "b, does not exist"},
      {{.a = gone, .b = bob}, "a, does not exist"},
      {{.a = post, .b = empty}, "b, has no body"},
      {{.a = hollow, .b = bob}, "a, is in error"},
      {{.a = bob, .b = bob}, "the same body"},
      {{.a = post, .b = bob, .frame_b = {0, 0, 0, 0}}, "frame_b is zero"},
      {{.a = post, .b = bob, .anchor_a = {1, 0, 0}, .at = Vec3{}}, "at gives the anchors"},
      {{.a = post, .b = bob, .length = 1}, "only be set on a spring or a rope"}};
  for (const auto& [joint, part] : cases) {
    const entt::entity entity = registry.create();
    registry.emplace<Name>(entity, "bad");
    registry.emplace<Joint>(entity, joint);
  }
  registry.emplace<Joint>(bob, Joint{.kind = JointKind::Rope, .a = post, .b = bob});
  registry.destroy(gone);

  std::vector<std::string> errors;
  const auto note = [&](entt::entity, const Error& error) { errors.push_back(error.message); };
  PhysicsRunner runner(registry, {.on_error = note});
  runner.start().value();
  ASSERT_EQ(errors.size(), 1 + cases.size());
  for (std::size_t index = 0; index < cases.size(); ++index) {
    EXPECT_TRUE(errors[index + 1].starts_with(R"(entity "bad": )"));
    EXPECT_TRUE(contains(errors[index + 1], cases[index].second));
  }
  EXPECT_EQ(runner.world()->joint_ids(), std::vector{runner.joint_of(bob)});
  EXPECT_EQ(runner.joint_of(post), JointId::None);
}

}  // namespace
}  // namespace plumb::scene::joints_test
