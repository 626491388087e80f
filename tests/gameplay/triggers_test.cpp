#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "gameplay/slabs.hpp"
#include "support/random_bodies.hpp"

namespace plumb::testing::triggers_test {
namespace {

using enum EventType;

std::vector<EventType> types_of(std::span<const Event> events) {
  std::vector<EventType> types;
  for (const Event& event : events) types.push_back(event.type);
  return types;
}

/// A cube that rests on the floor in a trigger.
struct Room : Scene {
  explicit Room(const Shape& zone_shape = Box{splat(1.0f)})
      : zone(add_trigger(zone_shape, {0, 0.9f, 0}).value()) {}

  BodyId floor = add_floor();
  BodyId zone;
  BodyId cube = add({.shape = Box{splat(0.25f)}, .position = {0, 0.25f, 0}});
};

TEST(Triggers, EachBrokenPairGetsOneEndByTheNextStep) {
  struct Breach {
    const char* name;
    std::function<Status(Room&)> act;
    std::vector<EventType> ends;
  };
  const std::vector<Breach> breaches{
      {"cube removed", [](Room& r) { return r.remove_body(r.cube); }, {ContactEnd, TriggerExit}},
      {"floor removed", [](Room& r) { return r.remove_body(r.floor); }, {ContactEnd}},
      {"zone removed", [](Room& r) { return r.remove_body(r.zone); }, {TriggerExit}},
      {"cube off", [](Room& r) { return r.set_enabled(r.cube, false); }, {ContactEnd, TriggerExit}},
      {"zone off", [](Room& r) { return r.set_enabled(r.zone, false); }, {TriggerExit}},
      {"no mask",
       [](Room& r) { return r.set_layers(r.cube, Layer::Prop, 0); },
       {ContactEnd, TriggerExit}},
      {"level mask",
       [](Room& r) { return r.set_layers(r.cube, Layer::Prop, layer_mask(Layer::Level)); },
       {TriggerExit}},
      {"zone mask", [](Room& r) { return r.set_layers(r.zone, Layer::Trigger, 0); }, {TriggerExit}},
      {"ignored", [](Room& r) { return r.set_pair_ignored(r.zone, r.cube, true); }, {TriggerExit}},
      {"zone moved", [](Room& r) { return r.set_position(r.zone, {9, 0, 0}); }, {TriggerExit}},
      {"zone shrunk", [](Room& r) { return r.set_shape(r.zone, Sphere{0.1f}); }, {TriggerExit}},
      {"cube static",
       [](Room& r) { return r.set_body_type(r.cube, BodyType::Static); },
       {ContactEnd, TriggerExit}}};
  for (const auto& [breach, ticks] : combinations(breaches, std::array{1, 200})) {
    for (const Form& zone : slab_forms(splat(1.0f))) {
      SCOPED_TRACE(label(breach.name, ticks, zone.name));
      Room room(zone.shape);
      room.run_ticks(ticks);
      ASSERT_EQ(types_of(room.events()), (std::vector{ContactStart, TriggerEnter}));
      breach.act(room).value();
      EXPECT_EQ(types_of(room.step().events), breach.ends);
      EXPECT_TRUE(room.step().events.empty());
    }
  }
}

TEST(Triggers, FallingInSleepingWakingAndLeavingIsOneEnterAndOneExit) {
  for (const auto& [form, rate] : combinations(every_form(0.25f), tick_rates)) {
    SCOPED_TRACE(label(form.name, rate));
    Scene scene(with_gravity(rate));
    scene.add_floor();
    scene.add_trigger(Box{splat(1.0f)}, {0, 1, 0}).value();
    const BodyId body =
        scene.add({.shape = form.shape, .position = {0, 3, 0}, .lock_rotations = true});
    scene.run_seconds(3);
    ASSERT_TRUE(scene.state(body).sleeping);
    scene.wake(body).value();
    scene.run_seconds(1);
    EXPECT_EQ(scene.count(TriggerExit), 0);
    scene.set_position(body, {5, 1, 0}).value();
    scene.run_seconds(1);
    EXPECT_EQ(scene.count(TriggerEnter), 1);
    EXPECT_EQ(scene.count(TriggerExit), 1);
  }
}

TEST(Triggers, ACrossingWithinOneTickIsSeen) {
  for (const auto& [zone, form] : combinations(slab_forms({0.05f, 1, 1}), every_form(0.05f))) {
    for (const BodyType type : {BodyType::Dynamic, BodyType::Kinematic}) {
      for (int start = 0; start < 8; ++start) {
        SCOPED_TRACE(label(zone.name, form.name, static_cast<int>(type), start));
        Scene scene(weightless());
        scene.add_trigger(zone.shape, {}).value();
        const BodyId body = scene.add({.type = type,
                                       .shape = form.shape,
                                       .position = {-5 - 0.33f * static_cast<float>(start), 0, 0},
                                       .linear_velocity = {150, 0, 0}});
        scene.run_ticks(8);
        EXPECT_EQ(types_of(scene.events()), (std::vector{TriggerEnter, TriggerExit}));
        EXPECT_EQ(scene.state(body).linear_velocity, (Vec3{150, 0, 0}));
      }
    }
  }
}

TEST(Triggers, AnOverlapIsReportedByTheStepInWhichItBegins) {
  for (const int rate : tick_rates) {
    Scene scene(weightless(rate));
    scene.add_trigger(Box{splat(1.0f)}, {}).value();
    const BodyId ball = scene.add(
        {.shape = Sphere{0.25f}, .position = {-2.013f, 0, 0}, .linear_velocity = {3, 0, 0}});
    for (int tick = 0; tick < rate / 2; ++tick) {
      scene.run_ticks(1);
      ASSERT_EQ(scene.count(TriggerEnter), scene.state(ball).position.x > -1.25f ? 1 : 0);
    }
  }
}

TEST(Triggers, PathsThatCrossAtDifferentTimesAndTeleportsRaiseNothing) {
  for (const float lead : {0.0f, 1.0f}) {
    Scene scene(weightless());
    scene.add({.type = BodyType::Kinematic,
               .shape = Sphere{0.1f},
               .position = {lead - 2, 0, 0},
               .linear_velocity = {240, 0, 0},
               .sensor = true});
    scene.add({.shape = Sphere{0.1f}, .position = {0, -2, 0}, .linear_velocity = {0, 240, 0}});
    scene.run_ticks(2);
    EXPECT_EQ(scene.events().size(), lead == 0 ? 2U : 0U);
  }
  Room room;
  room.set_position(room.cube, {-5, 0.25f, 0}).value();
  room.run_ticks(1);
  room.set_position(room.cube, {5, 0.25f, 0}).value();
  room.run_ticks(1);
  EXPECT_EQ(room.count(TriggerEnter), 0);
}

TEST(Triggers, ASwungBladeSeesWhatItPasses) {
  Scene scene(weightless());
  scene.add({.shape = Sphere{0.1f}, .position = {0.8f, 0, 0}});
  scene.add({.type = BodyType::Kinematic,
             .shape = Box{{1, 0.05f, 0.01f}},
             .rotation = rotation_about(y_axis, -0.6f),
             .angular_velocity = {0, 72, 0},
             .sensor = true});
  EXPECT_EQ(types_of(scene.step().events), (std::vector{TriggerEnter, TriggerExit}));
}

TEST(Triggers, OnlyTwoStaticBodiesRaiseNothing) {
  const std::array types{BodyType::Dynamic, BodyType::Kinematic, BodyType::Static};
  for (const auto& [sensor_type, other_type] : combinations(types, types)) {
    for (const bool both : off_and_on) {
      Scene scene(weightless());
      const BodyId other = scene.add({.type = other_type, .shape = Sphere{1}, .sensor = both});
      scene.run_seconds(1);
      scene.add({.type = sensor_type, .shape = Sphere{1}, .position = {1, 0, 0}, .sensor = true});
      scene.run_ticks(1);
      const bool level = sensor_type == BodyType::Static && other_type == BodyType::Static;
      EXPECT_EQ(types_of(scene.events()), std::vector(level ? 0U : 1U, TriggerEnter));
      EXPECT_EQ(scene.state(other).position, Vec3{});
      EXPECT_EQ(scene.state(other).sleeping, other_type != BodyType::Static);
    }
  }
}

TEST(Triggers, ASensorPartAddsNoMassAndManyPartsAreOneOverlap) {
  Scene scene;
  const BodyId floor = scene.add_floor();
  const BodyId body =
      scene.add({.shape = Compound{{{.shape = Box{splat(0.5f)}},
                                    {.shape = Sphere{2}, .position = {1, 0, 0}, .sensor = true},
                                    {.shape = Sphere{2}, .position = {-2, 0, 0}, .sensor = true}}},
                 .position = {0, 0.5f, 0}});
  scene.run_seconds(1);
  EXPECT_FLOAT_EQ(scene.mass(body).value(), 1);
  EXPECT_NEAR(scene.height(body), 0.5f, 0.002f);
  EXPECT_EQ(types_of(scene.events()), (std::vector{ContactStart, TriggerEnter}));
  EXPECT_EQ(scene.events()[1],
            (Event{.type = TriggerEnter, .a = floor, .b = body, .collider_b = 1}));
}

TEST(Triggers, WhatEndsAndStartsAgainBetweenTwoReportsRaisesNothing) {
  Room room;
  room.run_seconds(2);
  room.set_enabled(room.cube, false).value();
  room.set_enabled(room.cube, true).value();
  room.set_position(room.zone, {9, 9, 9}).value();
  room.set_position(room.zone, {}).value();
  EXPECT_TRUE(room.step().events.empty());
}

TEST(Triggers, AStepOfNoTimeReportsChanges) {
  Room room;
  EXPECT_EQ(types_of(room.step(0)->events), std::vector{TriggerEnter});
  room.remove_body(room.cube).value();
  EXPECT_EQ(types_of(room.step(0)->events), std::vector{TriggerExit});
}

TEST(Events, UnderAnyCallsTheyAreSortedAndEveryStartGetsOneEnd) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Scene scene;
    scene.add({.type = BodyType::Static, .shape = random_terrain(random, 12)});
    std::map<std::tuple<BodyId, BodyId, bool>, bool> open;
    const auto take = [&](std::span<const Event> events) {
      ASSERT_TRUE(std::ranges::is_sorted(
          events, {}, [](const Event& event) { return std::tuple(event.a, event.b, event.type); }));
      for (const Event& event : events) {
        ASSERT_LT(event.a, event.b);
        if (event.type == JointBreak) continue;
        const bool starts = event.type == ContactStart || event.type == TriggerEnter;
        bool& is_open = open[{event.a, event.b, event.type <= ContactEnd}];
        ASSERT_NE(is_open, starts) << label(static_cast<int>(event.type), scene.tick());
        is_open = starts;
      }
    };
    for (int tick = 0; tick < 600; ++tick) {
      for (int call = 0; call < 3; ++call) random_call(scene, random, 2);
      ASSERT_NO_FATAL_FAILURE(take(scene.step().events));
    }
    for (const BodyId id : scene.body_ids()) scene.remove_body(id).value();
    take(scene.step().events);
    EXPECT_GT(open.size(), 50U);
    EXPECT_TRUE(std::ranges::none_of(open, [](const auto& entry) { return entry.second; }));
  }
}

