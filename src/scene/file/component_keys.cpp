// Ragdolls and soft bodies.

#include <string>

#include "scene/file/readers.hpp"
#include "scene/file/values.hpp"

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

}  // namespace

SoftBody as_soft_body(const Value& value) {
  SoftBody body;
  const SoftBodyKeys keys = read_soft_body_keys(value, body);
  if (keys.cloth) read_cloth(*keys.cloth, body);
  if (keys.ball) body.shape = as_soft_ball(*keys.ball);
  return body;
}

Ragdoll as_ragdoll(const Value& value) {
  Ragdoll ragdoll;
  const std::optional<Value> bones = read_ragdoll_keys(value, ragdoll).bones;
  if (bones && expect(*bones, Kind::List, R"(a list of bones, [{"bone": "Hips"}])")) {
    for (const Value item : *bones) ragdoll.bones.push_back(as_bone(item));
  }
  return ragdoll;
}

}  // namespace plumb::scene
