#include "world/events/event_report.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/sort.hpp"

namespace plumb {
namespace {

float step_impulse(const Tables& tables, Slot pair) {
  const float* impulses = tables.pairs.response[pair].step_impulses;
  return (impulses[0] + impulses[1]) + (impulses[2] + impulses[3]);
}

/// Whether a contact between the two is marked as touching, after one has changed.
bool others_touch(const Tables& tables, Slot body, Slot other) {
  if (body == no_slot || other == no_slot) return false;
  const BodyInfo& info = tables.bodies.info[body];
  const BodyInfo& other_info = tables.bodies.info[other];
  const auto is_simple = [&](const BodyInfo& one) {
    return one.collider_count == 1 &&
           tables.colliders.shape[one.first_collider].kind != ShapeKind::Mesh;
  };
  if (is_simple(info) && is_simple(other_info)) return false;
  // The level may have any number of pairs, so the search goes through the other's.
  if (info.type != BodyType::Dynamic) std::swap(body, other);
  // Other threads may be writing the flags of its pairs with other bodies.
  bool found = false;
  tables.for_each_pair_of_body(body, [&](Slot slot) {
    const Pair& pair = tables.pairs.pair[slot];
    found = found || ((pair.body_a == other || pair.body_b == other) && pair.touching);
  });
  return found;
}

}  // namespace

Position contact_position(const Tables& tables, Slot pair, int point) {
  return tables.bodies.pose[tables.pairs.pair[pair].body_a].center +
         tables.pairs.manifold[pair].arm_on_a(point);
}

Event contact_start(const Tables& tables, Slot slot, float speed) {
  const Pair& pair = tables.pairs.pair[slot];
  const float impulse = step_impulse(tables, slot);
  const Position first_point = contact_position(tables, slot, 0);
  Vec3 shift;
  for (int index = 1; index < pair.point_count; ++index) {
    const float share = impulse > 0 ? tables.pairs.response[slot].step_impulses[index] / impulse
                                    : 1 / static_cast<float>(pair.point_count);
    shift += (contact_position(tables, slot, index) - first_point) * share;
  }

  const BodyPairKey bodies = tables.body_key_of(pair);
  const bool in_order = tables.bodies.info[pair.body_a].id == first_body(bodies);
  const Vec3& normal = tables.pairs.manifold[slot].normal;
  return {
      .type = EventType::ContactStart,
      .a = first_body(bodies),
      .b = second_body(bodies),
      .point = first_point + shift,
      .normal = flushed(in_order ? normal : -normal),
      .speed = speed,
      .impulse = impulse,
      .collider_a = tables.colliders.info[in_order ? pair.collider_a : pair.collider_b].part,
      .collider_b = tables.colliders.info[in_order ? pair.collider_b : pair.collider_a].part,
  };
}

// Told by the contact that was hit hardest.
Event EventReport::start_event(const Tables& tables, Group starts) const {
  if (starts.size() > 1) {
    sort_items(starts, [&](const RadixSorter::Entry& entry) {
      return tables.key_of(tables.pairs.pair[start_of(entry).pair]);
    });
  }
  const Start* hardest = &start_of(starts[0]);
  float total = 0;
  for (const RadixSorter::Entry& entry : starts) {
    const float impulse = step_impulse(tables, start_of(entry).pair);
    if (impulse > step_impulse(tables, hardest->pair)) hardest = &start_of(entry);
    total += impulse;
  }

  Event event = contact_start(tables, hardest->pair, hardest->approach_speed);
  event.impulse = total;
  return event;
}

void EventReport::list_changes(Tables& tables, Team& team,
                               std::span<const dynamics::Constraint> solved) {
  const PagedTable<BodyInfo>& info = tables.bodies.info;
  const auto list = [&](Slot begin, Slot end, std::uint32_t /*worker*/, Buffer<Change>& changes) {
    for (const dynamics::Constraint& constraint : solved.subspan(begin, end - begin)) {
      if (constraint.change == dynamics::TouchChange::None) continue;
      const Pair& pair = tables.pairs.pair[constraint.pair];
      const Start start{constraint.pair, constraint.approach_speed};
      const bool owned =
          info[pair.body_a].owner.reports_contacts || info[pair.body_b].owner.reports_contacts;
      if (constraint.change == dynamics::TouchChange::Started) {
        changes.push_back({owned ? 0 : tables.body_key_of(pair), start});
      } else if (!owned) {
        changes.push_back({tables.body_key_of(pair), {no_slot, 0}});
        tables.pairs.pair.edit(constraint.pair).touching = false;
      }
    }
  };
  Buffer<Change>& changes = changes_.collect(team, solved.size(), 512, list);
  for (const BodyPairKey key : tables.pairs.unreported_ends) changes.push_back({key, {no_slot, 0}});
  tables.pairs.unreported_ends.clear();
}

void EventReport::judge(Tables& tables, Group group, Buffer<Event>& events) const {
  const BodyId a = first_body(group[0].key);
  const BodyId b = second_body(group[0].key);
  std::size_t starts = 0;
  for (const RadixSorter::Entry& entry : group) starts += start_of(entry).pair != no_slot ? 1 : 0;
  // Starts and ends together mean that the bodies touched before and still do.
  if (starts == group.size()) {
    const Pair& pair = tables.pairs.pair[start_of(group[0]).pair];
    if (!others_touch(tables, pair.body_a, pair.body_b))
      events.push_back(start_event(tables, group));
  } else if (starts == 0 && !others_touch(tables, tables.bodies.find(a), tables.bodies.find(b))) {
    events.push_back({EventType::ContactEnd, a, b});
  }
  for (const RadixSorter::Entry& entry : group) {
    const Slot started = start_of(entry).pair;
    if (started != no_slot) tables.pairs.pair.edit(started).touching = true;
  }
}

void EventReport::report(Tables& tables, Team& team, std::span<const dynamics::Constraint> solved) {
  list_changes(tables, team, solved);
  const Buffer<Change>& changes = changes_.items();
  Group rest = sorter_.sort(changes.size(), [&](Slot index) { return changes[index].bodies; });
  owned_starts_.clear();
  for (; !rest.empty() && rest[0].key == 0; rest = rest.subspan(1)) {
    owned_starts_.push_back(start_of(rest[0]));
  }
  groups_.clear();
  for (; !rest.empty(); rest = rest.subspan(groups_.end()[-1].size())) {
    groups_.push_back(RadixSorter::first_run(rest));
  }
  events_.collect(team, groups_.size(), 32,
                  [&](Slot begin, Slot end, std::uint32_t /*worker*/, Buffer<Event>& events) {
                    for (Slot index = begin; index < end; ++index) {
                      judge(tables, groups_[index], events);
                    }
                  });
}

// Those of contacts are in order already, so the two lists are merged from their ends.
void EventReport::sort() {
  const auto rank = [](const Event& event) {
    return std::tuple(event.a, event.b, event.type, event.joint);
  };
  sort_items(added_, rank);
  Buffer<Event>& events = events_.items();
  std::size_t old = events.size();
  events.resize(old + added_.size());
  while (!added_.empty()) {
    Event& place = events[old + added_.size() - 1];
    const bool old_is_last = old > 0 && rank(added_.end()[-1]) < rank(events[old - 1]);
    place = old_is_last ? events[--old] : added_.pop_back();
  }
}

}  // namespace plumb
