#include "dynamics/joints/partners.hpp"

#include "dynamics/joints/algebra.hpp"

namespace plumb::dynamics {
namespace {

/// A contact with a fixed body is here only because its rows are renewed, and must be shown again.
bool yields(const Partners::Contact& contact) {
  return contact.batch->constraints[contact.lane].color < color::fixed_overflow;
}

}  // namespace

void Partners::show(const SolverView& view) {
  pressing_.resize(view.body_count);
  for (const Contact& contact : contacts_) {
    if (yields(contact)) pressing_[contact.partner()] = 0;
  }
  for (Contact& contact : contacts_) {
    // A point that renewed rows have dropped leaves the others out of place, so all then stay.
    SupportPoint fresh[4];
    const int count =
        contact.kernels->list_points(view, *contact.batch, contact.lane, contact.link_is_a, fresh);
    for (int index = 0; index < contact.point_count; ++index) {
      if (count == contact.point_count) contact.points[index] = fresh[index];
    }
    if (!yields(contact)) continue;
    for (SupportPoint& point : contact.listed()) {
      point.shown_impulse = *point.impulse;
      if (point.shown_impulse > 0) pressing_[contact.partner()] += 1;
    }
  }
  for (const Contact& contact : contacts_) {
    if (!yields(contact)) continue;
    for (SupportPoint& point : contact.listed())
      point.sharers = pressing_[contact.partner()] + (point.shown_impulse > 0 ? 0.0f : 1.0f);
  }
}

void Partners::correct(const SolverView& view) const {
  for (const Contact& contact : contacts_) {
    if (!yields(contact)) continue;
    SolverVelocity& velocity = view.velocities[contact.partner()];
    for (const SupportPoint& point : contact.listed()) {
      const float more = *point.impulse - point.shown_impulse;
      velocity.linear = sound(velocity.linear - point.partner_shove * more, 1e12f);
      velocity.angular = sound(velocity.angular - point.partner_spin * more, 1e12f);
    }
  }
}

}  // namespace plumb::dynamics
