// Each call from C must do what its namesake in C++ does, to the bit.

#include <array>
#include <bit>
#include <set>
#include <string>
#include <vector>

#include "capi/fixture.hpp"
#include "plumb/plumb.hpp"

namespace plumb::testing {
namespace {

template <class C, class Cpp>
bool same_bits(const C& c, const Cpp& cpp) {
  using Bytes = std::array<std::byte, sizeof(C)>;
  return std::bit_cast<Bytes>(c) == std::bit_cast<Bytes>(cpp);
}

class CMirror : public CWorld {
 protected:
  CMirror() { twin.add_static_box({20, 1, 20}, {0, -1, 0}).value(); }

  /// Takes the outcomes of one call to each world.
  template <class Value>
  void both(PlumbStatus status, const Result<Value>& result) {
    ok(status);
    EXPECT_TRUE(result.ok()) << result.error().message;
    EXPECT_EQ(hash(), twin.state_hash64()) << "in call " << calls;
    ++calls;
  }

  void add_cube(float height) {
    desc.position = {0, height, 0};
    both(add(), twin.add_body({.shape = Box{{0.5f, 0.5f, 0.5f}}, .position = {0, height, 0}}));
  }

  void step(int count) {
    for (; count > 0; --count) both(plumb_world_step(world, &error), Result(twin.step()));
  }

  template <class Out, class Value>
  void expect_read(PlumbStatus (*get)(const PlumbWorld*, PlumbBodyId, Out*, PlumbError*),
                   const Value& expected) {
    Out found{};
    ok(get(world, id, &found, &error));
    EXPECT_TRUE(same_bits(found, expected)) << "in call " << calls;
    ++calls;
  }

