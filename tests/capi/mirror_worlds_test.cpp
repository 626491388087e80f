// Worlds, their events and debug lines, and the calls that need none, from C and from C++.

#include <array>
#include <bit>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "capi/mirror.hpp"

namespace plumb::testing::mirror_worlds_test {
namespace {

Event event_of(const PlumbEvent& event) {
  return {static_cast<EventType>(event.type),
          BodyId{event.a},
          BodyId{event.b},
          std::bit_cast<Position>(event.point),
          std::bit_cast<Vec3>(event.normal),
          event.speed,
          event.impulse,
          event.collider_a,
          event.collider_b,
          JointId{event.joint}};
}

TEST_F(CMirror, EveryTypeOfEventGivesTheSameBits) {
  add_busy_scene();
  copy_to_twin();
  std::set<std::uint32_t> types;
  for (int tick = 0; tick < 90; ++tick) {
    if (tick == 80) both(plumb_body_remove(world, 2, &error), twin.remove_body(BodyId{2}));
    const std::span<const Event> expected = twin.step().events;
    ok(plumb_world_step(world, &error));
    std::array<PlumbEvent, 8> events{};
    std::uint32_t count = 0;
    ok(plumb_world_events(world, events.data(), sizeof(PlumbEvent), 8, &count, &error));
    ASSERT_EQ(count, expected.size());
    for (std::uint32_t index = 0; index < count; ++index) {
      EXPECT_EQ(event_of(events[index]), expected[index]);
      EXPECT_EQ(events[index].joint != 0, events[index].type == PLUMB_EVENT_JOINT_BREAK);
      types.insert(events[index].type);
    }
  }
  EXPECT_EQ(types.size(), 5U);
}

TEST_F(CMirror, DebugLinesGiveTheSameBitsUnderEachFlag) {
  add_busy_scene();
  desc.position = {5, 0.499f, 0};
  ok(add());
  const PlumbJointDesc joint = joint_between(1, id, PLUMB_JOINT_ROPE);
  ok(plumb_joint_add(world, &joint, nullptr, nullptr, &error));
  copy_to_twin();
  step(2);

  const std::pair<std::uint32_t, DebugOptions> cases[] = {
      {0, {}},
      {PLUMB_DEBUG_WITHOUT_STATIC_COLLIDERS, {.static_colliders = false}},
      {PLUMB_DEBUG_WITHOUT_MOVING_COLLIDERS, {.moving_colliders = false}},
      {PLUMB_DEBUG_WITHOUT_CONTACTS, {.contacts = false}},
      {PLUMB_DEBUG_WITHOUT_JOINTS, {.joints = false}},
  };
  std::uint32_t all = 0;
  ok(plumb_world_debug_lines(world, 0, nullptr, sizeof(PlumbDebugLine), 0, &all, &error));
  for (const auto& [flags, options] : cases) {
    std::vector<DebugLine> expected;
    twin.debug_lines(expected, options);
    std::vector<PlumbDebugLine> lines(all);
    std::uint32_t count = 0;
    ok(plumb_world_debug_lines(world, flags, lines.data(), sizeof(PlumbDebugLine), all, &count,
                               &error));
    ASSERT_EQ(count, expected.size());
    EXPECT_EQ(count == all, flags == 0);
    for (std::uint32_t index = 0; index < count; ++index) {
      const auto& [from, to, kind, body] = lines[index];
      EXPECT_EQ(expected[index],
                (DebugLine{std::bit_cast<Position>(from), std::bit_cast<Position>(to),
                           static_cast<DebugKind>(kind), BodyId{body}}));
      EXPECT_EQ(plumb_debug_color(kind), debug_color(expected[index].kind));
    }
  }
}

TEST_F(CMirror, ContactsGiveTheSameBitsUpToTheCapacity) {
  add_cube(0.499f);
  step(1);
  std::uint32_t count = 0;
  std::array<PlumbContact, 3> contacts{};
  ok(plumb_body_contacts(world, id, contacts.data(), sizeof(PlumbContact), 2, &count, &error));
  EXPECT_EQ(count, 4U);
  const PlumbContact& found = contacts[1];
  const BodyContact expected = twin.contacts(BodyId{id}).value()[1];
  EXPECT_EQ(std::tuple(BodyId{found.other}, found.collider, found.other_collider, found.separation,
                       found.impulse),
            std::tie(expected.other, expected.collider, expected.other_collider,
                     expected.separation, expected.impulse));
  EXPECT_TRUE(same_bits(found.point, expected.point));
  EXPECT_TRUE(same_bits(found.normal, expected.normal));
  EXPECT_EQ(contacts[2].other, 0U) << "It lies beyond the capacity.";

  std::array<PlumbBodyId, 3> ids{};
  ok(plumb_world_body_ids(world, ids.data(), 3, &count, &error));
  EXPECT_EQ(ids, (std::array<PlumbBodyId, 3>{1, 2, 0}));
}

TEST_F(CMirror, SettingsArriveAndCallbacksAreCalled) {
  struct Seen {
    int runs = 0;
    std::set<std::string> stages;
  } seen;
  const PlumbWorldSettings settings{sizeof(settings), 30, {1, -2, 3}, 0, 120};
  const PlumbExecution execution{
      sizeof(execution),
      PLUMB_SIMD_SCALAR,
      3,
      0,
      [](void* context, std::int32_t count, PlumbTask task, void* task_context) {
        ++static_cast<Seen*>(context)->runs;
        for (; count > 0; --count) task(task_context);
      },
      [](void* context, const char* name) { static_cast<Seen*>(context)->stages.insert(name); },
      &seen};
  ok(plumb_world_destroy(&world, &error));
  ok(plumb_world_create(&settings, &execution, &world, &error));
  twin = World::create({30, {1, -2, 3}, false, 120}).value();
  for (int index = 0; index < 1000; ++index) add_cube(0.999f * static_cast<float>(index));
  step(2);
  EXPECT_GT(seen.runs, 0);
  EXPECT_GT(seen.stages.size(), 2U);

  auto info = sized<PlumbWorldInfo>();
  ok(plumb_world_info(world, &info, &error));
  EXPECT_TRUE(same_bits(info, PlumbWorldInfo{sizeof(info),
                                             30,
                                             2,
                                             twin.dt(),
                                             {1, -2, 3},
                                             PLUMB_SIMD_SCALAR,
                                             1000,
                                             twin.counts().awake_bodies,
                                             twin.counts().contacts}));
}

TEST_F(CMirror, CallsWithoutAWorldGiveTheSameValues) {
  EXPECT_EQ(plumb_sin(2), plumb::sin(2));
  EXPECT_EQ(plumb_cos(2), plumb::cos(2));
  EXPECT_EQ(plumb_atan2(1, -2), plumb::atan2(1, -2));
  const PlumbVec3 axis{1, 2, 3};
  PlumbQuat rotation{};
  ok(plumb_rotation_about(&axis, 2, &rotation, &error));
  EXPECT_TRUE(same_bits(rotation, rotation_about({1, 2, 3}, 2)));

  EXPECT_EQ(plumb_collision_groups(PLUMB_LAYER_PROP, 3), collision_groups(Layer::Prop, 3));
  EXPECT_EQ(plumb_layers_collide(1, 2, 2, 1), 1U);
  EXPECT_EQ(plumb_layers_collide(1, 2, 2, 2), 0U);
  EXPECT_EQ(plumb_simulation_revision(), simulation_revision());

  std::uint32_t simd = 0;
  ok(plumb_simd_named(plumb_simd_name(plumb_simd_widest()), &simd, &error));
  EXPECT_EQ(static_cast<Simd>(simd), widest_simd());
  EXPECT_EQ(plumb_simd_is_supported(simd), 1U);
  EXPECT_EQ(plumb_simd_is_supported(256 + simd), 0U);

  auto found = sized<PlumbLimits>();
  ok(plumb_limits(&found, &error));
  EXPECT_EQ(found.max_speed, limits::max_speed);
  EXPECT_EQ(found.max_character_ticks, limits::max_character_ticks);
}

}  // namespace
}  // namespace plumb::testing::mirror_worlds_test
