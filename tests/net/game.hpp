// A small game for sessions. tests/js/support/net.mjs plays the same one.
#pragma once

#include <array>
#include <cstring>

#include "plumb/net/session.hpp"
#include "plumb/world.hpp"

namespace plumb::testing {

using Input = std::array<std::byte, 2>;

/// Held as a player's is: briefly in a flurry at the start of each 1,500 ticks, and else for
/// longer.
inline Input input_of(int player, std::uint64_t tick) {
  const int held = tick % 1500 < 150 ? 3 + player : 40 + 7 * player;
  const std::uint64_t mixed = (tick / held + 1) * (2 * player + 7919) % 251;
  return {static_cast<std::byte>(mixed), static_cast<std::byte>(mixed % 3 == 0)};
}

/// Players push one ball, and drop crates that are removed in their turn.
struct Game {
  struct State {
    BodyId crate = BodyId::None;
    std::uint32_t presses = 0;
  };

  World world = World::create({.gravity = {0, -10, 0}, .substep_rate = 60}).value();
  BodyId ball = BodyId::None;
  State state;

  Game() {
    world.add_static_box({50, 0.5f, 50}, {0, -0.5f, 0}).value();
    ball = world.add_body({.shape = Sphere{0.5f}, .position = {0, 1, 0}}).value();
  }

  std::span<const Event> simulate(const net::Inputs& inputs) {
    for (int player = 0; player < inputs.size(); ++player) {
      if (!inputs.present(player)) continue;
      const double push = (std::to_integer<int>(inputs[player][0]) - 128) / 64.0;
      world.apply_force(ball, {static_cast<float>(push - world.position(ball)->x), 0, 0}).value();
      if (inputs[player][1] == std::byte{0} || ++state.presses % 16 != 0) continue;
      if (state.crate != BodyId::None) world.remove_body(state.crate).value();
      const Vec3 place{static_cast<float>(player), 0.5f, 2};
      state.crate =
          world.add_body({.shape = Box{{0.25f, 0.25f, 0.25f}}, .position = place}).value();
    }
    return world.step().events;
  }

  /// For a session or a sync test.
  template <class Options = net::SessionOptions>
  Options options(int players) {
    return {
        .world = &world,
        .players = players,
        .input_bytes = sizeof(Input),
        .simulate = [this](const net::Inputs& inputs, std::uint64_t) { return simulate(inputs); },
        .save_game =
            [this](std::vector<std::byte>& bytes) {
              bytes.resize(sizeof state);
              std::memcpy(bytes.data(), &state, sizeof state);
            },
        .load_game =
            [this](std::span<const std::byte> bytes) {
              if (bytes.size() >= sizeof state) std::memcpy(&state, bytes.data(), sizeof state);
            }};
  }
};

}  // namespace plumb::testing
