// Prediction and rollback: the same state and input give the same bits.

#include <charconv>

#include "characters/course.hpp"
#include "support/random_characters.hpp"

namespace plumb::testing::replay_test {
namespace {

/// As JSON has it: the shortest digits that tell it apart, and no sign on a zero.
template <class Number>
Number through_text(Number number) {
  std::array<char, 32> text{};
  std::to_chars(text.data(), text.data() + text.size() - 1, number == 0 ? 0 : number);
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

CharacterState through_text(CharacterState state) {
  for (Position* v : {&state.position, &state.ground_position}) {
    *v = {through_text(v->x), through_text(v->y), through_text(v->z)};
  }
  for (Vec3* v : {&state.velocity, &state.ground_normal, &state.platform_velocity}) {
    *v = {through_text(v->x), through_text(v->y), through_text(v->z)};
  }
  Quat& turn = state.ground_rotation;
  for (float* number : {&state.dash_x, &state.dash_z, &state.facing_x, &state.facing_z, &turn.x,
                        &turn.y, &turn.z, &turn.w}) {
    *number = through_text(*number);
  }
  return state;
}

/// A walled yard with stairs, slopes, a one-way shelf and a trigger. The player is on a turntable.
struct Yard : Course {
  Yard(Stuff stuff, float spin) : Course({.heading = 20, .stuff = stuff}) {
    add_ground();
    for (const Vec3& out : {x_axis, -x_axis, z_axis, -z_axis}) add_face(out * 5, -out);
    for (const float step : {1.f, 2.f, 3.f}) add_block({2 + step / 2, 0, -5}, {5, step / 4, 5});
    add_face(x_axis * -2.5f, slope_normal(-25));
    add_face(x_axis * -4, slope_normal(-60));
    add_block({-5, 1.4f, 2}, {5, 1.5f, 5}, {.type = BodyType::Static, .one_way = true});
    add_trigger(Box{{9, 9, 0.5f}}, {}).value();
    table = add_block({-1.5f, 0, -1.5f}, {1.5f, 0.2f, 1.5f},
                      {.type = BodyType::Kinematic, .angular_velocity = y_axis * spin});
    stand({0.7f, 0.2f, 0}, {.report_contacts = true, .dash_ticks = 8});
  }

  BodyId table{};
};

constexpr int ticks = 240;

/// It idles, dashes and jumps, and then changes its mind at random.
CharacterInput script(int tick) {
  if (tick < 60) return {.jump = tick >= 35, .dash = tick == 20};
  Random random(static_cast<std::uint64_t>(tick / 9));
  return random_input(random);
}

CharacterReport step_with(World& world, BodyId id, const CharacterInput& input) {
  return world.step(std::array{CharacterCommand{id, input}}).characters.front();
}

struct Moment {
  CharacterState before;
  CharacterReport report;
  CharacterState after;
};

std::vector<Moment> record(Yard& yard) {
  std::vector<Moment> moments;
  for (int tick = 0; tick < ticks; ++tick) {
    const CharacterState before = yard.player_state();
    const CharacterReport report = step_with(yard, yard.player, script(tick));
    moments.push_back({before, report, yard.player_state()});
  }
  return moments;
}

::testing::AssertionResult agrees(const Yard& yard, const CharacterReport& report,
                                  const Moment& moment) {
  const CharacterState state = yard.player_state();
  if (state == moment.after && report == moment.report) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << label(
             state == moment.after ? "The reports differ:" : "The states differ:", state.position,
             "at", state.velocity, "for", moment.after.position, "at", moment.after.velocity);
}

constexpr std::array stuffs{Stuff::Boxes, Stuff::Meshes};

TEST(Prediction, AStateSentAsTextReplaysToTheSameBitsInAnotherWorld) {
  for (const Stuff stuff : stuffs) {
    Yard server(stuff, 1.5f);
    const std::vector<Moment> moments = record(server);
    Yard client(stuff, 1.5f);
    for (int from = 0; from + 30 <= ticks; ++from) {
      const Checkpoint astray = client.save();
      client.set_character_state(client.player, through_text(moments[from].before)).value();
      for (int tick = from; tick < from + 30; ++tick) {
        ASSERT_TRUE(agrees(client, step_with(client, client.player, script(tick)), moments[tick]))
            << "tick " << tick << " from " << from;
      }
      client.restore(astray).value();
      step_with(client, client.player, script(from + 1000));
    }
  }
}

TEST(Prediction, SteppingOneCharacterGivesTheBitsOfAStepWhereNothingElseMoves) {
  for (const Stuff stuff : stuffs) {
    Yard server(stuff, 0);
    const std::vector<Moment> moments = record(server);
    Yard client(stuff, 0);
    for (int from = 0; from + 30 <= ticks; ++from) {
      client.set_character_state(client.player, through_text(moments[from].before)).value();
      for (int tick = from; tick < from + 30; ++tick) {
        const CharacterReport report = client.step_character(client.player, script(tick)).value();
        ASSERT_TRUE(agrees(client, report, moments[tick])) << "tick " << tick << " from " << from;
      }
    }
  }
}

TEST(Prediction, SteppingOneCharacterPushesNothingRaisesNothingAndTakesNoTick) {
  Course course;
  course.add_ground();
  const BodyId crate = course.add_crate({3.5f, 0.5f, 0}, splat(0.5f), {.mass = 1});
  course.add_trigger(Box{{0.1f, 2, 2}}, {1.5f, 1, 0}).value();
  const BodyId ball = course.add({.shape = Sphere{1}, .position = {0, 50, 9}});
  course.stand();
  course.run_seconds(1);
  const std::uint64_t tick = course.tick();
  const std::array bystanders{course.state(crate), course.state(ball)};
  ASSERT_TRUE(bystanders[0].sleeping);
  const CharacterState start = course.player_state();

  for (int count = 0; count < 60; ++count) course.step_character(course.player, {1, 0}).value();
  EXPECT_NEAR(course.foot().x, 3 - reach, 0.005f);
  EXPECT_EQ(course.tick(), tick);
  EXPECT_EQ((std::array{course.state(crate), course.state(ball)}), bystanders);

  course.set_character_state(course.player, start).value();
  EXPECT_TRUE(course.step().events.empty());
  EXPECT_TRUE(is_near(course.place(crate), bystanders[0].position, 0.001f));
}

TEST(CharacterRollback, GoesOnAlikeFromMidJumpMidDashAndAPlatformInPlaceOrFromBytes) {
  using Outcome = std::pair<std::uint64_t, std::vector<Event>>;
  Yard yard(Stuff::Meshes, 1.5f);
  for (const float x : {-2.f, 2.f}) yard.add_crate({x, 0.5f, -2.5f}, splat(0.4f), {.mass = 10});
  const auto play = [&](World& world, int tick) {
    const auto events = world.step(std::array{CharacterCommand{yard.player, script(tick)}}).events;
    return Outcome{world.state_hash64(), {events.begin(), events.end()}};
  };
  std::vector<Checkpoint> checkpoints;
  std::vector<Outcome> outcomes;
  for (int tick = 0; tick < ticks; ++tick) {
    checkpoints.push_back(yard.save());
    outcomes.push_back(play(yard, tick));
  }

  int jumping = 0;
  int dashing = 0;
  int riding = 0;
  for (int from = ticks - 20; from >= 0; from -= 3) {
    yard.restore(checkpoints[from]).value();
    World loaded = restore_physics(yard.snapshot()).value();
    const CharacterState state = yard.player_state();
    ASSERT_EQ(loaded.character_state(yard.player).value(), state) << "at " << from;
    ASSERT_EQ(loaded.character_options(yard.player).value(),
              yard.character_options(yard.player).value());
    jumping += state.jumping ? 1 : 0;
    dashing += state.dash_ticks > 0 ? 1 : 0;
    riding += state.ground_body == yard.table ? 1 : 0;
    for (int tick = from; tick < from + 20; ++tick) {
      ASSERT_EQ(play(yard, tick), outcomes[tick]) << "in place, tick " << tick << " from " << from;
      ASSERT_EQ(play(loaded, tick), outcomes[tick]) << "loaded, tick " << tick << " from " << from;
    }
  }
  EXPECT_GT(jumping, 0);
  EXPECT_GT(dashing, 0);
  EXPECT_GT(riding, 0);
}

}  // namespace
}  // namespace plumb::testing::replay_test
