#pragma once

#include <string>
#include <vector>

#include "math/position.hpp"
#include "plumb/scene/scene.hpp"
#include "scene/support.hpp"

namespace plumb::scene {

inline constexpr double tick_time = 1.0 / 60;

/// A registry that is filled in code, and a runner that goes frame by frame.
struct Stage {
  explicit Stage(RunnerSettings settings = {}) : runner(registry, with_log(std::move(settings))) {}
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() { EXPECT_EQ(errors, std::vector<std::string>{}); }

  template <class... Components>
  entt::entity add(Vec3 position, const Components&... components) {
    const entt::entity entity = registry.create();
    registry.emplace<Transform>(entity, position);
    (put(entity, components), ...);
    return entity;
  }
  static Collider box(Vec3 half = {0.5f, 0.5f, 0.5f}) { return {{{.shape = Box{half}}}}; }
  static Collider ball() { return {{{.shape = Sphere{0.5f}}}}; }
  entt::entity add_floor() { return add({0, -0.5f, 0}, box({50, 0.5f, 50})); }
  entt::entity add_crate(Vec3 position) { return add(position, RigidBody{}, box()); }

  void run(int frames, double dt = tick_time) {
    if (!runner.is_started()) runner.start().value();
    for (int frame = 0; frame < frames; ++frame) runner.frame(dt).value();
  }
  void on_tick(entt::entity entity, Script::Update update) {
    runner.add_script(entity, {.on_fixed_update = std::move(update)}).value();
  }
  void on_frame(entt::entity entity, Script::Update update) {
    runner.add_script(entity, {.on_update = std::move(update)}).value();
  }

  Transform& at(entt::entity entity) { return registry.get<Transform>(entity); }
  Vec3 drawn(entt::entity entity) const { return world_pose(registry, entity)->position; }
  World& world() { return *runner.world(); }
  BodyState body(entt::entity entity) { return world().body_state(runner.body_of(entity)).value(); }
  /// The height of what a ray from above meets first, or -100.
  float top(float x, float z = 0) {
    const auto hit = world().raycast({x, 50, z}, {0, -1, 0}, 100).value();
    return hit ? hit->point.y : -100;
  }
  /// Takes the one error that is expected.
  std::string error() {
    EXPECT_EQ(errors.size(), 1U);
    const std::vector<std::string> all = std::exchange(errors, {});
    return all.empty() ? "" : all.front();
  }

  entt::registry registry;
  std::vector<std::string> errors;
  PhysicsRunner runner;

 private:
  void put(entt::entity entity, Static /*tag*/) { registry.emplace<Static>(entity); }
  template <class Component>
  void put(entt::entity entity, const Component& component) {
    registry.emplace<Component>(entity, component);
  }

  RunnerSettings with_log(RunnerSettings settings) {
    settings.on_error = [this](entt::entity, const Error& error) {
      errors.push_back(error.message);
    };
    return settings;
  }
};

}  // namespace plumb::scene
