#pragma once

// A triangle as one body sees it. Here and in the rest of this folder, positions have the mesh's
// axes but count from the body's centre, which keeps their digits anywhere in a large level.

#include <bit>
#include <cstdint>

#include "geometry/convex.hpp"
#include "simd/quad.hpp"

namespace plumb::collision {

/// Lane i holds corner i and the edge that starts there. The fourth repeats the third.
struct Facet {
  Vec3x4 corners;
  Vec3x4 directions;  ///< Of unit length.
  Vec3x4 outwards;    ///< Of unit length, in the plane.
  Float4 lengths;
  Vec3 normal;      ///< Towards the body's centre.
  float elevation;  ///< Of that centre above the plane.
  float width;      ///< Across its longest edge.
  unsigned ridges;  ///< Bit i is set if edge i juts out on this side.
  std::uint32_t index;

  [[nodiscard]] PLUMB_INLINE float height_of(const Vec3& point) const {
    return dot(normal, point) + elevation;
  }

  /// How far the point is beyond each edge.
  [[nodiscard]] PLUMB_INLINE Float4 beyond(const Vec3& point) const {
    return dot(broadcast(point) - corners, outwards);
  }

  /// Each edge's place nearest to its lane's point.
  [[nodiscard]] PLUMB_INLINE Float4 places_near(const Vec3x4& points) const {
    return clamp(dot(points - corners, directions), Float4(0.0f), lengths);
  }

  [[nodiscard]] PLUMB_INLINE Vec3x4 at(Float4 places) const {
    return corners + directions * places;
  }
};

inline constexpr unsigned all_edges = 0b111;

/// An array whose entries are written before they are read. Zeroing them would cost more than the
/// rest of a simple contact.
template <class Entry, int Count>
union Unset {
  Entry entries[Count];

  Unset() {}  // NOLINT(modernize-use-equals-default): the default would be deleted.
  PLUMB_INLINE Entry& operator[](int index) { return entries[index]; }
  PLUMB_INLINE const Entry& operator[](int index) const { return entries[index]; }
};

/// Lanes laid out in memory, for code that picks one at run time.
class Spilled {
 public:
  PLUMB_INLINE explicit Spilled(const Vec3x4& values, Float4 extra = 0.0f) {
    Float4::store_quads([&](int lane) PLUMB_INLINE_LAMBDA { return rows_[lane]; },
                        {values.x, values.y, values.z, extra});
  }

  PLUMB_INLINE Vec3 operator[](int lane) const {
    return {rows_[lane][0], rows_[lane][1], rows_[lane][2]};
  }
  [[nodiscard]] PLUMB_INLINE const float* row(int lane) const { return rows_[lane]; }
  [[nodiscard]] PLUMB_INLINE float extra(int lane) const { return rows_[lane][3]; }

 private:
  float rows_[4][4];
};

PLUMB_INLINE int least_lane(Float4 values) {
  return std::countr_zero(bits(values <= Float4(min_lane(values))) | 0b1000U);
}

/// The lengths by which one body's contacts are judged.
struct MeshTolerances {
  float margin;
  /// Depths this close are equal, and points this close are one.
  float depth;
  /// A step or a crack under this size is part of the surface.
  float seam;
};

}  // namespace plumb::collision
