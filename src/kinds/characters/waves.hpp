#pragma once

// Characters on many threads, with exactly the result of taking their turns in the order of ids.
//
// Two turns depend on each other only if one reads what the other writes: where a character is, or
// how fast a body goes that one of them pushes. Groups that cannot meet would not do, since a crowd
// is one group. But its chains of dependence are short. So the turns are put in *waves*, each after
// all that it must see, and no later than any that it must not see. A crowd has ten or twenty.
//
// Each wave is two loops. In the first, turns read the world and write to copies. In the second,
// each writes its own character, and bodies that no other of the wave may push. Nothing can race.
//
// What a turn will read is foreseen from its speed, with room to spare. Some go farther, such as
// one that digs itself out of a wall. That is noticed afterwards. All turns are then undone, and
// taken again with what has been learnt.

#include <span>
#include <vector>

#include "base/team.hpp"
#include "kinds/characters/turn.hpp"

namespace plumb::characters {

/// It holds only scratch.
class Waves {
 public:
  /// Whether sharing this many turns would pay.
  static bool suit(const Team& team, std::size_t turns) { return team.shares(turns, 16); }

  /// Takes the turns, gives their impulses, and puts the characters in place but for the broad
  /// phase. If it returns false, it has changed nothing, and they must be taken one by one.
  bool run(State& state, Team& team, const Arena& arena, std::span<Turn> turns, TurnLog& log);

 private:
  /// Some items in a buffer of one worker.
  struct Range {
    std::uint32_t first = 0;
    std::uint32_t end = 0;

    template <class Item>
    std::span<const Item> of(const Buffer<Item>& items) const {
      return {items.data() + first, end - first};
    }
  };

  struct alignas(cache_line) Forecast {
    Bounds walk;      ///< Holds its tight box, before and after.
    Vec3 stretch;     ///< The most by which `walk` is beyond its tight box.
    Slot ground;      ///< The body that it rides, if that is dynamic or a character.
    Outlook outlook;  ///< Holds the real one.
  };

  struct Use {
    Slot body;
    std::uint32_t pushes;  ///< 1 or 0.
  };

  struct Survey {
    std::uint32_t worker;
    Range nearby;
    Range uses;
  };

  /// What a turn changes of a record.
  struct Progress {
    CharacterState state;
    Position trail;
    float weight;
  };

  struct alignas(cache_line) Outcome {
    Progress progress;  ///< The new, and once that is in place, the old.
    Position origin;    ///< From before.
    Outlook outlook;
    Bounds box;
    std::uint32_t worker;
    Range effects;
    Range sightings;
  };

  /// By the numbers of waves, which rise from step to step so that these need no clearing.
  struct Mark {
    std::uint64_t last_read;
    std::uint64_t first_fit_to_read;
  };

  struct Pushed {
    std::uint32_t wave;
    Slot body;
    BodyMotion before;
  };

  struct alignas(cache_line) Worker {
    Controller::Scratch controller;
    TurnLog log;
    Buffer<Slot> nearby;
    Buffer<Use> uses;
    Buffer<Pushed> pushed;
    bool overran = false;
  };

  struct Job {
    State& state;
    Team& team;
    const Arena& arena;
    std::span<Turn> turns;
  };

  static void swap_progress(Progress& progress, Character& character);
  void foresee(const Job& job, std::uint32_t index);
  void survey(const Job& job, std::uint32_t index, const Vec3& stretch, std::uint32_t worker);
  void schedule(const Job& job);
  void take(const Job& job, std::uint32_t index, std::uint32_t worker);
  void publish(const Job& job, std::uint32_t index, std::uint32_t wave, Worker& worker);
  /// Returns whether all kept to their forecasts.
  bool run_waves(const Job& job);
  void undo(const Job& job);
  void merge_logs(TurnLog& log);

  std::vector<Worker> workers_;
  // For each turn.
  Buffer<Forecast> forecasts_;
  Buffer<Survey> surveys_;
  Buffer<Outcome> outcomes_;
  Buffer<std::uint32_t> wave_of_;
  // By body slot.
  Buffer<std::uint32_t> turn_of_;
  Buffer<Mark> marks_;

  Buffer<std::uint32_t> order_;  ///< The turns, wave after wave.
  Buffer<std::uint32_t> ends_;   ///< Of each wave, in that.
  std::uint64_t waves_so_far_ = 0;
};

}  // namespace plumb::characters
