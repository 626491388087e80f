#include "geometry/expanding_polytope.hpp"

#include <algorithm>
#include <utility>

namespace plumb {
namespace {

/// A point is above a face only by this share of its own distance. Caps and sides of cylinders give
/// many points in one plane, which rounding must not put on both sides of it.
constexpr double least_height = 1e-12;

/// The edges between the faces that a point is above and the rest.
struct Horizon {
  static constexpr int capacity = 128;
  std::uint8_t from[capacity];
  std::uint8_t to[capacity];
  int count = 0;

  /// An edge that comes once in each direction lies between two such faces.
  bool toggle(std::uint8_t start, std::uint8_t end) {
    for (int i = 0; i < count; ++i) {
      if (from[i] != end || to[i] != start) continue;
      --count;
      from[i] = from[count];
      to[i] = to[count];
      return true;
    }
    if (count == capacity) return false;
    from[count] = start;
    to[count] = end;
    ++count;
    return true;
  }
};

}  // namespace

ExpandingPolytope::ExpandingPolytope(const Difference (&corners)[4]) {
  std::ranges::copy(corners, corners_);
  const Face base = face_of(0, 1, 2);
  if (dot(base.normal, corners_[3].point) > base.offset) std::swap(corners_[0], corners_[1]);
  constexpr int triples[4][3] = {{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}};
  for (int i = 0; i < 4; ++i) faces_[i] = face_of(triples[i][0], triples[i][1], triples[i][2]);
}

ExpandingPolytope::Face ExpandingPolytope::face_of(int first, int second, int third) const {
  const Vec3d& origin = corners_[third].point;
  const Vec3d across = cross(corners_[first].point - origin, corners_[second].point - origin);
  const Vec3d normal = length_squared(across) > DBL_MIN ? precise_direction(across) : Vec3d{};
  return {normal,
          dot(normal, origin),
          {static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(second),
           static_cast<std::uint8_t>(third)}};
}

const ExpandingPolytope::Face& ExpandingPolytope::nearest_face() const {
  int nearest = 0;
  double least = faces_[0].offset;
  for (int i = 1; i < face_count_; ++i) {
    nearest = faces_[i].offset < least ? i : nearest;
    least = std::min(least, faces_[i].offset);
  }
  return faces_[nearest];
}

bool ExpandingPolytope::expand(const Difference& corner) {
  if (corner_count_ == max_corners) return false;
  const double level = least_height * precise_length(corner.point);
  Horizon horizon;
  std::uint8_t hidden[max_faces];
  int hidden_count = 0;
  for (int i = 0; i < face_count_; ++i) {
    const Face& face = faces_[i];
    if (dot(face.normal, corner.point) - face.offset <= level) continue;
    hidden[hidden_count] = static_cast<std::uint8_t>(i);
    ++hidden_count;
    for (int side = 0; side < 3; ++side) {
      if (!horizon.toggle(face.corners[side], face.corners[(side + 1) % 3])) return false;
    }
  }
  // The hidden faces must form one patch without holes. It has no corner inside it but by rounding.
  if (horizon.count < 3 || horizon.count > hidden_count + 2) return false;

  corners_[corner_count_] = corner;
  for (int i = 0; i < horizon.count; ++i) {
    const Vec3d across = cross(corners_[horizon.from[i]].point - corner.point,
                               corners_[horizon.to[i]].point - corner.point);
    if (length_squared(across) <= DBL_MIN) return false;
  }
  for (int i = hidden_count - 1; i >= 0; --i) {
    --face_count_;
    faces_[hidden[i]] = faces_[face_count_];
  }
  for (int i = 0; i < horizon.count; ++i) {
    faces_[face_count_] = face_of(horizon.from[i], horizon.to[i], corner_count_);
    ++face_count_;
  }
  ++corner_count_;
  return true;
}

// A flat side of the set is many faces in one plane, so the nearest need not be the one crossed.
Vec3d ExpandingPolytope::exit_on_a(const Vec3d& direction) const {
  Vec3d exit = corners_[0].on_a;
  double most_inside = -DBL_MAX;
  for (int i = 0; i < face_count_; ++i) {
    const Difference& a = corners_[faces_[i].corners[0]];
    const Difference& b = corners_[faces_[i].corners[1]];
    const Difference& c = corners_[faces_[i].corners[2]];
    if (dot(faces_[i].normal, direction) < 0.5) continue;
    const Vec3d shares{dot(direction, cross(b.point, c.point)),
                       dot(direction, cross(c.point, a.point)),
                       dot(direction, cross(a.point, b.point))};
    const double total = shares.x + shares.y + shares.z;
    const double least = std::min({shares.x, shares.y, shares.z});
    if (total <= 0 || least / total <= most_inside) continue;
    most_inside = least / total;
    exit = (a.on_a * shares.x + b.on_a * shares.y + c.on_a * shares.z) * (1 / total);
  }
  return exit;
}

}  // namespace plumb
