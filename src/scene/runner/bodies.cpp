// Brings bodies into line with their components. A body that is already so is not touched, and one
// that is not keeps its id, its velocities, and if the backend can, its contacts.

#include <algorithm>
#include <string>
#include <utility>

#include "scene/runner/collider_hash.hpp"
#include "scene/runner/state.hpp"

namespace plumb::scene {
namespace {

Status check_features(const RunnerState& state, const BodyPlan& plan) {
  const PhysicsWorld& world = *state.world;
  const PhysicsBackend* backend = state.settings.backend;
  const bool bends = backend != nullptr && backend->supports_soft_body();
  const char* lacking = plan.soft_body && !bends ? "support for a soft body" : nullptr;
  const auto need = [&](bool is_used, Feature feature, const char* name) {
    if (is_used && !world.supports(feature)) lacking = name;
  };
  need(plan.body.one_way, Feature::OneWay, "one-way bodies");
  need(!plan.body.enabled, Feature::Disabled, "disabled bodies");
  for (const ColliderDesc& collider : plan.colliders) {
    need(collider.sensor, Feature::Sensor, "sensors");
    need(collider.rolling_resistance != 0, Feature::RollingResistance, "rolling resistance");
    need(collider.surface_velocity != Vec3{}, Feature::SurfaceVelocity, "surface velocity");
  }
  if (lacking == nullptr) return {};
  return Error{ErrorCode::Unsupported, std::string("this backend has no ") + lacking};
}

Result<BodyId> add_body(PhysicsWorld& world, const BodyPlan& plan) {
  if (plan.soft_body) {
    SoftBodyDesc soft_body = *plan.soft_body;
    soft_body.id = plan.body.id;
    return world.add_soft_body(soft_body);
  }
  return plan.character ? world.add_character(*plan.character)
                        : world.add_body(plan.body, plan.colliders);
}

// Without what can be changed in place.
BodyDesc essence_of(BodyDesc body) {
  body.type = {};
  body.pose = {};
  body.linear_velocity = body.angular_velocity = {};
  body.enabled = true;
  return body;
}

class Builder {
 public:
  Builder(RunnerState& state, const NodeList& nodes, const Translation& translation)
      : state_(&state),
        tracks_(&state.sim.tracks),
        world_(state.world.get()),
        nodes_(&nodes),
        translation_(&translation) {}

  void build(std::uint32_t owner) {
    const TrackId id = nodes_->tracks[owner];
    const std::optional<Fault> fault = make(owner, id);
    if (!fault) {
      tracks_->link(id).error = 0;
      return enrol_members(owner);
    }
    drop_body(*state_, id);
    report_once(*state_, entity_at(fault->origin.node), fault->error, tracks_->link(id).error);
  }

 private:
  entt::entity entity_at(std::uint32_t node) const {
    return (*tracks_)[nodes_->tracks[node]].entity;
  }

  std::optional<Fault> describe(std::uint32_t owner, TrackId id, Vec3& center) {
    std::optional<Fault> fault = translation_->describe(owner, plan_);
    if (!tracks_->link(id).is_promoted || nodes_->nodes[owner].character != nullptr) return fault;
    // A character needs no collider, which is the only fault that leaves none and blames no shape.
    const Frame& frame = translation_->world_frame(owner);
    const bool is_bare = fault && plan_.colliders.empty() && fault->origin.node == owner &&
                         nodes_->nodes[owner].collider == nullptr &&
                         nodes_->nodes[owner].soft_body == nullptr && !problem_with(frame);
    if (fault && !is_bare) return fault;
    center = promote(*state_, entity_at(owner), frame, plan_);
    return std::nullopt;
  }

  std::optional<Fault> make(std::uint32_t owner, TrackId id) {
    Vec3 center{};
    if (std::optional<Fault> fault = describe(owner, id, center)) return fault;
    if (const Status status = check_features(*state_, plan_); !status) {
      return Fault{{owner}, status.error()};
    }
    const std::shared_ptr<const Recipe> recipe = recipe_of(owner);
    Link& link = tracks_->link(id);
    if (link.recipe == nullptr || !change_in_place(id, *link.recipe, *recipe, center)) {
      if (const Status status = make_anew(id); !status) return Fault{{owner}, status.error()};
      link.center = center;
    }
    Track& track = (*tracks_)[id];
    tracks_->bind(id, track.body, plan_.character ? Role::Character : role_of(plan_.body.type));
    track.is_steered = track.is_steered && track.role == Role::Kinematic;
    link.recipe = recipe;
    link.pose = plan_.body.pose;
    if (link.is_limp) static_cast<void>(world_->set_enabled(track.body, false));
    return std::nullopt;
  }

