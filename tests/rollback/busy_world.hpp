#pragma once

// A seeded world in which much is fast: bullets, flocks, paddles, whips and large compounds, among
// meshes, sensors, characters and sleepers. Such bodies leave the most history in derived data.
//
// One draw per statement: the order of a call's arguments differs between compilers.

#include <cstdint>
#include <vector>

#include "support/random_bodies.hpp"
#include "support/random_characters.hpp"

namespace plumb::testing {

/// Of enough parts to have a tree of its own.
inline Compound square_lattice() {
  Compound lattice;
  for (int row = -3; row < 3; ++row) {
    for (int column = -3; column < 3; ++column) {
      const Vec3 cell{static_cast<float>(row), 0, static_cast<float>(column)};
      lattice.parts.push_back({.shape = Box{{0.2f, 0.04f, 0.2f}}, .position = cell * 0.4f});
    }
  }
  return lattice;
}

class BusyWorld {
 public:
  explicit BusyWorld(std::uint64_t seed) : seed_(seed) {
    if (seed % 5 == 4) middle_ = {3e5, -2e4, 7e4};
  }

  WorldSettings settings() const { return {.tick_rate = seed_ % 2 == 0 ? 60 : 30}; }

  void build(World& world) const {
    Random random(seed_);
    add_level(world, random);
    for (int count = 0; count < 14; ++count) add_something(world, random);
  }

