#pragma once

// The plain values of the C interface, to and from those of C++.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

#include "plumb/plumb.h"
#include "plumb/plumb.hpp"

namespace plumb::capi {

inline Vec3 from_c(const PlumbVec3& vector) { return std::bit_cast<Vec3>(vector); }
inline Position from_c(const PlumbPosition& point) { return std::bit_cast<Position>(point); }
inline Quat from_c(const PlumbQuat& rotation) { return std::bit_cast<Quat>(rotation); }
inline JointLimits from_c(const PlumbJointLimits& range) { return {range.min, range.max}; }

constexpr bool has(std::uint32_t flags, std::uint32_t flag) { return (flags & flag) != 0; }
constexpr std::uint32_t flag_if(bool set, std::uint32_t flag) { return set ? flag : 0; }

template <class Value>
std::optional<Value> if_set(std::uint32_t flags, std::uint32_t flag, Value value) {
  return has(flags, flag) ? std::optional(value) : std::nullopt;
}

template <class Value>
auto optional_from_c(const Value* value) {
  return value != nullptr ? std::optional(from_c(*value)) : std::nullopt;
}

/// A number too large for the enumeration becomes one that the core refuses, not one that it knows.
template <class Enum>
Enum enum_from_c(std::uint32_t value) {
  static_assert(sizeof(Enum) == 1);
  return static_cast<Enum>(std::min(value, 0xFFU));
}

/// A field of a struct, as the type that C++ has for it.
template <class To, class From>
To converted(const From& value) {
  if constexpr (std::is_class_v<To>) {
    return from_c(value);
  } else if constexpr (std::is_enum_v<To> && sizeof(To) == 1) {
    return enum_from_c<To>(value);
  } else {
    return static_cast<To>(value);
  }
}

inline PlumbJointLimits to_c(const JointLimits& range) { return {range.min, range.max}; }
inline PlumbVec3 to_c(const Vec3& vector) { return std::bit_cast<PlumbVec3>(vector); }
inline PlumbPosition to_c(const Position& point) { return std::bit_cast<PlumbPosition>(point); }
inline PlumbQuat to_c(const Quat& rotation) { return std::bit_cast<PlumbQuat>(rotation); }

template <class Value>
  requires std::is_scalar_v<Value>
constexpr auto to_c(Value value) {
  if constexpr (std::is_enum_v<Value> || std::is_same_v<Value, bool>) {
    return static_cast<std::uint32_t>(value);
  } else {
    return value;
  }
}

template <class Value>
auto to_c(const std::optional<Value>& value) {
  return value ? to_c(*value) : decltype(to_c(*value)){};
}

/// Any other negative number becomes one that no part has.
inline std::optional<uint32_t> collider_from_c(int32_t collider) {
  if (collider == PLUMB_ALL_COLLIDERS) return std::nullopt;
  return static_cast<uint32_t>(collider);
}

inline PlumbEvent to_c(const Event& event) {
  return {to_c(event.type),
          to_c(event.a),
          to_c(event.b),
          to_c(event.joint),
          to_c(event.point),
          to_c(event.normal),
          event.speed,
          event.impulse,
          event.collider_a,
          event.collider_b,
          0};
}

inline PlumbContact to_c(const BodyContact& contact) {
  return {to_c(contact.other), contact.collider,     contact.other_collider, contact.separation,
          to_c(contact.point), to_c(contact.normal), contact.impulse};
}

inline PlumbHit to_c(const RayHit& hit) {
  return {to_c(hit.body),
          hit.distance,
          to_c(hit.point),
          to_c(hit.normal),
          hit.collider,
          hit.triangle,
          0};
}

inline PlumbDebugLine to_c(const DebugLine& line) {
  return {to_c(line.from), to_c(line.to), to_c(line.kind), to_c(line.body)};
}

/// Ends the text with a 0, and cuts it short if it must.
template <std::size_t Size>
void copy_text(std::string_view text, char (&to)[Size]) {
  to[text.copy(to, Size - 1)] = '\0';
}

inline PlumbDifference to_c(const SnapshotDifference& from) {
  PlumbDifference to{};
  to.body = to_c(from.body);
  copy_text(from.subject, to.subject);
  copy_text(from.field, to.field);
  copy_text(from.first, to.first);
  copy_text(from.second, to.second);
  return to;
}

}  // namespace plumb::capi
