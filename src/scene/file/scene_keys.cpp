#include <limits>
#include <memory>
#include <string>

#include "plumb/limits.hpp"
#include "scene/file/character_keys.hpp"
#include "scene/file/contents.hpp"
#include "scene/file/fields.hpp"
#include "scene/file/joint_keys.hpp"
#include "scene/file/limits.hpp"
#include "scene/file/physics_keys.hpp"
#include "scene/file/soft_body_keys.hpp"
#include "scene/file/values.hpp"
#include "scene/text.hpp"

namespace plumb::scene {
namespace {

constexpr std::uint32_t format_version = 1;

void check_version(const Value& value) {
  if (value.kind() == Kind::Number && value.number() >= format_version + 1) {
    value.refuse("the file is of version " + abridged(value.spelling()) +
                     ", which is newer than this Plumb reads (" + std::to_string(format_version) +
                     "). Update Plumb.",
                 ErrorCode::Unsupported);
  }
  as_whole_number(value, 1, format_version);
}

int as_count(const Value& value, int max) {
  return static_cast<int>(as_whole_number(value, 1, static_cast<std::uint32_t>(max)));
}

RunnerSettings as_settings(const Value& value) {
  RunnerSettings settings;
  Fields fields(value, "the settings");
  fields.read("fixedClock", settings.fixed_clock, as_boolean);
  fields.read("fixedRate", settings.fixed_rate, as_count, limits::max_tick_rate);
  fields.read("maxStepsPerFrame", settings.max_steps_per_frame, as_count,
              std::numeric_limits<int>::max());
  fields.read("2d", settings.two_d, as_boolean);
  fields.read("gravity", settings.gravity, as_vector, within(limits::max_acceleration));
  fields.read("sleep", settings.sleep, as_boolean);
  fields.read("substepRate", settings.substep_rate, as_count, limits::max_substep_rate);
  fields.read("timeScale", settings.time_scale, as_number, Range{0, 1000});
  fields.read("interpolate", settings.interpolate, as_boolean);
  fields.read("briefContacts", settings.brief_contacts, as_boolean);
  fields.finish({{"tickRate", R"(Did you mean "fixedRate"?)"}});
  return settings;
}

Vec3 as_scale(const Value& value) {
  const Vec3 scale = as_vector(value, within(limits::max_coordinate));
  if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
    value.refuse("a scale cannot be 0 along any axis. Use 1 for none.");
  }
  return scale;
}

struct Ancestry {
  std::uint32_t parent = no_index;
  std::uint32_t depth = 0;
  bool has_rigid_body = false;
};

class EntityReader {
 public:
  explicit EntityReader(Contents& contents) : contents_(&contents) {}

  void read_list(const Value& list, const Ancestry& ancestry) {
    if (!expect(list, Kind::List, "a list of entities, [{...}]")) return;
    for (const Value item : list) read_entity(item, ancestry);
  }

  void read_prefabs(const Value& prefabs) {
    if (!expect(prefabs, Kind::Object, R"(entities by name, {"crate": {...}})")) return;
    for (const Value prefab : prefabs) read_entity(prefab, {});
  }

 private:
  void read_entity(const Value& value, const Ancestry& ancestry) {
    if (ancestry.depth == file_limits::max_nesting) value.refuse(file_limits::nesting_problem());
    if (value.failed()) return;
    EntityRecord& record = contents_->records.emplace_back();
    record.token = value.index();
    record.first_shape = static_cast<std::uint32_t>(contents_->shape_tokens.size());
    Node node{.parent = ancestry.parent};
    const std::optional<Value> children = read_keys(value, record, node);
    if (record.rigid_body) node.rigid_body = &*record.rigid_body;
    if (record.collider) node.collider = &*record.collider;
    node.character = record.character.get();
    node.soft_body = record.soft_body.get();
    const auto index = static_cast<std::uint32_t>(contents_->nodes.size());
    contents_->nodes.push_back(node);

    if (owns_body(node, ancestry.has_rigid_body)) ++bodies_;
    constexpr std::string_view split = "Split the scene.";
    check_limit(value, bodies_, limits::max_bodies, "bodies", split);
    check_limit(value, contents_->nodes.size(), file_limits::max_entities, "entities", split);
    check_limit(value, contents_->shape_tokens.size(), file_limits::max_shapes, "shapes", split);
    if (!children) return;
    read_list(*children,
              {index, ancestry.depth + 1, offers_rigid_body(node, ancestry.has_rigid_body)});
  }