TEST(Events, ASlightCorrectionOfASleeperEndsNothing) {
  Room room;
  room.run_seconds(2);
  BodyState state = room.state(room.cube);
  state.position.x += 0.001f;
  room.set_body_state(room.cube, state).value();
  EXPECT_TRUE(room.step().events.empty());
  EXPECT_EQ(room.state(room.cube), state);
}

TEST(Events, AHitOnAMeshTellsItsSpeedImpulseAndPoint) {
  for (const auto& [wall, rate] : combinations(slab_forms({0.5f, 3, 3}), tick_rates)) {
    SCOPED_TRACE(label(wall.name, rate));
    Scene scene(weightless(rate));
    scene.add({.type = BodyType::Static,
               .shape = wall.shape,
               .position = {2.5f, 0, 0},
               .restitution = 0.5f});
    scene.add({.shape = Sphere{0.3f},
               .position = {0.03f, 1, 0.5f},
               .linear_velocity = {6, 0, 0},
               .mass = 2,
               .restitution = 0.5f});
    scene.run_seconds(1);
    ASSERT_EQ(types_of(scene.events()), (std::vector{ContactStart, ContactEnd}));
    EXPECT_NEAR(scene.events()[0].speed, 6, 0.1f);
    EXPECT_NEAR(scene.events()[0].impulse, 18, 0.4f);
    EXPECT_TRUE(is_near(scene.events()[0].point, {2, 1, 0.5f}, 0.01f));
  }
}

}  // namespace
}  // namespace plumb::testing::triggers_test
