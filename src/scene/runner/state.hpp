#pragma once

// All that a runner holds, and the functions that work on it, by file. Those that compute expect
// the floating-point mode to be set, unless they call the game's code, which runs in its own.

#include <entt/container/dense_map.hpp>
#include <entt/container/dense_set.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "plumb/scene/runner.hpp"
#include "scene/hierarchy.hpp"
#include "scene/runner/hooks.hpp"
#include "scene/runner/node_list.hpp"
#include "scene/runner/rig.hpp"
#include "scene/runner/tracks.hpp"
#include "scene/translation/translation.hpp"
#include "state/body_pair.hpp"

namespace plumb::scene {

/// What a `Joint` or an `IgnoredPair` has made. The latter sets only the bodies of `made`.
struct Tie {
  std::uint64_t rank = 0;
  std::array<entt::entity, 2> ends{entt::null, entt::null};
  std::optional<JointDesc> made{};
  JointId joint = JointId::None;
  std::optional<Vec3> at{};
  bool is_broken = false;
  bool is_stale = false;
  std::size_t error = 0;
};

/// A pose that is sampled as the game changes it, and how fast it last did.
struct Motion {
  Pose pose{};
  Vec3 velocity{};
  Vec3 spin{};
};

/// When a `Motion` last changed. A change in a tick ages by ticks, or the frame rate would show.
struct Age {
  std::optional<std::uint64_t> tick{};
  float idle = 0;  ///< Seconds.
};

struct Rig {
  std::vector<Limb> limbs{};
  std::vector<entt::entity> bones{};  ///< One for each limb, as are the next two.
  std::vector<Motion> motions{};      ///< As seen from the entity.
  std::vector<BodyId> bodies{};       ///< Empty while it is off.
  Motion root{};
  Age limbs_age{};
  Age velocity_age{};  ///< The root's two are apart: a step may move it, and the game turn it.
  Age spin_age{};
  bool is_stale = true;  ///< The limbs are not those of the component.
  std::size_t error = 0;
};

/// What a checkpoint holds beside the world.
struct Simulation {
  Tracks tracks{};
  entt::dense_map<entt::entity, Tie> joints{};
  entt::dense_map<entt::entity, Tie> ignored_pairs{};
  entt::dense_map<BodyPairKey, std::uint32_t> ignore_counts{};  ///< How many of those made each.
  entt::dense_map<JointId, entt::entity> entity_of_joint{};
  entt::dense_map<entt::entity, Rig> rigs{};
  /// Bodies that are gone, until the next step has reported the ends of their contacts.
  entt::dense_map<BodyId, entt::entity> departed{};
  std::vector<entt::entity> rootless{};
  std::vector<entt::entity> steered{};
  std::vector<entt::entity> reposed{};
  std::vector<TrackId> moving{};           ///< Those whose `local` the registry may not hold.
  std::vector<CharacterCommand> inputs{};  ///< By id, as are the reports.
  std::vector<CharacterReport> reports{};
  std::uint64_t edition = 0;  ///< Of the components. Equal editions had equal ones.
  std::uint64_t ranks = 0;    ///< How many tracks and ties there have been.
  std::uint64_t ticks = 0;
  std::uint64_t steps = 0;
  double clock = 0;  ///< The part of a tick that has passed.
  double time_scale = 1;
  float frame_dt = 0;
  bool could_move = false;  ///< At the last step.

  std::uint32_t tick_stamp() const { return static_cast<std::uint32_t>(ticks); }
};

/// What the registry has signalled.
struct Changes {
  ChangeList transforms{};
  ChangeList bodies{};  ///< A component that makes or joins a body.
  ChangeList places{};  ///< A parent, a script, or the entity itself.
  ChangeList ties{};
  ChangeList ragdolls{};

