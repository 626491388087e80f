// Making, changing and reading bodies, from C and from C++.

#include <array>
#include <bit>
#include <utility>

#include "capi/mirror.hpp"

namespace plumb::testing::mirror_bodies_test {
namespace {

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
      {PLUMB_BODY_SENSOR, {.sensor = true}},
      {PLUMB_BODY_ONE_WAY, {.one_way = true}},
      {PLUMB_BODY_DISABLED, {.enabled = false}},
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

TEST_F(CMirror, OptionsPartsAndListsOfBodiesArrive) {
  const PlumbShape none = round_shape(PLUMB_SHAPE_NONE, 0);
  const PlumbShape ball = round_shape(PLUMB_SHAPE_SPHERE, 2);
  const std::array descs{desc, desc};
  const std::array shapes{&ball, &none};
  std::array<PlumbBodyId, 2> ids{};
  both(plumb_bodies_add(world, descs.data(), shapes.data(), 2, ids.data(), &error),
       twin.add_bodies(std::vector<BodyDesc>{{.shape = Sphere{2}}, {}}));
  id = ids[1];
  const BodyId body{id};

  auto options = sized<PlumbBodySettings>();
  ok(plumb_body_options(world, id, &options, &error));
  options.group = 3;
  both(plumb_body_set_options(world, id, &options, &error),
       twin.set_body_options(body, {.group = 3}));
  const PlumbPart part = part_of(ball);
  both(plumb_body_add_collider(world, id, &part, nullptr, &error),
       twin.add_collider(body, {Sphere{2}}));
  auto change = sized<PlumbColliderChange>();
  change.flags = PLUMB_CHANGE_HAS_USER_DATA | PLUMB_CHANGE_DISABLED;
  change.user_data = 0.1;
  both(plumb_body_set_collider(world, id, 0, &change, &error),
       twin.set_collider(body, 0, {.enabled = false, .user_data = 0.1}));

  PlumbShapeCopy* copy = nullptr;
  const PlumbShape* found = nullptr;
  ok(plumb_body_shape(world, id, 0, &copy, &found, &error));
  both(plumb_body_add_collider(world, id, found->parts, nullptr, &error),
       twin.add_collider(body, twin.collider(body, 0).value()));
  ok(plumb_shape_copy_destroy(&copy, &error));

  std::uint64_t bits = 0;
  ok(plumb_body_set_user_bits(world, id, 1, ~std::uint64_t{5}, &error));
  ok(plumb_body_user_bits(world, id, 1, &bits, &error));
  EXPECT_EQ(bits, ~std::uint64_t{5});
  both(plumb_body_remove_collider(world, id, 0, &error), twin.remove_collider(body, 0));
  both(plumb_bodies_remove(world, &id, 1, &error), twin.remove_body(body));
}

TEST_F(CMirror, EveryChangeArrives) {
  add_cube(3);
  const BodyId body{id};
  const PlumbVec3 a{1, 2, 3};
  const PlumbVec3 b{-3, 5, 1};
  const PlumbPosition at_a{1, 2, 3};
  const PlumbPosition at_b{-3, 5, 1};
  const PlumbQuat q{1, 2, 3, 4};
  const Vec3 va{1, 2, 3};
  const Vec3 vb{-3, 5, 1};
  const Quat vq{1, 2, 3, 4};
  const PlumbBodyState state{sizeof(state), 0, at_b, q, a, {7, 8, 9}};
  both(plumb_body_set_position(world, id, &at_a, &error), twin.set_position(body, va));
  both(plumb_body_set_rotation(world, id, &q, &error), twin.set_rotation(body, vq));
  both(plumb_body_set_linear_velocity(world, id, &a, &error), twin.set_linear_velocity(body, va));
  both(plumb_body_set_angular_velocity(world, id, &b, &error), twin.set_angular_velocity(body, vb));
  both(plumb_body_sleep(world, id, &error), twin.sleep(body));
  both(plumb_body_wake(world, id, &error), twin.wake(body));
  both(plumb_body_set_state(world, id, &state, &error),
       twin.set_body_state(body, {vb, vq, va, {7, 8, 9}}));
  both(plumb_body_apply_impulse(world, id, &a, nullptr, &error), twin.apply_impulse(body, va));
  both(plumb_body_apply_impulse(world, id, &b, &at_a, &error), twin.apply_impulse(body, vb, va));
  both(plumb_body_apply_angular_impulse(world, id, &a, &error),
       twin.apply_angular_impulse(body, va));
  both(plumb_body_apply_force(world, id, &b, &at_a, &error), twin.apply_force(body, vb, va));
  both(plumb_body_apply_torque(world, id, &a, &error), twin.apply_torque(body, va));
  both(plumb_world_set_gravity(world, &b, &error), twin.set_gravity(vb));
  both(plumb_world_step_by(world, 0.01f, &error), twin.step(0.01f));
  both(plumb_body_remove(world, id, &error), twin.remove_body(body));

  desc.flags = PLUMB_BODY_HAS_MASS;
  desc.mass = 4;
  both(add(),
       twin.add_body({.shape = Box{{0.5f, 0.5f, 0.5f}}, .position = {0, 3, 0}, .mass = 4.0f}));
  both(plumb_body_apply_knockback(world, id, &at_a, 3, 2, 1, &error),
       twin.apply_knockback(BodyId{id}, va, 3, {.lift = 2, .by_mass = true}));

  ok(plumb_body_desc_init(&desc, sizeof(desc), &error));
  desc.type = PLUMB_BODY_KINEMATIC;
  both(add(), twin.add_body({.type = BodyType::Kinematic, .shape = Box{{0.5f, 0.5f, 0.5f}}}));
  both(plumb_body_set_kinematic_target(world, id, &at_a, nullptr, &error),
       twin.set_kinematic_target(BodyId{id}, va));
  both(plumb_body_set_kinematic_target(world, id, &at_b, &q, &error),
       twin.set_kinematic_target(BodyId{id}, vb, vq));
}

TEST_F(CMirror, EveryReadGivesTheSameBits) {
  desc.flags = PLUMB_BODY_HAS_CENTER_OF_MASS;
  desc.user_data = 2.5;
  desc.position = {1, 2, 3};
  desc.rotation = {4, 5, 6, 7};
  desc.linear_velocity = {8, 9, 10};
  desc.angular_velocity = {3, 2, 1};
  desc.center_of_mass = {0.1f, 0.2f, 0.3f};
  desc.density = 3;
  ok(add());
  copy_to_twin();
  step(1);

  const BodyId body{id};
  const BodyState expected = twin.body_state(body).value();
  expect_read(plumb_body_exists, 1U);
  expect_read(plumb_body_type, 0U);
  expect_read(plumb_body_is_sleeping, 0U);
  expect_read(plumb_body_is_enabled, 1U);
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
            (BodyState{std::bit_cast<Position>(state.position), std::bit_cast<Quat>(state.rotation),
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

}  // namespace
}  // namespace plumb::testing::mirror_bodies_test
