// Characters in scenes, and a walk through the obstacle course.

#include <algorithm>

#include "math/position.hpp"
#include "plumb/scene/scene.hpp"
#include "scene/support.hpp"

namespace plumb::scene::characters_test {
namespace {

// Of the centre, for the usual size and skin.
constexpr float standing = 0.92f;

std::string on_floor(std::string_view entities, std::string_view beside = "") {
  return R"({"entities": [{"name": "floor", "position": [0, -0.5, 0],
    "collider": {"shapes": [{"box": [20, 0.5, 20]}]}}, )" +
         std::string(entities) + "]" + std::string(beside) + "}";
}

CharacterDesc options_of(std::string_view keys) {
  Play play(with_entities(R"({"name": "hero", )" + std::string(keys) + "}"));
  return play.world().character_options(play.body("hero")).value();
}

TEST(SceneCharacters, EveryOptionArrivesAndTheDefaultsAreTheEngines) {
  EXPECT_EQ(options_of(R"("character": {})"), CharacterDesc{.id = BodyId{1}});
  const CharacterDesc expected{.position = {5, 6, 7},
                               .radius = 0.25f,
                               .half_height = 0.75f,
                               .offset = 0.01f,
                               .layer = Layer::Enemy,
                               .mask = layer_mask(Layer::Level, Layer::User2),
                               .max_slope_climb = 31,
                               .min_slope_slide = 61,
                               .step_height = 0.21f,
                               .step_width = 0.11f,
                               .step_over_dynamic = true,
                               .snap_to_ground = 0.41f,
                               .push_bodies = false,
                               .mass = 71,
                               .push_force = 501,
                               .lock_z = true,
                               .report_contacts = true,
                               .motor = false,
                               .max_speed = 8,
                               .ground_accel = 51,
                               .ground_decel = 52,
                               .air_accel = 16,
                               .air_decel = 3,
                               .jump_velocity = 9,
                               .jump_cut = 0.5f,
                               .gravity_scale = -2,
                               .terminal_velocity = 36,
                               .coyote_ticks = 1,
                               .jump_buffer_ticks = 2,
                               .dash_ticks = 4,
                               .dash_speed = 17,
                               .dash_cooldown_ticks = 6,
                               .dash_buffer_ticks = 7,
                               .dash_invulnerable = false,
                               .user_data = 0.1,
                               .id = BodyId{40}};
  EXPECT_EQ(options_of(R"("position": [5, 6, 7], "character": {
    "radius": 0.25, "halfHeight": 0.75, "offset": 0.01, "layer": "Enemy",
    "mask": ["Level", "User2"], "maxSlopeClimb": 31, "minSlopeSlide": 61, "stepHeight": 0.21,
    "stepWidth": 0.11, "stepOverDynamic": true, "snapToGround": 0.41, "pushBodies": false,
    "mass": 71, "pushForce": 501, "lockZ": true, "reportContacts": true, "motor": false,
    "maxSpeed": 8, "groundAccel": 51, "groundDecel": 52, "airAccel": 16, "airDecel": 3,
    "jumpVelocity": 9, "jumpCut": 0.5, "gravityScale": -2, "terminalVelocity": 36,
    "coyoteTicks": 1, "jumpBufferTicks": 2, "dashTicks": 4, "dashSpeed": 17,
    "dashCooldownTicks": 6, "dashBufferTicks": 7, "dashInvulnerable": false, "userData": 0.1,
    "id": 40})"),
            expected);
}

TEST(SceneCharacters, ACapsuleGivesSizeAndLayersAndScaleIsBakedIn) {
  const CharacterDesc expected{
      .radius = 0.5f, .half_height = 2, .layer = Layer::Enemy, .mask = 0, .id = BodyId{1}};
  EXPECT_EQ(options_of(R"("scale": [-2, 2, 2], "character": {"radius": 0.25},
    "rigidBody": {"type": "kinematic"},
    "collider": {"shapes": [{"capsule": [1, 0.25], "layer": "Enemy", "mask": []}]})"),
            expected);
}

