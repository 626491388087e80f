#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "math/position.hpp"
#include "plumb/backend/jolt.hpp"

namespace plumb::scene::testing {

inline constexpr float g = 9.81f;
inline constexpr float dt = 1.0f / 60;

/// A world of some backend, seen only through the interface.
struct Stage {
  explicit Stage(const PhysicsBackend& backend, const WorldSettings& settings = {})
      : world(backend.create_world(settings).value()) {}

  BodyId add(const BodyDesc& body, const ColliderDesc& collider) const {
    return world->add_body(body, {&collider, 1}).value();
  }
  BodyId fixed(Vec3 position, const ColliderDesc& collider, Quat rotation = {}) const {
    return add({.type = BodyType::Fixed, .pose = {position, rotation}}, collider);
  }
  /// Its top is at y = 0.
  BodyId floor(ColliderDesc collider = {}) const {
    collider.shape = Box{{50, 0.5f, 50}};
    return fixed({0, -0.5f, 0}, collider);
  }
  /// Of 1 kg, and 1 m across.
  BodyId ball(Vec3 position, Vec3 velocity = {}) const {
    return add({.pose = {position}, .linear_velocity = velocity, .mass = 1.0f}, {Sphere{0.5f}});
  }

  /// Also holds every step to the contract of events: sorted, and starts and ends in turn.
  void run(int ticks, std::span<const CharacterCommand> inputs = {}) {
    for (int tick = 0; tick < ticks; ++tick) {
      const StepResult step = world->step_with(dt, inputs).value();
      EXPECT_TRUE(std::ranges::is_sorted(
          step.events, {}, [](const Event& e) { return std::tuple(e.a, e.b, e.type, e.joint); }));
      for (const Event& event : step.events) take(event);
      reports.assign(step.characters.begin(), step.characters.end());
    }
  }

  void take(const Event& event) {
    EXPECT_LT(event.a, event.b);
    events.push_back(event);
    const std::string told = story(event.a, event.b);
    for (const auto& [start, end] : {std::pair('C', 'c'), std::pair('T', 't')}) {
      const auto open = std::ranges::count(told, start) - std::ranges::count(told, end);
      EXPECT_TRUE(open == 0 || open == 1) << told;
    }
  }

  /// A pair's events: C and c for a contact's start and end, T and t for a trigger's, B for a
  /// break.
  std::string story(BodyId a, BodyId b) const {
    std::string told;
    for (const Event& event : events) {
      if (std::minmax(a, b) == std::minmax(event.a, event.b))
        told += "CcTtB"[static_cast<int>(event.type)];
    }
    return told;
  }

  BodyState state(BodyId id) const { return world->body_state(id).value(); }
  Vec3 at(BodyId id) const { return state(id).position; }
  Vec3 velocity(BodyId id) const { return state(id).linear_velocity; }

  std::unique_ptr<PhysicsWorld> world;
  std::vector<Event> events;
  std::vector<CharacterReport> reports;
};

inline ::testing::AssertionResult near(Vec3 found, Vec3 wanted, float tolerance) {
  if (length(found - wanted) <= tolerance) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << found.x << ", " << found.y << ", " << found.z;
}

template <class Value>
::testing::AssertionResult refused(const Result<Value>& result, ErrorCode code, const char* part) {
  if (result.ok()) return ::testing::AssertionFailure() << "it was taken";
  const Error& error = result.error();
  if (error.code == code && error.message.find(part) != std::string::npos)
    return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << error.message;
}

}  // namespace plumb::scene::testing