  World twin;
  int calls = 0;
};

TEST_F(CMirror, EveryFieldOfABodyArrives) {
  desc = {sizeof(desc),
          PLUMB_BODY_HAS_MASS | PLUMB_BODY_HAS_CENTER_OF_MASS | PLUMB_BODY_HAS_INERTIA,
          PLUMB_BODY_DYNAMIC,
          40,
          1.25,
          {1, 2, 3},
          {4, 5, 6, 7},
          {8, 9, 10},
          {11, 12, 13},
          {0.1f, 0.2f, 0.3f},
          {14, 15, 16},
          17,
          18,
          0.4f,
          0.6f,
          0.7f,
          0.8f,
          0.9f,
          PLUMB_COMBINE_MIN,
          PLUMB_COMBINE_MAX,
          PLUMB_LAYER_USER8,
          PLUMB_LAYER_LEVEL | PLUMB_LAYER_DEBRIS};
  shape = {sizeof(shape), PLUMB_SHAPE_CAPSULE, {}, 0.25f, 0.75f, 0, nullptr, nullptr};
  both(add(), twin.add_body({.shape = Capsule{.half_height = 0.75f, .radius = 0.25f},
                             .position = {1, 2, 3},
                             .rotation = {4, 5, 6, 7},
                             .linear_velocity = {8, 9, 10},
                             .angular_velocity = {11, 12, 13},
                             .mass = 17.0f,
                             .density = 18,
                             .friction = 0.4f,
                             .restitution = 0.6f,
                             .friction_rule = CombineRule::Min,
                             .restitution_rule = CombineRule::Max,
                             .linear_damping = 0.7f,
                             .angular_damping = 0.8f,
                             .gravity_scale = 0.9f,
                             .layer = Layer::User8,
                             .mask = layer_mask(Layer::Level, Layer::Debris),
                             .center_of_mass = Vec3{0.1f, 0.2f, 0.3f},
                             .inertia = Vec3{14, 15, 16},
                             .user_data = 1.25,
                             .id = BodyId{40}}));
  EXPECT_EQ(id, 40U);
  step(2);
}

TEST_F(CMirror, EachFlagAndTypeOfABodyArrives) {
  const std::pair<std::uint32_t, BodyDesc> cases[] = {
      {PLUMB_BODY_CCD, {.ccd = true}},
      {PLUMB_BODY_NEVER_SLEEPS, {.can_sleep = false}},
      {PLUMB_BODY_LOCK_TRANSLATION_X, {.lock_translation = {.x = true}}},
      {PLUMB_BODY_LOCK_TRANSLATION_Y, {.lock_translation = {.y = true}}},
      {PLUMB_BODY_LOCK_TRANSLATION_Z, {.lock_translation = {.z = true}}},
      {PLUMB_BODY_LOCK_ROTATION_X, {.lock_rotation = {.x = true}}},
      {PLUMB_BODY_LOCK_ROTATION_Y, {.lock_rotation = {.y = true}}},
      {PLUMB_BODY_LOCK_ROTATION_Z, {.lock_rotation = {.z = true}}},
      {PLUMB_BODY_LOCK_ROTATIONS, {.lock_rotations = true}},
      {0, {.type = BodyType::Kinematic}},
      {0, {.type = BodyType::Static}},
  };
  shape.kind = PLUMB_SHAPE_SPHERE;
  shape.radius = 2;
  for (auto [flags, body] : cases) {
    desc.flags = flags;
    desc.type = static_cast<std::uint32_t>(body.type);
    body.shape = Sphere{2};
    both(add(), twin.add_body(body));
  }
}

TEST_F(CMirror, EachFieldOfAPartArrivesOnlyWithItsFlag) {
  const PlumbVec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
  const PlumbShape hull{sizeof(hull), PLUMB_SHAPE_CONVEX_HULL, {}, 0, 0, 4, points, nullptr};
  std::vector<CompoundPart> parts{{.density = 2.0f},
                                  {.friction = 0.3f},
                                  {.restitution = 0.4f},
                                  {.friction_rule = CombineRule::Multiply},
                                  {.restitution_rule = CombineRule::Min},
                                  {.layer = Layer::Enemy},
                                  {.mask = LayerMask{77}}};
  std::vector<PlumbPart> c_parts;
  for (CompoundPart& part : parts) {
    part.shape = ConvexHull{{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}}};
    part.position = {1, 2, 3};
    part.rotation = {4, 5, 6, 7};
    c_parts.push_back({sizeof(PlumbPart),
                       1U << c_parts.size(),
                       {1, 2, 3},
                       {4, 5, 6, 7},
                       2,
                       0.3f,
                       0.4f,
                       PLUMB_COMBINE_MULTIPLY,
                       PLUMB_COMBINE_MIN,
                       PLUMB_LAYER_ENEMY,
                       77,
                       &hull});
  }
  shape = {sizeof(shape), PLUMB_SHAPE_COMPOUND, {}, 0, 0, 7, nullptr, c_parts.data()};
  both(add(), twin.add_body({.shape = Compound{parts}}));
}

TEST_F(CMirror, EveryChangeArrives) {
  add_cube(3);
  const BodyId body{id};
  const PlumbVec3 a{1, 2, 3};
  const PlumbVec3 b{-3, 5, 1};
  const PlumbQuat q{1, 2, 3, 4};
  const Vec3 va{1, 2, 3};
  const Vec3 vb{-3, 5, 1};
  const Quat vq{1, 2, 3, 4};
  const PlumbBodyState state{sizeof(state), 0, b, q, a, {7, 8, 9}};
  both(plumb_body_set_position(world, id, &a, &error), twin.set_position(body, va));
  both(plumb_body_set_rotation(world, id, &q, &error), twin.set_rotation(body, vq));
  both(plumb_body_set_linear_velocity(world, id, &a, &error), twin.set_linear_velocity(body, va));
  both(plumb_body_set_angular_velocity(world, id, &b, &error), twin.set_angular_velocity(body, vb));
  both(plumb_body_sleep(world, id, &error), twin.sleep(body));
  both(plumb_body_wake(world, id, &error), twin.wake(body));
  both(plumb_body_set_state(world, id, &state, &error),
       twin.set_body_state(body, {vb, vq, va, {7, 8, 9}}));
  both(plumb_body_apply_impulse(world, id, &a, nullptr, &error), twin.apply_impulse(body, va));
  both(plumb_body_apply_impulse(world, id, &b, &a, &error), twin.apply_impulse(body, vb, va));
  both(plumb_body_apply_angular_impulse(world, id, &a, &error),
       twin.apply_angular_impulse(body, va));
  both(plumb_body_apply_force(world, id, &b, &a, &error), twin.apply_force(body, vb, va));
  both(plumb_body_apply_torque(world, id, &a, &error), twin.apply_torque(body, va));
  both(plumb_world_set_gravity(world, &b, &error), twin.set_gravity(vb));
  both(plumb_world_step_by(world, 0.01f, &error), twin.step(0.01f));
  both(plumb_body_remove(world, id, &error), twin.remove_body(body));

  desc.flags = PLUMB_BODY_HAS_MASS;
  desc.mass = 4;
  both(add(),
       twin.add_body({.shape = Box{{0.5f, 0.5f, 0.5f}}, .position = {0, 3, 0}, .mass = 4.0f}));
  both(plumb_body_apply_knockback(world, id, &a, 3, 2, 1, &error),
       twin.apply_knockback(BodyId{id}, va, 3, {.lift = 2, .by_mass = true}));

  ok(plumb_body_desc_init(&desc, sizeof(desc), &error));
  desc.type = PLUMB_BODY_KINEMATIC;
  both(add(), twin.add_body({.type = BodyType::Kinematic, .shape = Box{{0.5f, 0.5f, 0.5f}}}));
  both(plumb_body_set_kinematic_target(world, id, &a, nullptr, &error),
       twin.set_kinematic_target(BodyId{id}, va));
  both(plumb_body_set_kinematic_target(world, id, &b, &q, &error),
       twin.set_kinematic_target(BodyId{id}, vb, vq));
}

TEST_F(CMirror, EveryReadGivesTheSameBits) {
  desc = {sizeof(desc),
          PLUMB_BODY_HAS_CENTER_OF_MASS,
          PLUMB_BODY_DYNAMIC,
          0,
          2.5,
          {1, 2, 3},
          {4, 5, 6, 7},
          {8, 9, 10},
          {3, 2, 1},
          {0.1f, 0.2f, 0.3f},
          {},
          0,
          3,
          0,
          0,
          0,
          0,
          1,
          0,
          0,
          1,
          1};
  ok(add());
  std::uint8_t* bytes = nullptr;
  std::size_t size = 0;
  ok(plumb_world_snapshot(world, 0, &bytes, &size, &error));
  twin.load(std::as_bytes(std::span(bytes, size))).value();
  plumb_free(bytes);
  step(1);

  const BodyId body{id};
  const BodyState expected = twin.body_state(body).value();
  expect_read(plumb_body_exists, 1U);
  expect_read(plumb_body_type, 0U);
  expect_read(plumb_body_is_sleeping, 0U);
  expect_read(plumb_body_user_data, 2.5);
  expect_read(plumb_body_mass, twin.mass(body).value());
  expect_read(plumb_body_center_of_mass, twin.center_of_mass(body).value());
  expect_read(plumb_body_position, expected.position);
  expect_read(plumb_body_rotation, expected.rotation);
  expect_read(plumb_body_velocity, expected.linear_velocity);
  expect_read(plumb_body_angular_velocity, expected.angular_velocity);

  auto state = sized<PlumbBodyState>();
  ok(plumb_body_state(world, id, &state, &error));
  EXPECT_EQ(expected,
            (BodyState{std::bit_cast<Vec3>(state.position), std::bit_cast<Quat>(state.rotation),
                       std::bit_cast<Vec3>(state.linear_velocity),
                       std::bit_cast<Vec3>(state.angular_velocity), state.sleeping != 0}));

  const PlumbBodyId* ids = nullptr;
  const PlumbPose* poses = nullptr;
  std::uint32_t number = 0;
  ok(plumb_world_moved_bodies(world, &ids, &poses, &number, &error));
  ASSERT_EQ(number, 1U);
  EXPECT_EQ(ids[0], id);
  EXPECT_TRUE(same_bits(poses[0], twin.moved_bodies().poses[0]));
  ok(plumb_world_state_hash(world, &number, &error));
  EXPECT_EQ(number, twin.state_hash());
  ok(plumb_world_snapshot_hash(world, &number, &error));
  EXPECT_EQ(number, twin.snapshot_hash());
}

TEST_F(CMirror, EventsAndContactsGiveTheSameBits) {
  add_cube(0.499f);
  const Event expected = twin.step().events[0];
  ok(plumb_world_step(world, &error));
  PlumbEvent event{};
  std::uint32_t count = 0;
  ok(plumb_world_events(world, &event, sizeof(event), 1, &count, &error));
  EXPECT_EQ(count, 1U);
  EXPECT_EQ(expected, (Event{EventType::ContactStart, BodyId{event.a}, BodyId{event.b},
                             std::bit_cast<Vec3>(event.point), std::bit_cast<Vec3>(event.normal),
                             event.speed, event.impulse, event.collider_a, event.collider_b}));

  std::array<PlumbContact, 3> contacts{};
  ok(plumb_body_contacts(world, id, contacts.data(), sizeof(PlumbContact), 2, &count, &error));
  EXPECT_EQ(count, 4U);
  EXPECT_TRUE(same_bits(contacts[1], twin.contacts(BodyId{id}).value()[1]));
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
  EXPECT_EQ(found.max_hull_vertices, limits::max_hull_vertices);
}

}  // namespace
}  // namespace plumb::testing
