#include <algorithm>
#include <array>
#include <map>

#include "scene/stage.hpp"

namespace plumb::scene::ragdoll_test {
namespace {

struct BoneRow {
  const char* mixamo;
  const char* vrm;
  int parent;
  Vec3 offset;
};

// A T-pose that faces +z. Those after the head are the left's, and are mirrored for the right.
constexpr std::array<BoneRow, 12> rows{{{"Hips", "hips", -1, {0, 1, 0}},
                                        {"Spine", "spine", 0, {0, 0.1f, 0}},
                                        {"Spine1", "chest", 1, {0, 0.12f, 0}},
                                        {"Neck", "neck", 2, {0, 0.28f, 0}},
                                        {"Head", "head", 3, {0, 0.1f, 0}},
                                        {"Shoulder", "Shoulder", 2, {0.06f, 0.22f, 0}},
                                        {"Arm", "UpperArm", 5, {0.13f, 0, 0}},
                                        {"ForeArm", "LowerArm", 6, {0.28f, 0, 0}},
                                        {"Hand", "Hand", 7, {0.26f, 0, 0}},
                                        {"UpLeg", "UpperLeg", 0, {0.1f, -0.06f, 0}},
                                        {"Leg", "LowerLeg", 9, {0, -0.43f, 0}},
                                        {"Foot", "Foot", 10, {0, -0.42f, 0}}}};

/// A character whose skeleton is in centimetres, as Mixamo's are.
struct Doll : Stage {
  explicit Doll(bool is_vrm = false, RunnerSettings settings = {}) : Stage(std::move(settings)) {
    add_floor();
    root = add({0, 0.92f, 0}, Name{"doll"}, Character{}, Ragdoll{});
    const entt::entity armature = add({0, -0.92f, 0}, Parent{root});
    at(armature).scale = {0.01f, 0.01f, 0.01f};
    std::array<entt::entity, rows.size()> made{};
    for (const bool is_left : {true, false}) {
      for (std::size_t index = is_left ? 0 : 5; index < rows.size(); ++index) {
        const BoneRow& row = rows[index];
        const std::string side = index < 5 ? "" : is_left ? "Left" : "Right";
        const Name name{is_vrm ? side + row.vrm : "mixamorig:" + side + row.mixamo};
        made[index] = add(scaled(row.offset, {is_left ? 100.0f : -100.0f, 100, 100}), name,
                          Parent{row.parent < 0 ? armature : made[row.parent]});
        bones[side + row.mixamo] = made[index];
      }
    }
  }

  ScriptApi api() { return runner.api(root); }
  Vec3 place(const std::string& bone) { return drawn(bones.at(bone)); }
  Vec3 momentum() {
    Vec3 sum{};
    for (const BodyId id : world().body_ids())
      sum += world().velocity(id).value() * world().mass(id).value();
    return sum;
  }

