// What only shows once scale is baked and the engine has seen a body or joint. Each is described as
// the runner will describe it, and put to a dry run. So the engine's rules live only in the engine,
// and what breaks them is still reported at its place in the file.

#include <utility>
#include <vector>

#include "backend/core/descriptions.hpp"
#include "scene/file/contents.hpp"
#include "scene/runner/kinds/limbs.hpp"
#include "world/dry_run.hpp"

namespace plumb::scene {
namespace {

class SceneCheck {
 public:
  SceneCheck(Document& document, const Contents& contents)
      : document_(&document),
        contents_(&contents),
        translation_(contents.nodes, contents.settings.two_d),
        bodies_(contents.nodes.size(), BodyId::None) {}

  std::vector<NodeAsset> run() && {
    for (std::uint32_t node = 0; node < contents_->nodes.size() && !document_->error; ++node) {
      if (auto problem = problem_with(translation_.world_frame(node))) at({node}).refuse(*problem);
      if (contents_->records[node].ragdoll != nullptr) try_ragdoll(node);
    }
    for (const std::uint32_t owner : translation_.owners()) {
      if (!document_->error) try_body(owner);
    }
    try_ties();
    return std::move(cooked_);
  }

 private:
  Value at(const Origin& origin) const {
    const EntityRecord& record = contents_->records[origin.node];
    if (origin.shape == no_index) return {*document_, record.token};
    return {*document_, contents_->shape_tokens[record.first_shape + origin.shape]};
  }

  void try_body(std::uint32_t owner) {
    if (const std::optional<Fault> fault = translation_.describe(owner, plan_)) {
      at(fault->origin).refuse(fault->error.message, fault->error.code);
      return;
    }
    if (owner >= contents_->entity_count && plan_.body.id != BodyId::None) {
      options_of(owner).refuse(R"(copies of a prefab cannot share an "id". Remove it.)");
    }
    const Result<plumb::BodyPlan> body = add_body();
    if (body) {
      bodies_[owner] = body->info.id;
      for (const plumb::BodyPlan::Part& part : body->parts) {
        // A cooked compound is one shape here, and many parts there.
        const std::size_t index = std::min<std::size_t>(part.info.part, plan_.origins.size() - 1);
        if (!part.asset || part.info.piece > 0) continue;
        cooked_.push_back({plan_.origins[index].node, part.asset});
      }
      return;
    }
    // A shape is at fault if it fails alone, on the plainest of bodies.
    for (std::size_t index = 0; index < plan_.colliders.size() && !document_->error; ++index) {
      const auto alone = DryRun().add_body(
          core_body({.type = BodyType::Fixed}, std::span(plan_.colliders).subspan(index, 1)));
      if (!alone) refuse(at(plan_.origins[index]), alone.error(), "Check its size and scale.");
    }
    refuse(options_of(owner), body.error(),
           plan_.character ? "Check the character's keys and the entity's scale."
                           : "Check the body's keys and the size of its shapes.");
  }

  Result<plumb::BodyPlan> add_body() {
    // Plumb has no soft bodies. A stand-in takes the id, and its place in ignored pairs.
    if (plan_.soft_body) return add_body_of(Sphere{1});
    if (!plan_.character) return dry_run_.add_body(core_body(plan_.body, plan_.colliders));
    if (const Status valid = check_character(*plan_.character); !valid) return valid.error();
    return add_body_of(Capsule{plan_.character->half_height, plan_.character->radius});
  }

  Result<plumb::BodyPlan> add_body_of(const ShapeDesc& shape) {
    const ColliderDesc collider{.shape = shape};
    return dry_run_.add_body(core_body(plan_.body, {&collider, 1}));
  }

  // In a file, an entity's descendants are the nodes right after it.
  void try_ragdoll(std::uint32_t root) {
    const std::vector<Node>& nodes = contents_->nodes;
    std::vector<runner::Bone> bones;
    for (std::uint32_t node = root + 1; node < nodes.size(); ++node) {
      const std::uint32_t parent = nodes[node].parent;
      if (parent == no_index || parent < root) break;
      const std::optional<Name>& name = contents_->records[node].name;
      bones.push_back({name ? std::string_view(name->text) : "", parent - root - 1,
                       translation_.world_frame(node)});
    }
    const auto limbs = runner::fit_limbs(*contents_->records[root].ragdoll, bones);
    if (!limbs) at({root}).refuse(limbs.error().message);
  }

  void try_ties() {
    const Joiner joiner(translation_, bodies_);
    const auto check = [&](const auto& result, const PairRecord& pair) {
      if (!result) Value(*document_, pair.token).refuse(result.error().message + ".");
    };
    for (const bool has_id : {true, false}) {
      for (const JointRecord& record : contents_->joints) {
        if (document_->error || (record.joint.id != JointId::None) != has_id) continue;
        const Result<JointDesc> joint = joiner.describe(record.joint, record.pair.ends);
        check(joint ? dry_run_.add_joint(core_joint(joint.value())) : joint.error(), record.pair);
      }
    }
    for (const PairRecord& pair : contents_->ignored_pairs) {
      if (!document_->error) check(joiner.bodies_of(pair.ends), pair);
    }
  }

  Value options_of(std::uint32_t owner) const {
    if (plan_.soft_body) return at({owner}).find("softBody").value_or(at({owner}));
    return at({owner}).find(plan_.character ? "character" : "rigidBody").value_or(at({owner}));
  }

  static void refuse(const Value& value, const Error& error, const char* fix) {
    value.refuse(error.message + ". " + fix, error.code);
  }

  Document* document_;
  const Contents* contents_;
  Translation translation_;
  std::vector<BodyId> bodies_;  // One for each node.
  BodyPlan plan_;
  DryRun dry_run_;
  std::vector<NodeAsset> cooked_;
};

}  // namespace

std::vector<NodeAsset> check_contents(Document& document, const Contents& contents) {
  return SceneCheck(document, contents).run();
}

}  // namespace plumb::scene
