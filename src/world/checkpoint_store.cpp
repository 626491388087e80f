#include "world/checkpoint_store.hpp"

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

void CheckpointStore::release(std::uint32_t index) {
  Saved& saved = saved_[index];
  for (std::size_t table = 0; table < saved.tables.size(); ++table) {
    stores_[table].release(saved.tables[table]);
  }
  saved.tables.clear();
  saved.assets.reset();
  free_indices_.push_back(index);
}

void CheckpointStore::save(State& state, Checkpoint& checkpoint) {
  // Released first, so that pages which only it held are written over while still in the cache.
  checkpoint.release();
  if (free_indices_.empty()) {
    free_indices_.push_back(static_cast<std::uint32_t>(saved_.size()));
    saved_.emplace_back();
  }
  checkpoint.store_ = weak_from_this();
  checkpoint.index_ = free_indices_.back();
  checkpoint.tick_ = state.tables.globals->tick;
  free_indices_.pop_back();

  Saved& saved = saved_[checkpoint.index_];
  saved.assets = state.tables.assets.list();
  state.for_each_table([&](PagedBytes& table) {
    if (saved.tables.size() == stores_.size()) {
      stores_.emplace_back();
      live_tables_.push_back(&table);
    }
    saved.tables.push_back(stores_[saved.tables.size()].save(table));
  });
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
  std::size_t number = 0;
  state.for_each_table([&](PagedBytes& table) {
    stores_[number].restore(table, saved.tables[number]);
    ++number;
  });
}

}  // namespace plumb