  bool of_structure() const {
    return !bodies.entities.empty() || !places.entities.empty() || !ties.entities.empty() ||
           !ragdolls.entities.empty();
  }
};

struct RunnerState {
  RunnerState(entt::registry& entities, RunnerSettings chosen);
  RunnerState(const RunnerState&) = delete;
  RunnerState& operator=(const RunnerState&) = delete;
  ~RunnerState();

  entt::registry* registry;
  RunnerSettings settings;
  Hierarchy hierarchy;
  Hooks hooks{};
  std::shared_ptr<PhysicsWorld> world{};  ///< Checkpoints watch it, to know their own.
  Simulation sim{};
  Changes changes{};
  std::uint64_t editions = 0;
  std::vector<std::uint64_t> edited{};  ///< By entity index: the edition of its last change.

  bool is_started = false;
  bool is_busy = false;  ///< In a call that runs the game's code.
  bool is_stopping = false;
  bool is_in_tick = false;
  bool is_shown = true;     ///< The registry holds every `local`.
  bool needs_scan = false;  ///< The game's code has run since transforms were last compared.

  std::vector<EntityError> errors{};    ///< Not yet reported.
  std::vector<EntityEvent> events{};    ///< Of the last step.
  std::vector<EntityEvent> contacts{};  ///< Of this frame.
  std::vector<ColoredLine> lines{};
  std::vector<entt::entity> writes{};  ///< For `take_written`, with the next three.
  std::vector<entt::entity> taken{};
  /// By entity index: the entity and the `write_stamp` with which it last entered `writes`.
  std::vector<std::pair<entt::entity, std::uint32_t>> listed{};
  std::uint32_t write_stamp = 1;