  std::shared_ptr<const Recipe> recipe_of(std::uint32_t owner) const {
    auto recipe = std::make_shared<Recipe>();
    recipe->body = plan_.body;
    recipe->colliders = hash_of(plan_.colliders);
    if (!plan_.character) recipe->collider_count = plan_.colliders.size();
    recipe->stretch = translation_->world_frame(owner).stretch;
    if (plan_.character) {
      recipe->character = std::make_unique<CharacterDesc>(*plan_.character);
      recipe->character->position = {};
    } else if (plan_.soft_body) {
      recipe->soft_body = std::make_unique<SoftBodyDesc>(*plan_.soft_body);
      recipe->soft_body->pose = {};
    } else if (std::ranges::any_of(plan_.origins,
                                   [&](const Origin& origin) { return origin.node != owner; })) {
      for (const Origin& origin : plan_.origins) recipe->sources.push_back(entity_at(origin.node));
    }
    return recipe;
  }

  // A refusal is no error yet: making the body anew may work, or will say why not.
  bool change_in_place(TrackId id, const Recipe& old, const Recipe& now, const Vec3& center) {
    const BodyId body = (*tracks_)[id].body;
    if (old.soft_body || now.soft_body)
      return old.soft_body && now.soft_body && *old.soft_body == *now.soft_body;
    if (old.character != nullptr || now.character != nullptr) {
      if (old.character == nullptr || now.character == nullptr) return false;
      if (*old.character == *now.character) return true;
      if (old.character->id != now.character->id) return false;
      // A new size would keep the foot in place, but the entity has not moved.
      tracks_->link(id).center = center;
      return world_->set_character_options(body, *plan_.character) &&
             world_->set_pose(body, plan_.body.pose);
    }
    const BodyDesc& was = old.body;
    const BodyDesc& is = now.body;
    return essence_of(was) == essence_of(is) &&
           (old.colliders == now.colliders || world_->set_colliders(body, plan_.colliders)) &&
           (was.type == is.type ||
            (world_->set_body_type(body, is.type) && world_->set_pose(body, is.pose))) &&
           (was.enabled == is.enabled || world_->set_enabled(body, is.enabled)) &&
           (was.linear_velocity == is.linear_velocity ||
            world_->set_linear_velocity(body, is.linear_velocity)) &&
           (was.angular_velocity == is.angular_velocity ||
            world_->set_angular_velocity(body, is.angular_velocity));
  }

  // The velocities that the author has not changed stay what the simulation has made them.
  void keep_velocities(TrackId id) {
    const Recipe* old = tracks_->link(id).recipe.get();
    if (old == nullptr || old->character != nullptr || old->body.type == BodyType::Fixed) return;
    const Track& track = (*tracks_)[id];
    if (track.is_steered) return;
    BodyDesc& body = plan_.body;
    if (old->body.type == BodyType::Kinematic && body.type == BodyType::Kinematic) {
      // This ends a velocity that only took it to its last target. The new body would keep it.
      static_cast<void>(world_->set_pose(track.body, body.pose));
    }
    const Result<BodyState> now = world_->body_state(track.body);
    if (!now) return;
    if (body.linear_velocity == old->body.linear_velocity) {
      body.linear_velocity = now->linear_velocity;
    }
    if (body.angular_velocity == old->body.angular_velocity) {
      body.angular_velocity = now->angular_velocity;
    }
  }

  Status make_anew(TrackId id) {
    const BodyId former = has_own_body((*tracks_)[id].role) ? (*tracks_)[id].body : BodyId::None;
    keep_velocities(id);
    std::vector<CharacterCommand> inputs;
    if (former != BodyId::None && plan_.character) inputs = state_->sim.inputs;
    drop_body(*state_, id);
    BodyId& wanted = plan_.character ? plan_.character->id : plan_.body.id;
    const bool keeps_id = wanted == BodyId::None && former != BodyId::None;
    if (keeps_id) wanted = former;
    Result<BodyId> body = add_body(*world_, plan_);
    if (!body && keeps_id) {
      wanted = BodyId::None;
      body = add_body(*world_, plan_);
    }
    if (!body) return body.error();
    if (body.value() == former && plan_.character) state_->sim.inputs = std::move(inputs);
    (*tracks_)[id].body = body.value();
    tracks_->link(id).is_remade = true;
    return {};
  }

