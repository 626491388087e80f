#pragma once

// A checkpoint holds every table of the state, derived ones too: to copy a tree's written pages is
// far quicker than to rebuild it. Each table has a `PageStore`, whose copies share all pages that
// have not changed, so a save or a restore costs what changed and not what exists.
//
// Nothing here knows what a table holds. Whatever `State::for_each_table` visits is rolled back.
// Assets never change, so a checkpoint only keeps them alive.
//
// Releasing a checkpoint frees what only it held, and releasing the last frees the copy that makes
// saves cheap. A game that saves again soon after has shown that it wants such memory, so from then
// on as many checkpoints' worth is kept, for as long as it goes on saving or releasing.
//
// A `Checkpoint` refers to its store weakly, and so may outlive its world.

#include <cstdint>
#include <memory>
#include <vector>

#include "base/page_store.hpp"
#include "plumb/checkpoint.hpp"
#include "world/state.hpp"
#include "world/step.hpp"

namespace plumb {

/// All checkpoints of one world.
class CheckpointStore : public std::enable_shared_from_this<CheckpointStore> {
 public:
  /// Replaces whatever the checkpoint held. If it is abandoned for want of memory, the checkpoint
  /// is empty and the store is sound.
  void save(State& state, Checkpoint& checkpoint);

  /// An error unless it is one of this store's, as those given to the calls below must be.
  Status check_holds(const Checkpoint& checkpoint) const;

  /// To read it in place. Valid until the next save or release.
  SavedTables tables_of(const Checkpoint& checkpoint) const {
    return {live_tables_, saved_[checkpoint.index_].tables};
  }
  const Assets::List& assets_of(const Checkpoint& checkpoint) const {
    return saved_[checkpoint.index_].assets;
  }

  /// Lists the bodies that this moves or brings back, in place of those of the last step.
  void restore(State& state, const Checkpoint& checkpoint, LastStep& last_step);

  void release(std::uint32_t index);
  /// Each step calls this. It frees what has been kept for a long time in vain.
  void count_step();

 private:
  struct Saved {
    Buffer<SavedTable*> tables;
    Assets::List assets;
  };

  void empty(Saved& saved);
  void vacate(std::uint32_t index);
  void free_spare_memory();
  void list_moved_bodies(const Bodies& bodies, const Checkpoint& checkpoint, LastStep& last_step);

  std::vector<PageStore> stores_;    ///< One for each table, in the order of `for_each_table`.
  Buffer<PagedBytes*> live_tables_;  ///< Likewise.
  std::vector<Saved> saved_;
  Buffer<std::uint32_t> free_indices_;

  // In checkpoints.
  std::uint32_t spare_ = 0;       ///< Released, and kept for the next saves.
  std::uint32_t most_spare_ = 0;  ///< As the game has shown that it wants.
  std::uint32_t freed_ = 0;       ///< Lately.
  std::uint32_t idle_steps_ = 0;

  Buffer<std::uint32_t> moved_pages_;  ///< The scratch of a restore.
};

}  // namespace plumb
