#include "snapshot/support.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "base/hash.hpp"
#include "support/random_cooked.hpp"
#include "world/parts.hpp"
#include "world/snapshot/contents.hpp"

namespace plumb::testing {
namespace {

using namespace snapshot;

template <class Edit>
void edit_header(Bytes& bytes, const Edit& edit) {
  SnapshotHeader header;
  std::memcpy(&header, bytes.data(), sizeof(header));
  edit(header);
  std::memcpy(bytes.data(), &header, sizeof(header));
}

/// A whole tick may have thousands of substeps, which would only slow the search.
void step_briefly(World& world) {
  const auto rate =
      static_cast<float>(WorldInternals::of(world).state.tables.globals->substep_rate);
  world.step(std::min(world.dt(), 4 / rate)).value();
}

std::string fault_in_copy(const World& world) {
  const Bytes bytes = world.snapshot({.assets = false});
  const Result<World> copy = restore_physics(bytes, {.assets_from = &world});
  if (!copy) return "its own snapshot was refused: " + copy.error().message;
  if (copy->state_hash64() != world.state_hash64()) return "its own snapshot gave another world";
  return {};
}

std::string fault_in_use(World& world) {
  if (std::string fault = fault_in_copy(world); !fault.empty()) return fault;
  World scalar = restore_physics(world.snapshot({.assets = false}),
                                 {.assets_from = &world, .simd = Simd::Scalar})
                     .value();
  const std::vector<BodyId> ids = world.body_ids();
  for (World* each : {&world, &scalar}) {
    step_briefly(*each);
    for (const BodyId id : ids) {
      each->contacts(id).value();
      each->wake(id).value();
    }
    step_briefly(*each);
    for (const JointId id : each->joint_ids()) each->joint_state(id).value();
    each->raycast_all({0, 9, 0}, {0.1f, -1, 0}, 99, {.include_sensors = true}).value();
    if (!ids.empty()) each->set_body_type(ids[ids.size() / 3], BodyType::Kinematic);
    if (!ids.empty()) each->remove_body(ids[ids.size() / 2]).value();
    step_briefly(*each);
  }
  if (scalar.state_hash64() != world.state_hash64()) return "SIMD changed the result";
  return fault_in_copy(world);
}

}  // namespace

World sample_world(int ticks) {
  World world =
      World::create({.tick_rate = 50, .gravity = {0, -10, 0}, .substep_rate = 200}).value();
  const auto add = [&](const BodyDesc& desc) { return world.add_body(desc).value(); };
  const ConvexHull wedge{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0.1f, 0.1f, 0.1f}}};
  const Box cube{{0.5f, 0.5f, 0.5f}};

  world.add_static_box({20, 0.5f, 20}, {0, -0.5f, 0}, {.user_data = 0.1}).value();
  add({.shape = cube, .position = {0, 0.5f, 0}});
  add({.shape = cube, .position = {0.1f, 1.5f, 0}});
  const BodyId ball = add({.shape = Sphere{0.25f},
                           .position = {3, 0.25f, 0},
                           .linear_velocity = {0, 0, 1},
                           .mass = 2,
                           .restitution = 0.5f,
                           .restitution_rule = CombineRule::Max,
                           .linear_damping = 0.1f,
                           .angular_damping = 0.2f,
                           .ccd = true,
                           .can_sleep = false});
  add({.shape = Capsule{0.5f, 0.25f},
       .position = {-3, 0.75f, 0},
       .gravity_scale = 2,
       .layer = Layer::Player,
       .mask = layer_mask(Layer::Level, Layer::Prop),
       .lock_translation = {.z = true},
       .lock_rotation = {.x = true, .y = true}});
  add({.shape = Compound{{{.shape = wedge, .density = 3},
                          {.shape = cube,
                           .position = {-1, 0.5f, 0},
                           .rotation = {0, 0.6f, 0, 0.8f},
                           .friction = 0.9f,
                           .friction_rule = CombineRule::Min}}},
       .position = {0, 0, 4},
       .center_of_mass = Vec3{-0.5f, 0.25f, 0},
       .inertia = Vec3{1, 2, 2}});
  const BodyId lift = add({.type = BodyType::Kinematic, .shape = cube, .position = {6, 1, 0}});
  add({.shape = wedge, .position = {5.7f, 1.5f, -0.3f}});
  const BodyId removed = add({.shape = cube, .position = {0, 0.5f, -4}, .id = BodyId{300}});

  for (int tick = 0; tick < ticks; ++tick) world.step();
  world.remove_body(removed).value();
  world.apply_force(ball, {4, 0, 0}, Vec3{3, 1, 0}).value();
  world.set_kinematic_target(lift, {6, 1.01f, 0}, Quat{0, 0.28f, 0, 0.96f}).value();
  return world;
}

