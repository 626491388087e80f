#include "kinds/characters/touch_report.hpp"

#include <algorithm>
#include <tuple>

#include "kinds/characters/state/lookup.hpp"

namespace plumb::characters {
namespace {

void add_sighting(const State& state, const Character& character, const Bump& bump, bool starts,
                  Buffer<Sighting>& sightings) {
  const Touch& touch = bump.touch;
  const ColliderInfo& other = state.tables.colliders.info[touch.collider];
  const bool wanted = (touch.traits & trait::dynamic) != 0 || character.options.report_contacts ||
                      ((touch.traits & trait::character) != 0 &&
                       characters_of(state)[other.body_id].options.report_contacts);
  if (!wanted) return;
  const BodyPairKey key = body_pair_key(character.options.id, other.body_id);
  const bool is_a = first_body(key) == character.options.id;
  const Event event{.type = EventType::ContactStart,
                    .a = first_body(key),
                    .b = second_body(key),
                    .point = bump.contact,
                    .normal = flushed(is_a ? -touch.normal : touch.normal),
                    .speed = bump.speed,
                    .impulse = bump.impulse,
                    .collider_a = is_a ? 0U : other.part,
                    .collider_b = is_a ? other.part : 0U};
  sightings.push_back({starts, event});
}

}  // namespace

void list_sightings(const State& state, const Character& character, Controller& controller,
                    Buffer<Sighting>& sightings) {
  for (const Bump& bump : controller.bumps()) add_sighting(state, character, bump, true, sightings);
  Mover& mover = controller.mover();
  for (const Touch& touch : mover.touches()) {
    const Bump bump{.touch = touch, .contact = mover.origin() + touch.point};
    add_sighting(state, character, bump, mover.is_touching(touch), sightings);
  }
}

void TouchReport::report(State& state, Buffer<Sighting>& sightings, EventReport& events) {
  const Tables& tables = state.tables;
  PagedList<BodyPairKey>& reported = characters_of(state).touches;
  if (reported.empty() && characters_of(state).by_id.empty()) return;
  const std::size_t own_count = sightings.size();
  // A character's pairs are never marked as touching, so each step that presses one starts it.
  for (const auto [slot, speed] : events.owned_starts()) {
    if (!is_character(tables.bodies.info[tables.pairs.pair[slot].body_a])) continue;
    sightings.push_back({true, contact_start(tables, slot, speed)});
  }
  // The hardest tells of the pair. Of equals that is the solver's, or else the earliest.
  const auto rank = [&](const RadixSorter::Entry& entry) {
    const auto& [starts, event] = sightings[entry.index];
    return std::tuple(!starts, -event.speed, entry.index < own_count ? entry.index + 1 : 0,
                      event.collider_a + event.collider_b);
  };
  std::span<RadixSorter::Entry> rest = sorter_.sort(sightings.size(), [&](std::uint32_t index) {
    return body_pair_key(sightings[index].event.a, sightings[index].event.b);
  });

  touches_.clear();
  const BodyPairKey* old = reported.begin();
  const auto end_before = [&](BodyPairKey key) {
    for (; old != reported.end() && *old < key; ++old) {
      events.add({EventType::ContactEnd, first_body(*old), second_body(*old)});
    }
  };
  while (!rest.empty()) {
    const std::span<RadixSorter::Entry> run = RadixSorter::first_run(rest);
    rest = rest.subspan(run.size());
    const auto [bodies, index] = *std::ranges::min_element(run, {}, rank);
    const Sighting& sighting = sightings[index];
    end_before(bodies);
    const bool goes_on = old != reported.end() && *old == bodies;
    if (goes_on) ++old;
    if (!goes_on && sighting.starts) events.add(sighting.event);
    if (goes_on || sighting.starts) touches_.push_back(bodies);
  }
  end_before(~BodyPairKey{0});
  sightings.clear();

  if (std::ranges::equal(touches_, reported)) return;
  reported.clear();
  for (const BodyPairKey key : touches_) reported.push_back(key);
}

}  // namespace plumb::characters
