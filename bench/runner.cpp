// What the scene runner costs. `./dev bench runner` runs it.
//
// Both sides of each ratio take turns, tick by tick, and are timed by the thread's own clock, so
// that a busy machine slows them alike.

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <optional>
#include <vector>

#include "plumb/scene/scene.hpp"

namespace {

using namespace plumb;
using namespace plumb::scene;

constexpr double frame_time = 1.0 / 60;

template <class Work>
double micros_of(const Work& work) {
  const auto now = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e6 + static_cast<double>(time.tv_nsec) / 1e3;
  };
  const double start = now();
  work();
  return now() - start;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

Vec3 place_of(int index) {
  const int row = index / 100;
  return {static_cast<float>(index % 100) * 2, 1000, static_cast<float>(row) * 2};
}

struct Game {
  /// Scenery, if there is no body.
  Game(int count, const RunnerSettings& settings, const std::optional<RigidBody>& body,
       bool is_grouped = false)
      : runner(registry, settings) {
    const entt::entity group = registry.create();
    for (int index = 0; index < count; ++index) {
      const entt::entity entity = registry.create();
      registry.emplace<Transform>(entity, place_of(index));
      registry.emplace<Collider>(entity).shapes.push_back({.shape = Box{{0.5f, 0.5f, 0.5f}}});
      if (body) registry.emplace<RigidBody>(entity, *body);
      if (!body) registry.emplace<Static>(entity);
      if (is_grouped) registry.emplace<Parent>(entity, group);
    }
    runner.start().value();
  }

  entt::registry registry;
  PhysicsRunner runner;
};

void measure_scenery() {
  constexpr int frames = 1000;
  Game few(500, {.fixed_clock = true}, std::nullopt);
  Game many(50000, {.fixed_clock = true}, std::nullopt);
  const auto time = [](Game& game) {
    return micros_of([&] {
             for (int frame = 0; frame < frames; ++frame) game.runner.frame(frame_time).value();
           }) /
           frames;
  };
  std::vector<double> of_few;
  std::vector<double> of_many;
  for (int round = 0; round < 51; ++round) {
    of_few.push_back(time(few));
    of_many.push_back(time(many));
  }
  std::printf("| Static entities | A frame (µs) | Physics steps |\n|---|---|---|\n");
  std::printf("| 500 | %.3f | %.0f |\n", median(of_few),
              static_cast<double>(few.runner.world()->tick()));
  std::printf("| 50,000 | %.3f | %.0f |\n\n", median(of_many),
              static_cast<double>(many.runner.world()->tick()));
}

void do_nothing(float /*dt*/) {}

// Returns whether the runner's world is the bare one, bit for bit.
bool measure_falling(const char* name, const RunnerSettings& settings, bool has_hooks,
                     bool is_grouped = false) {
  constexpr int count = 10000;
  Game game(count, settings, RigidBody{.angular_velocity = {1, 2, 3}}, is_grouped);
  if (has_hooks) {
    game.runner.on_fixed_update().connect<&do_nothing>();
    game.runner.on_update().connect<&do_nothing>();
  }
  World bare;
  for (int index = 0; index < count; ++index) {
    bare.add_body({.shape = Box{{0.5f, 0.5f, 0.5f}},
                   .position = place_of(index),
                   .angular_velocity = {1, 2, 3}})
        .value();
  }
  // Half a tick first, so that there is something to blend.
  if (settings.fixed_clock) game.runner.frame(frame_time / 2).value();
  double steps = 0;
  double frames = 0;
  constexpr int ticks = 240;
  for (int tick = 0; tick < ticks; ++tick) {
    steps += micros_of([&] { bare.step(); });
    frames += micros_of([&] { game.runner.frame(frame_time).value(); });
  }
  std::printf("| %s | %.0f | %.0f | %.1f%% |\n", name, steps / ticks, frames / ticks,
              (frames / steps - 1) * 100);
  return bare.state_hash64() == game.runner.world()->state_hash64();
}

}  // namespace

int main() {
  measure_scenery();
  std::printf(
      "| 10,000 falling bodies | Bare step (µs) | A frame (µs) | The runner adds "
      "|\n|---|---|---|---|\n");
  bool is_same = measure_falling("A step a frame", {}, false);
  is_same &= measure_falling("Fixed clock, blended", {.fixed_clock = true}, false);
  is_same &= measure_falling("The same, with both update hooks", {.fixed_clock = true}, true);
  is_same &= measure_falling("Blended, below one parent", {.fixed_clock = true}, false, true);
  if (!is_same) std::fprintf(stderr, "The runner's world differs from the bare one.\n");
  return is_same ? 0 : 1;
}
