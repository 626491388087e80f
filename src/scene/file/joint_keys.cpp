#include "scene/file/joint_keys.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <string>

#include "scene/file/entity_names.hpp"
#include "scene/file/fields.hpp"
#include "scene/file/limits.hpp"
#include "scene/file/values.hpp"
#include "scene/text.hpp"

namespace plumb::scene {
namespace {

using enum JointKind;

constexpr float half_turn = std::numbers::pi_v<float>;

// Each kind at its own index, and then the other names of three.
constexpr std::array<std::string_view, 9> kind_names{
    "fixed", "ball", "hinge", "slider", "spring", "rope", "spherical", "revolute", "prismatic"};

JointKind as_kind(const Value& value) {
  constexpr std::array kinds{Fixed, Ball,      Hinge,    Slider,   Spring,
                             Rope,  Spherical, Revolute, Prismatic};
  return kinds[as_choice(value, kind_names)];
}

std::string name_of(JointKind kind) {
  return std::string(kind_names[static_cast<std::size_t>(kind)]);
}

// Refuses the keys, unless the kind is one of those that take them.
void only_for(const Value& object, JointKind kind, Names keys,
              std::initializer_list<JointKind> takers, std::string_view fix = "Remove it.") {
  if (std::ranges::find(takers, kind) != takers.end()) return;
  for (const std::string_view key : keys) {
    const std::optional<Value> value = object.find(key);
    if (!value) continue;
    std::string problem = "a " + name_of(kind) + " joint takes no " + in_quotes(key);
    const char* separator = ", which is for a ";
    for (const JointKind taker : takers) {
      problem.append(separator).append(name_of(taker));
      separator = " or a ";
    }
    value->key().refuse(problem.append(". ").append(fix));
  }
}

// Refuses any of `others` beside `key`.
void exclude(const Value& object, std::string_view key, Names others) {
  if (!object.find(key)) return;
  for (const std::string_view other : others) {
    if (const std::optional<Value> value = object.find(other)) {
      value->key().refuse(in_quotes(key) + " already gives " + in_quotes(other) +
                          ". Remove one of the two.");
    }
  }
}

Vec3 as_axis(const Value& value) {
  const Vec3 axis = as_vector(value, coordinates);
  if (axis == Vec3{}) value.refuse("an axis cannot be all zeros. Use [0, 1, 0] for y.");
  return axis;
}

// Says so if an angle that cannot be in radians would make sense in degrees.
void suspect_degrees(const Value& value) {
  if (value.kind() != Kind::Number) return;
  const double size = std::max(value.number(), -value.number());
  if (size < 4 || size > 180) return;
  value.refuse("expected an angle of at most half a turn, but found " + abridged(value.spelling()) +
               ". Angles are in radians: multiply degrees by 0.01745.");
}

float as_cone_limit(const Value& value) {
  suspect_degrees(value);
  return as_number(value, {0, half_turn});
}

JointLimits as_limits(const Value& value, bool is_twist) {
  if (is_twist && value.kind() == Kind::List) {
    for (const Value item : value) suspect_degrees(item);
  }
  std::array<float, 2> ends{};
  read_numbers(value, is_twist ? within(half_turn) : coordinates, "2 numbers, [min, max]", ends);
  if (ends[0] > ends[1]) value.refuse("the first limit is above the second. Write [min, max].");
  return {ends[0], ends[1]};
}

JointMotor as_motor(const Value& value, JointKind kind) {
  JointMotor motor;
  Fields fields(value, "a motor");
  only_for(value, kind, {"velocity", "position"}, {Hinge, Slider},
           R"(Its motor takes "angularVelocity" or "rotation".)");
  only_for(value, kind, {"angularVelocity", "rotation"}, {Ball},
           R"(Its motor takes "velocity" or "position".)");
  const Range rates = within(kind == Slider ? limits::max_speed : limits::max_spin);
  fields.read("velocity", motor.velocity, as_number, rates);
  fields.read("maxForce", motor.max_force, as_number, amounts);
  fields.read("position", motor.position, as_number, coordinates);
  fields.read("stiffness", motor.stiffness, as_number, amounts);
  fields.read("damping", motor.damping, as_number, amounts);
  fields.read("angularVelocity", motor.angular_velocity, as_vector, rates);
  fields.read("rotation", motor.rotation, as_rotation);
  fields.finish({{"maxTorque torque", R"(Write "maxForce", which is in N·m for what turns.)"},
                 {"speed targetVelocity", R"(Did you mean "velocity"?)"},
                 {"target angle targetPosition targetAngle", R"(Did you mean "position"?)"}});
  if (motor.position || motor.rotation) {
    if (motor.damping == 0) fields.require("stiffness", "100");
  } else if (motor.stiffness > 0 || motor.damping > 0) {
    fields.require(kind == Ball ? "rotation" : "position", kind == Ball ? "[0, 0, 0, 1]" : "0");
  }
  return motor;
}

void check_keys_fit(const Value& value, JointKind kind) {
  only_for(value, kind, {"limits", "motor", "friction"}, {Ball, Hinge, Slider});
  only_for(value, kind, {"coneLimit"}, {Ball});
  only_for(value, kind, {"twistLimits"}, {Ball}, R"(A hinge takes "limits".)");
  only_for(value, kind, {"length"}, {Spring, Rope});
  only_for(value, kind, {"restLength"}, {Spring}, R"(A rope takes "length".)");
  only_for(value, kind, {"maxLength"}, {Rope}, R"(A spring takes "restLength".)");
  only_for(value, kind, {"stiffness", "damping"}, {Spring},
           R"(A ball, a hinge or a slider takes it in its "motor".)");
  exclude(value, "at", {"anchorA", "anchorB", "frameA", "frameB"});
  exclude(value, "length", {"restLength", "maxLength"});
  exclude(value, "limits", {"twistLimits"});
}

void read_options(Fields& fields, Joint& joint) {
  fields.read("anchorA", joint.anchor_a, as_vector, coordinates);
  fields.read("anchorB", joint.anchor_b, as_vector, coordinates);
  fields.read("axis", joint.axis, as_axis);
  fields.read("frameA", joint.frame_a, as_rotation);
  fields.read("frameB", joint.frame_b, as_rotation);
  fields.read("at", joint.at, as_vector, coordinates);
  fields.read("collide", joint.collide, as_boolean);
  fields.read("limits", joint.limits, as_limits, joint.kind == Ball);
  fields.read("twistLimits", joint.limits, as_limits, true);
  fields.read("coneLimit", joint.cone_limit, as_cone_limit);
  fields.read("motor", joint.motor, as_motor, joint.kind);
  fields.read("friction", joint.friction, as_number, amounts);
  for (const std::string_view key : {"length", "restLength", "maxLength"}) {
    fields.read(key, joint.length, as_number, lengths);
  }
  fields.read("stiffness", joint.stiffness, as_number, amounts);
  fields.read("damping", joint.damping, as_number, amounts);
  fields.read("breakForce", joint.break_force, as_number, amounts);
  fields.read("breakTorque", joint.break_torque, as_number, amounts);
  if (const auto id = fields.take("id")) joint.id = JointId{as_id_number(*id)};
}

JointRecord as_joint(const Value& value, const EntityNames& names) {
  JointRecord record{.pair = {.token = value.index()}};
  Joint& joint = record.joint;
  Fields fields(value, "a joint");
  if (const auto name = fields.take("name")) record.name = Name{as_text(*name)};
  const std::optional<Value> kind = fields.take("kind");
  const std::optional<Value> a = fields.take("a");
  const std::optional<Value> b = fields.take("b");
  // With no kind to go by, read as the one that takes the most, and let `require` complain.
  joint.kind = kind ? as_kind(*kind) : Hinge;
  if (kind) check_keys_fit(value, joint.kind);
  read_options(fields, joint);
  fields.finish(
      {{"type", R"(Did you mean "kind"?)"},
       {"bodyA bodyB entityA entityB body1 body2", R"(Name the entities in "a" and "b".)"},
       {"anchor pivot position",
        R"(Write "at" for a point in the world, or "anchorA" and "anchorB".)"},
       {"min max", R"(Write "limits": [min, max].)"},
       {"velocity maxForce", R"(Move it into "motor": {...}.)"},
       {"collideConnected", R"(Did you mean "collide"?)"}});
  fields.require("kind", R"("hinge")");
  if (joint.kind == Spring && joint.damping == 0) fields.require("stiffness", "100");
  if (!value.failed() && !(a && b)) {
    value.refuse(R"(a joint names two entities, in "a" and "b". To hold one to the world, name )"
                 "a fixed collider as the other.");
  }
  if (value.failed()) return record;
  record.pair.ends[0] = names.find(*a);
  record.pair.ends[1] = names.find(*b);
  return record;
}

RagdollBone as_bone(const Value& value) {
  RagdollBone bone;
  Fields fields(value, "a ragdoll's bone");
  fields.read("bone", bone.bone, as_text);
  fields.read("radius", bone.radius, as_number, sizes);
  if (const std::optional<Value> joint = fields.take("joint")) {
    constexpr std::array<std::string_view, 5> names{"ball", "hinge", "fixed", "spherical",
                                                    "revolute"};
    bone.joint = std::array{Ball, Hinge, Fixed, Ball, Hinge}[as_choice(*joint, names)];
  }
  fields.read("limits", bone.limits, as_limits, true);
  fields.read("coneLimit", bone.cone_limit, as_cone_limit);
  fields.read("axis", bone.axis, as_axis);
  fields.finish({{"name", R"(Did you mean "bone"?)"}, {"kind type", R"(Did you mean "joint"?)"}});
  fields.require("bone", R"("Hips")");
  return bone;
}

// Each joint or pair becomes an entity.
bool has_items(const Value& list, const Contents& contents, std::string_view form) {
  if (list.failed() || !expect(list, Kind::List, form)) return false;
  check_limit(list, contents.entity_count + contents.joints.size() + list.size(),
              file_limits::max_entities, "entities, joints and ignored pairs", "Split the scene.");
  return !list.failed() && list.size() > 0;
}

}  // namespace

Ragdoll as_ragdoll(const Value& value) {
  Ragdoll ragdoll;
  Fields fields(value, "a ragdoll");
  fields.read("mass", ragdoll.mass, as_number, Range{0.001f, 1e9f});
  const std::optional<Value> bones = fields.take("bones");
  if (bones && expect(*bones, Kind::List, R"(a list of bones, [{"bone": "Hips"}])")) {
    for (const Value item : *bones) ragdoll.bones.push_back(as_bone(item));
  }
  fields.finish();
  return ragdoll;
}

void read_joints(const Value& list, Contents& contents) {
  if (list.kind() == Kind::List) {
    check_limit(list, list.size(), limits::max_joints, "joints", "Split the scene.");
  }
  if (!has_items(list, contents, "a list of joints, [{...}]")) return;
  const EntityNames names(contents);
  for (const Value item : list) {
    if (list.failed()) return;
    contents.joints.push_back(as_joint(item, names));
  }
}

void read_ignored_pairs(const Value& list, Contents& contents) {
  if (!has_items(list, contents, R"(a list of pairs of names, [["a", "b"]])")) return;
  const EntityNames names(contents);
  for (const Value item : list) {
    if (!expect_list_of(item, 2, R"(2 names of entities, ["a", "b"])")) return;
    PairRecord& pair = contents.ignored_pairs.emplace_back(PairRecord{.token = item.index()});
    std::size_t side = 0;
    for (const Value name : item) pair.ends[side++] = names.find(name);
  }
}

}  // namespace plumb::scene
