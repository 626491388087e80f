// What each call on a character returns, tolerates and refuses.

#include <algorithm>
#include <cmath>

#include "characters/course.hpp"

namespace plumb::testing::calls_test {
namespace {

CharacterHit hit_on(const CharacterMove& move, BodyId body) {
  const auto found = std::ranges::find(move.hits, body, &CharacterHit::body);
  EXPECT_TRUE(found != move.hits.end()) << "no hit on body " << static_cast<int>(body);
  return found == move.hits.end() ? CharacterHit{} : *found;
}

TEST(CharacterCalls, ItStartsAsAnAirborneKinematicBodyThatFacesBack) {
  Scene scene;
  const BodyId floor = scene.add_floor();
  const CharacterDesc desc{.position = {1, 0.9f, 2}, .user_data = 0.1, .id = BodyId{40}};
  const BodyId id = scene.add_character(desc).value();
  EXPECT_EQ(id, desc.id);
  EXPECT_TRUE(scene.is_character(id));
  EXPECT_FALSE(scene.is_character(floor) || scene.is_character(BodyId{99}));
  EXPECT_EQ(scene.body_type(id).value(), BodyType::Kinematic);
  EXPECT_EQ(scene.user_data(id).value(), 0.1);
  EXPECT_EQ(scene.character_options(id).value(), desc);
  EXPECT_EQ(scene.character_state(id).value(), CharacterState{.position = desc.position});
  EXPECT_NEAR(scene.raycast({1, 5, 2}, -y_axis, 9).value().value().point.y, 1.8f, 0.001f);

  const StepResult result = scene.step();
  ASSERT_EQ(result.characters.size(), 1U);
  EXPECT_TRUE(result.characters[0].grounded && result.characters[0].landed);
  EXPECT_FALSE(scene.step().characters[0].landed);
}

TEST(CharacterCalls, TheMoverActsAtOnceWithNoGravityAndSaysWhatItHit) {
  for (Variant variant : with_motor()) {
    variant.motor = false;
    Course course(variant);
    const BodyId ground = course.add_ground();
    const BodyId wall = course.add_block({1, 0, -9}, {1.01f, 5, 9});
    const BodyId roof = course.add_block({-9, 4, -9}, {9, 5, 9});
    course.spawn(y_axis);
    course.play_for(0.2f, {.move_x = 1, .jump = true});
    EXPECT_TRUE(is_near(course.foot(), y_axis, 1e-5f));
    const auto move_by = [&](const Vec3& displacement, const Vec3& expected) {
      const Vec3 before = course.foot();
      const CharacterMove move =
          course.move_and_slide(course.player, course.to_world(displacement)).value();
      EXPECT_TRUE(is_near(course.to_course(move.moved), expected, 0.003f));
      EXPECT_TRUE(is_near(course.foot() - before, expected, 0.003f));
      return move;
    };
    EXPECT_TRUE(move_by(z_axis, z_axis).hits.empty());

    CharacterMove move = move_by({100, 0, 2}, {1 - reach, 0, 2});
    EXPECT_TRUE(is_near(course.to_course(hit_on(move, wall).normal), -x_axis, 0.001f));
    EXPECT_NEAR(course.to_course(hit_on(move, wall).point).x, 1, 0.002f);
    EXPECT_FALSE(move.grounded || move.hit_ceiling);
    EXPECT_EQ(move.ground_body, BodyId::None);

    move = move_by({-1, 3, 0}, {-1, 1.2f - skin, 0});
    EXPECT_TRUE(move.hit_ceiling);
    EXPECT_TRUE(is_near(hit_on(move, roof).normal, -y_axis, 0.001f));

    move = move_by(y_axis * -9, y_axis * (2 * skin - 2.2f));
    EXPECT_TRUE(move.grounded && !move.hit_ceiling);
    EXPECT_EQ(move.ground_body, ground);
    const Vec3 underfoot = course.foot() - y_axis * skin;
    EXPECT_TRUE(is_near(course.to_course(hit_on(move, ground).point), underfoot, 0.003f));
  }
}

TEST(CharacterCalls, AHitNamesThePartAndTheTriangleThatARayFinds) {
  Course course;
  const HeightField field{3, 3, std::vector<float>(9), {8, 1, 8}};
  const BodyId level = course.add(
      {.type = BodyType::Static, .shape = Compound{{{Sphere{1}, x_axis * -9}, {field}}}});
  const RayHit ray = course.raycast({1, 1, 2.2f}, -y_axis, 2).value().value();
  course.spawn({1, 1, 2.2f});
  const CharacterHit hit = hit_on(course.move_and_slide(course.player, y_axis * -2).value(), level);
  EXPECT_EQ(hit.collider, 1U);
  EXPECT_EQ(hit.triangle, ray.triangle);
  EXPECT_GE(hit.triangle, 6U);
}

TEST(CharacterCalls, C12StandsUpOnlyWhereThereIsRoomAndKeepsItsFootInPlace) {
  for (const Variant& variant : with_motor_or_mover()) {
    Course course(variant);
    course.add_ground();
    course.add_block({1, 1.3f, -5}, {3, 2, 5});
    course.stand({}, runner(4));
    EXPECT_TRUE(course.resize_character(course.player, {.half_height = 0.2f}).value());
    EXPECT_NEAR(course.height(course.player), 0.5f + skin, 0.001f);
    EXPECT_EQ(course.walk_for(0.5f, x_axis), 0);

    const std::uint64_t hash = course.state_hash64();
    EXPECT_FALSE(course.resize_character(course.player, {.half_height = 0.6f}).value());
    EXPECT_FALSE(course.resize_character(course.player, {.radius = 0.5f}).value());
    EXPECT_EQ(course.state_hash64(), hash);

    course.walk_for(0.5f, x_axis);
    EXPECT_TRUE(course.resize_character(course.player, {0.6f, 0.5f}).value());
    EXPECT_TRUE(is_near(course.place(course.player), {4, 1.1f + skin, 0}, 0.005f));
    course.walk_for(0.5f, -x_axis);
    EXPECT_NEAR(course.foot().x, 3.5f + skin, 0.005f);
  }
}

TEST(CharacterCalls, NewOptionsTakeEffectAndLeaveItsFootAndIdAlone) {
  Course course;
  course.add_ground();
  course.stand();
  CharacterDesc options = runner(2);
  options.position = {9, 9, 9};
  options.half_height = 1;
  options.user_data = 7;
  options.id = BodyId{77};
  course.set_character_options(course.player, options).value();
  options.position = course.position(course.player).value();
  options.id = course.player;
  EXPECT_EQ(course.character_options(course.player).value(), options);
  EXPECT_EQ(course.user_data(course.player).value(), 7);
  course.walk_for(1, x_axis);
  EXPECT_TRUE(is_near(course.place(course.player), {2, 1.3f + skin, 0}, 0.005f));
}

/// A world with a walking character, beside a twin that is spared the calls under test.
class CharacterInputs : public ::testing::Test {
 protected:
  void SetUp() override {
    for (Scene* scene : {&world, &twin}) {
      floor = scene->add_floor();
      id = scene->add_character({.position = y_axis * 0.92f}).value();
      removed = scene->add_character({.position = {5, 5, 5}}).value();
      scene->remove_body(removed).value();
      scene->step(std::array{CharacterCommand{id, {.move_x = 1}}});
    }
  }

