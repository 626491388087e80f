#pragma once

// Lets light bodies bear heavy ones in an island that is too large for the substeps it needs.
//
// A contact is as stiff as its lighter body is heavy, because each pass can change its force only
// by what would stop that body. So a light body that is squeezed between a load and its support is
// given *ballast*: the solver takes it for more inert, but no heavier. That changes no balance of
// forces and takes no pass. What it changes is how fast the body could dart out from under a load
// of at least eight times the ballast, and friction holds it there in any case.
//
// A body that is only struck or shoved gets none, or it would slow what hit it. Nothing is kept
// between steps: the ballast follows from the `effort` of the body's contacts.

#include "state/tables.hpp"

namespace plumb::dynamics {

class Ballast {
 public:
  /// Starts a step in which no body has any.
  void clear(std::size_t bodies) {
    shares_.clear();
    shares_.reserve(bodies);
    squeezes_.reserve(bodies);
  }
  /// The contact asks for `doublings` more than its island gets. No body is made more inert than a
  /// share of the island's `heaviest`.
  void add_contact(const Tables& tables, Slot slot, unsigned doublings, float heaviest,
                   const Vec3& up);

  /// By slot, each body's own mass over its mass with ballast. Null if it is 1 for all.
  const float* shares() const { return shares_.empty() ? nullptr : shares_.data(); }

 private:
  /// The masses that a body's contacts ask for.
  struct Squeeze {
    float from_above = 0;
    float from_below = 0;
  };

  void raise(const Tables& tables, Slot body, float Squeeze::* side, float mass);

  Buffer<Squeeze> squeezes_;
  Buffer<float> shares_;
};

}  // namespace plumb::dynamics
