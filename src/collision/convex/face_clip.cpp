// A corner of the overlap of two convex polygons is an end of an incident edge clipped to the
// reference face, or a reference corner inside the incident face. Both kinds are found four at a
// time and without branches, which clipping the polygon side by side would be full of.

#include "collision/convex/face_clip.hpp"

#include <utility>

#include "collision/convex/shape_pairs.hpp"
#include "simd/quad.hpp"

namespace plumb::collision {
namespace {

/// x, y, the height, and padding.
using Corner = float[4];

struct Corners {
  int count = 0;
  Corner list[3 * Outline::capacity];

  PLUMB_INLINE void add(const Vec3x4& points, Float4::Mask wanted) {
    // An unwanted point is written too, where the next one overwrites it.
    const unsigned lanes = bits(wanted);
    int places[4];
    int next = count;
    for (unsigned lane = 0; lane < 4; ++lane) {
      places[lane] = next;
      next += static_cast<int>((lanes >> lane) & 1U);
    }
    count = next;
    Float4::store_quads([&](int lane) PLUMB_INLINE_LAMBDA { return list[places[lane]]; },
                        {points.x, points.y, points.z, points.z});
  }
};

PLUMB_INLINE Vec3x4 load_corners(const Outline& outline, int first) {
  return {Float4::load(outline.x + first), Float4::load(outline.y + first),
          Float4::load(outline.z + first)};
}

PLUMB_INLINE Float4::Mask is_corner(const Outline& outline, int first) {
  return lane_numbers() < static_cast<float>(outline.count - first);
}

/// The line from one corner of an outline to the next.
struct Side {
  float x;
  float y;
  float along_x;
  float along_y;

  PLUMB_INLINE Side(const Outline& outline, int corner)
      : x(outline.x[corner]),
        y(outline.y[corner]),
        along_x(outline.x[corner + 1] - x),
        along_y(outline.y[corner + 1] - y) {}

