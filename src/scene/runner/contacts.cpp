// From a frame's raw events to the hooks of their net change.

#include <algorithm>
#include <tuple>

#include "scene/runner/state.hpp"

namespace plumb::scene {
namespace {

bool is_start(const EntityEvent& each) {
  return each.event.type == EventType::ContactStart || each.event.type == EventType::TriggerEnter;
}

auto pair_of(const EntityEvent& each) {
  return std::tuple{each.event.a, each.event.b, each.event.type >= EventType::TriggerEnter};
}

void call_both(RunnerState& state, const EntityEvent& each) {
  const Event& event = each.event;
  Contact contact{event.a,     event.b,       event.point,      event.normal,
                  event.speed, event.impulse, event.collider_a, event.collider_b};
  state.hooks.call_contact(state, event.type, each.a, each.b, contact);
  std::swap(contact.body, contact.other_body);
  std::swap(contact.collider, contact.other_collider);
  contact.normal = Vec3{} - contact.normal;
  state.hooks.call_contact(state, event.type, each.b, each.a, contact);
}

}  // namespace

void take_events(RunnerState& state, std::span<const Event> events) {
  Simulation& sim = state.sim;
  state.events.clear();
  for (const Event& event : events) {
    EntityEvent each{subject_of(state, event.a), subject_of(state, event.b), event};
    if (event.type != EventType::JointBreak) {
      // The limbs of one ragdoll have nothing to tell it.
      if (each.a != each.b) state.contacts.push_back(each);
    } else if (const auto found = sim.entity_of_joint.find(event.joint);
               found != sim.entity_of_joint.end()) {
      each.joint = found->second;
      sim.joints[each.joint].is_broken = true;
    }
    state.events.push_back(each);
  }
  if (!sim.departed.empty()) sim.departed.clear();
}

void call_contact_hooks(RunnerState& state) {
  std::vector<EntityEvent>& all = state.contacts;
  if (!state.hooks.wants_contacts()) all.clear();
  if (!std::ranges::is_sorted(all, {}, pair_of)) std::ranges::stable_sort(all, {}, pair_of);
  // A pair's starts and ends alternate, so its first and last tell the net change.
  for (std::size_t first = 0, last = 0; first < all.size(); first = ++last) {
    while (last + 1 < all.size() && pair_of(all[last + 1]) == pair_of(all[first])) ++last;
    if (is_start(all[first]) == is_start(all[last])) {
      call_both(state, all[first]);
    } else if (is_start(all[first]) && state.settings.brief_contacts) {
      call_both(state, all[first]);
      call_both(state, all[last]);
    }
  }
  all.clear();
}

}  // namespace plumb::scene
