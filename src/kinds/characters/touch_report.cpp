#include "kinds/characters/touch_report.hpp"

#include <algorithm>
#include <tuple>

#include "base/sort.hpp"
#include "kinds/characters/state/lookup.hpp"

namespace plumb::characters {

void TouchReport::add(const State& state, const Character& character, const Bump& bump,
                      bool starts) {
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
  sightings_.push_back({key, starts, static_cast<std::uint32_t>(sightings_.size() + 1), event});
}

void TouchReport::sight(const State& state, const Character& character, Controller& controller) {
  for (const Bump& bump : controller.bumps()) add(state, character, bump, true);
  Mover& mover = controller.mover();
  for (const Touch& touch : mover.touches()) {
    const Bump bump{.touch = touch, .contact = mover.origin() + touch.point};
    add(state, character, bump, mover.is_touching(touch));
  }
}

void TouchReport::report(State& state, std::span<const dynamics::Constraint> solved,
                         EventReport& events) {
  const Tables& tables = state.tables;
  PagedList<BodyPairKey>& reported = characters_of(state).touches;
  if (reported.empty() && characters_of(state).by_id.empty()) return;
  // A character's pairs are never marked as touching, so each step that presses one starts it.
  for (const dynamics::Constraint& constraint : solved) {
    if (constraint.change != dynamics::TouchChange::Started) continue;
    const Pair& pair = tables.pairs.pair[constraint.pair];
    if (!is_character(tables.bodies.info[pair.body_a])) continue;
    sightings_.push_back({tables.body_key_of(pair), true, 0,
                          contact_start(tables, constraint.pair, constraint.approach_speed)});
  }
  // The hardest comes first, and tells of the pair.
  sort_items(sightings_, [](const Sighting& one) {
    return std::tuple(one.bodies, !one.starts, -one.event.speed, one.number,
                      one.event.collider_a + one.event.collider_b);
  });

  touches_.clear();
  const BodyPairKey* old = reported.begin();
  const auto end_before = [&](BodyPairKey key) {
    for (; old != reported.end() && *old < key; ++old) {
      events.add({EventType::ContactEnd, first_body(*old), second_body(*old)});
    }
  };
  BodyPairKey previous = 0;
  for (const Sighting& sighting : sightings_) {
    if (std::exchange(previous, sighting.bodies) == sighting.bodies) continue;
    end_before(sighting.bodies);
    const bool goes_on = old != reported.end() && *old == sighting.bodies;
    if (goes_on) ++old;
    if (!goes_on && sighting.starts) events.add(sighting.event);
    if (goes_on || sighting.starts) touches_.push_back(sighting.bodies);
  }
  end_before(~BodyPairKey{0});
  sightings_.clear();

  if (std::ranges::equal(touches_, reported)) return;
  reported.clear();
  for (const BodyPairKey key : touches_) reported.push_back(key);
}

}  // namespace plumb::characters