  // Returns the children.
  std::optional<Value> read_keys(const Value& value, EntityRecord& record, Node& node) {
    Fields fields(value, "an entity");
    if (const auto name = fields.take("name")) record.name = Name{as_text(*name)};
    fields.read("position", node.transform.position, as_vector, within(limits::max_coordinate));
    fields.read("rotation", node.transform.rotation, as_rotation);
    fields.read("scale", node.transform.scale, as_scale);
    fields.read("static", node.is_static, as_boolean);
    fields.read("rigidBody", record.rigid_body, as_rigid_body);
    if (const auto soft_body = fields.take("softBody")) {
      record.soft_body = std::make_unique<SoftBody>(as_soft_body(*soft_body));
    }
    if (const auto collider = fields.take("collider")) {
      record.collider = as_collider(*collider, contents_->shape_tokens);
    }
    if (const auto character = fields.take("character")) {
      record.character = std::make_unique<Character>(as_character(*character));
    }
    if (const auto ragdoll = fields.take("ragdoll")) {
      record.ragdoll = std::make_unique<Ragdoll>(as_ragdoll(*ragdoll));
    }
    if (const auto data = fields.take("data")) record.data = Data{as_json(*data)};
    const std::optional<Value> children = fields.take("children");
    fields.finish(
        {{"type mass density friction restitution linearVelocity angularVelocity layer mask ccd "
          "sensor oneWay rollingResistance surfaceVelocity enabled",
          R"(Move it into "rigidBody": {...}.)"},
         {"shape shapes box sphere capsule convexHull roundBox cylinder trimesh heightfield "
          "shape2d",
          R"(Shapes go in "collider": {"shapes": [{...}]}.)"},
         {"halfHeight maxSpeed jumpVelocity stepHeight maxSlopeClimb motor",
          R"(Move it into "character": {...}.)"},
         {"cloth ball pinned pressure", R"(Move it into "softBody": {...}.)"},
         {"controller characterController player", R"(Did you mean "character"?)"},
         {"color colour material mesh script tag tags comment",
          R"(What physics should ignore goes in "data": {...}.)"},
         {"joint joints", R"(Joints go in a list beside "entities", and name theirs.)"},
         {"translation", R"(Did you mean "position"?)"},
         {"parent", R"(Move the entity into its parent's "children".)"}});
    return children;
  }

  Contents* contents_;
  std::size_t bodies_ = 0;
};

}  // namespace

void read_contents(Document& document, Contents& contents) {
  const Value root(document, 0);
  Fields fields(root, "a scene");
  // First, because a newer file may have keys that would otherwise be called unknown.
  if (const auto version = fields.take("version")) check_version(*version);
  if (const auto schema = fields.take("$schema")) expect(*schema, Kind::String, "text");
  fields.read("settings", contents.settings, as_settings);
  const std::optional<Value> entities = fields.take("entities");
  const std::optional<Value> prefabs = fields.take("prefabs");
  const std::optional<Value> joints = fields.take("joints");
  const std::optional<Value> ignored_pairs = fields.take("ignoredPairs");
  if (!fields.finish(
          {{"gravity fixedRate fixedClock maxStepsPerFrame 2d sleep substepRate timeScale "
            "interpolate briefContacts",
            R"(Move it into "settings": {...}.)"},
           {"bodies objects", R"(Did you mean "entities"?)"},
           {"constraints", R"(Did you mean "joints"?)"}})) {
    return;
  }
  if (!entities) {
    root.refuse(R"("entities" is missing. Add "entities": [...].)");
    return;
  }
  EntityReader reader(contents);
  reader.read_list(*entities, {});
  contents.entity_count = static_cast<std::uint32_t>(contents.nodes.size());
  if (prefabs) reader.read_prefabs(*prefabs);
  if (joints) read_joints(*joints, contents);
  if (ignored_pairs) read_ignored_pairs(*ignored_pairs, contents);
}

}  // namespace plumb::scene
