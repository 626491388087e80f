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
  bool found = false;
  tables.for_each_pair_of_body(body, [&](Slot slot) {
    const Pair& pair = tables.pairs.pair[slot];
    found = found || (pair.touching && (pair.body_a == other || pair.body_b == other));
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
Event EventReport::start_event(const Tables& tables, std::span<Change> starts) {
  sort_items(starts, [&](const Change& change) {
    return tables.key_of(tables.pairs.pair[change.started_pair]);
  });
  const Change* hardest = starts.data();
  float total = 0;
  for (const Change& change : starts) {
    const float impulse = step_impulse(tables, change.started_pair);
    if (impulse > step_impulse(tables, hardest->started_pair)) hardest = &change;
    total += impulse;
  }

  Event event = contact_start(tables, hardest->started_pair, hardest->approach_speed);
  event.impulse = total;
  return event;
}

void EventReport::report(Tables& tables, std::span<const dynamics::Constraint> solved) {
  const PagedTable<BodyInfo>& info = tables.bodies.info;
  changes_.clear();
  for (const BodyPairKey key : tables.pairs.unreported_ends) changes_.push_back({key, no_slot, 0});
  tables.pairs.unreported_ends.clear();
  for (const dynamics::Constraint& constraint : solved) {
    if (constraint.change == dynamics::TouchChange::None) continue;
    const Pair& pair = tables.pairs.pair[constraint.pair];
    if (info[pair.body_a].owner.reports_contacts || info[pair.body_b].owner.reports_contacts) {
      continue;
    }
    const bool started = constraint.change == dynamics::TouchChange::Started;
    changes_.push_back(
        {tables.body_key_of(pair), started ? constraint.pair : no_slot, constraint.approach_speed});
    if (!started) tables.pairs.pair.edit(constraint.pair).touching = false;
  }
  sort_items(changes_, &Change::bodies);

  events_.clear();
  for (Change* first = changes_.begin(); first != changes_.end();) {
    const BodyPairKey key = first->bodies;
    Change* const last = std::find_if(first, changes_.end(),
                                      [&](const Change& change) { return change.bodies != key; });
    Change* const first_end = std::partition(
        first, last, [](const Change& change) { return change.started_pair != no_slot; });
    const std::span<Change> starts(first, first_end);
    const bool only_starts = first_end == last;

    // Starts and ends together mean that the bodies touched before and still do.
    if ((only_starts || starts.empty()) &&
        !others_touch(tables, tables.bodies.find(first_body(key)),
                      tables.bodies.find(second_body(key)))) {
      events_.push_back(only_starts
                            ? start_event(tables, starts)
                            : Event{EventType::ContactEnd, first_body(key), second_body(key)});
    }
    for (const Change& start : starts) tables.pairs.pair.edit(start.started_pair).touching = true;
    first = last;
  }
}

void EventReport::sort() {
  sort_items(events_, [](const Event& event) {
    return std::tuple(event.a, event.b, event.type, event.joint);
  });
}

}  // namespace plumb
