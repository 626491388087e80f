#include "collision/continuous/sweeps.hpp"

#include <algorithm>

#include "base/sort.hpp"

namespace plumb::collision {
namespace {

template <class Item, class Unwanted>
void drop_if(Buffer<Item>& items, const Unwanted& unwanted) {
  const Item* const end = std::remove_if(items.begin(), items.end(), unwanted);
  items.resize(static_cast<std::size_t>(end - items.begin()));
}

}  // namespace

void Sweeps::list_fast(const Job& job) {
  for (Buffer<Slot>* list : {&fast_, &searchers_, &pending_}) {
    list->clear();
    list->reserve(job.awake.size());
  }
  for (const Slot body : job.awake) {
    if (job.paths.paces[body].fast) fast_.push_back(body);
  }
}

void Sweeps::begin(const Job& job) {
  list_fast(job);
  for (const Slot body : fast_) {
    if (job.paths.paces[body].deflected) searchers_.push_back(body);
    if (job.paths.paces[body].swept) pending_.push_back(body);
  }
  crossings_.clear();
  crossings_.add(job.paths, job.broad_phase, job.team, fast_, searchers_);
  for (const Crossing& crossing : crossings_.all()) {
    if (!job.paths.paces[crossing.body].swept) pending_.push_back(crossing.body);
  }
  stops_.clear();
  sweep_pending(job);
}

void Sweeps::renew(const Job& job, std::span<const Slot> changed) {
  assert(std::ranges::is_sorted(changed));
  list_fast(job);
  for (const Slot body : changed) {
    if (job.paths.paces[body].fast) searchers_.push_back(body);
    pending_.push_back(body);
  }
  crossings_.add(job.paths, job.broad_phase, job.team, fast_, searchers_);
  for (const Crossing& crossing : crossings_.all()) {
    const Slot other = job.paths.tables.colliders.proxy[crossing.other].body;
    if (std::ranges::binary_search(changed, other)) pending_.push_back(crossing.body);
  }
  sweep_pending(job);
}

void Sweeps::sweep_pending(const Job& job) {
  sort_items(pending_);
  pending_.resize(
      static_cast<std::size_t>(std::unique(pending_.begin(), pending_.end()) - pending_.begin()));
  drop_if(stops_,
          [&](const SweptBody& one) { return std::ranges::binary_search(pending_, one.body); });

  const std::size_t first = stops_.size();
  stops_.reserve(first + 64);
  stops_.resize(first + pending_.size());
  job.team.equip(workers_);
  job.team.for_each(pending_.size(), 16, [&](Slot begin, Slot end, std::uint32_t worker) {
    for (Slot index = begin; index < end; ++index) {
      const Slot body = pending_[index];
      stops_[first + index] =
          sweep_body(job.paths, job.broad_phase, body, crossings_.of(body), workers_[worker]);
    }
  });
  drop_if(stops_, [](const SweptBody& one) { return !one.stops; });
}

std::optional<Rewind> Sweeps::first_rewind(const Job& job, std::span<const Slot> bodies) {
  std::optional<Rewind> first;
  for (const Slot body : bodies) {
    const SweptBody one = sweep_body(job.paths, job.broad_phase, body, {}, workers_[0]);
    if (one.stops && (!first || one.rewind.rank() < first->rank())) first = one.rewind;
  }
  return first;
}

}  // namespace plumb::collision
