#include "world/rollback/checkpoint_store.hpp"

#include <utility>

namespace plumb {
namespace {

BodyPlace place_of(const Bodies& bodies, Slot body) {
  if (body >= bodies.size()) return {};
  return {bodies.info[body].id, bodies.origin_pose(body)};
}

template <class Visit>
void for_each_slot(const Buffer<std::uint32_t>& pages, const Visit& visit) {
  for (const std::uint32_t page : pages) {
    for (Slot slot = page * page_records; slot < (page + 1) * page_records; ++slot) visit(slot);
  }
}

}  // namespace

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

void CheckpointStore::restore(State& state, const Checkpoint& checkpoint, LastStep& last_step) {
  const Saved& saved = saved_[checkpoint.index_];
  const Bodies& bodies = state.tables.bodies;

  // Whatever moves, makes or removes a body writes to its motion record.
  const std::size_t motion = tables_of(checkpoint).number_of(bodies.motion);
  moved_pages_.clear();
  stores_[motion].list_changed_pages(bodies.motion, *saved.tables[motion], moved_pages_);
  places_before_.clear();
  for_each_slot(moved_pages_, [&](Slot body) { places_before_.push_back(place_of(bodies, body)); });

  state.tables.assets.restore_list(saved.assets);
  for (std::size_t table = 0; table < stores_.size(); ++table) {
    stores_[table].restore(*live_tables_[table], saved.tables[table]);
  }

  last_step.forget();
  const BodyPlace* before = places_before_.data();
  for_each_slot(moved_pages_, [&](Slot body) {
    const BodyPlace now = place_of(bodies, body);
    if (now != *before++ && now.id != BodyId::None) last_step.add_moved(now.id, now.pose);
  });
}

}  // namespace plumb
