#include "world/rollback/checkpoint_store.hpp"

#include <utility>

namespace plumb {

Checkpoint::Checkpoint(Checkpoint&& other) noexcept { *this = std::move(other); }

Checkpoint& Checkpoint::operator=(Checkpoint&& other) noexcept {
  if (this == &other) return *this;
  release();
  store_ = std::exchange(other.store_, {});
  index_ = other.index_;
  tick_ = other.tick_;
  return *this;
}

void Checkpoint::release() {
  if (const std::shared_ptr<CheckpointStore> store = store_.lock()) store->release(index_);
  store_.reset();
}

void CheckpointStore::empty(Saved& saved) {
  for (std::size_t table = 0; table < saved.tables.size(); ++table) {
    stores_[table].release(saved.tables[table]);
  }
  saved.tables.clear();
  saved.assets.reset();
}

void CheckpointStore::release(std::uint32_t index) {
  empty(saved_[index]);
  free_indices_.push_back(index);
  // A few that come and go keep their memory. A long history gives it back when the last has gone.
  constexpr std::size_t most_kept = 32;
  if (saved_.size() <= most_kept || free_indices_.size() < saved_.size()) return;
  stores_.clear();
  saved_.clear();
  free_indices_.clear();
}

void CheckpointStore::save(State& state, Checkpoint& checkpoint) {
  // Released first, so that pages which only it held are written over while still in the cache.
  checkpoint.release();
  if (stores_.empty()) {
    // Stores that were freed took with them the pages that count as saved.
    for (PagedBytes* table : live_tables_) table->mark_all();
    live_tables_.clear();
    state.for_each_table([&](PagedBytes& table) { live_tables_.push_back(&table); });
    stores_ = std::vector<PageStore>(live_tables_.size());
  }
  if (free_indices_.empty()) {
    free_indices_.reserve(saved_.size() + 1);
    saved_.emplace_back();
    free_indices_.push_back(static_cast<std::uint32_t>(saved_.size() - 1));
  }

  Saved& saved = saved_[free_indices_[free_indices_.size() - 1]];
  empty(saved);  // Of what an abandoned save left.
  saved.tables.reserve(stores_.size());
  for (std::size_t table = 0; table < stores_.size(); ++table) {
    saved.tables.push_back(stores_[table].save(*live_tables_[table]));
  }
  saved.assets = state.tables.assets.list();

  checkpoint.store_ = weak_from_this();
  checkpoint.index_ = free_indices_.pop_back();
  checkpoint.tick_ = state.tables.globals->tick;
}

Status CheckpointStore::check_holds(const Checkpoint& checkpoint) const {
  if (checkpoint.store_.lock().get() == this) return {};
  return Error{ErrorCode::BadArgument, checkpoint.empty()
                                           ? "checkpoint is empty: it was released, or never saved"
                                           : "checkpoint belongs to another world"};
}

void CheckpointStore::list_changed_pages(const PagedBytes& table, const Checkpoint& checkpoint,
                                         Buffer<std::uint32_t>& pages) const {
  const SavedTables saved = tables_of(checkpoint);
  const std::size_t number = saved.number_of(table);
  stores_[number].list_changed_pages(table, *saved.copies[number], pages);
}

void CheckpointStore::restore(State& state, const Checkpoint& checkpoint) {
  const Saved& saved = saved_[checkpoint.index_];
  state.tables.assets.restore_list(saved.assets);
  for (std::size_t table = 0; table < stores_.size(); ++table) {
    stores_[table].restore(*live_tables_[table], saved.tables[table]);
  }
}

}  // namespace plumb
