#include "world/bodies/part_runs.hpp"

#include <vector>

#include "world/bodies/weighing.hpp"

namespace plumb {

PartPlace locate_part(const Tables& tables, Slot body, std::uint32_t number) {
  const BodyInfo& info = tables.bodies.info[body];
  const RecordPool<PartRun>& runs = tables.parts.runs;
  PartPlace place;
  if (const Slot list = tables.parts.find(info.id); list != no_slot) {
    Slot run = tables.parts.lists[list].first_run;
    for (; run != no_slot && runs[run].index < number / numbers_in_run; run = runs[run].next) {
      place.run_before = run;
    }
    if (run != no_slot && runs[run].index == number / numbers_in_run) place.run = run;
  }
  Slot next =
      place.run_before == no_slot ? info.first_collider : runs[place.run_before].first_collider;
  for (; next != no_slot && tables.colliders.info[next].part < number;
       next = tables.colliders.shape[next].next) {
    place.before = next;
  }
  if (next != no_slot && tables.colliders.info[next].part == number) place.first = next;
  return place;
}

ColliderInfo next_part_of(const Tables& tables, Slot body) {
  const BodyInfo& info = tables.bodies.info[body];
  if (const Slot list = tables.parts.find(info.id); list != no_slot) {
    return tables.parts.lists[list].next_part;
  }
  ColliderInfo next = given_by_body(tables.colliders.info[info.first_collider]);
  next.part = 1;
  return next;
}

void make_part_list(Tables& tables, Slot body, const ColliderInfo& next_part,
                    std::span<const PartTotals> runs) {
  PartLists& parts = tables.parts;
  const Slot list = parts.lists.add({next_part});
  parts.list_by_body.insert(static_cast<std::uint32_t>(tables.bodies.info[body].id), list);
  Slot last = no_slot;
  auto totals = runs.begin();
  tables.for_each_collider(body, [&](Slot collider) {
    const std::uint32_t index = tables.colliders.info[collider].part / numbers_in_run;
    if (last != no_slot && parts.runs[last].index == index) return;
    const Slot run = parts.runs.add({*totals++, index, collider});
    (last == no_slot ? parts.lists.edit(list).first_run : parts.runs.edit(last).next) = run;
    last = run;
  });
}

void drop_part_list(Tables& tables, Slot body) {
  const BodyId id = tables.bodies.info[body].id;
  const Slot list = tables.parts.find(id);
  if (list == no_slot) return;
  for_each_run(tables, id, [&](Slot run) { tables.parts.runs.remove(run); });
  tables.parts.lists.remove(list);
  tables.parts.list_by_body.erase(static_cast<std::uint32_t>(id));
}

Slot open_part_list(Tables& tables, Slot body) {
  const BodyId id = tables.bodies.info[body].id;
  if (tables.parts.find(id) == no_slot) {
    const BodyPlan plan = plan_of(tables, body);
    PartTotals totals = weight_of(plan.parts, plan.info.type);
    totals.reach = plan.mass.reach;
    make_part_list(tables, body, plan.next_part, {&totals, 1});
  }
  return tables.parts.find(id);
}

void close_part_list(Tables& tables, Slot body) {
  // The hash looks again at a body whose `info` is written.
  const Slot first = tables.bodies.info.edit(body).first_collider;
  if (first != no_slot && is_plain(tables.colliders.info[first], next_part_of(tables, body))) {
    drop_part_list(tables, body);
  }
}

}  // namespace plumb
