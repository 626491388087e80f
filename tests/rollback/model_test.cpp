// Random calls on a world that is saved, restored and reloaded at random, against a plain world
// that is given only the calls which survived.

#include <gtest/gtest.h>

#include <optional>
#include <utility>
#include <vector>

#include "determinism/library.hpp"
#include "support/random_bodies.hpp"
#include "support/random_characters.hpp"
#include "support/random_cooked.hpp"

namespace plumb::testing::model_test {
namespace {

/// All that a caller can see of one action and of the world after it.
struct Outcome {
  std::uint64_t hash = 0;
  std::vector<Event> events;
  std::vector<std::pair<BodyId, BodyState>> bodies;
  std::vector<CharacterReport> reports;
  std::vector<std::pair<CharacterDesc, CharacterState>> characters;
  std::vector<float> impulses;
  std::vector<JointState> joints;
  std::vector<RayHit> hits;

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

/// One call or step, drawn from its seed alone. The seed also decides whether to look, so that
/// the hash has stale pages to catch up on.
Outcome act(World& world, std::uint64_t seed) {
  Random random(seed);
  Outcome outcome;
  if (random.chance(0.15f)) {
    random_character_call(world, random);
  } else if (random.chance(0.04f)) {
    random_shape_call(world, random);
  } else if (random.chance(0.45f)) {
    random_call(world, random, 6);
  } else {
    const float dt = random.chance(0.1f) ? 0 : random.between(0.002f, 0.05f);
    const std::vector<CharacterCommand> inputs = random_commands(world, random);
    const StepResult result =
        random.chance(0.7f) ? world.step(inputs) : world.step(dt, inputs).value();
    outcome.reports.assign(result.characters.begin(), result.characters.end());
    outcome.events.assign(result.events.begin(), result.events.end());
  }
  if (random.chance(0.7f)) return outcome;
  outcome.hash = world.state_hash64();
  for (const BodyId id : world.body_ids()) {
    outcome.bodies.emplace_back(id, world.body_state(id).value());
    if (world.is_character(id)) {
      outcome.characters.emplace_back(world.character_options(id).value(),
                                      world.character_state(id).value());
    }
    const std::vector<BodyContact> contacts = world.contacts(id).value();
    for (const BodyContact& contact : contacts) {
      outcome.impulses.push_back(contact.impulse);
    }
  }
  for (const JointId id : world.joint_ids())
    outcome.joints.push_back(world.joint_state(id).value());
  const Vec3 direction = random.direction();
  outcome.hits = world.raycast_all({0, 0.3f, 0}, direction, 9, {.include_sensors = true}).value();
  return outcome;
}

/// The actions that lead to a state, and what each gave when it was first taken.
using History = std::vector<std::pair<std::uint64_t, Outcome>>;

class Traveller {
 public:
  explicit Traveller(std::uint64_t seed) : random_(seed) {}

  void do_something() {
    const std::uint32_t choice = random_.below(100);
    if (choice < 80) {
      const std::uint64_t seed = random_.bits();
      history_.emplace_back(seed, act(world_, seed));
    } else if (choice < 88) {
      Kept& kept = kept_[random_.below(kept_.size())];
      world_.save(kept.checkpoint);
      kept.history = history_;
    } else if (choice < 94) {
      const Kept& kept = kept_[random_.below(kept_.size())];
      ASSERT_EQ(world_.restore(kept.checkpoint).ok(), !kept.checkpoint.empty());
      if (!kept.checkpoint.empty()) history_ = kept.history;
    } else if (choice < 95) {
      kept_[random_.below(kept_.size())].checkpoint.release();
    } else if (choice < 97) {
      snapshot_ = {world_.snapshot(), history_};
    } else if (choice < 99) {
      if (!snapshot_) return;
      ASSERT_TRUE(world_.load(snapshot_->first).value().exact);
      history_ = snapshot_->second;
    } else if (random_.chance(0.3f)) {
      world_ =
          restore_physics(world_.snapshot({.assets = false}), {.assets_from = &world_}).value();
    }
  }

  void expect_a_straight_run_to_agree() const {
    World straight = start_scene(library_scene("sandbox"));
    for (std::size_t index = 0; index < history_.size(); ++index) {
      ASSERT_EQ(act(straight, history_[index].first), history_[index].second) << "action " << index;
    }
    EXPECT_EQ(world_.state_hash64(), straight.state_hash64());
    EXPECT_EQ(world_.snapshot(), straight.snapshot());
  }

 private:
  struct Kept {
    Checkpoint checkpoint;
    History history;
  };

  Random random_;
  World world_ = start_scene(library_scene("sandbox"));
  History history_;
  std::vector<Kept> kept_{5};
  std::optional<std::pair<std::vector<std::byte>, History>> snapshot_;
};

TEST(RollbackModel, AnySequenceOfCallsSavesRestoresAndSnapshotsMatchesAStraightRun) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Traveller traveller(seed);
    for (int round = 1; round <= 1200; ++round) {
      ASSERT_NO_FATAL_FAILURE(traveller.do_something());
      if (round % 300 == 0) {
        ASSERT_NO_FATAL_FAILURE(traveller.expect_a_straight_run_to_agree());
      }
    }
  }
}

}  // namespace
}  // namespace plumb::testing::model_test
