#pragma once

// A scene's one way in. Text is parsed, or a host's packed values are unpacked, into a `Document`.
// The readers of keys turn that into `Contents`, a dry run checks them, and only then does anything
// enter the registry. So a scene that is refused changes nothing.

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "plumb/scene/scene_file.hpp"
#include "scene/cooked_shapes.hpp"
#include "scene/file/document.hpp"
#include "scene/translation/joiner.hpp"
#include "scene/translation/translation.hpp"

namespace plumb::scene {

struct EntityRecord {
  std::optional<Name> name{};
  std::optional<Data> data{};
  std::optional<RigidBody> rigid_body{};
  std::optional<Collider> collider{};
  std::unique_ptr<Character> character{};  ///< Large and rare, so not held in place.
  std::unique_ptr<Ragdoll> ragdoll{};
  std::unique_ptr<SoftBody> soft_body{};
  std::uint32_t token = 0;
  std::uint32_t first_shape = 0;  ///< In `Contents::shape_tokens`.
};

struct PairRecord {
  Ends ends{};
  std::uint32_t token = 0;
};

struct JointRecord {
  Joint joint{};  ///< Without its entities.
  std::optional<Name> name{};
  PairRecord pair{};
};

/// The nodes point into the records, which a deque keeps in place.
struct Contents {
  RunnerSettings settings{};
  std::vector<Node> nodes{};
  std::deque<EntityRecord> records{};  ///< One for each node.
  std::vector<std::uint32_t> shape_tokens{};
  std::uint32_t entity_count = 0;  ///< The nodes after these belong to prefabs.
  std::vector<JointRecord> joints{};
  std::vector<PairRecord> ignored_pairs{};
};

/// Decodes and parses a file. A refusal is left in the document.
Document parse_file(std::string_view bytes, std::string_view name);
/// Takes the remaining steps. It passes on a refusal that the document already has.
Result<Scene> load_document(Document& document, entt::registry& registry);

/// Check the document for an error after each of these.
void read_contents(Document& document, Contents& contents);
/// Returns the hulls and meshes, which it had to cook.
std::vector<NodeAsset> check_contents(Document& document, const Contents& contents);

}  // namespace plumb::scene