  // Scratch
  std::vector<entt::entity> written{};  ///< By the game.
  std::vector<entt::entity> dirty{};
  std::vector<TrackId> hints{};  ///< The track of each of the last step's moved bodies.
  std::vector<TrackId> nested{};
  std::vector<BodyId> excluded{};
  std::vector<CharacterHit> hits{};
  std::vector<Pose> poses{};
  std::vector<DebugLine> outlines{};
  struct Visit {
    TrackId id = no_index;
    Frame parent{};
    bool is_displaced = false;  ///< An ancestor was written.
    bool is_bent = false;       ///< One below the nearest rigid body was.
    bool is_carried = false;    ///< It is below a kinematic body that is being steered.
  };
  std::vector<Visit> visits{};
};

// structure.cpp

/// Connects to the registry's signals, or disconnects.
void listen(RunnerState& state, bool on);
/// Has the next `take_changes` look at every entity.
void suspect_all(RunnerState& state);
/// Brings the world up to date with all that was signalled, and with the writes that were found.
void take_changes(RunnerState& state);
/// Has it look only at those that have changed since there had been so many editions.
void suspect_edited(RunnerState& state, std::uint64_t editions);
/// Leaves each entity once: by index before the start, and from then on in the order of the
/// changes, since an index may be one that any other entity left free.
void put_in_turn(const RunnerState& state, std::vector<entt::entity>& entities);
/// Adds it and its ancestors, if they are new. The entity is valid.
TrackId track(RunnerState& state, entt::entity entity);
void mark_dirty(RunnerState& state, TrackId id);
/// Drops the tracks, from this one up, that nothing needs any more.
void prune(Tracks& tracks, TrackId id);
/// Queues the error for `on_error`, unless `last` says that it is the same as before.
void report_once(RunnerState& state, entt::entity entity, const Error& error, std::size_t& last);

// bodies.cpp

/// Makes, changes or removes the bodies of these tracks, and then their ties.
void rebuild(RunnerState& state, std::span<const TrackId> dirty);
/// Removes its own body, if it has one, from the world.
void drop_body(RunnerState& state, TrackId id);
Role role_of(BodyType type);
/// The entity that hooks and hits name for the body: for a limb, the ragdoll's.
entt::entity subject_of(const RunnerState& state, BodyId body);

// promotion.cpp

/// Turns the plan of an owner, which may have no colliders, into that of a character with no
/// motor. Returns the way from the entity to the character's centre.
Vec3 promote(const RunnerState& state, entt::entity entity, const Frame& frame, BodyPlan& plan);

// ties.cpp

/// Tracks the ends of the joints and ignored pairs that changed, and undoes those that went.
void take_tie_changes(RunnerState& state);
/// Marks those with a dirty end, and adds the ends of all that are stale.
void list_stale_ties(RunnerState& state, NodeList& nodes);
void rebuild_ties(RunnerState& state, NodeList& nodes, const Translation& translation);
/// Lets two bodies meet again, unless an `IgnoredPair` names them or one carries the other.
Status stop_ignoring(RunnerState& state, BodyId a, BodyId b);

// motion.cpp

/// Notes whether the game has written the transform.
void find_write(RunnerState& state, TrackId id);
/// The same for all that are watched, if the game's code has run.
void find_writes(RunnerState& state);
/// Teleports, steers or queues for re-posing the bodies that those writes moved.
void apply_writes(RunnerState& state);
void repose_fixed(RunnerState& state);
/// Before and after a step, of which the frame has `steps_left`, this one included.
void aim_steered(RunnerState& state, int steps_left);
void release_steered(RunnerState& state, int steps_left);

// write_back.cpp

/// Takes the poses of the bodies that the last step moved. If `is_shown`, it writes them too.
void write_back(RunnerState& state);
/// The body has been moved outside a step. Writes it, and what is below it, at once.
void follow_body(RunnerState& state, TrackId id, const Pose& pose);
/// Sets `local` from a pose in the world, and writes it.
void place(RunnerState& state, TrackId id, const Frame& parent, const Pose& pose);
/// Call before `local` changes in a tick, so that it is blended.
void begin_move(RunnerState& state, TrackId id);
void show(RunnerState& state, TrackId id, const Pose& pose);
/// Writes the poses at `alpha` of the way through the last tick. No write may be left to find.
void show_all(RunnerState& state, float alpha);
Pose blend(const Pose& from, const Pose& to, float share);

// contacts.cpp

void take_events(RunnerState& state, std::span<const Event> events);
void call_contact_hooks(RunnerState& state);

// skeletons.cpp

void take_ragdoll_changes(RunnerState& state);
/// Measures the skeleton again, if it or the component has changed.
Status refit(RunnerState& state, entt::entity entity);
/// Notes how the bones have moved, as if within `dt`.
void sample_bones(RunnerState& state, float dt);
void sample_bones(RunnerState& state, entt::entity entity, float dt);
/// At the end of a tick or a frame: bones that the game no longer moves come to rest.
void age_bones(RunnerState& state, float dt);

// ragdoll.cpp

Status start_ragdoll(RunnerState& state, entt::entity entity, const RagdollBlow& blow);
void end_ragdoll(RunnerState& state, entt::entity entity);

// loop.cpp

/// Call before the game's code: it must see the true poses, and may write any.
void hand_over(RunnerState& state);
/// Takes in all that the game has done, and reports errors.
void catch_up(RunnerState& state);
Status run_frame(RunnerState& state, double dt);
Status run_one_step(RunnerState& state);
void free_world(RunnerState& state);
Error not_started();
Error inside_hook(const char* call);

/// Marks a call that runs the game's code, and afterwards carries out a `stop` from it.
class Busy {
 public:
  explicit Busy(RunnerState& state) : state_(&state), was_busy_(state.is_busy) {
    state.is_busy = true;
    state.needs_scan = true;
  }
  Busy(const Busy&) = delete;
  Busy& operator=(const Busy&) = delete;
  ~Busy() {
    state_->is_busy = was_busy_;
    state_->needs_scan = true;
    if (was_busy_) return;
    state_->is_in_tick = false;
    if (state_->is_stopping) free_world(*state_);
  }

 private:
  RunnerState* state_;
  bool was_busy_;
};

}  // namespace plumb::scene
