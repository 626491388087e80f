// Characters, from C and from C++, and what their calls refuse.

#include <array>
#include <bit>
#include <limits>

#include "capi/mirror.hpp"

namespace plumb::testing::mirror_characters_test {
namespace {

constexpr std::uint32_t input_size = sizeof(PlumbCharacterInput);

CharacterReport in_cpp(const PlumbCharacterReport& report) {
  return {BodyId{report.id},
          report.grounded != 0,
          report.landed != 0,
          report.jumped != 0,
          report.dashed != 0,
          report.hit_ceiling != 0,
          std::bit_cast<Vec3>(report.ground_normal)};
}

/// Character 2, which can dash, stands on the floor.
class CCharacters : public CMirror {
 protected:
  CCharacters() {
    options.dash_ticks = 3;
    both(plumb_character_add(world, &options, &id, &error),
         twin.add_character({.position = {0, 1, 0}, .dash_ticks = 3}));
    step(20);
  }

  void add_slab(Position position, bool one_way = false) {
    desc.type = PLUMB_BODY_STATIC;
    desc.flags = one_way ? std::uint32_t{PLUMB_BODY_ONE_WAY} : 0;
    desc.position = std::bit_cast<PlumbPosition>(position);
    shape.half_extents = {2, 0.1f, 2};
    both(add(), twin.add_body({.type = BodyType::Static,
                               .shape = Box{{2, 0.1f, 2}},
                               .position = position,
                               .one_way = one_way}));
  }

  std::span<const PlumbCharacterReport> reports() {
    const PlumbCharacterReport* found = nullptr;
    std::uint32_t count = 0;
    ok(plumb_world_character_reports(world, &found, &count, &error));
    return {found, count};
  }