  entt::entity root = entt::null;
  std::map<std::string, entt::entity> bones;
};

TEST(Ragdolls, FallWithinTheirLimitsDriveTheBonesAndGetUp) {
  for (const bool is_vrm : {false, true}) {
    Doll doll(is_vrm, {.fixed_clock = is_vrm});
    doll.run(5);
    const BodyId own = doll.runner.body_of(doll.root);
    doll.api().ragdoll(true, {.impulse = {20, 0, -70}, .point = Vec3{0, 1.4f, 0.1f}}).value();
    EXPECT_EQ(doll.world().body_count(), 13U);
    EXPECT_EQ(doll.world().joint_count(), 10U);
    EXPECT_FALSE(doll.world().is_enabled(own).value());
    EXPECT_TRUE(near(doll.momentum(), {20, 0, -70}, 0.01f));
    EXPECT_FALSE(doll.api().raycast({0, 1, 0}, {0, 1, 0}, 9).value());

    // An animation that goes on has no say.
    doll.on_frame(doll.root, [&](ScriptApi& api, float) {
      if (api.is_ragdoll()) doll.at(doll.bones["Hips"]).position = {0, 100, 0};
    });
    for (int frame = 0; frame < 420; ++frame) {
      doll.run(1);
      for (const JointId id : doll.world().joint_ids()) {
        const JointState joint = doll.world().joint_state(id).value();
        ASSERT_TRUE(joint.kind == JointKind::Ball ||
                    (joint.position > -0.1f && joint.position < 2.5f));
      }
    }
    EXPECT_TRUE(doll.body(doll.bones["Hips"]).sleeping);
    for (const char* bone : {"Hips", "Head", "LeftForeArm", "RightLeg"}) {
      EXPECT_LT(doll.place(bone).y, 0.5f) << bone;
      EXPECT_TRUE(near(doll.place(bone), doll.body(doll.bones[bone]).position, 1e-3f)) << bone;
    }
    EXPECT_NEAR(length(doll.place("LeftLeg") - doll.place("LeftUpLeg")), 0.43f, 0.01f);

    const Vec3 hips = doll.place("Hips");
    doll.api().ragdoll(false).value();
    EXPECT_TRUE(near(doll.drawn(doll.root), hips, 1e-4f));
    EXPECT_TRUE(near(doll.place("Hips"), hips, 1e-4f));
    EXPECT_EQ(doll.world().body_count(), 2U);
    doll.run(60);
    EXPECT_NEAR(doll.at(doll.root).position.y, 0.92f, 0.01f);
  }
}

TEST(Ragdolls, KneesBendBackAndElbowsForward) {
  Doll doll(false, {.gravity = {}});
  doll.run(0);
  doll.api().ragdoll(true).value();
  // The left limbs are turned the natural way, and the right ones against it.
  for (int frame = 0; frame < 20; ++frame) {
    for (const auto& [bone, torque] : {std::pair{"LeftLeg", Vec3{6, 0, 0}},
                                       {"LeftUpLeg", {-6, 0, 0}},
                                       {"RightLeg", {-6, 0, 0}},
                                       {"RightUpLeg", {6, 0, 0}},
                                       {"LeftForeArm", {0, -1, 0}},
                                       {"LeftArm", {0, 1, 0}},
                                       {"RightForeArm", {0, -1, 0}},
                                       {"RightArm", {0, 1, 0}}}) {
      doll.world().apply_torque(doll.runner.body_of(doll.bones[bone]), torque).value();
    }
    doll.run(1);
  }
  EXPECT_GT(doll.at(doll.bones["LeftLeg"]).rotation.x, 0.3f);
  EXPECT_LT(doll.at(doll.bones["LeftForeArm"]).rotation.y, -0.3f);
  EXPECT_NEAR(doll.at(doll.bones["RightLeg"]).rotation.x, 0, 0.03f);
  EXPECT_NEAR(doll.at(doll.bones["RightForeArm"]).rotation.y, 0, 0.03f);
}

TEST(Ragdolls, StartWithTheVelocitiesOfTheBodyAndTheAnimation) {
  Doll doll;
  float angle = 0;
  doll.on_frame(doll.root, [&](ScriptApi& api, float dt) {
    api.set_input({.move_z = 1}).value();
    angle += 4 * dt;
    doll.at(doll.bones["LeftArm"]).rotation = rotation_about({0, 0, 1}, angle);
  });
  doll.run(30);
  doll.api().ragdoll(true).value();
  EXPECT_TRUE(near(doll.body(doll.bones["Head"]).linear_velocity, {0, 0, 6}, 0.01f));
  const BodyState forearm = doll.body(doll.bones["LeftForeArm"]);
  const Vec3 swing = cross(Vec3{0, 0, 4}, rotate(forearm.rotation, Vec3{0.41f, 0, 0}));
  EXPECT_TRUE(near(forearm.angular_velocity, {0, 0, 4}, 0.01f));
  EXPECT_TRUE(near(forearm.linear_velocity, swing + Vec3{0, 0, 6}, 0.06f));

  // The arm is beyond its cone, and is not snapped back.
  doll.run(1);
  EXPECT_LT(length(doll.body(doll.bones["LeftForeArm"]).linear_velocity), 8);
  const RunnerCheckpoint checkpoint = doll.runner.save().value();
  doll.run(20);
  const std::uint64_t hash = doll.world().state_hash64();
  doll.api().ragdoll(false).value();
  doll.runner.restore(checkpoint).value();
  EXPECT_TRUE(doll.api().is_ragdoll());
  doll.run(20);
  EXPECT_EQ(doll.world().state_hash64(), hash);
  doll.registry.clear();
  doll.run(1);
  EXPECT_EQ(doll.world().body_count(), 0U);
}

TEST(Ragdolls, WithNoBodyStartAsFastAsTheGameMovedThem) {
  for (const int pause : {0, 2}) {
    Doll doll;
    doll.registry.remove<Character>(doll.root);
    for (int frame = 0; frame < 5; ++frame) {
      doll.at(doll.root).position.x += 0.05f;
      doll.run(1);
    }
    doll.run(pause);
    doll.api().ragdoll(true).value();
    EXPECT_TRUE(near(doll.momentum(), {pause == 0 ? 210.0f : 0, 0, 0}, 0.01f));
  }
}

TEST(Ragdolls, ThrownFromAVehicleStartAsFastAsItAtAnyFrameRate) {
  for (const int rate : {30, 144}) {
    Doll doll(false, {.fixed_clock = true, .gravity = {}});
    const entt::entity cart =
        doll.add({0, 5, 0}, RigidBody{.linear_velocity = {6, 0, 0}}, Stage::box());
    doll.registry.remove<Character>(doll.root);
    doll.registry.emplace<Parent>(doll.root, cart);
    Vec3 velocity{};
    doll.on_tick(doll.root, [&](ScriptApi& api, float) {
      if (doll.runner.tick() != 7) return;
      api.ragdoll(true).value();
      velocity = api.velocity().value();
    });
    doll.run(rate / 6, 1.0 / rate);
    EXPECT_TRUE(near(velocity, {6, 0, 0}, 0.01f)) << rate;
  }
}

TEST(Ragdolls, ForgetAnAnimationThatStoppedATickAgoAtAnyFrameRate) {
  for (const int rate : {15, 144}) {
    for (const std::uint64_t last : {6U, 7U}) {
      Doll doll(false, {.fixed_clock = true});
      float spin = -1;
      doll.on_tick(doll.root, [&](ScriptApi& api, float dt) {
        const std::uint64_t tick = doll.runner.tick();
        const float angle = dt * static_cast<float>(std::min(tick, last));
        if (tick == 8) {
          api.ragdoll(true).value();
          spin = doll.body(doll.bones["LeftArm"]).angular_velocity.z;
        }
        doll.at(doll.bones["LeftArm"]).rotation = rotation_about({0, 0, 1}, angle);
      });
      doll.run(rate / 5, 1.0 / rate);
      EXPECT_NEAR(spin, last == 7 ? 1 : 0, 0.01f) << rate;
    }
  }
}

TEST(Ragdolls, GoOnWithoutALimbThatIsDestroyed) {
  Doll doll(false, {.gravity = {}});
  const entt::entity neck = doll.bones["Neck"];
  doll.add({0, 0, 50}, Parent{neck}, Collider{{{.shape = Sphere{5}}}});
  doll.run(0);
  doll.api().ragdoll(true).value();
  doll.registry.destroy(doll.bones["Head"]);
  ASSERT_TRUE(doll.api().ragdoll(true, {.impulse = {9, 0, 0}}));
  EXPECT_TRUE(near(doll.momentum(), {9, 0, 0}, 0.01f));
  doll.api().ragdoll(false).value();
  doll.at(neck).position.y = 40;
  doll.run(1);
  EXPECT_EQ(doll.at(neck).position.y, 40);
}

TEST(Ragdolls, TakeListedBonesFromASceneFile) {
  Play play(with_entities(R"(
    {"position": [0, -0.5, 0], "collider": {"shapes": [{"box": [9, 0.5, 9]}]}},
    {"name": "worm", "position": [0, 2, 0], "ragdoll": {"mass": 6, "bones": [
       {"bone": "tail", "radius": 0.1, "joint": "hinge", "axis": [0, 0, 1], "limits": [-0.2, 0.2]},
       {"bone": "head", "radius": 0.2}]},
     "children": [{"name": "head", "children": [{"name": "tail", "position": [1, 0, 0]}]}]})"));
  play.runner().api(play.entity("worm")).ragdoll(true).value();
  EXPECT_FLOAT_EQ(
      play.world().mass(play.body("head")).value() + play.world().mass(play.body("tail")).value(),
      6);
  play.run(180);
  EXPECT_NEAR(play.position("head").y, 0.2f, 0.02f);
  EXPECT_NEAR(play.world().joint_state(JointId{1})->position, -0.2f, 0.02f);
  EXPECT_EQ(play.transform("worm").position.y, 2);
}

TEST(Ragdolls, NameWhatIsMissingAndChangeNothing) {
  Doll doll;
  doll.registry.get<Name>(doll.bones["LeftLeg"]).text = "shin";
  doll.run(1);
  EXPECT_TRUE(contains(doll.error(), R"("doll": its skeleton has no bone like "leftlowerleg")"));
  EXPECT_FALSE(doll.api().ragdoll(true));
  doll.registry.get<Name>(doll.bones["LeftLeg"]).text = "J_Bip_L_LowerLeg";
  EXPECT_FALSE(doll.api().ragdoll(true, {.impulse = {NAN, 0, 0}}));
  EXPECT_EQ(doll.world().body_count(), 2U);
  EXPECT_TRUE(doll.api().ragdoll(true));
  doll.registry.remove<Ragdoll>(doll.root);
  doll.run(1);
  EXPECT_EQ(doll.world().body_count(), 2U);
  EXPECT_TRUE(contains(doll.api().ragdoll(true).error().message, "no ragdoll"));
}

}  // namespace
}  // namespace plumb::scene::ragdoll_test