  void TearDown() override {
    for (Scene* scene : {&world, &twin}) {
      scene->add_character({.position = {5, 5, 5}}).value();
      scene->run_ticks(5);
    }
    EXPECT_EQ(world.state_hash64(), twin.state_hash64());
  }

  template <class Value>
  void refused(const Result<Value>& result, const std::string& name,
               ErrorCode code = ErrorCode::BadArgument) {
    ASSERT_FALSE(result.ok()) << name;
    EXPECT_EQ(result.error().code, code) << name;
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, name, result.error().message);
    EXPECT_EQ(world.state_hash64(), twin.state_hash64()) << name;
  }

  template <class Field>
  void option_refused(Field CharacterDesc::* field, const char* name, Field value) {
    SCOPED_TRACE(::testing::PrintToString(value));
    CharacterDesc desc;
    desc.*field = value;
    refused(check_character(desc), name);
    refused(world.add_character(desc), name);
    refused(world.set_character_options(id, desc), name);
  }

  template <class Field>
  void state_refused(Field CharacterState::* field, const char* name, Field value) {
    CharacterState state = world.character_state(id).value();
    state.position.z = 3;
    state.*field = value;
    refused(world.set_character_state(id, state), name);
  }

  Scene world;
  Scene twin;
  BodyId floor{};
  BodyId id{};
  BodyId removed{};
};

TEST_F(CharacterInputs, InputForAnythingElseIsIgnoredAndTheLaterOfTwoCounts) {
  const CharacterInput wild{1, 1, true, true, true};
  const CharacterCommand meant{id, {.move_z = 1}};
  const std::vector<CharacterCommand> commands{
      {BodyId{99}, wild}, {id, wild}, {floor, wild}, meant, {removed, wild}, {BodyId::None, wild}};
  EXPECT_EQ(world.step(commands).characters.size(), 1U);
  twin.step(std::array{meant});
}

TEST_F(CharacterInputs, AStickThatIsNotFiniteCountsAsNone) {
  for (const float bad : {NAN, INFINITY, -INFINITY}) {
    world.step(std::array{CharacterCommand{id, {bad, 0}}});
    twin.step();
    world.step_character(id, {bad, bad, true}).value();
    twin.step_character(id, {.jump = true}).value();
    EXPECT_EQ(world.state_hash64(), twin.state_hash64()) << bad;
  }
}

TEST_F(CharacterInputs, EveryBadOptionIsRefusedByName) {
  using D = CharacterDesc;
  const std::vector<std::pair<float D::*, const char*>> amounts{
      {&D::radius, "radius"},
      {&D::half_height, "half_height"},
      {&D::mass, "mass"},
      {&D::offset, "offset"},
      {&D::max_slope_climb, "max_slope_climb"},
      {&D::min_slope_slide, "min_slope_slide"},
      {&D::step_height, "step_height"},
      {&D::step_width, "step_width"},
      {&D::snap_to_ground, "snap_to_ground"},
      {&D::push_force, "push_force"},
      {&D::max_speed, "max_speed"},
      {&D::ground_accel, "ground_accel"},
      {&D::ground_decel, "ground_decel"},
      {&D::air_accel, "air_accel"},
      {&D::air_decel, "air_decel"},
      {&D::jump_velocity, "jump_velocity"},
      {&D::jump_cut, "jump_cut"},
      {&D::terminal_velocity, "terminal_velocity"},
      {&D::dash_speed, "dash_speed"}};
  for (const auto& [field, name] : amounts) {
    for (const float bad : {NAN, INFINITY, -0.1f}) option_refused(field, name, bad);
  }
  for (const auto& [field, name] : std::span(amounts).first(3)) option_refused(field, name, 0.0f);
  option_refused(&D::max_slope_climb, "max_slope_climb", 90.5f);
  option_refused(&D::min_slope_slide, "min_slope_slide", 90.5f);
  option_refused(&D::jump_cut, "jump_cut", 1.01f);
  for (const int bad : {-1, limits::max_character_ticks + 1}) {
    option_refused(&D::coyote_ticks, "coyote_ticks", bad);
    option_refused(&D::jump_buffer_ticks, "jump_buffer_ticks", bad);
    option_refused(&D::dash_ticks, "dash_ticks", bad);
    option_refused(&D::dash_cooldown_ticks, "dash_cooldown_ticks", bad);
    option_refused(&D::dash_buffer_ticks, "dash_buffer_ticks", bad);
  }
  for (const float bad : {NAN, -INFINITY}) {
    option_refused(&D::gravity_scale, "gravity_scale", bad);
    option_refused(&D::user_data, "user_data", double{bad});
    refused(world.add_character({.position = {0, bad, 0}}), "position");
  }
  refused(world.add_character({.id = floor}), "id");
  EXPECT_TRUE(check_character({.offset = 0, .max_slope_climb = 90, .gravity_scale = -1}));
}

TEST_F(CharacterInputs, EveryBadMoveSizeOrStateIsRefusedByName) {
  using S = CharacterState;
  for (const float bad : {NAN, INFINITY}) {
    const Vec3 vector{0, 1, bad};
    refused(world.move_and_slide(id, vector), "displacement");
    state_refused(&S::position, "position", Position(vector));
    state_refused(&S::velocity, "velocity", vector);
    state_refused(&S::ground_normal, "ground_normal", vector);
    state_refused(&S::ground_position, "ground_position", Position(vector));
    state_refused(&S::ground_rotation, "ground_rotation", Quat{0, bad, 0, 1});
    state_refused(&S::platform_velocity, "platform_velocity", vector);
    for (const auto field : {&S::dash_x, &S::dash_z}) state_refused(field, "dash", bad);
    for (const auto field : {&S::facing_x, &S::facing_z}) state_refused(field, "facing", bad);
    refused(world.step(bad, std::array{CharacterCommand{id, {.jump = true}}}), "dt");
  }
  state_refused(&S::coyote, "coyote", -1);
  state_refused(&S::jump_buffer, "jump_buffer", -1);
  state_refused(&S::dash_ticks, "dash_ticks", -1);
  state_refused(&S::dash_cooldown, "dash_cooldown", -1);
  state_refused(&S::dash_buffer, "dash_buffer", -1);
  for (const float bad : {NAN, INFINITY, 0.0f, -1.0f}) {
    refused(world.resize_character(id, {bad, 0.2f}), "half_height");
    refused(world.resize_character(id, {0.2f, bad}), "radius");
  }
}

TEST_F(CharacterInputs, EveryCallRefusesWhatIsNoCharacter) {
  for (const BodyId other : {removed, BodyId{99}, floor}) {
    const std::string name =
        other == floor ? "character" : "no body " + std::to_string(static_cast<int>(other));
    const ErrorCode code = other == floor ? ErrorCode::BadArgument : ErrorCode::UnknownId;
    refused(world.move_and_slide(other, x_axis), name, code);
    refused(world.drop_through(other), name, code);
    refused(world.resize_character(other, {.radius = 1}), name, code);
    refused(world.character_options(other), name, code);
    refused(world.set_character_options(other, {}), name, code);
    refused(world.character_state(other), name, code);
    refused(world.set_character_state(other, {}), name, code);
    refused(world.step_character(other), name, code);
  }
}

}  // namespace
}  // namespace plumb::testing::calls_test