World gameplay_world(int ticks) {
  World world = World::create({.gravity = {0, -10, 0}}).value();
  const auto add = [&](const BodyDesc& desc) { return world.add_body(desc).value(); };
  const TriangleMesh groove{{{-1, 1, -1}, {-1, 1, 1}, {0, 0, -1}, {0, 0, 1}, {1, 1, -1}, {1, 1, 1}},
                            {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5}};
  const BodyId ground = add({.type = BodyType::Static,
                             .shape = HeightField{2, 3, {0, 0, 0, 0, 0, 0}, {40, 1, 40}},
                             .surface_velocity = {0, 0, 0.5f}});
  add({.type = BodyType::Static, .shape = groove, .position = {0, 1, 0}});
  add({.shape = Sphere{0.25f}, .position = {0, 1.36f, 0}, .rolling_resistance = 0.1f});
  add({.shape = groove, .position = {4, 1, 0}, .rotation = {1, 0, 0, 0}});
  const BodyId shelf = add({.type = BodyType::Static,
                            .shape = RoundBox{{1, 0.1f, 1}, 0.1f},
                            .position = {-4, 2, 0},
                            .one_way = true});
  const BodyId drum = add({.shape = Cylinder{0.25f, 0.5f}, .position = {-4, 2.35f, 0}});
  add({.shape = Sphere{1}, .linear_velocity = {1, 2, 3}, .enabled = false});
  const BodyId zone = world.add_trigger(Sphere{1}, {-4, 3, 0}).value();
  world.add_trigger(Box{{1, 1, 1}}, {0, 1, 0}).value();

  BodyId previous = ground;
  for (int kind = 0; kind < 6; ++kind) {
    const Vec3 place{static_cast<float>(kind), 9, 8};
    JointDesc joint{.kind = static_cast<JointKind>(kind), .a = previous, .at = place};
    previous = joint.b =
        add({.shape = Sphere{0.25f}, .position = {place.x + 0.5f, 9, 8}, .mask = 0});
    joint.collide = kind % 2 == 0;
    if (joint.kind == JointKind::Ball) joint.cone_limit = 0.5f;
    if (joint.kind == JointKind::Hinge) joint.motor = {.velocity = 9, .max_force = 50};
    if (joint.kind == JointKind::Slider) joint.limits = {-0.5f, 0.5f};
    if (joint.kind == JointKind::Spring) joint.stiffness = 20;
    if (joint.kind == JointKind::Rope) joint.break_force = 1000;
    if (joint.kind >= JointKind::Spring) joint.length = 0.5f;
    world.add_joint(joint).value();
  }
  world.set_pair_ignored(shelf, previous, true).value();

  for (int tick = 0; tick < ticks; ++tick) world.step();
  world.remove_body(zone).value();
  world.wake(drum).value();
  return world;
}

World parts_world(int ticks) {
  World world;
  const Box cube{{0.5f, 0.5f, 0.5f}};
  world.add_static_box({20, 0.5f, 20}, {0, -0.5f, 0}).value();
  world.add_body({.mass = 2, .friction = 0.1f, .group = 7}).value();
  const BodyId cart = world.add_body({.position = {0, 0.5f, 0}, .density = 9, .group = 7}).value();
  for (const float x : {0.0f, 1.0f, 2.0f, 3.0f}) {
    world
        .add_collider(
            cart,
            {.shape = cube, .position = {x, 0, 0}, .density = 2, .enabled = x < 2, .user_data = x})
        .value();
  }
  for (const std::uint32_t number : {0U, 3U}) world.remove_collider(cart, number).value();
  for (int tick = 0; tick < ticks; ++tick) world.step();
  return world;
}

