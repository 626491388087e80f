#pragma once

// One draw per statement: the order of a call's arguments differs between compilers.

#include <vector>

#include "plumb/plumb.hpp"
#include "support/random.hpp"

namespace plumb::testing {

/// A character of some size that now and then walks, jumps or dashes in a way of its own.
inline CharacterDesc random_character(Random& random, Vec3 position) {
  CharacterDesc desc{.position = position};
  desc.radius = random.between(0.2f, 0.5f);
  desc.half_height = random.between(0.1f, 0.6f);
  desc.max_speed = random.between(2, 8);
  if (random.chance(0.3f)) desc.offset = random.between(0.01f, 0.05f);
  if (random.chance(0.3f)) desc.max_slope_climb = random.between(30, 50);
  if (random.chance(0.3f)) desc.step_height = 0.25f * static_cast<float>(random.below(3));
  if (random.chance(0.3f)) desc.snap_to_ground = 0.25f * static_cast<float>(random.below(3));
  if (random.chance(0.3f)) desc.ground_accel = desc.ground_decel = 1e6f;
  if (random.chance(0.3f)) desc.jump_velocity = random.between(4, 8);
  if (random.chance(0.3f)) desc.jump_cut = 1;
  if (random.chance(0.5f)) desc.dash_ticks = 6;
  if (random.chance(0.3f)) desc.mass = random.between(1, 100);
  desc.step_over_dynamic = random.chance(0.3f);
  desc.push_bodies = random.chance(0.8f);
  desc.report_contacts = random.chance(0.5f);
  return desc;
}

inline CharacterInput random_input(Random& random) {
  CharacterInput input;
  if (random.chance(0.9f)) {
    input.move_x = random.between(-1.3f, 1.3f);
    input.move_z = random.between(-1.3f, 1.3f);
  }
  input.jump = random.chance(0.25f);
  input.dash = random.chance(0.15f);
  input.drop = random.chance(0.1f);
  return input;
}

/// Input for every character in the world.
inline std::vector<CharacterCommand> random_commands(const World& world, Random& random) {
  std::vector<CharacterCommand> commands;
  for (const BodyId id : world.body_ids()) {
    if (world.is_character(id)) commands.push_back({id, random_input(random)});
  }
  return commands;
}

/// Adds a character, or makes one call that changes one. The call may be refused.
inline void random_character_call(World& world, Random& random) {
  const std::vector<CharacterCommand> commands = random_commands(world, random);
  const Vec3 place = random.vector(-2.5f, 2.5f) + Vec3{0, 3.5f, 0};
  CharacterDesc desc = random_character(random, place);
  desc.motor = random.chance(0.7f);
  desc.lock_z = random.chance(0.1f);
  if (commands.empty() || random.chance(0.1f)) {
    world.add_character(desc);
    return;
  }
  const auto [id, input] = commands[random.below(commands.size())];
  const Vec3 push = random.vector(-1, 1);
  switch (random.below(12)) {
    case 0: world.drop_through(id); break;
    case 1: world.resize_character(id, {desc.half_height, desc.radius}); break;
    case 2: world.set_character_options(id, desc); break;
    case 3: {
      // Another's, so that it may name ground that is far away or gone.
      CharacterState state = world.character_state(commands.front().id).value();
      state.position = place;
      world.set_character_state(id, state);
      break;
    }
    case 4: world.apply_knockback(id, place, 3, {.lift = 4 * push.y}); break;
    case 5: world.apply_impulse(id, push * 200); break;
    case 6: world.set_enabled(id, random.chance(0.7f)); break;
    case 7: random.chance(0.4f) ? world.remove_body(id) : world.set_position(id, place); break;
    case 8:
    case 9: world.step_character(id, input); break;
    default: world.move_and_slide(id, push); break;
  }
}

}  // namespace plumb::testing
