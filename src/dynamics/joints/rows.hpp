#pragma once

// The rows of a joint that is iterated.
//
// Each row is made orthogonal to the held rows before it, in the metric of the inverse mass
// (Gram–Schmidt, as in Sébastien Crozet's Rapier). Solving them in turn is then an exact block
// solve, and a motor or a limit feels the inertia of the whole arm, not just of the body about its
// own centre. A row that locks leave nothing to do is dropped.

#include "dynamics/joints/factors.hpp"
#include "dynamics/joints/geometry.hpp"
#include "dynamics/joints/sides.hpp"

namespace plumb::dynamics {

template <class L>
struct JointRows {
  using Vector = Vector3<L>;
  static constexpr int most = 6;

  struct Row {
    Jacobian<L> jacobian;  ///< Made orthogonal, as are the error and a held row's impulse.
    Vector spin[2];        ///< Each lever times the inverse inertia.
    L response;
    L mass;
    L error;
    L impulse;
    L gain;             ///< Its greatest speed, if no given row has more than 1.
    L share[most - 1];  ///< How much of each held row was taken out of this one.
  };

  JointSides<L> sides;
  Row row[most];           ///< The held ones, then the free ones.
  Jacobian<L> measure[3];  ///< The free rows as they were given.
  int held_count;
  int count;

  /// What a unit impulse along one row adds to the speed along another.
  PLUMB_INLINE L coupling(const Jacobian<L>& along, const Row& pushed) const {
    const Vector inverse_mass = sides.side[0].inverse_mass + sides.side[1].inverse_mass;
    return dot(along.linear, scaled(inverse_mass, pushed.jacobian.linear)) +
           (dot(along.lever[0], pushed.spin[0]) + dot(along.lever[1], pushed.spin[1]));
  }

  /// Held rows must come first. The row keeps the impulse of the one that had its place.
  [[gnu::noinline]] void add(const Jacobian<L>& given, const L& error, bool held) {
    const auto& [a, b] = sides.side;
    Row& own = row[count];
    Jacobian<L> rest = given;
    own.error = error;
    own.gain = 1.0f;
    for (int index = 0; index < held_count; ++index) {
      const L share = coupling(rest, row[index]) * row[index].mass;
      rest.add(row[index].jacobian, -share);
      own.error = own.error - row[index].error * share;
      own.gain = own.gain + row[index].gain * abs(share);
      own.share[index] = share;
    }
    own.jacobian = rest;
    own.spin[0] = a.inverse_inertia * rest.lever[0];
    own.spin[1] = b.inverse_inertia * rest.lever[1];

    const L utmost = length_squared(given.linear) * max_component(a.inverse_mass + b.inverse_mass) +
                     length_squared(given.lever[0]) * trace(a.inverse_inertia) +
                     length_squared(given.lever[1]) * trace(b.inverse_inertia);
    own.response = coupling(rest, own);
    own.mass = select(own.response > utmost * L(tuning::least_joint_mobility),
                      inverse_or_zero(own.response), L(0.0f));
    if (held) {
      ++held_count;
    } else {
      measure[count - held_count] = given;
    }
    ++count;
  }

  /// Turns the impulses of the rows as they were given into those of the orthogonal ones.
  void to_orthogonal() {
    for (int index = 0; index < held_count; ++index) {
      const L impulse = row[index].impulse + carried_by(index);
      row[index].impulse = select(row[index].mass > L(0.0f), impulse, L(0.0f));
    }
  }

  void to_given() {
    for (int index = held_count; index-- > 0;) {
      row[index].impulse = row[index].impulse - carried_by(index);
    }
  }

  /// Of all impulses together, which must be those of the orthogonal rows.
  [[gnu::noinline]] Jacobian<L> total() const {
    Jacobian<L> sum{};
    for (int index = 0; index < count; ++index) sum.add(row[index].jacobian, row[index].impulse);
    return sum;
  }

  /// Adds `sign` times what all impulses do to the velocities.
  [[gnu::noinline]] void apply_all(Motion<L> (&motion)[2], float sign) const {
    for (int index = 0; index < count; ++index) {
      apply(motion, row[index], row[index].impulse * L(sign));
    }
  }

  PLUMB_INLINE void apply(Motion<L> (&motion)[2], const Row& along, L impulse) const {
    const Vector push = along.jacobian.linear * impulse;
    motion[0].linear -= scaled(sides.side[0].inverse_mass, push);
    motion[0].angular -= along.spin[0] * impulse;
    motion[1].linear += scaled(sides.side[1].inverse_mass, push);
    motion[1].angular += along.spin[1] * impulse;
  }

 private:
  PLUMB_INLINE L carried_by(int held) const {
    L sum(0.0f);
    for (int later = held + 1; later < count; ++later) {
      sum = sum + row[later].share[held] * row[later].impulse;
    }
    return sum;
  }
};

}  // namespace plumb::dynamics
