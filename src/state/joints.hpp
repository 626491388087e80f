#pragma once

// A joint is one slot in each of these tables. It is *inert*, and is not solved, while either of
// its bodies is disabled or neither is dynamic.

#include <cstdint>

#include "base/slots.hpp"
#include "math/scalar.hpp"
#include "plumb/joints.hpp"

namespace plumb {

/// A net is solved by colours. Joints of one share no dynamic body. Those that found none free are
/// solved first, by id.
namespace joint_color {
inline constexpr std::uint8_t overflow = 0;
inline constexpr std::uint8_t count = 16;
}  // namespace joint_color

/// What the caller said, with `at` and `length` worked out. What is not in use has its default.
/// `id` is `None` in a free slot. `stiffness` and `damping` are of a spring or of a motor.
struct Joint {
  // <generated Joint>
  float motor_velocity = 0;
  float motor_max_force = 0;
  float motor_position = 0;
  float stiffness = 0;
  float damping = 0;
  Vec3 motor_angular_velocity{};
  Quat motor_rotation{};
  BodyId a = BodyId::None;
  BodyId b = BodyId::None;
  Vec3 anchor_a{};
  Vec3 anchor_b{};
  Vec3 axis{0, 1, 0};
  Quat frame_a{};
  Quat frame_b{};
  JointLimits limits{};
  float cone_limit = 0;
  float friction = 0;
  float length = 0;
  float break_force = 0;
  float break_torque = 0;
  JointId id = JointId::None;
  bool has_motor = false;
  bool has_motor_target = false;
  JointKind kind = JointKind::Fixed;
  bool collide = true;
  bool has_limits = false;
  bool has_cone_limit = false;
  bool has_break_force = false;
  bool has_break_torque = false;
  // </generated>
};

/// What the last step that solved a joint left.
struct JointLoad {
  static constexpr float max_force = 1e24f;
  /// rad. Beyond it a float cannot count turns.
  static constexpr float max_angle = 1e7f;

  Vec3 force{};  ///< On B in world space: the step's mean.
  float unused_0 = 0;
  Vec3 torque{};
  float angle = 0;  ///< A hinge's, from which it goes on counting turns.

  // The next step starts from these. As forces, they stay right when the step's length changes.
  Vec3 first_held{};  ///< The force on B in world space, and the next is the torque.
  float limit = 0;
  Vec3 second_held{};
  float cone = 0;
  Vec3 motor{};
  float unused_1 = 0;
  Vec3 friction{};
  float unused_2 = 0;
};

/// Which rows a joint has. The lanes of a batch all have the same.
struct JointLayout {
  JointKind kind : 3 = JointKind::Fixed;
  bool limit : 1 = false;  ///< A rope has one too.
  bool cone : 1 = false;
  bool motor : 1 = false;  ///< A spring has one too.
  bool friction : 1 = false;
  bool unused : 1 = false;  ///< So that layouts compare as bytes.

  PLUMB_INLINE bool is_driven() const { return limit || cone || motor || friction; }
  /// Whether it turns every way with nothing to stop it.
  PLUMB_INLINE bool swivels() const {
    return kind >= JointKind::Spring || (kind == JointKind::Ball && !is_driven());
  }
};

/// A joint as the kernels read it. Its frames are turned so that their x is the joint's axis.
struct JointSetup {
  Vec3 arm_a{};  ///< From the centre of mass, in the body's frame.
  float lower = 0;
  Vec3 arm_b{};
  float upper = 0;
  Quat frame_a{};
  Quat frame_b{};
  Vec3 motor_velocity{};  ///< In A's frame.
  float motor_position = 0;
  Quat motor_rotation{};
  float stiffness = 0;
  float damping = 0;  ///< Negative for a motor that holds its velocity.
  float motor_force = 0;
  float busy_speed = 0;  ///< A motor that moves faster keeps its bodies awake.
  float cone = 0;
  float friction = 0;
  /// For each side: its body's angular acceleration for each newton of pull and each radian by
  /// which its arm is out of line with the pull.
  float leverage[2] = {};
  float arm_length[2] = {};
  JointId id = JointId::None;
  float unused = 0;
};

/// A joint's place among the bodies. A link is 2 × the joint's slot, plus 1 for side B.
struct JointLinks {
  Slot body[2] = {no_slot, no_slot};
  Slot next[2] = {no_slot, no_slot};
  Slot previous[2] = {no_slot, no_slot};
  bool dynamic[2] = {};  ///< Neither, if the joint is inert.
  JointLayout layout{};
  bool breakable = false;

  bool inert() const { return !dynamic[0] && !dynamic[1]; }
  Slot dynamic_body() const { return body[dynamic[1] ? 1 : 0]; }
};

struct JointList {
  Slot first_link = no_slot;
  std::uint32_t used_colors = 0;
  /// How a body that its owner moves after the solve is expected to go. The owner sets it each
  /// step.
  Vec3 expected_velocity{};
};

struct Joints {
  PagedCell<std::uint64_t> last_id;  ///< The highest that was given out.
  PagedTable<Joint> joint;
  PagedTable<std::uint8_t> color;  ///< The overflow while it is inert.
  PagedTable<JointLoad> load;

  // Derived
  PagedTable<JointSetup> setup;
  PagedTable<JointLinks> links;
  PagedList<JointList> of_body;  ///< By body slot, up to the last that has had a joint.
  SlotSet active;                ///< Those that are not inert and have an awake body.
  SlotMap slot_by_id;
  SlotPool slots;

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, last_id, joint, color, load, setup, links, of_body, active, slot_by_id,
                 slots);
  }

  std::uint32_t size() const { return joint.size(); }

  void grow_to(std::uint32_t count) {
    joint.grow_to(count);
    color.grow_to(count);
    load.grow_to(count);
    setup.grow_to(count);
    links.grow_to(count);
  }

  Slot find(JointId id) const { return slot_by_id.find(static_cast<std::uint32_t>(id)); }

  /// Whether the body has any joint.
  bool holds(Slot body) const {
    return body < of_body.size() && of_body[body].first_link != no_slot;
  }

  /// Calls `visit(joint, other_body)` in no order. It may remove the joint that it is given.
  template <class Visit>
  void for_each_of_body(Slot body, const Visit& visit) const {
    if (!holds(body)) return;
    for (Slot link = of_body[body].first_link; link != no_slot;) {
      const Slot next = links[link / 2].next[link % 2];
      visit(link / 2, links[link / 2].body[1 - link % 2]);
      link = next;
    }
  }
};

}  // namespace plumb
