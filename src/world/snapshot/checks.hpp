#pragma once

// What the checks of a snapshot's records share.

#include <cmath>

#include "world/snapshot/contents.hpp"
#include "world/validation.hpp"

namespace plumb::snapshot {

/// A vector that was scaled to its cap may end a few last bits above it.
inline constexpr float cap_rounding = 1.001f;

/// With a −0 in a sum, a lane that adds a padded row's +0 would differ from one that skips it.
inline void check_summand(Check& check, std::string_view name, float value, float low, float high) {
  check.number(name, value, low, high)
      .that(value != 0 || !std::signbit(value), name, "must not be -0");
}

inline void check_summand(Check& check, std::string_view name, const Vec3& value, float most) {
  for (const float part : {value.x, value.y, value.z}) {
    check_summand(check, name, part, -most, most);
  }
}

inline void check_unit(Check& check, std::string_view name, const Quat& rotation) {
  check.that(abs(length_squared(rotation) - 1) <= 1e-5f, name, "must have unit length");
}

/// The subject is named only now, since most records have no fault.
inline Error fault_in(const std::string& subject, const Check& check) {
  return invalid_snapshot(subject, check.error().message);
}

/// The bodies must have passed their checks.
Status check_contacts(const WorldImage& image);

}  // namespace plumb::snapshot
