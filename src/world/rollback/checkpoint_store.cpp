#include "world/rollback/checkpoint_store.hpp"

#include <algorithm>
#include <utility>

namespace plumb {
namespace {

/// More than this many at once are a history, and not a few that come and go.
constexpr std::uint32_t most_kept = 32;
constexpr std::uint32_t steps_of_patience = 256;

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

void CheckpointStore::vacate(std::uint32_t index) {
  empty(saved_[index]);
  free_indices_.push_back(index);
}

void CheckpointStore::release(std::uint32_t index) {
  vacate(index);
  idle_steps_ = 0;
  const bool ends_history = saved_.size() > most_kept && free_indices_.size() == saved_.size();
  if (++spare_ > most_spare_ || ends_history) free_spare_memory();
}

void CheckpointStore::count_step() {
  if (idle_steps_ == steps_of_patience) return;
  if (++idle_steps_ < steps_of_patience) return;
  if (spare_ > 0) free_spare_memory();
  freed_ = 0;
}

void CheckpointStore::free_spare_memory() {
  freed_ = std::min(freed_ + std::exchange(spare_, 0), most_kept);
  if (free_indices_.size() < saved_.size()) {
    for (PageStore& store : stores_) store.trim();
    return;
  }
  stores_.clear();
  saved_.clear();
  free_indices_.clear();
}

void CheckpointStore::save(State& state, Checkpoint& checkpoint) {
  idle_steps_ = 0;
  if (checkpoint.store_.lock().get() == this) {
    // First, so that pages which only it held are written over while still in the cache.
    vacate(checkpoint.index_);
    checkpoint.store_.reset();
  } else if (spare_ > 0) {
    --spare_;
  } else if (freed_ > 0) {
    --freed_;
    most_spare_ = std::min(most_spare_ + 1, most_kept);
  }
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

// Whatever moves, makes or removes a body writes to its motion record.
void CheckpointStore::list_moved_bodies(const Bodies& bodies, const Checkpoint& checkpoint,
                                        LastStep& last_step) {
  const SavedTables saved = tables_of(checkpoint);
  const std::size_t motion = saved.number_of(bodies.motion);
  moved_pages_.clear();
  stores_[motion].list_changed_pages(bodies.motion, *saved.copies[motion], moved_pages_);
  const TableView infos(bodies.info, &saved);
  const TableView motions(bodies.motion, &saved);
  const TableView poses(bodies.pose, &saved);

  last_step.forget();
  for (const std::uint32_t page : moved_pages_) {
    const Slot first = page * page_records;
    const BodyInfo* const page_infos = &infos[first];
    const BodyMotion* const page_motions = &motions[first];
    const BodyPose* const page_poses = &poses[first];
    for (Slot index = 0; index < page_records; ++index) {
      const BodyId id = page_infos[index].id;
      if (id == BodyId::None) continue;
      const Pose pose{page_motions[index].origin, page_poses[index].rotation};
      const Slot slot = first + index;
      const Slot now = slot < bodies.size() && bodies.info[slot].id == id ? slot : bodies.find(id);
      if (now == no_slot || bodies.origin_pose(now) != pose) last_step.add_moved(id, pose);
    }
  }
}

void CheckpointStore::restore(State& state, const Checkpoint& checkpoint, LastStep& last_step) {
  list_moved_bodies(state.tables.bodies, checkpoint, last_step);
  const Saved& saved = saved_[checkpoint.index_];
  state.tables.assets.restore_list(saved.assets);
  for (std::size_t table = 0; table < stores_.size(); ++table) {
    stores_[table].restore(*live_tables_[table], saved.tables[table]);
  }
}

}  // namespace plumb