TEST(SceneCharacters, WhatCannotWorkIsRefusedWithItsPlaceAndAFix) {
  const auto capsule = [](std::string_view keys) {
    return R"(}, "collider": {"shapes": [{"capsule": [1, 0.5])" + std::string(keys) + "}]}";
  };
  const std::pair<std::string, std::string_view> cases[] = {
      {R"("maxspeed": 1})",
       R"(character.maxspeed (in "hero"): unknown key "maxspeed". Did you mean "maxSpeed"?)"},
      {R"("jumpHeight": 1})", R"(Did you mean "jumpVelocity")"},
      {R"("layer": "enemy"})", R"(Did you mean "Enemy"?)"},
      {R"("coyoteTicks": 0.1})", "expected a whole number"},
      {R"("radius": 1e-6})", R"(entities[0].character (in "hero"): radius)"},
      {R"(}, "maxSpeed": 1)", R"(Move it into "character")"},
      {R"(}, "static": true)", R"(entities[0] (in "hero"): a character moves)"},
      {R"(}, "rigidBody": {})", "Remove the rigid body"},
      {R"(}, "rigidBody": {"type": "kinematic", "mass": 2})", "Remove the rigid body"},
      {R"(}, "scale": [1, 2, 1])", "a character needs the same scale"},
      {R"(}, "collider": {"shapes": [{"sphere": 1}]})",
       R"(shapes[0] (in "hero"): a character's collider must be one capsule)"},
      {capsule(R"(}, {"sphere": 1)"), "Move any other shapes to a child"},
      {capsule(R"(, "position": [0, 1, 0])"), "upright and centred"},
      {capsule(R"(, "friction": 1)"), "has no material"},
      {capsule(R"(, "sensor": true)"), "A sensor can go on a child"},
      {R"("radius": 0.4)" + capsule(""), "differ in size"},
      {R"("layer": "Player")" + capsule(R"(, "layer": "Enemy")"), "differ in layer"},
      {R"("id": 3}, "children": [{"character": {"id": 3}}])", "children[0].character"},
  };
  for (const auto& [rest, part] : cases) {
    EXPECT_TRUE(contains(
        refusal_of(with_entities(R"({"name": "hero", "character": {)" + rest + "}")), part));
  }
  EXPECT_TRUE(
      contains(refusal_of(R"({"entities": [], "prefabs": {"p": {"character": {"id": 3}}}})"),
               "prefabs.p.character: copies of a prefab"));
}

TEST(SceneCharacters, InputIsHeldAndEventsAndReportsNameTheEntity) {
  Play play(on_floor(R"({"name": "hero", "position": [0, 1, 0], "character": {"maxSpeed": 3}},
    {"name": "idle", "position": [0, 3, 5], "character": {}},
    {"name": "gate", "position": [2, 1, 0], "collider": {"shapes": [{"sphere": 0.5, "sensor": true}]}})"));
  EXPECT_FALSE(play.runner().report_of(play.entity("hero")));
  play.run(20).press("hero", {.move_x = 1}).run(90);
  EXPECT_TRUE(near(play.position("hero"), {4.45f, standing, 0}, 0.03f));
  EXPECT_TRUE(near(play.position("idle"), {0, standing, 5}, 0.01f));
  EXPECT_EQ(play.events(EventType::TriggerExit), std::vector<std::string>{"hero/gate"});

  play.press("idle", {.jump = true}).press("hero", {}).run(1);
  EXPECT_TRUE(play.report("idle").jumped);
  EXPECT_FALSE(play.report("hero").jumped);
  EXPECT_FALSE(play.runner().report_of(play.entity("gate")));
  EXPECT_TRUE(contains(play.runner().set_input(play.entity("gate"), {}).error().message,
                       R"(entity "gate": only a character takes input)"));
  EXPECT_EQ(play.runner().set_input(entt::null, {}).error().code, ErrorCode::UnknownId);

  play.press("hero", {.move_x = 1}).runner().stop();
  EXPECT_FALSE(play.runner().set_input(play.entity("hero"), {}));
  const Vec3 stopped = play.position("hero");
  play.runner().start().value();
  EXPECT_TRUE(near(play.run(20).position("hero"), stopped, 0.01f));
}

TEST(SceneCharacters, AMoveThroughTheWorldReachesTheTransformWithTheNextStep) {
  Play play(
      on_floor(R"({"name": "hero", "position": [0, 0.92, 0], "character": {"motor": false}})"));
  play.run(2).world().move_and_slide(play.body("hero"), {2, 0, 0}).value();
  EXPECT_TRUE(near(play.run(1).position("hero"), {2, standing, 0}, 0.01f));
}

TEST(SceneCharacters, AParentPlacesItAndThenItGoesItsOwnWayAndKeepsItsRotation) {
  Play play(on_floor(R"({"position": [0, 5, 0], "rotation": [0, 1, 0, 1], "scale": [2, 2, 2],
    "rigidBody": {"type": "kinematic", "linearVelocity": [0, 0, 3]},
    "collider": {"shapes": [{"sphere": 0.1}]}, "children": [
      {"name": "hero", "position": [0, -1, 2], "rotation": [0.6, 0, 0, 0.8], "character": {},
       "children": [{"name": "hat", "collider": {"shapes": [{"sphere": 0.1}]}}]}]})"));
  play.run(90);
  EXPECT_TRUE(near(play.position("hero"), {4, 1.82f, 0}, 0.01f));
  EXPECT_EQ(play.transform("hero").rotation, (Quat{0.6f, 0, 0, 0.8f}));
  EXPECT_TRUE(near(play.world().position(play.body("hat")).value(), play.position("hero"), 1e-4f));
}

TEST(SceneCharacters, CollidersBelowItFollowItsTurnsAndNeverMeetIt) {
  Play play(on_floor(R"({"name": "hero", "position": [0, 1, 0], "character": {}, "children": [
      {"name": "shield", "position": [0.4, 0, 0], "collider": {"shapes": [{"box": [0.1, 0.5, 0.4]}]}},
      {"name": "reach", "position": [0, 0, -1], "collider": {"shapes": [{"sphere": 0.8, "sensor": true}]}}]},
    {"name": "guard", "position": [0, 1, 2], "character": {}})"));
  EXPECT_TRUE(near(play.run(30).position("hero"), {0, standing, 0}, 0.01f));
  EXPECT_TRUE(play.events(EventType::TriggerEnter).empty());
  play.transform("hero").rotation = {0, 1, 0, 0};
  EXPECT_EQ(play.run(2).events(EventType::TriggerEnter), std::vector<std::string>{"reach/guard"});
  play.press("hero", {.move_x = -1}).run(60);
  EXPECT_LT(play.position("hero").x, -5);
  EXPECT_TRUE(near(play.world().position(play.body("shield")).value(),
                   play.position("hero") - Vec3{0.4f, 0, 0}, 1e-4f));
}

