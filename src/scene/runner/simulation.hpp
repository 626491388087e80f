#pragma once

// The parts that mirror a registry in one world, and the order in which they work. Unless it steps,
// the caller sets the floating-point mode.
//
// A checkpoint is a copy of this, and a restore assigns it back. Parts point to each other, and a
// copy's pointers still lead to the live ones: that is why it can go back only to its own runner,
// and why nothing may be called on it.

#include <tuple>

#include "scene/runner/kinds/characters.hpp"
#include "scene/runner/kinds/joints.hpp"
#include "scene/runner/kinds/ragdolls.hpp"
#include "scene/runner/kinds/soft_bodies.hpp"

namespace plumb::scene::runner {

template <class... Kinds>
struct KindList {
  explicit KindList(const KindServices& services) : each{Kinds(services)...} {}

  std::tuple<Kinds...> each;
  std::array<ComponentKind*, sizeof...(Kinds)> all{&std::get<Kinds>(each)...};
};

struct SimulationServices {
  entt::registry* registry;
  const RunnerSettings* settings;
  PhysicsWorld* world;  ///< With none, it stays empty.
  const Lifecycle* lifecycle;
  const Clock* clock;
  ErrorQueue* errors;
  const Hooks* hooks;
  ChangeLog* changes;
  WriteList* writes;
};

class Simulation : SimulationServices {
 public:
  explicit Simulation(const SimulationServices& services) : SimulationServices(services) {}

  Hierarchy hierarchy{*registry, settings->traits};
  Tracks tracks;
  /// They are called in this order.
  KindList<Characters, Joints, Ragdolls, SoftBodies> kinds{{registry, settings, world, lifecycle,
                                                            clock, errors, &tracks, &writer,
                                                            &reader, &bodies, &tracker}};
  TransformWriter writer{{&hierarchy, world, lifecycle, clock, writes, &tracks}};
  TransformReader reader{
      {registry, &hierarchy, world, lifecycle, errors, changes, &tracks, &writer}};
  Bodies bodies{{registry, settings, world, errors, &tracks, kinds.all}};
  Tracker tracker{{registry, &hierarchy, lifecycle, hooks, changes, &tracks, &reader, &bodies}};

  /// Connects to the registry's signals, or disconnects.
  void listen(bool on) {
    tracker.listen(on);
    for (ComponentKind* each : kinds.all) each->listen(on);
  }

  /// Has the next `take_changes` look at every entity, or at those edited since an edition.
  void suspect(std::optional<std::uint64_t> since) {
    tracker.suspect_all();
    for (ComponentKind* each : kinds.all) each->suspect_all();
    for (ChangeList* list : edits()) {
      put_in_order(list->entities);
      std::erase_if(list->entities, [&](entt::entity entity) {
        return since && !changes->was_edited(entity, *since);
      });
    }
  }

  /// Brings the world up to date with all that was signalled, and with the writes that were found.
  void take_changes() {
    std::vector<entt::entity>& written = changes->transforms.entities;
    for (std::size_t at = 0; at < written.size();) reader.find_write(tracks.find(written[at++]));
    written.clear();
    const bool has_edits = std::ranges::any_of(kinds.all, &ComponentKind::has_changes);
    if (has_changes()) {
      edition_ = changes->stamp(edits());
      tracker.take_changes();
      for (ComponentKind* each : kinds.all) each->take_changes();
    }
    reader.apply_writes();
    if (has_edits || tracks.has_dirty()) bodies.rebuild(tracker.take_dirty());
  }

  /// Tells the tracker of a write to a transform or a parent that it may not be watching.
  void note_move(entt::entity entity) {
    const TrackId id = tracks.find(entity);
    if (id == no_index) return;
    const bool has_same_parent = hierarchy.parent_of(entity) == tracks.at(id).parent_entity;
    (has_same_parent ? changes->transforms : changes->places).entities.push_back(entity);
  }

  /// `steps_left` counts those of the frame, this one included. It replaces what `events` holds.
  Status step(float dt, int steps_left, std::vector<EntityEvent>& events) {
    const FloatMode float_mode;
    reader.aim_steered(steps_left);
    const std::span<const CharacterCommand> inputs = get<Characters>(kinds.each).inputs();
    const Result<StepResult> result =
        inputs.empty() ? world->step(dt) : world->step_with(dt, inputs);
    if (!result) return result.error();
    ++steps_;
    events.clear();
    for (const Event& event : result->events) {
      events.push_back({bodies.subject_of(event.a), bodies.subject_of(event.b), event});
    }
    bodies.after_step();
    for (ComponentKind* each : kinds.all) each->after_step(result.value(), events);
    writer.write_back();
    reader.release_steered(steps_left);
    return {};
  }

  std::uint64_t step_count() const { return steps_; }
  /// `edition` is what the change log's was at the save.
  void restore(const Simulation& saved, std::uint64_t edition) {
    const bool has_moved_on = has_changes() || edition_ != saved.edition_;
    if (has_moved_on) changes->stamp(edits());
    *this = saved;
    writer.overwrite_registry(*registry);
    if (has_moved_on) suspect(edition);
  }

 private:
  bool has_changes() const {
    return !changes->bodies.entities.empty() || !changes->places.entities.empty() ||
           std::ranges::any_of(kinds.all, &ComponentKind::has_changes);
  }

  std::vector<ChangeList*> edits() {
    std::vector<ChangeList*> lists{&changes->bodies, &changes->places};
    for (ComponentKind* each : kinds.all) {
      if (each->follows_editions()) lists.push_back(&each->changes);
    }
    return lists;
  }

  std::uint64_t edition_ = 0;  // Of the components that it has taken in.
  std::uint64_t steps_ = 0;
};

}  // namespace plumb::scene::runner