World character_world(int ticks) {
  World world = World::create({.gravity = {0, -10, 0}}).value();
  world.add_static_box({20, 0.5f, 20}, {0, -0.5f, 0}).value();
  world
      .add_body({.type = BodyType::Kinematic,
                 .shape = Box{{2, 0.1f, 2}},
                 .position = {0, 1, 0},
                 .angular_velocity = {0, 1, 0}})
      .value();
  world
      .add_body({.type = BodyType::Static,
                 .shape = Box{{1, 0.1f, 1}},
                 .position = {0, 1, 8},
                 .one_way = true})
      .value();
  world.add_body({.shape = Box{{1, 0.2f, 1}}, .position = {0, 0.2f, -8}, .mass = 50}).value();
  world.add_character({.position = {1, 2.02f, 0}, .report_contacts = true, .motor = false}).value();
  const BodyId dropper = world.add_character({.position = {0, 2.02f, 8}, .lock_z = true}).value();
  world.add_character({.position = {0, 1.32f, -8}, .mass = 60}).value();
  const BodyId dasher = world
                            .add_character({.position = {8, 0.75f, 0},
                                            .radius = 0.3f,
                                            .half_height = 0.4f,
                                            .offset = 0.05f,
                                            .max_slope_climb = 40,
                                            .min_slope_slide = 41,
                                            .step_height = 0.2f,
                                            .step_width = 0.1f,
                                            .step_over_dynamic = true,
                                            .snap_to_ground = 0.1f,
                                            .push_bodies = false,
                                            .push_force = 500,
                                            .max_speed = 3,
                                            .ground_accel = 30,
                                            .ground_decel = 40,
                                            .air_accel = 9,
                                            .air_decel = 2,
                                            .jump_velocity = 4,
                                            .jump_cut = 0.5f,
                                            .gravity_scale = 2,
                                            .terminal_velocity = 30,
                                            .coyote_ticks = 3,
                                            .jump_buffer_ticks = 4,
                                            .dash_ticks = 9,
                                            .dash_speed = 12,
                                            .dash_cooldown_ticks = 20,
                                            .dash_buffer_ticks = 2,
                                            .dash_invulnerable = false})
                            .value();

  for (int left = ticks; left > 0; --left) {
    const CharacterCommand commands[] = {
        {dropper, {.drop = left == 1}},
        {dasher, {.move_x = 1, .jump = left < 2, .dash = left < 3}}};
    world.step(commands);
  }
  return world;
}

World shape_world(int ticks) {
  World world;
  Random random(5);
  world.add_body({.type = BodyType::Static, .shape = random_varied_terrain(random, 4)}).value();
  const CookedShape prop = cook_shape(bracket()).value();
  world.add_body({.shape = prop, .position = {0, 0.2, 0}}).value();
  world.add_body({.shape = prop.scaled({1, 0.5f, 2}), .position = {0, 0.9, 0}}).value();
  world.set_heights(BodyId{1}, {1, 1, 1, 2, {-0.1f, -0.2f}}).value();
  for (int tick = 0; tick < ticks; ++tick) world.step();
  return world;
}

std::vector<Shape> shapes_to_cook() {
  Random random(1);
  TriangleMesh varied = bracket();
  varied.materials = {{.friction = 0.1f, .friction_rule = CombineRule::Min}, {.restitution = 0.5f}};
  for (std::size_t index = 0; index < varied.vertices.size() / 3; ++index) {
    varied.material_indices.push_back(index % 2);
  }
  const HeightField field{3, 3, {0, 0, 0, 0, 0.2f, 0, 0, 0, 0}, {2, 1, 2}, {{}}, {0, 0, 0, 0}, {1}};
  const Compound compound{{{.shape = Capsule{0.2f, 0.1f}, .rotation = {0, 0.6f, 0, 0.8f}},
                           {.shape = bracket(), .position = {0, 0.3f, 0}, .density = 2}}};
  return {varied,
          field,
          Cone{0.3f, 0.4f},
          random_rock(random),
          Sphere{0.3f},
          Cylinder{0.2f, 0.3f},
          RoundBox{splat(0.3f), 0.1f},
          compound};
}