TEST(SceneCharacters, AJointHoldsAtItsPlaceOnATurnedEntity) {
  for (const char* place : {R"("anchorA": [0, 0, 1])", R"("at": [1, 0.92, 0])"}) {
    Play play(on_floor(
        R"({"name": "hero", "position": [0, 0.92, 0], "rotation": [0, 1, 0, 1], "character": {}},
        {"name": "lamp", "position": [1, 0.92, 0], "rigidBody": {}, "collider": {"shapes": [{"sphere": 0.1}]}})",
        R"(, "joints": [{"kind": "ball", "a": "hero", "b": "lamp", )" + std::string(place) + "}]"));
    EXPECT_TRUE(near(play.run(30).position("lamp"), {1, standing, 0}, 0.01f)) << place;
  }
}

TEST(SceneCharacters, In2dItKeepsToItsPlane) {
  Play play(on_floor(R"({"name": "hero", "position": [0, 1, 0.25], "character": {}})",
                     R"(, "settings": {"2d": true})"));
  const Vec3 reached =
      play.press("hero", {.move_x = 0.6f, .move_z = 0.8f}).run(60).position("hero");
  EXPECT_GT(reached.x, 2);
  EXPECT_EQ(reached.z, 0.25f);
}

TEST(SceneCharacters, ABackendWithoutThemSaysSo) {
  EXPECT_EQ(describe(with_entities(R"({"name": "hero", "character": {}})")).errors,
            std::vector<std::string>{R"(entity "hero": this backend has no characters)"});
}

/// Plays with the stick and the jump button alone.
class ObstacleCourse : public ::testing::Test {
 protected:
  Vec3 foot() const { return play.position("hero") - Vec3{0, standing, 0}; }

  void tick(const CharacterInput& input = {}) {
    play.press("hero", input).run(1);
    hit_ceiling = hit_ceiling || play.report("hero").hit_ceiling;
    if (!play.report("hero").grounded) ++ticks_in_air;
  }

  CharacterInput towards(float x, float z, bool jump = false) const {
    return {2 * (x - foot().x), 2 * (z - foot().z), jump};
  }

  /// Returns whether it got there within four seconds.
  bool walk_to(float x, float z = 0) {
    for (int count = 0; count < 240; ++count) {
      if (abs(foot().x - x) < 0.1f && abs(foot().z - z) < 0.1f) return true;
      tick(towards(x, z));
    }
    return false;
  }

  void jump_towards(float x) {
    tick(towards(x, 0, true));
    EXPECT_TRUE(play.report("hero").jumped);
    for (int count = 0; count < 240 && !play.report("hero").landed; ++count) {
      tick(towards(x, 0, true));
    }
    tick(towards(x, 0));
  }