  static constexpr BodyId hero{2};
  PlumbCharacterDesc options = character_at({0, 1, 0});
  PlumbCharacterMove move = sized<PlumbCharacterMove>();
  PlumbCharacterState state = sized<PlumbCharacterState>();
};

TEST_F(CCharacters, OptionsArriveAndComeBack) {
  options.id = 40;
  options.layer = PLUMB_LAYER_ENEMY;
  options.user_data = 0.125;
  const CharacterDesc expected{.position = {0, 1, 0},
                               .layer = Layer::Enemy,
                               .dash_ticks = 3,
                               .user_data = 0.125,
                               .id = BodyId{40}};
  ok(plumb_character_check(&options, &error));
  both(plumb_character_add(world, &options, &id, &error), twin.add_character(expected));

  options.flags = 1;
  for (bool CharacterDesc::* const flag :
       {&CharacterDesc::step_over_dynamic, &CharacterDesc::push_bodies, &CharacterDesc::lock_z,
        &CharacterDesc::report_contacts, &CharacterDesc::motor,
        &CharacterDesc::dash_invulnerable}) {
    CharacterDesc changed = expected;
    changed.*flag = !(changed.*flag);
    both(plumb_character_set_options(world, id, &options, &error),
         twin.set_character_options(expected.id, changed));
    auto found = sized<PlumbCharacterDesc>();
    ok(plumb_character_options(world, id, &found, &error));
    EXPECT_TRUE(same_bits(found, options)) << options.flags;
    options.flags *= 2;
  }
  expect_read(plumb_character_exists, 1U);
  for (const PlumbBodyId other : {1U, 99U}) {
    id = other;
    expect_read(plumb_character_exists, 0U);
  }
}

TEST_F(CCharacters, AStateArrivesAndComesBack) {
  ok(plumb_character_state_init(&state, sizeof(state), &error));
  both(plumb_character_set_state(world, id, &state, &error), twin.set_character_state(hero, {}));

  state.flags = PLUMB_CHARACTER_IS_JUMPING;
  state.velocity = {4, 5, 6};
  state.coyote = 1;
  both(plumb_character_set_state(world, id, &state, &error),
       twin.set_character_state(hero, {.velocity = {4, 5, 6}, .coyote = 1, .jumping = true}));
  auto found = sized<PlumbCharacterState>();
  ok(plumb_character_state(world, id, &found, &error));
  EXPECT_TRUE(same_bits(found, state));
}

TEST_F(CCharacters, InputsArriveAndReportsComeBack) {
  add_slab({0, 2.4f, 0});
  options = character_at({9, 4, 0});
  both(plumb_character_add(world, &options, &id, &error),
       twin.add_character({.position = {9, 4, 0}}));
  add_slab({9, 2.9f, 0}, true);
  std::array<int, 4> seen{};
  for (int tick = 0; tick < 70; ++tick) {
    const bool jump = tick < 20;
    const bool dash = tick == 50;
    const bool drop = tick == 20;
    const std::array<PlumbCharacterInput, 3> inputs{
        {{4, 0, 0, 4U * drop}, {99, 1, 1, 0}, {2, 0.25f, -0.5f, 1U * jump + 2U * dash}}};
    const std::array<CharacterCommand, 2> commands{
        {{hero, {0.25f, -0.5f, jump, dash}}, {BodyId{4}, {.drop = drop}}}};
    const float dt = 0.02f;
    const bool own_dt = tick % 2 == 0;
    const Result expected = own_dt ? Result(twin.step(commands)) : twin.step(dt, commands);
    both(plumb_world_step_with(world, own_dt ? nullptr : &dt, inputs.data(), input_size, 3, &error),
         expected);
    ASSERT_EQ(reports().size(), 2U);
    const CharacterReport report = in_cpp(reports()[0]);
    EXPECT_EQ(report, expected->characters[0]);
    EXPECT_EQ(in_cpp(reports()[1]), expected->characters[1]);
    seen = {seen[0] + report.jumped, seen[1] + report.hit_ceiling, seen[2] + report.landed,
            seen[3] + report.dashed};
  }
  for (const int count : seen) EXPECT_GT(count, 0);
  EXPECT_LT(twin.position(BodyId{4})->y, 2.9f) << "it did not drop";
}

TEST_F(CCharacters, ARestoreEmptiesTheReports) {
  PlumbCheckpoint* checkpoint = nullptr;
  ok(plumb_world_save(world, &checkpoint, &error));
  EXPECT_EQ(reports().size(), 1U);
  ok(plumb_world_restore(world, checkpoint, &error));
  EXPECT_TRUE(reports().empty());
  ok(plumb_checkpoint_destroy(&checkpoint, &error));
}

TEST_F(CCharacters, OneCharacterStepsAlone) {
  const PlumbCharacterInput input{2, 1, 0.5f, PLUMB_BUTTON_JUMP};
  PlumbCharacterReport report{};
  const Result expected = twin.step_character(hero, {1, 0.5f, true});
  both(plumb_character_step(world, &input, input_size, &report, &error), expected);
  EXPECT_EQ(in_cpp(report), expected.value());
  EXPECT_EQ(report.jumped, 1);
  both(plumb_character_step(world, &input, input_size, nullptr, &error),
       twin.step_character(hero, {1, 0.5f, true}));
}

TEST_F(CCharacters, AMoveGivesItsHits) {
  add_slab({0, 2.4f, 0});
  for (const float rise : {1.0f, -1.0f}) {
    const PlumbVec3 displacement{0.5f, rise, 0.25f};
    const PlumbCharacterHit* hits = nullptr;
    const Result expected = twin.move_and_slide(hero, {0.5f, rise, 0.25f});
    both(plumb_character_move_and_slide(world, 2, &displacement, &move, &hits, &error), expected);
    EXPECT_EQ(move.hit_ceiling, rise > 0 ? 1U : 0U);
    EXPECT_EQ(move.grounded, rise > 0 ? 0U : 1U);
    EXPECT_EQ(BodyId{move.ground_body}, expected->ground_body);
    EXPECT_TRUE(same_bits(move.moved, expected->moved));
    EXPECT_TRUE(same_bits(move.ground_normal, expected->ground_normal));
    ASSERT_EQ(move.hit_count, expected->hits.size());
    ASSERT_GT(move.hit_count, 0U);
    EXPECT_EQ(std::bit_cast<CharacterHit>(hits[move.hit_count - 1]), expected->hits.back());
  }
}

TEST_F(CCharacters, ItIsResizedWhereThereIsRoomAndDropsThrough) {
  add_slab({0, 2.4f, 0});
  const float small = 0.25f;
  const float tall = 2;
  std::uint32_t resized = 7;
  both(plumb_character_resize(world, 2, &tall, nullptr, &resized, &error),
       twin.resize_character(hero, {.half_height = tall}));
  EXPECT_EQ(resized, 0U);
  both(plumb_character_resize(world, 2, nullptr, &small, &resized, &error),
       twin.resize_character(hero, {.radius = small}));
  EXPECT_EQ(resized, 1U);
  both(plumb_character_resize(world, 2, &small, nullptr, nullptr, &error),
       twin.resize_character(hero, {.half_height = small}));

  add_slab({0, 0.01f, 0}, true);
  const PlumbPosition above{0, 0.7f, 0};
  both(plumb_body_set_position(world, 2, &above, &error), twin.set_position(hero, {0, 0.7f, 0}));
  step(20);
  const std::uint64_t standing = hash();
  both(plumb_character_drop_through(world, 2, &error), twin.drop_through(hero));
  EXPECT_NE(hash(), standing);
}

TEST_F(CCharacters, BadOptionsAndStatesAreRefusedByName) {
  const PlumbCharacterDesc good = options;
  const auto refuse = [&](std::string_view words, PlumbStatus code = PLUMB_BAD_ARGUMENT) {
    refused(plumb_character_check(&options, &error), words, code);
    refused(plumb_character_add(world, &options, &id, &error), words, code);
    refused(plumb_character_set_options(world, 2, &options, &error), words, code);
    options = good;
  };
  options.radius = -1;
  refuse("radius");
  options.layer = 0x10001;
  refuse("layer must be at most 65535");
  options.mask = 0x10001;
  refuse("mask must be at most 65535");
  options.flags = 2 * PLUMB_CHARACTER_DASH_VULNERABLE;
  refuse("flags", PLUMB_UNSUPPORTED);
  options.size = 8;
  refuse("has size 8");
  refused(plumb_character_check(nullptr, &error), "desc is null");
  refused(plumb_character_options(world, 2, nullptr, &error), "options is null");
  refused(plumb_character_options(world, 9, &options, &error), "no body 9", PLUMB_UNKNOWN_ID);
  const float nothing = 0;
  refused(plumb_character_resize(world, 2, &nothing, nullptr, &id, &error), "half_height");

  ok(plumb_character_state(world, 2, &state, &error));
  state.velocity.y = std::numeric_limits<float>::quiet_NaN();
  refused(plumb_character_set_state(world, 2, &state, &error), "velocity");
  state.flags = 2 * PLUMB_CHARACTER_IS_DROPPING;
  refused(plumb_character_set_state(world, 2, &state, &error), "state flags", PLUMB_UNSUPPORTED);
  refused(plumb_character_set_state(world, 2, nullptr, &error), "state is null");
  EXPECT_EQ(id, 2U);
  EXPECT_EQ(hash(), twin.state_hash64());
}

TEST_F(CCharacters, ABadMoveOrInputMovesNothing) {
  const PlumbVec3 ahead{1, 0, 0};
  const auto slide = [&](PlumbBodyId body, const PlumbVec3* by, PlumbCharacterMove* out) {
    return plumb_character_move_and_slide(world, body, by, out, nullptr, &error);
  };
  refused(slide(2, nullptr, &move), "displacement is null");
  refused(slide(2, &ahead, nullptr), "move is null");
  refused(slide(1, &ahead, &move), "character");
  move.size = 0;
  refused(slide(2, &ahead, &move), "move has size 0");
  refused(plumb_character_drop_through(world, 9, &error), "no body 9", PLUMB_UNKNOWN_ID);

  const PlumbCharacterInput inputs[] = {{2, 1, 0, 0}, {2, 1, 0, 2 * PLUMB_BUTTON_DROP}};
  const float back = -1;
  refused(plumb_world_step_with(world, &back, inputs, input_size, 1, &error), "dt must be from 0");
  refused(plumb_world_step_with(world, nullptr, nullptr, input_size, 1, &error), "inputs is null");
  refused(plumb_world_step_with(world, nullptr, inputs, 4, 1, &error), "inputs has size 4");
  refused(plumb_world_step_with(world, nullptr, inputs, input_size, 0xFFFFFFFF, &error),
          "count must be at most");
  refused(plumb_world_step_with(world, nullptr, inputs, input_size, 2, &error), "input buttons",
          PLUMB_UNSUPPORTED);
  refused(plumb_character_step(world, nullptr, input_size, nullptr, &error), "input is null");
  refused(plumb_character_step(world, inputs, 4, nullptr, &error), "input has size 4");
  refused(plumb_world_character_reports(world, nullptr, &id, &error), "reports is null");
  EXPECT_EQ(reports().size(), 1U);
  EXPECT_EQ(hash(), twin.state_hash64());
}

}  // namespace
}  // namespace plumb::testing::mirror_characters_test
