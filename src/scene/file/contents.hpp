#pragma once

// What a scene file says, before any of it enters a registry.

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "plumb/scene/runner.hpp"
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

/// Check the document for an error after each of these.
void read_contents(Document& document, Contents& contents);
/// Refuses what only shows once scale is baked and the engine has seen the body or joint.
void try_contents(Document& document, const Contents& contents);

}  // namespace plumb::scene
