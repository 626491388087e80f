// The lifecycle, the clocks, the order of hooks, and what scripts can do.

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>

#include "scene/stage.hpp"

namespace plumb::scene::frames_test {
namespace {

using Log = std::vector<std::string>;
const RunnerSettings fixed{.fixed_clock = true};
const RunnerSettings unblended{.fixed_clock = true, .interpolate = false};

void log_contacts(Stage& stage, entt::entity entity, Log& log, const std::string& name = "") {
  const auto note = [&log, name](const char* hook) {
    return [&log, name, hook](ScriptApi&, entt::entity, const Contact&) {
      log.push_back(name + hook);
    };
  };
  stage.runner
      .add_script(entity, {.on_collision_enter = note("enter"),
                           .on_collision_exit = note("exit"),
                           .on_trigger_enter = note("in"),
                           .on_trigger_exit = note("out")})
      .value();
}

TEST(Lifecycle, SimulatesNothingBeforeStartAndFreesTheWorldAtStop) {
  Stage stage;
  const entt::entity crate = stage.add_crate({0, 5, 0});
  const entt::entity lift =
      stage.add({9, 0, 0}, RigidBody{.type = BodyType::Kinematic}, Stage::box());
  EXPECT_FALSE(stage.runner.api(crate).raycast({}, {0, 1, 0}, 9));
  stage.runner.prewarm().value();
  EXPECT_TRUE(contains(stage.runner.frame(1).error().message, "not started"));
  EXPECT_EQ(stage.at(crate).position.y, 5);
  stage.at(lift).position.y = 2;
  stage.runner.start().value();
  EXPECT_NEAR(stage.top(9), 2.5f, 1e-4f);
  EXPECT_FALSE(stage.runner.frame(NAN));

  stage.on_frame(crate, [&](ScriptApi&, float) {
    EXPECT_TRUE(contains(stage.runner.frame(1).error().message, "inside a hook"));
    stage.runner.stop();
  });
  stage.on_frame(lift, [](ScriptApi&, float) { ADD_FAILURE() << "ran after stop"; });
  stage.run(1);
  EXPECT_EQ(stage.runner.world(), nullptr);
  EXPECT_LT(stage.at(crate).position.y, 5);
}

struct Listener {
  Log log;
  void fixed_update(float /*dt*/) { log.emplace_back("fixed"); }
  void update(float /*dt*/) { log.emplace_back("update"); }
  void pre(const PhaseInfo& /*info*/) { log.emplace_back("pre"); }
  void physics(const PhaseInfo& /*info*/) { log.emplace_back("physics"); }
  void post(const PhaseInfo& info) { log.push_back("post" + std::to_string(info.events.size())); }
  void own(ScriptApi& /*api*/, float /*dt*/) { log.emplace_back("own"); }
  void enter(ScriptApi& /*api*/, entt::entity /*other*/, const Contact& contact) {
    log.emplace_back(contact.normal.y > 0 ? "enter up" : "enter down");
  }
};

Log order_of_a_frame(const RunnerSettings& settings) {
  Listener listener;
  Stage stage(settings);
  stage.add_floor();
  const entt::entity crate = stage.add_crate({0, 0.499f, 0});
  PhysicsRunner& runner = stage.runner;
  runner.on_fixed_update().connect<&Listener::fixed_update>(listener);
  runner.on_update().connect<&Listener::update>(listener);
  runner.on_update(crate).connect<&Listener::own>(listener);
  runner.on_phase(Phase::PrePhysics).connect<&Listener::pre>(listener);
  runner.on_phase(Phase::Physics).connect<&Listener::physics>(listener);
  runner.on_phase(Phase::PostPhysics).connect<&Listener::post>(listener);
  runner.on_collision_enter().connect<&Listener::enter>(listener);
  stage.run(1, 2 * tick_time);
  return listener.log;
}

TEST(Frame, RunsItsHooksInOrderOnBothClocks) {
  EXPECT_EQ(order_of_a_frame(fixed),
            (Log{"fixed", "pre", "physics", "post1", "fixed", "pre", "physics", "post0", "own",
                 "update", "enter up", "enter down"}));
  EXPECT_EQ(order_of_a_frame({}), (Log{"fixed", "fixed", "pre", "physics", "post1", "own", "update",
                                       "enter up", "enter down"}));
}

TEST(Frame, WithoutTheFixedClockStepsOnceByAtMostAThirtieth) {
  Stage stage({.gravity = {}});
  const entt::entity puck = stage.add({}, RigidBody{.linear_velocity = {30, 0, 0}}, Stage::ball());
  float seen = 0;
  stage.on_frame(puck, [&](ScriptApi&, float) { seen = stage.at(puck).position.x; });
  stage.run(1, 0.01);
  EXPECT_NEAR(seen, 0.3f, 1e-5f);
  stage.run(1, 5);
  EXPECT_NEAR(seen, 1.3f, 1e-5f);
  EXPECT_EQ(stage.runner.step_count(), 2U);
  EXPECT_EQ(stage.runner.tick(), 5U);
}

TEST(Frame, ScalesTimeAndAtZeroRunsOnlyOnUpdate) {
  for (const RunnerSettings& settings : {fixed, RunnerSettings{}}) {
    Stage stage(settings);
    const entt::entity crate = stage.add_crate({0, 5, 0});
    std::vector<float> updates;
    stage.on_frame(crate, [&](ScriptApi&, float dt) { updates.push_back(dt); });
    stage.runner.set_time_scale(0.5).value();
    stage.run(21);
    EXPECT_EQ(stage.runner.tick(), 10U);
    EXPECT_FLOAT_EQ(updates.back(), 1.0f / 120);

    stage.runner.api(crate).set_time_scale(0).value();
    const Transform paused = stage.at(crate);
    const std::uint64_t hash = stage.world().state_hash64();
    stage.run(5);
    EXPECT_EQ(stage.runner.tick(), 10U);
    EXPECT_EQ(stage.at(crate), paused);
    EXPECT_EQ(stage.world().state_hash64(), hash);
    EXPECT_EQ(updates.size(), 26U);
    EXPECT_EQ(updates.back(), 0);
    EXPECT_FALSE(stage.runner.set_time_scale(-1));
  }
}

// Every script reads the transform that it writes, so a blended pose would change the hash.
std::uint64_t hash_at_tick_590(int frame_rate, const RunnerSettings& settings) {
  Stage stage(settings);
  stage.add_floor();
  const entt::entity blade =
      stage.add({-4, 0.5f, 0}, RigidBody{.type = BodyType::Kinematic}, Stage::box());
  const entt::entity raft = stage.add({0, 0.1f, 6}, Stage::box({2, 0.1f, 2}));
  const entt::entity hero = stage.add({0, 1.2f, 6}, Collider{{{.shape = Capsule{0.5f, 0.4f}}}});
  const entt::entity crate = stage.add_crate({0, 3, 0});
  stage.add({0, 1, 0}, Parent{crate}, RigidBody{.type = BodyType::Fixed, .sensor = true},
            Stage::ball());
  stage.on_tick(blade, [&](ScriptApi&, float dt) { stage.at(blade).position.x += dt; });
  stage.on_tick(raft, [&](ScriptApi&, float dt) { stage.at(raft).position.x += dt / 2; });
  stage.on_tick(hero, [&](ScriptApi& api, float dt) {
    api.move_and_slide({0, -dt, static_cast<float>(7 - stage.at(hero).position.z) * dt}).value();
  });
  std::uint64_t hash = 0;
  stage.on_tick(crate, [&](ScriptApi&, float) {
    const std::uint64_t tick = stage.world().tick();
    if (tick % 100 == 50) stage.add_crate(stage.at(crate).position + Vec3{0.3f, 3, 0});
    if (tick == 200) stage.at(crate).position.z += 0.25f;
    if (tick == 590) hash = stage.world().state_hash64();
  });
  stage.run(10 * frame_rate, 1.0 / frame_rate);
  EXPECT_EQ(stage.runner.tick(), 600U);
  stage.run(1, 20);
  EXPECT_EQ(stage.runner.tick(), 605U);
  stage.run(1, 0);
  EXPECT_EQ(stage.runner.step_count(), 605U);
  return hash;
}

TEST(Frame, R6GivesTheSameHashAtAnyRateAndCapsCatchingUp) {
  const std::uint64_t hash = hash_at_tick_590(60, unblended);
  EXPECT_NE(hash, 0U);
  for (const int rate : {30, 60, 144}) EXPECT_EQ(hash_at_tick_590(rate, fixed), hash) << rate;
}

TEST(Frame, ATickSeesTheFixedCollidersThatTheLastOneMoved) {
  // With nothing that can move, there is no step and no phase.
  for (const bool has_steps : {false, true}) {
    Stage stage(fixed);
    const entt::entity slab = stage.add({0, -0.5f, 0}, Stage::box());
    std::vector<float> tops;
    auto raise = [&](const PhaseInfo&) { stage.at(slab).position.y += 1; };
    if (has_steps) stage.add_crate({9, 0, 0});
    stage.runner.on_phase(Phase::PostPhysics).connect<&decltype(raise)::operator()>(raise);
    stage.on_tick(slab, [&](ScriptApi&, float) {
      tops.push_back(std::round(stage.top(0)));
      if (!has_steps) raise({});
    });
    stage.run(1, 3 * tick_time);
    EXPECT_EQ(tops, (std::vector<float>{0, 1, 2})) << has_steps;
  }
}

TEST(Frame, WhatIsSpawnedDoesNotDependOnTheIndicesThatEffectsLeftFree) {
  const auto hash_after = [](std::size_t sparks) {
    Stage stage(fixed);
    stage.add_floor();
    stage.run(1);
    std::vector<entt::entity> effects(sparks);
    stage.registry.create(effects.begin(), effects.end());
    for (const entt::entity spark : effects) stage.registry.destroy(spark);
    const entt::entity cart = stage.add_crate({0, 1, 0});
    for (const float x : {-1.0f, 1.0f}) {
      stage.add({x, 0, 0}, Parent{cart}, Stage::box({0.4f, 0.3f + x / 10, 0.4f}));
      stage.add({}, Joint{.kind = JointKind::Rope, .a = cart, .b = stage.add_crate({x, 3, 0})});
    }
    stage.run(30);
    return stage.world().state_hash64();
  };
  EXPECT_EQ(hash_after(9), hash_after(0));
}

TEST(Frame, BlendsWhatIsDrawnButNotATeleport) {
  Stage stage({.fixed_clock = true, .gravity = {}});
  const entt::entity puck = stage.add(
      {}, RigidBody{.linear_velocity = {60, 0, 0}, .angular_velocity = {0, 6, 0}}, Stage::ball());
  stage.run(1, 2.25 * tick_time);
  EXPECT_FLOAT_EQ(stage.runner.alpha(), 0.25f);
  EXPECT_NEAR(stage.at(puck).position.x, 1.25f, 1e-4f);
  EXPECT_NEAR(stage.at(puck).rotation.y, rotation_about({0, 1, 0}, 0.125f).y, 1e-4f);
  stage.at(puck).scale = {2, 2, 2};
  stage.run(1, 0.25 * tick_time);
  EXPECT_NEAR(stage.at(puck).position.x, 1.5f, 1e-4f);
  EXPECT_NEAR(stage.body(puck).position.x, 2, 1e-4f);
  stage.at(puck).position = {100, 0, 0};
  stage.run(1, 0.25 * tick_time);
  EXPECT_EQ(stage.at(puck).position.x, 100);
  stage.runner.api(puck).set_velocity({}).value();
  stage.at(puck).position.x = 200;
  stage.run(1);
  EXPECT_EQ(stage.at(puck).position.x, 200);
}

TEST(Frame, DoesNoStepUntilSomethingCanMove) {
  Stage stage(fixed);
  Log log;
  log_contacts(stage, stage.add_floor(), log);
  stage.run(5);
  EXPECT_EQ(stage.runner.tick(), 5U);
  EXPECT_EQ(stage.world().tick(), 0U);
  const BodyId ball =
      stage.world().add_body({.shape = Sphere{0.5f}, .position = {0, 0.499f, 0}}).value();
  stage.run(2);
  stage.world().remove_body(ball).value();
  stage.run(5);
  EXPECT_EQ(stage.world().tick(), 3U);
  EXPECT_EQ(log, (Log{"enter", "exit"}));
}

TEST(Hooks, ReportTheNetChangeOfAFrame) {
  for (const bool brief : {false, true}) {
    Stage stage({.fixed_clock = true, .gravity = {}, .brief_contacts = brief});
    Log log;
    Listener raw;
    stage.runner.on_phase(Phase::PostPhysics).connect<&Listener::post>(raw);
    log_contacts(stage, stage.add({2, 0, 0}, Collider{{{.shape = Sphere{0.1f}, .sensor = true}}}),
                 log, "gate ");
    log_contacts(stage, stage.add({}, RigidBody{.linear_velocity = {60, 0, 0}}, Stage::ball()),
                 log);
    stage.run(1, 5 * tick_time);
    EXPECT_EQ(std::ranges::count(raw.log, "post1"), 2);
    EXPECT_EQ(log, (brief ? Log{"gate in", "in", "gate out", "out"} : Log{}));
  }
}

TEST(Hooks, ReachCharacters) {
  Stage stage;
  Log log;
  stage.add_floor();
  stage.add({2, 1, 0}, Collider{{{.shape = Sphere{0.2f}, .sensor = true}}});
  stage.add({5, 0.5f, 0}, RigidBody{.mass = 1000}, Stage::box());
  const entt::entity hero = stage.add({0, 0.92f, 0}, Character{});
  log_contacts(stage, hero, log);
  stage.on_tick(hero, [](ScriptApi& api, float) { api.set_input({.move_x = 1}).value(); });
  stage.run(60);
  EXPECT_EQ(log, (Log{"in", "out", "enter"}));
}

TEST(Hooks, ReachACharacterFromAFixedBodyOnlyIfItAsks) {
  for (const bool asks : {false, true}) {
    Stage stage;
    Log log;
    log_contacts(stage, stage.add_floor(), log, "floor ");
    log_contacts(stage, stage.add({0, 1, 0}, Character{.report_contacts = asks}), log);
    stage.run(20);
    EXPECT_EQ(log, (asks ? Log{"floor enter", "enter"} : Log{}));
  }
}

TEST(Hooks, MayCreateAndDestroyEntitiesAndScripts) {
  Stage stage(fixed);
  const entt::entity floor = stage.add_floor();
  std::vector<entt::entity> left;
  int landings = 0;
  Script shatter;
  shatter.on_collision_enter = [&](ScriptApi& api, entt::entity other, const Contact& contact) {
    EXPECT_TRUE(other == floor && contact.speed > 1);
    stage.runner.remove_scripts(api.entity());
    stage.registry.destroy(api.entity());
    if (++landings < 4)
      stage.runner.add_script(stage.add_crate({3.0f * landings, 1, 0}), shatter).value();
  };
  stage.runner.add_script(stage.add_crate({0, 1, 0}), shatter).value();
  stage.runner
      .add_script(floor, {.on_collision_exit = [&](ScriptApi&, entt::entity other,
                                                   const Contact&) { left.push_back(other); }})
      .value();
  stage.run(120);
  EXPECT_EQ(landings, 4);
  EXPECT_EQ(std::set(left.begin(), left.end()).size(), 4U);
  EXPECT_EQ(stage.world().body_count(), 1U);
}

#ifdef __cpp_exceptions
TEST(Hooks, AThrowIsReportedWithItsEntityAndTheFrameGoesOn) {
  Stage stage(fixed);
  const entt::entity bad = stage.add({0, 5, 0}, Name{"bad"}, RigidBody{}, Stage::box());
  int others = 0;
  stage.on_tick(bad, [](ScriptApi&, float) { throw std::runtime_error("no ammo"); });
  stage.on_tick(bad, [&](ScriptApi&, float) { ++others; });
  stage.on_frame(stage.add({}), [&](ScriptApi&, float) { ++others; });
  stage.run(1);
  EXPECT_EQ(stage.error(), R"(entity "bad": on_fixed_update threw: no ammo)");
  EXPECT_EQ(others, 2);
  EXPECT_EQ(stage.runner.step_count(), 1U);
}
#endif

TEST(ScriptApi, TheFirstMovePromotesByCapsuleOrBounds) {
  Stage stage;
  stage.add_floor();
  const entt::entity wall = stage.add({3, 2, 0}, Stage::box({0.5f, 2, 20}));
  const std::vector<entt::entity> movers{
      stage.add({0, 2, 0}, RigidBody{}, Collider{{{.shape = Capsule{0.6f, 0.3f}}}}),
      stage.add({0, 2, 3},
                Collider{{{.shape = Box{{0.3f, 0.9f, 0.2f}}, .position = {0, 0.9f, 0}}}}),
      stage.add({0, 2, 6}, Bounds{{0, 0.9f, 0}, {0.3f, 0.9f, 0.3f}})};
  stage.run(0);
  EXPECT_FALSE(stage.runner.api(wall).move_and_slide({NAN, 0, 0}));
  EXPECT_FALSE(stage.world().is_character(stage.runner.body_of(wall)));
  for (const entt::entity mover : movers) {
    stage.runner.api(mover).move_and_slide({}).value();
    stage.run(5);
    EXPECT_NEAR(stage.at(mover).position.y, 2, 1e-5f);
    EXPECT_TRUE(stage.runner.api(mover).move_and_slide({0, -5, 0})->grounded);
    const CharacterMove move = stage.runner.api(mover).move_and_slide({5, 0, 0}).value();
    EXPECT_EQ(std::ranges::count(move.hits, stage.runner.body_of(wall), &CharacterHit::body) > 0,
              true);
    EXPECT_NEAR(stage.at(mover).position.x, 2.18f, 0.005f);
    EXPECT_NEAR(stage.at(mover).position.y, mover == movers[0] ? 0.92f : 0.02f, 0.005f);
    const CharacterDesc made = stage.world().character_options(stage.runner.body_of(mover)).value();
    EXPECT_TRUE(!made.motor && made.layer == Layer::Player);
  }
}

TEST(ScriptApi, CastsPastItselfPushesAndDraws) {
  Stage stage({.gravity = {}});
  const entt::entity floor = stage.add_floor();
  const entt::entity crate = stage.add({0, 3, 0}, RigidBody{.mass = 2}, Stage::box());
  stage.add({9, 3, 0}, Collider{{{.shape = Sphere{1}, .sensor = true}}});
  const entt::entity ghost = stage.add({}, Name{"ghost"});
  stage.run(0);
  ScriptApi api = stage.runner.api(crate);
  const EntityHit hit = *api.raycast({0, 3, 0}, {0, -1, 0}, 9).value();
  EXPECT_TRUE(hit.object == floor);
  EXPECT_NEAR(hit.distance, 3, 1e-5f);
  EXPECT_TRUE(contains(stage.runner.api(ghost).set_velocity({}).error().message,
                       "\"ghost\": it has no body"));

  api.set_velocity({1, 0, 0}).value();
  api.apply_impulse({0, 2, 0}).value();
  api.apply_force({0, 0, 120}).value();
  api.apply_torque({0, 20, 0}).value();
  stage.run(2);
  EXPECT_TRUE(near(api.velocity().value(), {1, 1, 1}, 1e-4f));
  EXPECT_TRUE(near(api.angular_velocity().value(), {0, 1, 0}, 1e-3f));

  const auto colors = [&] {
    std::vector<ColoredLine> lines;
    stage.runner.debug_lines(lines).value();
    std::set<std::uint32_t> found;
    for (const ColoredLine& line : lines) found.insert(line.color);
    return found;
  };
  std::set wanted{debug_color(DebugKind::Moving), debug_color(DebugKind::Trigger),
                  debug_color(DebugKind::Static), 7U};
  stage.world().sleep(stage.runner.body_of(crate)).value();
  api.debug_line({}, {1, 1, 1}, 7);
  EXPECT_EQ(colors(), wanted);
  stage.run(1);
  wanted.erase(7);
  EXPECT_EQ(colors(), wanted);
}

TEST(TwoD, HoldsCharactersToThePlaneAndOnOneWayPlatforms) {
  Stage stage({.two_d = true});
  stage.add({0, 3, 0}, Collider{{{.shape = Box{{9, 0.1f, 1}}, .one_way = true}}});
  const entt::entity hero = stage.add({0, 1, 0}, Collider{{{.shape = Capsule{0.5f, 0.4f}}}});
  const entt::entity crate =
      stage.add({4, 1, 0}, RigidBody{.linear_velocity = {0, 9, 2}}, Stage::box());
  stage.run(150);
  stage.runner.api(hero).move_and_slide({0, 5, 2}).value();
  EXPECT_TRUE(stage.runner.api(hero).move_and_slide({0, -5, 2})->grounded);
  EXPECT_TRUE(near(stage.at(hero).position, {0, 4.02f, 0}, 0.01f));
  EXPECT_TRUE(near(stage.at(crate).position, {4, 3.6f, 0}, 0.01f));
}

}  // namespace
}  // namespace plumb::scene::frames_test