CookedShape cooked_sample() {
  Compound all;
  for (const Shape& shape : shapes_to_cook()) {
    if (std::holds_alternative<Compound>(shape)) continue;
    const float x = 1.5f * static_cast<float>(all.parts.size()) - 6;
    all.parts.push_back({.shape = cook_shape(shape).value(), .position = {x, 0, 0}});
  }
  all.parts.push_back({cook_shape(bracket())->scaled({1, 2, 3}),
                       {6, 0, 0},
                       {0, 0.6f, 0, 0.8f},
                       2,
                       0.3f,
                       0.4f,
                       CombineRule::Max,
                       CombineRule::Min,
                       Layer::Debris,
                       layer_mask(Layer::Prop),
                       false,
                       0.1f,
                       Vec3{1, 0, 0}});
  return cook_shape(all, {.dynamic = true})->scaled(splat(2.0f));
}

void mutate(Bytes& bytes, Random& random) {
  constexpr float extremes[] = {0,    -0.0f, 1e-40f, 1e-4f, 1,     -1,
                                4000, 1e6f,  -9e7f,  1e9f,  1e24f, NAN};
  constexpr std::size_t header_size = sizeof(SnapshotHeader);
  const std::size_t place = header_size + random.below(bytes.size() - header_size - sizeof(float));
  const auto at = bytes.begin() + static_cast<std::ptrdiff_t>(place);
  switch (random.below(8)) {
    case 0: bytes.erase(at); break;
    case 1: bytes.insert(at, static_cast<std::byte>(random.bits())); break;
    case 2:
    case 3: std::memcpy(&*at, &extremes[random.below(std::size(extremes))], sizeof(float)); break;
    case 4: *at = static_cast<std::byte>(random.bits()); break;
    default: *at ^= static_cast<std::byte>(1U << random.below(8)); break;
  }
}

Bytes resealed(Bytes bytes) {
  if (bytes.size() < sizeof(SnapshotHeader)) return bytes;
  edit_header(bytes, [&](SnapshotHeader& header) {
    const std::uint64_t rest = bytes.size() - sizeof(header);
    header.durable_size = std::min(header.durable_size, rest);
    header.tagged_size = rest - header.durable_size;
  });
  edit_header(bytes, [&](SnapshotHeader& header) {
    const std::span<const std::byte> checked = std::span(bytes).subspan(header.checked_from);
    header.checksum = hash_bytes(checked.data(), checked.size(), 0);
  });
  return bytes;
}

Bytes from_other_revision(Bytes bytes) {
  edit_header(bytes, [](SnapshotHeader& header) { header.revision = simulation_revision() + 1; });
  return resealed(std::move(bytes));
}

Trial try_untrusted(std::span<const std::byte> bytes) {
  World world;
  const std::uint64_t before = world.state_hash64();
  const Result<LoadReport> report = world.load(bytes);
  if (!report) {
    if (report.error().message.empty()) return {.fault = "it was refused without a message"};
    if (world.state_hash64() != before) return {.fault = "a refusal changed the world"};
    return {};
  }
  if (!diff_snapshots(bytes, world.snapshot())) return {true, "it loads, but cannot be compared"};
  return {true, fault_in_use(world)};
}

Trial try_untrusted_shape(std::span<const std::byte> bytes) {
  const Result<CookedShape> shape = load_shape(bytes);
  if (!shape)
    return {.fault = shape.error().message.empty() ? "it was refused without a message" : ""};
  if (!load_shape(shape->bytes())) return {true, "its own bytes were refused"};
  World world;
  // A sound shape may still be too heavy, or too small at its scale.
  for (const BodyType type : {BodyType::Static, BodyType::Dynamic}) {
    (void)world.add_body({.type = type, .shape = shape.value()});
  }
  world.add_body({.shape = Box{splat(0.2f)}, .position = {0.1, 0.2, 0}}).value();
  world.add_character({.position = {0, 0.9, 0}}).value();
  return {true, fault_in_use(world)};
}

}  // namespace plumb::testing
