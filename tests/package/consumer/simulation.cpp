#include "simulation.hpp"

#include <plumb/plumb.h>
#include <array>
#include <plumb/net/session.hpp>
#include <plumb/plumb.hpp>

std::uint64_t simulate() {
  const plumb::ConvexHull wedge{
      {{-0.5f, 0, -0.4f}, {0.6f, 0, -0.3f}, {0.1f, 0, 0.5f}, {0, 0.7f, 0}, {0.2f, -0.3f, 0}}};
  const std::array<plumb::Shape, 4> shapes{plumb::Box{{0.5f, 0.3f, 0.4f}}, plumb::Sphere{0.4f},
                                           plumb::Capsule{0.3f, 0.2f}, wedge};

  plumb::World world;
  world.add_static_box({20, 0.5f, 20}, {0, -0.5f, 0}).value();
  for (unsigned i = 0; i < 40; ++i) {
    // Exact in floating point, so that this file's own flags cannot change the input.
    const auto n = static_cast<float>(i);
    const plumb::BodyDesc body{.shape = shapes[i % shapes.size()],
                               .position = {static_cast<float>(i % 3) / 8, 1 + n, n / 64},
                               .rotation = plumb::rotation_about({1, 2, 3}, n),
                               .angular_velocity = {1, n / 8, -2},
                               .restitution = 0.25f};
    world.add_body(body).value();
  }
  for (int tick = 0; tick < 240; ++tick) world.step();
  // The session and the C interface are part of the package too.
  const auto step = [&](const plumb::net::Inputs&, std::uint64_t) { return world.step().events; };
  auto session = plumb::net::create_sync_test({.world = &world, .players = 1, .simulate = step});
  for (int tick = 0; tick < 3; ++tick) session->advance().value();
  return world.state_hash64() + plumb_interface_version();
}