  void enrol_members(std::uint32_t owner) {
    const BodyId body = (*tracks_)[nodes_->tracks[owner]].body;
    for (std::uint32_t index = 0; index < plan_.origins.size(); ++index) {
      const Origin& origin = plan_.origins[index];
      if (origin.node == owner || origin.shape != 0) continue;
      const TrackId member = nodes_->tracks[origin.node];
      (*tracks_)[member].body = body;
      tracks_->link(member).owner = entity_at(owner);
      tracks_->link(member).collider = plan_.character ? 0 : index;
    }
  }

  RunnerState* state_;
  Tracks* tracks_;
  PhysicsWorld* world_;
  const NodeList* nodes_;
  const Translation* translation_;
  BodyPlan plan_;
};

// Or a character would stand on what it carries, and set off its own sensors.
void let_carrier_pass(RunnerState& state, TrackId id) {
  Tracks& tracks = state.sim.tracks;
  Link& link = tracks.link(id);
  TrackId carrier = tracks[id].role == Role::Fixed && !link.is_static ? link.parent : no_index;
  while (carrier != no_index &&
         (!is_simulated(tracks[carrier].role) || tracks[carrier].role == Role::Limb)) {
    carrier = tracks.link(carrier).parent;
  }
  const bool is_character = carrier != no_index && tracks[carrier].role == Role::Character;
  const BodyId character = is_character ? tracks[carrier].body : BodyId::None;
  const BodyId former = std::exchange(link.passes, character);
  if (former != BodyId::None && former != character) {
    static_cast<void>(stop_ignoring(state, former, tracks[id].body));
  }
  if (!is_character) return;
  const Status ignored = state.world->set_pair_ignored(character, tracks[id].body, true);
  if (!ignored) report_once(state, tracks[id].entity, ignored.error(), link.error);
}

// Whether its components decide what body it has.
bool is_ours(const Tracks& tracks, TrackId id) {
  const Link& link = tracks.link(id);
  return link.is_dirty && !link.is_adopted && !link.is_released && tracks[id].role != Role::Limb;
}

}  // namespace

void rebuild(RunnerState& state, std::span<const TrackId> dirty) {
  Tracks& tracks = state.sim.tracks;
  NodeList nodes(state);
  for (const TrackId id : dirty) {
    Link& link = tracks.link(id);
    if (!link.is_physical || nodes.node_of(id) != no_index) continue;
    report_once(state, tracks[id].entity, rootless_error(), link.error);
  }
  list_stale_ties(state, nodes);
  const Translation translation(nodes.nodes, state.settings.two_d);

  // First what goes, since it may free an id that a new body names.
  for (const TrackId id : dirty) {
    const Link& link = tracks.link(id);
    const bool is_placed = link.is_physical && link.node != no_index;
    if (!is_ours(tracks, id) || (is_placed && translation.is_owner(link.node))) continue;
    drop_body(state, id);
    if (is_placed) tracks[id].role = Role::Member;
    if (is_placed || !link.is_physical) tracks.link(id).error = 0;
  }
  Builder builder(state, nodes, translation);
  for (const std::uint32_t owner : translation.owners()) {
    if (is_ours(tracks, nodes.tracks[owner])) builder.build(owner);
  }
  for (const TrackId id : dirty) {
    if (has_own_body(tracks[id].role)) let_carrier_pass(state, id);
  }
  rebuild_ties(state, nodes, translation);
}

void drop_body(RunnerState& state, TrackId id) {
  Simulation& sim = state.sim;
  if (has_own_body(sim.tracks[id].role)) {
    const BodyId body = sim.tracks[id].body;
    const Status removed = state.world->remove_body(body);
    // The game may have removed it already.
    if (!removed && removed.error().code != ErrorCode::UnknownId) {
      state.errors.push_back(blame(*state.registry, sim.tracks[id].entity, removed.error()));
    }
    // A body that no step has seen, or that nothing could touch, has no contacts to end.
    if (sim.could_move) sim.departed.insert_or_assign(body, subject_of(state, body));
    std::erase_if(sim.inputs, [&](const CharacterCommand& input) { return input.id == body; });
  }
  sim.tracks.unbind(id);
}

Role role_of(BodyType type) {
  if (type == BodyType::Fixed) return Role::Fixed;
  return type == BodyType::Kinematic ? Role::Kinematic : Role::Dynamic;
}

entt::entity subject_of(const RunnerState& state, BodyId body) {
  const Simulation& sim = state.sim;
  if (const TrackId id = sim.tracks.find(body); id != no_index) {
    return sim.tracks[id].role == Role::Limb ? sim.tracks.link(id).owner : sim.tracks[id].entity;
  }
  const auto found = sim.departed.find(body);
  return found != sim.departed.end() ? found->second : entt::null;
}

}  // namespace plumb::scene
