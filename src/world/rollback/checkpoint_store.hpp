#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/table_view.hpp"
#include "plumb/checkpoint.hpp"
#include "world/state.hpp"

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

  /// The pages of `table`, which is one of the state's, that a restore would overwrite.
  void list_changed_pages(const PagedBytes& table, const Checkpoint& checkpoint,
                          Buffer<std::uint32_t>& pages) const;
  void restore(State& state, const Checkpoint& checkpoint);

  void release(std::uint32_t index);

 private:
  struct Saved {
    Buffer<SavedTable*> tables;
    Assets::List assets;
  };

  void empty(Saved& saved);

  std::vector<PageStore> stores_;    ///< One for each table, in the order of `for_each_table`.
  Buffer<PagedBytes*> live_tables_;  ///< Likewise.
  std::vector<Saved> saved_;
  Buffer<std::uint32_t> free_indices_;
};

}  // namespace plumb