  template <class Condition>
  bool hold_until(const CharacterInput& input, const Condition& is_met) {
    for (int count = 0; count < 600 && !is_met(); ++count) tick(input);
    return is_met();
  }

  ::testing::AssertionResult stands_on(std::string_view name, float height) {
    const BodyId ground = play.world().character_state(play.body("hero"))->ground_body;
    if (ground == play.body(name) && abs(foot().y - height) < 0.03f) {
      return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure()
           << "its foot is at " << foot().x << ", " << foot().y << ", " << foot().z << " on body "
           << static_cast<int>(ground);
  }

  void climb() {
    play.run(10);
    EXPECT_TRUE(walk_to(7.5f, -1));
    ASSERT_TRUE(stands_on("landing", 1.6f));
    EXPECT_FALSE(walk_to(13, -1)) << "the steep ramp is no way up";
    ASSERT_TRUE(stands_on("landing", 1.6f));
    EXPECT_TRUE(walk_to(8, -1) && walk_to(8, 1) && walk_to(13, 1));
    ASSERT_TRUE(stands_on("terrace", 3.6f));
    EXPECT_FALSE(walk_to(17)) << "the ledge is no step";
    EXPECT_EQ(ticks_in_air, 0);
  }

  void leap() {
    jump_towards(17);
    ASSERT_TRUE(stands_on("ledge", 4.4f));
    EXPECT_TRUE(hold_until({.move_x = 1}, [&] { return foot().x > 20.8f; }));
    jump_towards(26);
    ASSERT_TRUE(stands_on("beyond the gap", 4.4f));
    EXPECT_TRUE(walk_to(29));
    EXPECT_FALSE(hit_ceiling);
    jump_towards(29);
    EXPECT_TRUE(hit_ceiling);
  }

  void ride() {
    ticks_in_air = 0;
    EXPECT_TRUE(walk_to(31.5f));
    EXPECT_TRUE(hold_until({}, [&] { return play.position("ferry").x > 36; }));
    EXPECT_TRUE(hold_until({}, [&] { return play.position("ferry").x < 33.65f; }));
    EXPECT_TRUE(walk_to(33.6f));
    EXPECT_TRUE(hold_until({}, [&] { return play.position("ferry").x > 38.35f; }));
    ASSERT_TRUE(stands_on("ferry", 4.4f));
    EXPECT_NEAR(foot().x, 38.3f, 0.4f);
    EXPECT_TRUE(walk_to(42));
    EXPECT_TRUE(hold_until({.move_x = 0.5f}, [&] { return foot().x > 43.6f; }));
    EXPECT_TRUE(hold_until({}, [&] { return foot().x > 48 && foot().z < 0; })) << "half a turn";
    ASSERT_TRUE(stands_on("turntable", 4.4f));
    EXPECT_TRUE(walk_to(53.5f));
    ASSERT_TRUE(stands_on("yard", 4.4f));
    EXPECT_EQ(ticks_in_air, 0);
  }

  void finish() {
    jump_towards(53.5f);
    ASSERT_TRUE(stands_on("one-way platform", 5.7f));
    jump_towards(56.5f);
    ASSERT_TRUE(stands_on("roof", 6.6f));
    ticks_in_air = 0;
    EXPECT_TRUE(walk_to(60.5f));
    EXPECT_GT(play.position("near crate").x, 61);
    EXPECT_GT(play.position("far crate").x, 62);
    EXPECT_TRUE(walk_to(60.2f, 1.4f) && walk_to(66, 1.4f) && walk_to(71));
    // The hollow is at 6.2, and too narrow for the capsule to reach.
    ASSERT_TRUE(stands_on("hills", 6.25f));
    EXPECT_TRUE(play.events(EventType::TriggerEnter).empty());
    EXPECT_TRUE(walk_to(78.5f));
    EXPECT_EQ(ticks_in_air, 0);
  }

  Play play{testing::read_file(testing::source_path("scenes/obstacle-course.json"))};
  bool hit_ceiling = false;
  int ticks_in_air = 0;
};

TEST_F(ObstacleCourse, AScriptedCharacterFinishesIt) {
  climb();
  if (!HasFatalFailure()) leap();
  if (!HasFatalFailure()) ride();
  if (!HasFatalFailure()) finish();
  EXPECT_EQ(play.events(EventType::TriggerEnter), std::vector<std::string>{"hero/goal"});
  EXPECT_EQ(std::ranges::count(play.events(EventType::ContactStart), "hero/ground"), 1);
}

}  // namespace
}  // namespace plumb::scene::characters_test
