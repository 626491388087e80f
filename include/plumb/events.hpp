#pragma once

#include <cstdint>
#include <span>

#include "plumb/body.hpp"
#include "plumb/character.hpp"
#include "plumb/joints.hpp"
#include "plumb/math.hpp"

namespace plumb {

enum class EventType : std::uint8_t {
  ContactStart,  ///< The first impulse or overlap between two bodies.
  ContactEnd,    ///< They are 5 mm apart (less if small), or one is gone. Sleep ends nothing.
  TriggerEnter,  ///< A sensor of one overlaps the other, or did so on the way.
  TriggerExit,
  JointBreak,  ///< The joint is gone.
};

/// One per pair of bodies, however many of their colliders touch. Every start gets one end.
struct Event {
  EventType type = EventType::ContactStart;
  BodyId a = BodyId::None;  ///< The lower id.
  BodyId b = BodyId::None;

  // Set for `ContactStart` alone.
  Position point{};   ///< On the static or kinematic shape, if there is one.
  Vec3 normal{};      ///< From `a` to `b`.
  float speed = 0;    ///< m/s at which they approached along the normal.
  float impulse = 0;  ///< N·s: the step's net normal impulse between the bodies.

  /// For `ContactStart` the parts that hit hardest, and for `TriggerEnter` the first that overlap.
  std::uint32_t collider_a = 0;
  std::uint32_t collider_b = 0;

  JointId joint = JointId::None;  ///< Set for `JointBreak` alone.

  friend bool operator==(const Event&, const Event&) = default;
};

struct StepResult {
  std::uint64_t tick = 0;  ///< The count of steps, this one included.
  /// Sorted by `a`, `b`, type, then `joint`. Valid until the next step or restore.
  std::span<const Event> events{};
  /// One for each enabled character, by id. Valid as long.
  std::span<const CharacterReport> characters{};
};

}  // namespace plumb
