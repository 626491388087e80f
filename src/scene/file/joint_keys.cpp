// Joints and ignored pairs.

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/spelling.hpp"
#include "math/scalar.hpp"
#include "scene/file/contents.hpp"
#include "scene/file/limits.hpp"
#include "scene/file/readers.hpp"
#include "scene/file/values.hpp"
#include "scene/text.hpp"

namespace plumb::scene {
namespace {

/// Finds a file's entities by name. The contents must outlive it.
class EntityNames {
 public:
  explicit EntityNames(const Contents& contents);

  /// The node that the value names. A name that no entity has, or several, is refused.
  std::uint32_t find(const Value& name) const;

 private:
  using Entry = std::pair<std::string_view, std::uint32_t>;  // With its node.

  std::string advice_on_missing(std::string_view name) const;

  const Contents* contents_;
  std::vector<Entry> entries_;  // Sorted.
};

EntityNames::EntityNames(const Contents& contents) : contents_(&contents) {
  for (std::uint32_t node = 0; node < contents.entity_count; ++node) {
    if (const auto& name = contents.records[node].name) entries_.emplace_back(name->text, node);
  }
  std::ranges::sort(entries_);
}

std::uint32_t EntityNames::find(const Value& name) const {
  if (name.failed() || !expect(name, Kind::String, "the name of an entity")) return no_index;
  const auto found = std::ranges::equal_range(entries_, name.string(), {}, &Entry::first);
  if (found.size() == 1) return found.front().second;
  const std::string quoted = in_quotes(name.string());
  if (found.empty()) {
    name.refuse("no entity is named " + quoted + ". " + advice_on_missing(name.string()));
  } else {
    const auto place = [&](const Entry& entry) {
      return name.at(contents_->records[entry.second].token).path();
    };
    name.refuse(with_commas(found.size()) + " entities are named " + quoted + ", such as " +
                place(found[0]) + " and " + place(found[1]) + ". Give each a name of its own.");
  }
  return no_index;
}

std::string EntityNames::advice_on_missing(std::string_view name) const {
  for (std::size_t node = contents_->entity_count; node < contents_->records.size(); ++node) {
    const std::optional<Name>& own = contents_->records[node].name;
    if (own && own->text == name) return "That name is in a prefab, which is not in the scene.";
  }
  // Comparing spellings takes time in proportion to the product of their lengths.
  constexpr std::size_t longest_compared = 200;
  std::vector<std::string_view> names;
  for (const Entry& entry : entries_) {
    if (entry.first.size() <= longest_compared) names.push_back(entry.first);
  }
  if (const auto meant = likely_meant(name, names))
    return "Did you mean " + in_quotes(*meant) + "?";
  return R"(Give an entity with a collider that "name".)";
}

std::string name_of(JointKind kind) {
  // <generated kinds>
  constexpr std::array names{"fixed", "ball", "hinge", "slider", "spring", "rope"};
  // </generated>
  return names[static_cast<std::size_t>(kind)];
}

// Refuses the key, unless the kind is one of those that take it.
void only_for(const Value& object, JointKind kind, std::string_view key,
              std::initializer_list<JointKind> takers, std::string_view fix) {
  const std::optional<Value> value = object.find(key);
  if (!value || std::ranges::find(takers, kind) != takers.end()) return;
  std::string problem = "a " + name_of(kind) + " joint takes no " + in_quotes(key);
  const char* separator = ", which is for a ";
  for (const JointKind taker : takers) {
    problem.append(separator).append(name_of(taker));
    separator = " or a ";
  }
  value->key().refuse(problem.append(". ").append(fix));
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

JointMotor as_motor_of(const Value& value, JointKind kind) {
  // <generated motor keys>
  only_for(value, kind, "velocity", {JointKind::Hinge, JointKind::Slider},
           R"(Its motor takes "angularVelocity" or "rotation".)");
  only_for(value, kind, "position", {JointKind::Hinge, JointKind::Slider},
           R"(Its motor takes "angularVelocity" or "rotation".)");
  only_for(value, kind, "angularVelocity", {JointKind::Ball},
           R"(Its motor takes "velocity" or "position".)");
  only_for(value, kind, "rotation", {JointKind::Ball},
           R"(Its motor takes "velocity" or "position".)");
  // </generated>
  // A slider's is a speed, whose range is narrower than that of a spin.
  if (const auto velocity = value.find("velocity"); velocity && kind == JointKind::Slider) {
    as_number(*velocity, within(limits::max_speed));
  }
  const JointMotor motor = as_motor(value);
  if (motor.position || motor.rotation) {
    if (motor.damping == 0) require(value, "stiffness", "100");
  } else if (motor.stiffness > 0 || motor.damping > 0) {
    const bool is_ball = kind == JointKind::Ball;
    require(value, is_ball ? "rotation" : "position", is_ball ? "[0, 0, 0, 1]" : "0");
  }
  return motor;
}

void check_keys_fit(const Value& value, JointKind kind) {
  // <generated joint keys>
  only_for(value, kind, "limits", {JointKind::Ball, JointKind::Hinge, JointKind::Slider},
           "Remove it.");
  only_for(value, kind, "twistLimits", {JointKind::Ball}, R"(A hinge takes "limits".)");
  only_for(value, kind, "coneLimit", {JointKind::Ball}, "Remove it.");
  only_for(value, kind, "motor", {JointKind::Ball, JointKind::Hinge, JointKind::Slider},
           "Remove it.");
  only_for(value, kind, "friction", {JointKind::Ball, JointKind::Hinge, JointKind::Slider},
           "Remove it.");
  only_for(value, kind, "length", {JointKind::Spring, JointKind::Rope}, "Remove it.");
  only_for(value, kind, "restLength", {JointKind::Spring}, R"(A rope takes "length".)");
  only_for(value, kind, "maxLength", {JointKind::Rope}, R"(A spring takes "restLength".)");
  only_for(value, kind, "stiffness", {JointKind::Spring},
           R"(A ball, a hinge or a slider takes it in its "motor".)");
  only_for(value, kind, "damping", {JointKind::Spring},
           R"(A ball, a hinge or a slider takes it in its "motor".)");
  exclude(value, "at", {"anchorA", "anchorB", "frameA", "frameB"});
  exclude(value, "limits", {"twistLimits"});
  exclude(value, "length", {"restLength", "maxLength"});
  // </generated>
}

JointRecord as_joint(const Value& value, const EntityNames& names) {
  JointRecord record{.pair = {.token = value.index()}};
  Joint& joint = record.joint;
  // First, since a key that must go is not worth correcting.
  if (const auto kind = value.find("kind")) check_keys_fit(value, as_joint_kind(*kind));
  const JointKeys keys = read_joint_keys(value, joint);
  if (keys.name) record.name = Name{*keys.name};
  if (keys.limits) {
    joint.limits =
        as_limits(*keys.limits, joint.kind == JointKind::Ball ? within(pi) : coordinates);
  }
  if (keys.motor) joint.motor = as_motor_of(*keys.motor, joint.kind);
  if (joint.kind == JointKind::Spring && joint.damping == 0) require(value, "stiffness", "100");
  if (!keys.a || !keys.b) {
    value.refuse(R"(a joint names two entities, in "a" and "b". To hold one to the world, name )"
                 "a fixed collider as the other.");
  }
  if (value.failed()) return record;
  record.pair.ends[0] = names.find(*keys.a);
  record.pair.ends[1] = names.find(*keys.b);
  return record;
}

// Each joint or pair becomes an entity.
bool has_items(const Value& list, const Contents& contents, std::string_view form) {
  if (list.failed() || !expect(list, Kind::List, form)) return false;
  check_limit(list, contents.entity_count + contents.joints.size() + list.size(),
              file_limits::max_entities, "entities, joints and ignored pairs", "Split the scene.");
  return !list.failed() && list.size() > 0;
}

}  // namespace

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
