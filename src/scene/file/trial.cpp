// Builds each body and joint in a world that is then thrown away. So the engine's rules live only
// in the engine, and what breaks them is still reported at its place in the file.

#include <memory>
#include <vector>

#include "scene/file/contents.hpp"
#include "scene/runner/kinds/limbs.hpp"

namespace plumb::scene {
namespace {

std::unique_ptr<PhysicsWorld> empty_world() { return core_backend().create_world({}).value(); }

class Trial {
 public:
  Trial(Document& document, const Contents& contents)
      : document_(&document),
        contents_(&contents),
        translation_(contents.nodes, contents.settings.two_d),
        bodies_(contents.nodes.size(), BodyId::None) {}

  void run() {
    for (std::uint32_t node = 0; node < contents_->nodes.size() && !document_->error; ++node) {
      if (auto problem = problem_with(translation_.world_frame(node))) at({node}).refuse(*problem);
      if (contents_->records[node].ragdoll != nullptr) try_ragdoll(node);
    }
    const std::unique_ptr<PhysicsWorld> world = empty_world();
    for (const std::uint32_t owner : translation_.owners()) {
      if (document_->error) return;
      try_body(owner, *world);
    }
    try_ties(Joiner(translation_, bodies_, *world));
  }

 private:
  Value at(const Origin& origin) const {
    const EntityRecord& record = contents_->records[origin.node];
    if (origin.shape == no_index) return {*document_, record.token};
    return {*document_, contents_->shape_tokens[record.first_shape + origin.shape]};
  }

  void try_body(std::uint32_t owner, PhysicsWorld& world) {
    if (const std::optional<Fault> fault = translation_.describe(owner, plan_)) {
      at(fault->origin).refuse(fault->error.message, fault->error.code);
      return;
    }
    if (owner >= contents_->entity_count && plan_.body.id != BodyId::None) {
      options_of(owner).refuse(R"(copies of a prefab cannot share an "id". Remove it.)");
    }
    // Plumb has no soft bodies. A stand-in takes the id, and its place in ignored pairs.
    if (plan_.soft_body) plan_.colliders.push_back({.shape = Sphere{1}});
    const Result<BodyId> body = plan_.character ? world.add_character(*plan_.character)
                                                : world.add_body(plan_.body, plan_.colliders);
    if (body) {
      bodies_[owner] = body.value();
      return;
    }
    // A shape is at fault if it fails alone, on the plainest of bodies.
    const std::unique_ptr<PhysicsWorld> empty = empty_world();
    for (std::size_t index = 0; index < plan_.colliders.size() && !document_->error; ++index) {
      const Result<BodyId> alone =
          empty->add_body({.type = BodyType::Fixed}, std::span(plan_.colliders).subspan(index, 1));
      if (!alone) refuse(at(plan_.origins[index]), alone.error(), "Check its size and scale.");
    }
    refuse(options_of(owner), body.error(),
           plan_.character ? "Check the character's keys and the entity's scale."
                           : "Check the body's keys and the size of its shapes.");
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

  void try_ties(Joiner joiner) {
    const auto check = [&](const auto& result, const PairRecord& pair) {
      if (!result) Value(*document_, pair.token).refuse(result.error().message + ".");
    };
    for (const bool has_id : {true, false}) {
      for (const JointRecord& record : contents_->joints) {
        if (document_->error || (record.joint.id != JointId::None) != has_id) continue;
        check(joiner.add(record.joint, record.pair.ends), record.pair);
      }
    }
    for (const PairRecord& pair : contents_->ignored_pairs) {
      if (!document_->error) check(joiner.ignore(pair.ends), pair);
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
};

}  // namespace

void try_contents(Document& document, const Contents& contents) { Trial(document, contents).run(); }

}  // namespace plumb::scene
