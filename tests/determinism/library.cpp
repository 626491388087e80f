#include "determinism/library.hpp"

#include <algorithm>
#include <array>

#include "base/hash.hpp"
#include "support/random_bodies.hpp"
#include "support/random_characters.hpp"
#include "support/random_cooked.hpp"

namespace plumb::testing {
namespace {

BodyId add(World& world, const BodyDesc& desc) { return world.add_body(desc).value(); }

/// Takes the ids 1 to 5.
void add_pit(World& world, float half) {
  world.add_static_box({half + 2, 1, half + 2}, {0, -1, 0}).value();
  for (const float side : {-1.0f, 1.0f}) {
    world.add_static_box({0.5f, 8, half}, {side * (half + 0.5f), 8, 0}).value();
    world.add_static_box({half, 8, 0.5f}, {0, 8, side * (half + 0.5f)}).value();
  }
}

Vec3 lattice_point(int index, int side, float spacing) {
  const auto centred = [&](int place) {
    return (static_cast<float>(place) - 0.5f * static_cast<float>(side - 1)) * spacing;
  };
  const int layer = index / (side * side);
  return {centred(index % side), (static_cast<float>(layer) + 0.5f) * spacing,
          centred(index / side % side)};
}

StepResult just_step(World& world) { return world.step(); }

/// One island large enough for threads to share its colours, beside many small ones.
void build_stacks(World& world) {
  world.add_static_box({60, 1, 60}, {0, -1, 0}).value();
  const Box cube{{0.25f, 0.25f, 0.25f}};
  constexpr int base = 30;
  for (int row = 0; row < base; ++row) {
    for (int place = 0; place < base - row; ++place) {
      const float x = 0.25f * static_cast<float>(2 * place + row - base);
      add(world, {.shape = cube, .position = {x, 0.25f + 0.5f * static_cast<float>(row), 0}});
    }
  }
  for (int index = 0; index < 64 * 5; ++index) {
    const Vec3 point = lattice_point(index, 8, 2);
    add(world, {.shape = cube, .position = {point.x, 0.25f * point.y, point.z + 12}});
  }
  add(world, {.shape = Sphere{1}, .position = {0, 3, -4}, .linear_velocity = {0, 0, 12}});
}

/// Each of the joints' solvers, and islands that take more substeps for each reason.
void build_efforts(World& world) {
  const BodyId floor = world.add_static_box({40, 1, 40}, {0, -1, 0}).value();
  const Box link{{0.2f, 0.08f, 0.08f}};
  constexpr JointKind kinds[] = {JointKind::Ball, JointKind::Ball, JointKind::Hinge,
                                 JointKind::Fixed};
  for (int row = 0; row < 18; ++row) {
    BodyId last = floor;
    for (int index = 0; index < 6; ++index) {
      const Vec3 at{0.5f * static_cast<float>(index), row < 12 ? 5.0f : 1.0f,
                    static_cast<float>(row)};
      const float mass = row % 5 == 4 && index == 5 ? 2000 : 1;
      const BodyId next =
          world.add_body({.shape = link, .position = at + Vec3{0.25f, 0, 0}, .mass = mass}).value();
      JointDesc joint{.kind = kinds[row % 4], .a = last, .b = next, .at = at};
      if (joint.kind == JointKind::Hinge) joint.axis = {0, 0, 1};
      world.add_joint(joint).value();
      last = next;
    }
  }
  const Box cube{{0.25f, 0.25f, 0.25f}};
  add(world, {.shape = cube, .position = {-5, 0.25f, 0}, .mass = 1});
  add(world, {.shape = cube, .position = {-5, 0.9f, 0}, .mass = 800});
  add(world, {.shape = Sphere{0.01f}, .position = {-8, 0.01f, 0}, .linear_velocity = {0, 0, 5}});
  for (int index = 0; index < 5; ++index) {
    add(world, {.shape = Sphere{0.1f},
                .position = {-10, 0.1f, index == 0 ? -1 : 0.2f * static_cast<float>(index)},
                .linear_velocity = {0, 0, index == 0 ? 9.0f : 0},
                .restitution = 0.9f});
  }
}

/// Every shape and option, poured together.
void build_jumble(World& world) {
  add_pit(world, 4);
  Random random(1);
  for (int index = 0; index < 300; ++index) {
    add(world, random_body(random, lattice_point(index, 7, 1.05f)));
  }
}

/// More contacts on one body than there are colours, with dynamic bodies and with the level.
void build_overflow(World& world) {
  for (int index = 0; index < 25; ++index) {
    const Vec3 point = lattice_point(index, 5, 1.2f);
    world.add_static_box({0.5f, 0.5f, 0.5f}, {point.x, -0.5f, point.z}).value();
  }
  add(world, {.shape = Box{{3.2f, 0.1f, 3.2f}}, .position = {0, 0.12f, 0}, .density = 4});
  Random random(2);
  for (int index = 0; index < 49; ++index) {
    add(world, {.shape = random_convex<Shape>(random),
                .position = lattice_point(index, 7, 0.9f) + Vec3{0, 0.3f, 0}});
  }
}

constexpr BodyId blade{6};

/// A kinematic blade ploughs through crates that have gone to sleep.
void build_plough(World& world) {
  add_pit(world, 12);
  add(world,
      {.type = BodyType::Kinematic, .shape = Box{{0.1f, 0.6f, 2}}, .position = {-7, 0.6f, 0}});
  for (int index = 0; index < 60; ++index) {
    const Vec3 point = lattice_point(index, 5, 1.5f);
    add(world, {.shape = Box{{0.3f, 0.3f, 0.3f}}, .position = {point.x, 0.4f * point.y, point.z}});
  }
}

StepResult play_plough(World& world) {
  const double time = static_cast<double>(world.tick()) / 60;
  const Vec3 position{static_cast<float>(-7 * cos(0.5 * time)), 0.6f, 0};
  const Quat rotation = rotation_about({0, 1, 0}, static_cast<float>(0.6 * sin(time)));
  world.set_kinematic_target(blade, position, rotation).value();
  return world.step();
}

/// Fast, bouncy and spinning things with no gravity, which look ahead.
void build_ricochet(World& world) {
  add_pit(world, 4);
  world.add_static_box({6, 1, 6}, {0, 9, 0}).value();
  Random random(3);
  for (int index = 0; index < 27; ++index) {
    add(world, {.shape = random_shape(random),
                .position = lattice_point(index, 3, 2.4f),
                .linear_velocity = random.vector(-25, 25),
                .angular_velocity = random.vector(-15, 15),
                .restitution = 1,
                .restitution_rule = CombineRule::Max,
                .ccd = index % 2 == 0});
  }
}

void build_sandbox(World& world) {
  add_pit(world, 4);
  Random random(4);
  add(world,
      {.type = BodyType::Static, .shape = random_terrain(random, 9), .position = {0, 0.2f, 0}});
  world.add_trigger(Box{{1, 1, 4}}, {1, 1, 0}).value();
  for (int index = 0; index < 40; ++index) {
    add(world, random_body(random, lattice_point(index, 5, 1.4f)));
  }
}

/// Every call that changes a world, and steps of uneven length.
StepResult play_sandbox(World& world) {
  Random random(world.tick());
  for (std::uint32_t calls = random.below(4); calls > 0; --calls) random_call(world, random, 6);
  if (random.chance(0.8f)) return world.step();
  return world.step(random.chance(0.2f) ? 0 : random.between(0.001f, 0.04f)).value();
}

/// Rough ground, a mesh that turns, belts, one-way shelves and triggers, under every shape.
void build_level(World& world) {
  Random random(5);
  add(world, {.type = BodyType::Static, .shape = random_terrain(random, 14)});
  add(world, {.type = BodyType::Kinematic,
              .shape = random_terrain(random, 3),
              .position = {-3, 0.6f, -3},
              .angular_velocity = {0, 2, 0}});
  for (int index = 0; index < 9; ++index) {
    const Vec3 point = lattice_point(index, 3, 1);
    add(world, {.type = BodyType::Static,
                .shape = Box{{0.5f, 0.25f, 0.5f}},
                .position = {point.x + 3, 0.25f, point.z},
                .surface_velocity = {1, 0, 0.5f}});
  }
  add(world, {.type = BodyType::Static,
              .shape = Box{{2, 0.05f, 1}},
              .position = {0, 1.5f, 4},
              .one_way = true});
  world.add_trigger(Box{{3, 1, 0.05f}}, {0, 1, 0}).value();
  world.add_trigger(random_gem(random), {1, 0.3f, 2}).value();
  for (int index = 0; index < 270; ++index) {
    BodyDesc desc = random_body(random, lattice_point(index, 10, 1.1f) + Vec3{0, 0.5f, 0});
    if (index % 9 == 0) desc.linear_velocity = random.vector(-60, 60);
    const BodyId id = add(world, desc);
    if (index % 20 == 1) world.set_pair_ignored(id, BodyId{2}, true).value();
  }
}

/// Chains of every kind of joint over a floor, and a hub with more joints than there are colours.
void build_machines(World& world) {
  const BodyId floor = world.add_static_box({30, 1, 30}, {0, -1, 0}).value();
  const BodyId hub = add(world, {.shape = Sphere{1}, .position = {0, 8, 0}, .density = 5});
  Random random(6);
  for (int chain = 0; chain < 64; ++chain) {
    BodyId previous = chain % 2 == 0 ? hub : floor;
    for (int link = 0; link < 5; ++link) {
      const Vec3 place = lattice_point(chain, 8, 1.6f) + Vec3{0, 5 - static_cast<float>(link), 0};
      const BodyId next = add(world, random_body(random, place));
      world.add_joint(random_joint(world, random, previous, next)).value();
      previous = next;
    }
  }
}

constexpr BodyId lift{2};

/// Characters with and without motors, on rough ground, stairs and platforms, and among props.
void build_characters(World& world) {
  Random random(7);
  add(world, {.type = BodyType::Static, .shape = random_terrain(random, 12)});
  add(world, {.type = BodyType::Kinematic, .shape = Box{{1, 0.1f, 1}}, .position = {-3, 0, 3}});
  add(world, {.type = BodyType::Kinematic,
              .shape = Cylinder{0.1f, 1.5f},
              .position = {-3, 0.1f, -3},
              .angular_velocity = {0, 1.5f, 0}});
  add(world, {.type = BodyType::Static,
              .shape = Box{{1, 0.1f, 1}},
              .position = {0, 0, -3},
              .surface_velocity = {1, 0, 0.5f}});
  add(world, {.type = BodyType::Static,
              .shape = Box{{1.5f, 0.05f, 1}},
              .position = {0, 1, 3},
              .one_way = true});
  for (const float step : {0.0f, 0.25f, 0.5f}) {
    world.add_static_box({1, 0.2f, 2}, {3 + 2 * step, step, 0}).value();
  }
  world.add_trigger(Box{{5, 2, 0.05f}}, {0, 1, 0}).value();
  for (int index = 0; index < 16; ++index) {
    const Vec3 point = lattice_point(index, 4, 2);
    CharacterDesc desc = random_character(random, {point.x, 2.3f, point.z});
    desc.motor = index % 4 != 1;
    world.add_character(desc).value();
    add(world, random_body(random, {point.x + 1, 1.5f, point.z + 1}));
  }
}

StepResult play_characters(World& world) {
  const double time = static_cast<double>(world.tick()) / 60;
  world.set_kinematic_target(lift, {-3, static_cast<float>(1 - cos(3 * time)), 3}).value();
  Random random(world.tick());
  if (random.chance(0.3f)) random_character_call(world, random);
  // Input is held for a while, so that jumps rise and walks get somewhere.
  Random held(world.tick() / 15);
  const std::vector<CharacterCommand> commands = random_commands(world, held);
  for (const auto& [id, input] : commands) {
    if (world.character_options(id)->motor) continue;
    world.move_and_slide(id, Vec3{input.move_x, -1, input.move_z} * 0.06f);
  }
  return world.step(commands);
}

/// Meshes in pieces, cones and scaled instances, on ground with materials that is being edited.
void build_props(World& world) {
  Random random(29);
  add(world, {.type = BodyType::Static, .shape = random_varied_terrain(random, 6)});
  const std::vector<Corners> cup = placed_at(mug(8), {{}, random.rotation()});
  add(world, {.shape = soup_of(spoiled(cup, random)), .position = {0, 1, 0}});
  add(world, {.shape = soup_of(paper_cup(6)), .position = {1.5, 0.5, 1}});
}

StepResult play_props(World& world) {
  Random random(world.tick());
  if (world.tick() % 4 == 0) random_shape_call(world, random);
  return world.step();
}

/// At the far corner of the world, where AABBs are rounded to whole metres.
void build_far(World& world) {
  constexpr Position place{9'999'000.37, -9'998'000.51, 7'654'321.09};
  Random random(23);
  world.add_static_box({9, 1, 9}, place + Vec3{0, -1, 0}).value();
  world.add_trigger(Box{{4, 0.05f, 4}}, place + Vec3{0, 1, 0}).value();
  BodyId last = BodyId::None;
  for (int index = 0; index < 32; ++index) {
    BodyDesc desc = random_body(random, {});
    desc.position = place + lattice_point(index, 4, 1.5f);
    const BodyId body = add(world, desc);
    if (index % 4 == 1) {
      world.add_joint({.kind = JointKind::Ball, .a = last, .b = body, .at = desc.position}).value();
    }
    last = body;
  }
  world.add_character({.position = place + Vec3{5, 1, 0}}).value();
  add(world, {.shape = Sphere{0.05f},
              .position = place + Vec3{-6, 9, 0},
              .linear_velocity = {0, -300, 0}});
}

constexpr std::array<LibraryScene, 12> scenes{{
    {"level", {}, 70, build_level, just_step, 0xCA4943AC5911C8D2},
    {"machines", {}, 60, build_machines, just_step, 0xF6748D2E0232E160},
    {"stacks", {}, 45, build_stacks, just_step, 0xEBCB1E6EB04E39FD},
    {"jumble",
     {.tick_rate = 30, .gravity = {0, -20, 0}},
     50,
     build_jumble,
     just_step,
     0xB4413B2FAEC99668},
    {"overflow",
     {.sleep = false, .substep_rate = 420},
     60,
     build_overflow,
     just_step,
     0x4D427AD01C0ED85F},
    {"efforts", {}, 40, build_efforts, just_step, 0xEC28A55C22CB9AC8},
    {"plough", {}, 240, build_plough, play_plough, 0x656F788BD6A8E662},
    {"ricochet", {.gravity = {}}, 120, build_ricochet, just_step, 0x86E6246423A38BA1},
    {"sandbox", {}, 300, build_sandbox, play_sandbox, 0x45C9BFE0078205FD},
    {"characters", {}, 150, build_characters, play_characters, 0xD5F37643B3F8628B},
    {"props", {}, 70, build_props, play_props, 0x7A78BA3DBA059364},
    {"far", {}, 60, build_far, just_step, 0xB00D953689BFE35C},
}};

template <class Value>
std::uint64_t mixed(std::uint64_t hash, const Value& value) {
  return hash_bytes(&value, sizeof(value), hash);
}

std::uint64_t with_hit(std::uint64_t hash, const std::optional<RayHit>& hit) {
  if (!hit) return hash + 1;
  hash =
      mixed(hash, std::array{static_cast<std::uint32_t>(hit->body), hit->collider, hit->triangle});
  return mixed(mixed(mixed(hash, hit->point), hit->normal), hit->distance);
}

/// One query of each kind, drawn from the tick.
std::uint64_t with_queries(std::uint64_t hash, const World& world) {
  Random random(world.tick());
  const Vec3 from = random.vector(-3, 3) + Vec3{0, 4, 0};
  const Vec3 direction = random.vector(-1, 1) - Vec3{0, 1.1f, 0};
  const auto shape = random_convex<Shape>(random);
  const QueryOptions options{.include_sensors = true, .rotation = random.rotation()};
  hash = with_hit(hash, world.raycast(from, direction, 20, options).value());
  hash = with_hit(hash, world.shape_cast(shape, from, direction, 20, options).value());
  const std::vector<RayHit> hits = world.raycast_all(from, direction, 20, options).value();
  for (const RayHit& hit : hits) hash = with_hit(hash, hit);
  const std::vector<BodyId> ids = world.overlap(shape, from + direction * 2, options).value();
  for (const BodyId id : ids) hash = mixed(hash, id);
  return hash;
}

}  // namespace

std::span<const LibraryScene> library_scenes() { return scenes; }

const LibraryScene& library_scene(std::string_view name) {
  return *std::ranges::find(scenes, name, &LibraryScene::name);
}

World start_scene(const LibraryScene& scene, const WorldSettings& how) {
  WorldSettings settings = scene.settings;
  settings.threads = how.threads;
  settings.tasks = how.tasks;
  settings.simd = how.simd;
  World world = World::create(settings).value();
  scene.build(world);
  return world;
}

std::uint64_t play_tick(const LibraryScene& scene, World& world) {
  const StepResult result = scene.play(world);
  std::uint64_t hash = world.state_hash64();
  for (const Event& event : result.events) {
    hash = mixed(hash, event.type);
    hash = mixed(hash, std::array{event.a, event.b});
    hash = mixed(mixed(hash, event.point), event.normal);
    hash = mixed(hash, std::array{event.speed, event.impulse});
    hash = mixed(hash, std::array{event.collider_a, event.collider_b});
    hash = mixed(hash, event.joint);
  }
  for (const CharacterReport& report : result.characters) {
    hash = mixed(mixed(hash, report.id), report.ground_normal);
    hash = mixed(hash, std::array{report.grounded, report.landed, report.jumped, report.dashed,
                                  report.hit_ceiling});
  }
  hash = with_queries(hash, world);
  return hash;
}

std::uint64_t run_scene(const LibraryScene& scene, const WorldSettings& how) {
  World world = start_scene(scene, how);
  std::uint64_t hash = 0;
  for (int tick = 0; tick < scene.ticks; ++tick) hash = mixed(hash, play_tick(scene, world));
  return hash;
}

}  // namespace plumb::testing
