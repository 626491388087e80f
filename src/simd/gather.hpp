#pragma once

// Moves records in and out of lanes, sixteen bytes at a time. A gathered `Vec3` member is always
// followed by one more float, which comes along as `w`.

#include <cstdint>

#include "math/rotation.hpp"

namespace plumb {

template <class L>
struct Quad {
  Vector3<L> xyz;
  L w;
};

/// The sixteen bytes that start `skip` floats after `records[index[lane]].*member`.
template <class L, class Record, class Member>
PLUMB_INLINE Quad<L> gather(const Record* records, const std::uint32_t* index,
                            Member Record::* member, int skip = 0) {
  L parts[4];
  L::load_quads(
      [&](int lane) PLUMB_INLINE_LAMBDA {
        return reinterpret_cast<const float*>(&(records[index[lane]].*member)) + skip;
      },
      parts);
  return {{parts[0], parts[1], parts[2]}, parts[3]};
}

template <class L, class Record>
PLUMB_INLINE Quaternion<L> gather_rotation(const Record* records, const std::uint32_t* index,
                                           Quat Record::* member) {
  const Quad<L> quad = gather<L>(records, index, member);
  return {quad.xyz.x, quad.xyz.y, quad.xyz.z, quad.w};
}

/// Lanes may share an index only if they hold the same values.
template <class L, class Record, class Member>
PLUMB_INLINE void scatter(Record* records, const std::uint32_t* index, Member Record::* member,
                          const Vector3<L>& xyz, const L& w = L(0.0f)) {
  const L parts[4] = {xyz.x, xyz.y, xyz.z, w};
  L::store_quads(
      [&](int lane)
          PLUMB_INLINE_LAMBDA { return reinterpret_cast<float*>(&(records[index[lane]].*member)); },
      parts);
}

template <class L>
PLUMB_INLINE Vector3<L> broadcast(const Vec3& v) {
  return {L(v.x), L(v.y), L(v.z)};
}

template <class Mask>
PLUMB_INLINE bool any(const Mask& mask) {
  return bits(mask) != 0;
}

}  // namespace plumb
