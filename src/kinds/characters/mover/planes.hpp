#pragma once

#include "kinds/characters/tuning.hpp"
#include "math/vector.hpp"

namespace plumb::characters {

/// The unit normals of what is touched at one place.
class Planes {
 public:
  void clear() { count_ = 0; }
  void add(const Vec3& normal) {
    if (count_ < tuning::max_slides) normals_[count_++] = normal;
  }

  /// The nearest vector to `wish` that goes into none of them. It never goes against the wish,
  /// which is why nothing shakes in a corner.
  Vec3 slide(const Vec3& wish) const { return count_ == 0 ? wish : project(wish); }

 private:
  Vec3 project(const Vec3& wish) const;

  Vec3 normals_[tuning::max_slides];
  int count_ = 0;
};

}  // namespace plumb::characters
