#pragma once

// The characters' share of a step, and the calls that move one between steps.

#include <span>

#include "kinds/characters/touch_report.hpp"
#include "world/state.hpp"

namespace plumb {

struct Scratch;

/// It holds only scratch, and the results of the last step and the last move.
class CharacterStep {
 public:
  /// Before the solver takes away what the game's own moves have pushed.
  void look_before_step(State& state, bool all);

  /// Until `tick_all`, the solver sees each move with its platform. One that stood still in the
  /// world would stop the cargo behind it, or the very boat that it has jumped in.
  void lend_velocities(Tables& tables);

  /// Ticks each in id order, against the poses in which the other bodies end the step.
  void tick_all(State& state, const collision::StepPaths& paths,
                std::span<const Slot> awake_kinematic, std::span<const CharacterCommand> inputs);
  /// For a step in which no time passes.
  void keep_all(Tables& tables);

  /// Lists those that have moved since the last step among the step's moved bodies, with their
  /// paths, until `settle`.
  void list_walkers(Tables& tables, Scratch& scratch);

  void report_contacts(Tables& tables, std::span<const dynamics::Constraint> solved,
                       EventReport& events) {
    touches_.report(tables, solved, events);
  }

  /// Wakes what the moves have disturbed. Not before, since a step's paths are of its awake bodies.
  void settle(State& state, Scratch& scratch);

  // Between steps. Each is to be followed by `settle`.
  CharacterMove move(State& state, Slot body, const Vec3& displacement, float dt);
  CharacterReport replay(State& state, Slot body, const CharacterInput& input, float dt);

  /// After a one-way body is teleported. A step could not tell whom it has risen past from who has
  /// come from below.
  void lift_onto(State& state, Scratch& scratch, Slot platform, const BodyPose& from);

  bool has_room(const State& state, Slot body, float half_height, float radius);

  std::span<const CharacterReport> reports() const { return reports_; }

 private:
  struct Change {
    Slot body;
    BodyId former_ground;
    bool moved;
  };

  void commit(State& state, Slot body, Controller& controller, BodyId former_ground, bool pushes);
  void press_ground(Tables& tables, Character& character, Controller& controller,
                    const CharacterState& before, float dt);

  Controller::Scratch scratch_;
  TouchReport touches_;
  Buffer<CharacterInput> inputs_;  ///< By slot.
  Buffer<CharacterReport> reports_;
  Buffer<CharacterHit> hits_;
  Buffer<Change> changes_;
  Buffer<Slot> disturbed_;
  Buffer<Slot> riders_;
  Buffer<Slot> walkers_;
};

}  // namespace plumb
