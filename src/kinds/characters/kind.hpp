#pragma once

// A character is a kinematic capsule that the solver never moves, and one record. In each step:
//
// 1. It lends its body the velocity of its platform, so that the solver sees it travel with the
//    cargo around it. The solver still pushes dynamic bodies out of it.
// 2. When all rigid bodies have their end poses, each character takes its tick, in the order of
//    ids. controller/ turns input into a displacement, and mover/ collides and slides along it.
// 3. What it ran into gets an impulse, and its ground its weight. The next step solves both.
//
// turn.hpp is one such tick, and waves.hpp shares them among threads.
//
// state/ has the record and its share of the hash and of snapshots. calls.cpp has the calls of
// `World` that are for characters alone, and body_hooks.cpp what those for any body do to one.

#include "kinds/characters/state/fields.hpp"
#include "kinds/characters/waves.hpp"
#include "kinds/kind.hpp"

namespace plumb::characters {

class CharacterKind final : public Kind {
 public:
  using OwnTables = Characters;
  using Image = CharactersImage;
  static constexpr std::string_view stage_name = "characters";

  static std::uint64_t hash(const Characters& characters);
  static Image capture(const Characters& characters);
  static void build(State& state, const Image& image);
  static Status check(const Image& image, std::span<const BodyImage> bodies);
  static void list_fields(auto& field, const auto&... image) {
    field("characters", {}, image.list...);
    field("character_touches", {}, image.touches...);
  }

  std::size_t workload(const State& state) const override;
  void before_step(WorldParts& world) override;
  void before_solve(WorldParts& world) override;
  void after_solve(WorldParts& world, const SolvedStep& step) override;
  void stand_still(WorldParts& world) override;
  void report_events(WorldParts& world, EventReport& events) override;
  void after_events(WorldParts& world) override { wake_disturbed(world); }
  void add_results(StepResult& result) const override { result.characters = reports_; }

  void after_teleport(WorldParts& world, Slot body, const BodyPose& from) override;
  void list_contacts(const State& state, Slot body,
                     std::vector<BodyContact>& contacts) const override;
  Status allow(BodyId id, BodyChange change) const override;
  Quat allowed_rotation(const Quat& wanted) const override;
  void before_toggle(WorldParts& world, Slot body) override;
  void before_removal(WorldParts& world, Slot body) override;
  float mass(const State& state, Slot body) const override;
  Vec3 velocity(const State& state, Slot body) const override;
  void set_velocity(WorldParts& world, Slot body, const Vec3& velocity) override;

  // Between steps.
  CharacterMove move(WorldParts& world, Slot body, const Vec3& displacement, float dt);
  CharacterReport replay(WorldParts& world, Slot body, const CharacterInput& input, float dt);
  bool has_room(const State& state, Slot body, float half_height, float radius);

  /// The caller's, for as long as the step that they are for.
  std::span<const CharacterCommand> commands;

 private:
  struct GroundChange {
    Slot body;
    BodyId former;
  };

  void sight_touches(State& state, bool moved_only);
  void list_turns(const State& state);
  void take_turns(State& state, Team& team, const Arena& arena);
  void commit(WorldParts& world, Slot body, Controller& controller, BodyId former_ground);
  void wake_disturbed(WorldParts& world);
  void lift_onto(WorldParts& world, Slot platform, const BodyPose& from);

  Controller::Scratch scratch_;
  TouchReport touches_;
  Waves waves_;
  TurnLog log_;
  Buffer<CharacterInput> inputs_;  ///< In the order of ids.
  Buffer<Turn> turns_;
  Buffer<CharacterReport> reports_;
  Buffer<CharacterHit> hits_;
  Buffer<Slot> moved_;
  Buffer<GroundChange> ground_changes_;
  Buffer<Slot> riders_;
};

}  // namespace plumb::characters
