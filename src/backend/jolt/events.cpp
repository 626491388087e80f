#include "backend/jolt/events.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace plumb::scene::jolt {
namespace {

BodyPair key_of(const Event& event) { return {event.a, event.b}; }

// A total order, because threads see them in any: by pair, and then the hardest hit first.
auto rank_of(const Event& e) {
  return std::tuple(e.a, e.b, -e.impulse, e.collider_a, e.collider_b, e.speed, e.point.x, e.point.y,
                    e.point.z, e.normal.x, e.normal.y, e.normal.z);
}

}  // namespace

Event PairLog::start_of(const Touch& touch) const {
  const bool in_order = touch.a.id < touch.b.id;
  const auto [a, b] = pair_of(touch.a.id, touch.b.id);
  Event event{start_, a, b};
  if (start_ == EventType::ContactStart && !holds(a, b)) {
    event.point = from_jolt(touch.point);
    event.normal = from_jolt(in_order ? touch.normal : -touch.normal);
    event.speed = touch.speed;
    event.impulse = touch.impulse;
  }
  event.collider_a = in_order ? touch.part_a : touch.part_b;
  event.collider_b = in_order ? touch.part_b : touch.part_a;
  return event;
}

void PairLog::see(const Touch& touch) {
  const Event event = start_of(touch);
  const std::scoped_lock lock(mutex_);
  seen_.push_back(event);
}

void PairLog::report(const Simulation& simulation, std::vector<Event>& events) {
  std::ranges::sort(seen_, {}, rank_of);
  const auto is_seen = [&](const BodyPair& pair) {
    return std::ranges::binary_search(seen_, pair, {}, key_of);
  };
  const auto is_stirred = [&](BodyId id) {
    const Record* record = simulation.find(id);
    return record == nullptr || record->stirred;
  };
  std::ranges::sort(passed_, {}, rank_of);
  BodyPair previous{};
  for (const Event& start : passed_) {
    const BodyPair pair = key_of(start);
    if (std::exchange(previous, pair) == pair || is_seen(pair) || reported_.contains(pair))
      continue;
    events.push_back(start);
    events.push_back({end_, pair.first, pair.second});
  }
  std::erase_if(reported_, [&](const BodyPair& pair) {
    const bool ends = !is_seen(pair) && (is_stirred(pair.first) || is_stirred(pair.second));
    if (ends) events.push_back({end_, pair.first, pair.second});
    return ends;
  });
  for (auto next = seen_.begin(); next != seen_.end();) {
    Event start = *next;
    for (++next; next != seen_.end() && key_of(*next) == key_of(start); ++next) {
      start.impulse += next->impulse;
    }
    if (reported_.insert(key_of(start)).second) events.push_back(start);
  }
  seen_.clear();
  passed_.clear();
}

}  // namespace plumb::scene::jolt
