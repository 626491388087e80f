// The file as a whole, and its entities with their ragdolls and soft bodies.

#include <memory>
#include <string>

#include "plumb/limits.hpp"
#include "scene/file/limits.hpp"
#include "scene/file/readers.hpp"
#include "scene/file/values.hpp"
#include "scene/text.hpp"

namespace plumb::scene {
namespace {

void read_pins(const Value& list, const Cloth& cloth, std::vector<std::uint32_t>& pinned) {
  if (!expect(list, Kind::List, "a list of the points' numbers, such as [0, 15]")) return;
  const std::uint32_t count = cloth.columns * cloth.rows;
  for (const Value item : list) {
    pinned.push_back(as_whole_number(item, 0, UINT32_MAX));
    if (pinned.back() < count) continue;
    item.refuse("the cloth's points are numbered from 0 to " + std::to_string(count - 1) +
                ". Write row × columns + column, counting each from 0.");
  }
}

void read_cloth(const Value& value, SoftBody& body) {
  Cloth& cloth = body.shape.emplace<Cloth>();
  const ClothKeys keys = read_cloth_keys(value, cloth);
  if (keys.size) {
    cloth.width = keys.size->front();
    cloth.depth = keys.size->back();
  }
  if (keys.pinned && !value.failed()) read_pins(*keys.pinned, cloth, body.pinned);
}

SoftBody as_soft_body(const Value& value) {
  SoftBody body;
  const SoftBodyKeys keys = read_soft_body_keys(value, body);
  if (keys.cloth) read_cloth(*keys.cloth, body);
  if (keys.ball) body.shape = as_soft_ball(*keys.ball);
  return body;
}

void check_version(const Value& value) {
  if (value.kind() == Kind::Number && value.number() >= format_version + 1) {
    value.refuse("the file is of version " + abridged(value.spelling()) +
                     ", which is newer than this Plumb reads (" + std::to_string(format_version) +
                     "). Update Plumb.",
                 ErrorCode::Unsupported);
  }
  as_whole_number(value, 1, format_version);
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
    check_limit(value, bodies_, file_limits::max_bodies, "bodies", split);
    check_limit(value, contents_->nodes.size(), file_limits::max_entities, "entities", split);
    check_limit(value, contents_->shape_tokens.size(), file_limits::max_shapes, "shapes", split);
    if (!children) return;
    read_list(*children,
              {index, ancestry.depth + 1, offers_rigid_body(node, ancestry.has_rigid_body)});
  }

  // Returns the children.
  std::optional<Value> read_keys(const Value& value, EntityRecord& record, Node& node) {
    const EntityKeys keys = read_entity_keys(value, node);
    if (keys.name) record.name = Name{*keys.name};
    if (keys.rigid_body) record.rigid_body = as_rigid_body(*keys.rigid_body);
    if (keys.soft_body)
      record.soft_body = std::make_unique<SoftBody>(as_soft_body(*keys.soft_body));
    if (keys.collider) record.collider = as_collider(*keys.collider, contents_->shape_tokens);
    if (keys.character)
      record.character = std::make_unique<Character>(as_character(*keys.character));
    if (keys.ragdoll) record.ragdoll = std::make_unique<Ragdoll>(as_ragdoll(*keys.ragdoll));
    if (keys.data) record.data = Data{as_json(*keys.data)};
    return keys.children;
  }

  Contents* contents_;
  std::size_t bodies_ = 0;
};

}  // namespace

Ragdoll as_ragdoll(const Value& value) {
  Ragdoll ragdoll;
  const std::optional<Value> bones = read_ragdoll_keys(value, ragdoll).bones;
  if (bones && expect(*bones, Kind::List, R"(a list of bones, [{"bone": "Hips"}])")) {
    for (const Value item : *bones) ragdoll.bones.push_back(as_bone(item));
  }
  return ragdoll;
}

void read_contents(Document& document, Contents& contents) {
  const Value root(document, 0);
  // First, because a newer file may have keys that would otherwise be called unknown.
  if (const auto version = root.find("version")) check_version(*version);
  const SceneKeys keys = read_scene_keys(root);
  if (keys.settings) contents.settings = as_settings(*keys.settings);
  if (root.failed()) return;
  if (!keys.entities) {
    root.refuse(R"("entities" is missing. Add "entities": [...].)");
    return;
  }
  EntityReader reader(contents);
  reader.read_list(*keys.entities, {});
  contents.entity_count = static_cast<std::uint32_t>(contents.nodes.size());
  if (keys.prefabs) reader.read_prefabs(*keys.prefabs);
  if (keys.joints) read_joints(*keys.joints, contents);
  if (keys.ignored_pairs) read_ignored_pairs(*keys.ignored_pairs, contents);
}

}  // namespace plumb::scene
