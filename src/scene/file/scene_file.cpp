#include "plumb/scene/scene_file.hpp"

#include <algorithm>
#include <entt/entity/registry.hpp>
#include <string>
#include <utility>

#include "scene/file/contents.hpp"
#include "scene/file/limits.hpp"
#include "scene/file/source.hpp"
#include "scene/text.hpp"
#include "simd/float_mode.hpp"

namespace plumb::scene {
namespace {

static_assert(file_limits::max_entities <= entt::entt_traits<entt::entity>::entity_mask);

Error in_file(const Document& document, const Error& error) {
  return {error.code, document.name + ": " + error.message};
}

template <class Component>
void move_into(entt::registry& registry, entt::entity entity, std::optional<Component>& component) {
  if (component) registry.emplace<Component>(entity, std::move(*component));
}

std::vector<entt::entity> create(std::size_t count, entt::registry& registry) {
  std::vector<entt::entity> entities(count);
  registry.create(entities.begin(), entities.end());
  // Things are made in the order of indices, which a used registry gives out in any order.
  std::ranges::sort(entities, {}, [](entt::entity entity) { return entt::to_entity(entity); });
  return entities;
}

std::vector<entt::entity> create_entities(Contents& contents, entt::registry& registry) {
  std::vector<entt::entity> entities = create(contents.entity_count, registry);
  for (std::size_t index = 0; index < entities.size(); ++index) {
    const entt::entity entity = entities[index];
    const Node& node = contents.nodes[index];
    EntityRecord& record = contents.records[index];
    registry.emplace<Transform>(entity, node.transform);
    if (node.parent != no_index) registry.emplace<Parent>(entity, entities[node.parent]);
    if (node.is_static) registry.emplace<Static>(entity);
    move_into(registry, entity, record.name);
    move_into(registry, entity, record.data);
    move_into(registry, entity, record.rigid_body);
    move_into(registry, entity, record.collider);
    if (record.ragdoll) registry.emplace<Ragdoll>(entity, std::move(*record.ragdoll));
    if (record.soft_body) registry.emplace<SoftBody>(entity, std::move(*record.soft_body));
    if (record.character) registry.emplace<Character>(entity, *record.character);
  }
  return entities;
}

Scene create_scene(Contents& contents, entt::registry& registry) {
  Scene scene{contents.settings, create_entities(contents, registry)};
  scene.joints = create(contents.joints.size(), registry);
  for (std::size_t index = 0; index < scene.joints.size(); ++index) {
    JointRecord& record = contents.joints[index];
    record.joint.a = scene.entities[record.pair.ends[0]];
    record.joint.b = scene.entities[record.pair.ends[1]];
    registry.emplace<Joint>(scene.joints[index], record.joint);
    move_into(registry, scene.joints[index], record.name);
  }
  scene.ignored_pairs = create(contents.ignored_pairs.size(), registry);
  for (std::size_t index = 0; index < scene.ignored_pairs.size(); ++index) {
    const auto [a, b] = contents.ignored_pairs[index].ends;
    registry.emplace<IgnoredPair>(scene.ignored_pairs[index], scene.entities[a], scene.entities[b]);
  }
  return scene;
}

Document parse_text(Result<std::string> text, std::string_view name) {
  Document document{.name = printable(name)};
  if (text) {
    document.text = std::move(text).value();
    parse(document);
  } else {
    document.error = in_file(document, text.error());
  }
  return document;
}

Result<std::string> read_and_decode(const std::filesystem::path& file) {
  const Result<std::string> bytes = read_bytes(file);
  return bytes ? decode(bytes.value()) : bytes.error();
}

}  // namespace

Document parse_file(std::string_view bytes, std::string_view name) {
  return parse_text(decode(bytes), name);
}

Result<Scene> load_document(Document& document, entt::registry& registry) {
  Contents contents;
  std::vector<NodeAsset> cooked;
  {
    const FloatMode float_mode;
    if (!document.error) read_contents(document, contents);
    if (!document.error) cooked = check_contents(document, contents);
  }
  if (document.error) return *document.error;
  const std::size_t in_use = registry.storage<entt::entity>().free_list();
  const std::size_t needed =
      contents.entity_count + contents.joints.size() + contents.ignored_pairs.size();
  if (in_use + needed > entt::entt_traits<entt::entity>::entity_mask) {
    return in_file(document,
                   {ErrorCode::BadArgument, "the registry has no room for " + with_commas(needed) +
                                                " more entities. Destroy some first."});
  }
  Scene scene = create_scene(contents, registry);
  keep_cooked_shapes(registry, scene.entities, cooked);
  return scene;
}

Result<Scene> load_scene(const std::filesystem::path& file, entt::registry& registry) {
  const std::u8string name = file.u8string();
  Document document = parse_text(read_and_decode(file), std::string(name.begin(), name.end()));
  return load_document(document, registry);
}

Result<Scene> parse_scene(std::string_view bytes, std::string_view name, entt::registry& registry) {
  Document document = parse_file(bytes, name);
  return load_document(document, registry);
}

}  // namespace plumb::scene
