#pragma once

// The dynamic bodies against which mechanisms have supports (see support.hpp).
//
// Several mechanisms may touch one partner and be solved at once. So none writes to it: each is
// shown the partner's speed before a pass, and the partner is given all their corrections after it,
// in the order of the contacts. So that those do not add up to too much, each point takes the
// partner to yield as many times more as there are points that press on it (mass splitting).
//
// Where rows are renewed, supports against fixed bodies are shown anew too.

#include <span>

#include "base/buffer.hpp"
#include "dynamics/kernels.hpp"

namespace plumb::dynamics {

class Partners {
 public:
  struct Contact {
    const ContactKernels* kernels;
    const ContactBatch* batch;
    int lane;
    bool link_is_a;
    SupportPoint* points;
    int point_count;

    std::uint32_t partner() const {
      return link_is_a ? batch->constraints[lane].index_b : batch->constraints[lane].index_a;
    }
    std::span<SupportPoint> listed() const { return {points, points + point_count}; }
  };

  void reserve(std::size_t contacts, std::size_t bodies) {
    contacts_.reserve(contacts);
    pressing_.reserve(bodies);
  }
  void clear() { contacts_.clear(); }
  void add(const Contact& contact) { contacts_.push_back(contact); }

  void show(const SolverView& view);
  void correct(const SolverView& view) const;

 private:
  Buffer<Contact> contacts_;
  Buffer<float> pressing_;  ///< By body: how many points.
};

}  // namespace plumb::dynamics
