#include "kinds/characters/mover/planes.hpp"

namespace plumb::characters {

// It is the wish itself, or lies in one plane, or along the crease of two, or is zero. Of those
// that are allowed, the longest is the nearest.
Vec3 Planes::project(const Vec3& wish) const {
  const float rounding = 1e-5f * length(wish);
  Vec3 best;
  const auto offer = [&](const Vec3& way) {
    bool allowed = length_squared(way) > max(length_squared(best), rounding * rounding);
    for (int index = 0; index < count_; ++index) allowed &= dot(way, normals_[index]) >= -rounding;
    if (allowed) best = way;
  };
  offer(wish);
  for (int first = 0; first < count_; ++first) {
    const Vec3& normal = normals_[first];
    offer(wish - normal * dot(wish, normal));
    for (int second = 0; second < first; ++second) {
      const Vec3 crease = cross(normal, normals_[second]);
      const float size = length_squared(crease);
      if (size > 1e-10f) offer(crease * (dot(wish, crease) / size));
    }
  }
  return best;
}

}  // namespace plumb::characters
