#pragma once

// A benchmark scene as plain data that any engine can load. `workloads.mjs` writes them.

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <stdexcept>
#include <variant>
#include <vector>

#include "plumb/body.hpp"
#include "plumb/character.hpp"
#include "plumb/math.hpp"
#include "plumb/shapes.hpp"

namespace plumb::bench {

/// Input that is wrong, or that the chosen engine cannot run.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Workload {
  static constexpr int tick_rate = 60;
  static constexpr Vec3 gravity{0, -9.81f, 0};
  static constexpr float friction = 0.6f;
  static constexpr float restitution = 0;
  static constexpr float density = 1000;
  static constexpr float damping = 0;
  static constexpr CharacterDesc character{};

  using Shape = std::variant<Box, Sphere, Capsule, ConvexHull, TriangleMesh, Compound>;

  struct Body {
    BodyType type = BodyType::Static;
    std::size_t shape = 0;
    Pose pose;
    Vec3 linear_velocity{};
    Vec3 angular_velocity{};
  };

  /// What the dynamic bodies cannot leave.
  struct Room {
    Vec3 lower{-1e30f, -1.5f, -1e30f};
    Vec3 upper{1e30f, 1e30f, 1e30f};
  };

  /// A ball joint. Its two bodies do not collide with each other.
  struct Joint {
    std::size_t a = 0;
    std::size_t b = 0;
    Vec3 anchor_a;
    Vec3 anchor_b;
  };

  /// Sets a body's velocity before the step of a tick.
  struct Kick {
    std::size_t tick = 0;
    std::size_t body = 0;
    Vec3 velocity;
  };

  /// Sets a character's input from a tick on.
  struct Stick {
    std::size_t tick = 0;
    std::size_t character = 0;
    float move_x = 0;
    float move_z = 0;
  };

  struct Ray {
    Vec3 origin;
    Vec3 direction;  ///< Of unit length.
    float max_distance = 0;
  };

  std::size_t ticks = 0;
  bool sleep = false;
  bool fast = false;  ///< An engine with no continuous collision by default must turn it on.
  std::optional<std::size_t> ground;  ///< A body at the origin, whose mesh is a square grid.
  Room room;
  std::vector<Shape> shapes;  ///< Each distinct shape once.
  std::vector<Body> bodies;   ///< At least one.
  std::vector<Joint> joints;
  std::vector<Kick> kicks;  ///< In order of tick.
  std::vector<Ray> rays;
  std::vector<Vec3> characters;  ///< Where their centres start.
  std::vector<Stick> sticks;     ///< In order of tick.
};

/// Throws a `Refusal` that names the place of the mistake.
Workload read_workload(std::istream& text);

}  // namespace plumb::bench
