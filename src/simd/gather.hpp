#pragma once

// Moves records in and out of lanes, sixteen bytes at a time. A gathered `Vec3` member is always
// followed by one more float, which comes along as `w`.

#include <cstdint>

#include "math/position.hpp"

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

/// The way from one record's position to another's, taken in doubles.
template <class L, class Record>
PLUMB_INLINE Vector3<L> gather_offset(const Record* records, const std::uint32_t* from,
                                      const std::uint32_t* to, Position Record::* member) {
  // A row that is stored whole can be loaded again at once, which three floats could not.
  using Row = float __attribute__((vector_size(16)));
  Row rows[L::width];
  for (int lane = 0; lane < L::width; ++lane) {
    const Vec3 offset = records[to[lane]].*member - records[from[lane]].*member;
    rows[lane] = Row{offset.x, offset.y, offset.z, 0};
  }
  L parts[4];
  L::load_quads([&](int lane)
                    PLUMB_INLINE_LAMBDA { return reinterpret_cast<const float*>(&rows[lane]); },
                parts);
  return {parts[0], parts[1], parts[2]};
}

/// For work that is done a lane at a time.
template <class L>
struct LaneVectors {
  PLUMB_INLINE explicit LaneVectors(const Vector3<L>& v) {
    v.x.store(x);
    v.y.store(y);
    v.z.store(z);
  }

  PLUMB_INLINE Vec3 operator[](std::uint32_t lane) const { return {x[lane], y[lane], z[lane]}; }

  float x[L::width];
  float y[L::width];
  float z[L::width];
};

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