  /// How far the points are to its right, times its length.
  [[nodiscard]] PLUMB_INLINE Float4 rightwards(const Vec3x4& points) const {
    return (points.x - x) * along_y - (points.y - y) * along_x;
  }
};

PLUMB_INLINE void add_ends(const Vec3x4& from, const Vec3x4& along, Float4 enter, Float4 leave,
                           Float4::Mask kept, float margin, Corners& corners) {
  const Vec3x4 entries = from + along * enter;
  const Vec3x4 exits = from + along * leave;
  corners.add(entries, kept & (entries.z <= margin));
  // An edge that ends inside leaves that corner to the next edge.
  corners.add(exits, kept & (leave < 1.0f) & (exits.z <= margin));
}

void add_clipped_edges(const FacePair& faces, float margin, Corners& corners) {
  for (int first = 0; first < faces.incident.count; first += 4) {
    const Vec3x4 from = load_corners(faces.incident, first);
    const Vec3x4 to = load_corners(faces.incident, first + 1);
    Float4 enter = 0.0f;
    Float4 leave = 1.0f;
    Float4::Mask kept = is_corner(faces.incident, first);
    for (int corner = 0; corner < faces.reference.count; ++corner) {
      const Side side(faces.reference, corner);
      const Float4 start = side.rightwards(from);
      const Float4 end = side.rightwards(to);
      const Float4 crossing = abs(start) / max(abs(start) + abs(end), Float4(1e-30f));
      enter = max(enter, select(start > 0.0f, crossing, Float4(0.0f)));
      leave = min(leave, select(end > 0.0f, crossing, Float4(1.0f)));
      kept = kept & (min(start, end) <= 0.0f);
    }
    kept = kept & (enter <= leave);
    add_ends(from, to - from, enter, leave, kept, margin, corners);
  }
}

[[gnu::noinline]] void add_edges_in_disc(const FacePair& faces, float margin, Corners& corners) {
  const float radius = faces.reference_radius;
  for (int first = 0; first < faces.incident.count; first += 4) {
    const Vec3x4 from = load_corners(faces.incident, first);
    const Vec3x4 along = load_corners(faces.incident, first + 1) - from;
    // Measured from the edge's nearest point to the centre, which keeps a long edge's digits.
    const Float4 span = max(along.x * along.x + along.y * along.y, Float4(1e-24f));
    const Float4 middle = -(from.x * along.x + from.y * along.y) / span;
    const Vec3x4 nearest = from + along * middle;
    const Float4 room = Float4(radius * radius) - (nearest.x * nearest.x + nearest.y * nearest.y);
    const Float4 half = sqrt(max(room, Float4(0.0f))) / sqrt(span);
    const Float4 enter = max(middle - half, Float4(0.0f));
    const Float4 leave = min(middle + half, Float4(1.0f));
    const Float4::Mask kept = is_corner(faces.incident, first) & (room >= 0.0f) & (enter <= leave);
    add_ends(from, along, enter, leave, kept, margin, corners);
  }
}

/// `slack` catches a corner that rounding has put outside both faces.
void add_covered_corners(const FacePair& faces, float margin, float slack, Corners& corners) {
  const auto& [normal, offset] = faces.incident_plane;
  // A face seen edge on has no heights to speak of, and its own edges tell all.
  if (normal.z > -0.01f) return;
  for (int first = 0; first < faces.reference.count; first += 4) {
    Vec3x4 points{Float4::load(faces.reference.x + first), Float4::load(faces.reference.y + first),
                  0.0f};
    points.z = (Float4(offset) - points.x * normal.x - points.y * normal.y) / normal.z;
    Float4::Mask kept = is_corner(faces.reference, first) & (points.z <= margin);
    // Beyond the tip of a sliver, the slack of its sides reaches far. Its bounds cut that off.
    Vec3 low = splat(FLT_MAX);
    Vec3 high = -low;
    for (int corner = 0; corner < faces.incident.count; ++corner) {
      const Side side(faces.incident, corner);
      low = min(low, {side.x, side.y, 0});
      high = max(high, {side.x, side.y, 0});
      kept = kept & (side.rightwards(points) >= -slack * (abs(side.along_x) + abs(side.along_y)));
    }
    const Vec3x4 beyond = max(broadcast(low) - points, points - broadcast(high));
    corners.add(points, kept & (max(beyond.x, beyond.y) <= slack));
  }
}

struct Choice {
  int corner = 0;
  float score = -FLT_MAX;
};

template <class Score>
PLUMB_INLINE Choice best_corner(const Corners& corners, const Score& score_of) {
  Choice best;
  for (int i = 0; i < corners.count; ++i) {
    const float score = score_of(corners.list[i]);
    best.corner = score > best.score ? i : best.corner;
    best.score = max(score, best.score);
  }
  return best;
}

/// Twice the area, positive if the corners run counter-clockwise.
PLUMB_INLINE float area(const float* a, const float* b, const float* c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

PLUMB_INLINE float distance_squared(const float* a, const float* b) {
  return (b[0] - a[0]) * (b[0] - a[0]) + (b[1] - a[1]) * (b[1] - a[1]);
}

/// On a level face rounding would pick the deepest corner, and another one each step. So the face
/// is tilted a little, in a direction that no common polygon has a side across.
const float* deepest_corner(const Corners& corners, float tolerance) {
  const auto across = [](const float* p) PLUMB_INLINE_LAMBDA { return p[0] + 0.37f * p[1]; };
  const float origin = across(corners.list[0]);
  const float width =
      best_corner(corners, [&](const float* p) { return abs(across(p) - origin); }).score;
  const float tilt = 0.25f * tolerance / (width + tolerance);
  const auto depth = [&](const float* p) { return (across(p) - origin) * tilt - p[2]; };
  return corners.list[best_corner(corners, depth).corner];
}

/// Returns how many it chose. Four are ordered as two diagonals.
int choose_corners(const Corners& corners, float tolerance, const float* (&chosen)[4]) {
  chosen[0] = corners.list[0];
  if (corners.count <= 1) return corners.count;
  const float* a = chosen[0] = deepest_corner(corners, tolerance);

  const Choice far = best_corner(corners, [&](const float* p) { return distance_squared(a, p); });
  if (far.score <= tolerance * tolerance) return 1;
  const float* b = chosen[1] = corners.list[far.corner];
  if (corners.count == 2) return 2;

  const float least_area = tolerance * sqrt(far.score);
  const Choice wide = best_corner(corners, [&](const float* p) { return abs(area(a, b, p)); });
  if (wide.score <= least_area) return 2;
  const float* c = chosen[2] = corners.list[wide.corner];

  // No corner is farther from a than b, or from their line than c, but one may still lie beyond
  // any side of the triangle. It is then across from the corner opposite that side.
  const float outwards = area(a, b, c) > 0 ? -1.0f : 1.0f;
  const auto gains = [&](const float* p) PLUMB_INLINE_LAMBDA {
    return Vec3{area(a, b, p), area(b, c, p), area(c, a, p)} * outwards;
  };
  const Choice last = best_corner(corners, [&](const float* p) { return max_component(gains(p)); });
  if (last.score <= least_area) return 3;
  chosen[3] = corners.list[last.corner];
  const Vec3 gain = gains(chosen[3]);
  if (gain.x < last.score) std::swap(chosen[2], chosen[gain.y < last.score ? 1 : 0]);
  return 4;
}

}  // namespace

Manifold clip_faces(const FacePair& faces, float margin, float tolerance) {
  Corners corners;
  if (faces.reference_radius > 0) {
    add_edges_in_disc(faces, margin, corners);
  } else {
    add_clipped_edges(faces, margin, corners);
  }
  add_covered_corners(faces, margin, slack_within(tolerance), corners);

  Manifold manifold;
  const float* chosen[4] = {};
  manifold.point_count = choose_corners(corners, tolerance, chosen);
  manifold.normal = faces.axes.z * (faces.reference_is_first ? 1.0f : -1.0f);
  for (int i = 0; i < manifold.point_count; ++i) {
    const Vec3 midway{chosen[i][0], chosen[i][1], 0.5f * chosen[i][2]};
    manifold.points[i] = {faces.origin + faces.axes * midway, chosen[i][2]};
  }
  return manifold;
}

}  // namespace plumb::collision