  /// Its calls follow from the seed, the tick and the world's state.
  StepResult play(World& world) const {
    Random random(seed_ * 100'003 + world.tick() + 1);
    if (random.chance(0.5f)) add_bullet(world, random);
    if (random.chance(0.1f)) add_something(world, random);
    if (random.chance(0.5f)) change_something(world, random);
    if (random.chance(0.1f)) random_character_call(world, random);
    for (const BodyId id : world.body_ids()) {
      if (length(world.position(id).value() - middle_) > 40) world.remove_body(id).value();
    }
    const std::vector<CharacterCommand> commands = random_commands(world, random);
    return world.step(random.chance(0.02f) ? 0 : world.dt(), commands).value();
  }

 private:
  static constexpr std::uint32_t level_bodies = 9;

  Position place(Random& random, float height) const {
    const Vec3 offset = random.vector(-4, 4);
    return middle_ + Vec3{offset.x, height * (0.6f + 0.1f * offset.y), offset.z};
  }

  // Four tiles, of which some are meshes, four thin walls and a sensor.
  void add_level(World& world, Random& random) const {
    for (const Vec3 side : {Vec3{1, 0, 0}, Vec3{0, 0, 1}, Vec3{-1, 0, 0}, Vec3{0, 0, -1}}) {
      const Vec3 corner{3 * (side.x - side.z), 0, 3 * (side.x + side.z)};
      BodyDesc tile{.type = BodyType::Static, .shape = Box{{3, 0.5f, 3}}};
      tile.position = middle_ + (corner - Vec3{0, 0.5f, 0});
      if (random.chance(0.5f)) {
        HeightField field{5, 5, std::vector<float>(25, 0.5f), {6, 1, 6}};
        for (const int inner : {6, 8, 12, 16, 18}) field.heights[inner] = random.between(0.2f, 1);
        tile.shape = field;
      }
      world.add_body(tile).value();
      const Vec3 half = Vec3{6, 6, 6} - abs(side) * 5.98f;
      world.add_static_box(half, middle_ + (side * 6 + Vec3{0, 5, 0})).value();
    }
    world.add_trigger(Box{{0.05f, 3, 4}}, middle_ + Vec3{1, 2, 0}).value();
  }

  void add_bullet(World& world, Random& random) const {
    BodyDesc desc{.shape = Sphere{random.between(0.004f, 0.08f)}, .position = place(random, 3)};
    if (random.chance(0.4f)) desc.shape = Box{random.vector(0.005f, 0.12f)};
    desc.linear_velocity = random.direction();
    desc.linear_velocity = desc.linear_velocity * random.between(10, 150);
    desc.mass = random.between(0.01f, 2);
    if (random.chance(0.5f)) desc.restitution = random.between(0.3f, 1);
    world.add_body(desc).value();
  }

  void add_flock(World& world, Random& random) const {
    const Position first = place(random, 5);
    const Vec3 velocity = random.vector(-15, 15);
    for (const float x : {0.0f, 0.13f, 0.26f}) {
      for (const float y : {0.0f, 0.13f, 0.26f}) {
        const Box box{{0.05f, 0.05f, 0.05f}};
        world
            .add_body(
                {.shape = box, .position = first + Vec3{x, y, 0}, .linear_velocity = velocity})
            .value();
      }
    }
  }

  void add_lattice(World& world, Random& random) const {
    Compound lattice = square_lattice();
    lattice.parts.back().sensor = random.chance(0.3f);
    BodyDesc desc{.shape = lattice, .position = place(random, 4), .rotation = random.rotation()};
    if (random.chance(0.6f)) desc.type = BodyType::Kinematic;
    const float pace = random.chance(0.6f) ? 0.1f : 4;
    desc.linear_velocity = random.vector(-pace, pace);
    desc.angular_velocity = random.vector(-0.5f * pace, 0.5f * pace);
    world.add_body(desc).value();
  }

  void add_paddle(World& world, Random& random) const {
    BodyDesc desc{.shape = Box{{1.2f, 0.3f, 0.03f}}, .position = place(random, 0.8f)};
    const float spin = random.between(-40, 40);
    if (random.chance(0.5f)) {
      desc.type = BodyType::Kinematic;
      desc.angular_velocity = {0, spin, 0};
      world.add_body(desc).value();
      return;
    }
    JointDesc hinge{.kind = JointKind::Hinge, .a = BodyId{1}, .b = world.add_body(desc).value()};
    hinge.at = desc.position;
    hinge.axis = Vec3{0, 1, 0};
    hinge.motor = JointMotor{.velocity = spin, .max_force = 500};
    world.add_joint(hinge).value();
  }

  void add_whip(World& world, Random& random) const {
    Position position = place(random, 5);
    BodyId previous = BodyId::None;
    for (int link = 0; link < 4; ++link) {
      const BodyId next =
          world.add_body({.shape = Capsule{0.15f, 0.04f}, .position = position}).value();
      if (link > 0) world.add_joint(random_joint(world, random, previous, next));
      previous = next;
      position = position + Vec3{0, 0.4f, 0};
    }
    world.set_linear_velocity(previous, random.vector(-60, 60)).value();
  }

  void add_something(World& world, Random& random) const {
    switch (random.below(9)) {
      case 0: return add_flock(world, random);
      case 1:
      case 2: return add_lattice(world, random);
      case 3: return add_paddle(world, random);
      case 4: return add_whip(world, random);
      case 5: {
        CharacterDesc desc = random_character(random, {});
        desc.position = place(random, 3);
        world.add_character(desc).value();
        return;
      }
      default: {
        BodyDesc desc = random_body(random, {});
        desc.position = place(random, 1.5f);
        world.add_body(desc);
      }
    }
  }

  // The call may be refused.
  void change_something(World& world, Random& random) const {
    const std::vector<BodyId> ids = world.body_ids();
    if (ids.size() == level_bodies) return;
    const BodyId id = ids[level_bodies + random.below(ids.size() - level_bodies)];
    const BodyId other = ids[level_bodies + random.below(ids.size() - level_bodies)];
    switch (random.below(8)) {
      case 0: world.remove_body(id); break;
      case 1: world.set_position(id, place(random, 3)); break;
      case 2: world.set_body_type(id, static_cast<BodyType>(random.below(5) % 3)); break;
      case 3: world.set_linear_velocity(id, random.vector(-30, 30)); break;
      case 4:
      case 5: world.sleep(id); break;
      default: random_remake(world, random, id, other); break;
    }
  }

  std::uint64_t seed_;
  Position middle_{};
};

}  // namespace plumb::testing
