// Conservative advancement, after Mirtich. Distance is a convex function of the fraction travelled,
// so stepping to where its tangent reaches the gap never passes a hit, and is Newton's method.

#include "collision/convex/collide.hpp"
#include "geometry/support.hpp"

namespace plumb::collision {

std::optional<float> cast(const Convex& a, const Convex& b, const Pose& b_in_a, Vec3 travel,
                          float gap) {
  // A grazing path is the slowest, and even that halves what remains of it each round.
  constexpr int max_rounds = 48;
  const float target = a.radius + b.radius + gap;
  const float near_enough = target + max(0.1f * gap, 1e-6f);

  float fraction = 0;
  Vec3 guess = b_in_a.position;
  for (int round = 0; round < max_rounds; ++round) {
    const Pose pose{b_in_a.position + travel * fraction, b_in_a.rotation};
    const Nearest nearest = nearest_of_cores(a, b, pose, guess);
    if (nearest.distance <= near_enough) break;

    const float excess = nearest.distance - target;
    const float approach = -dot(travel, nearest.normal);
    if (excess > approach * (1 - fraction)) return std::nullopt;
    const float next = min(fraction + excess / approach, 1.0f);
    if (next == fraction) break;
    fraction = next;
    guess = nearest.normal;
  }
  return fraction;
}

}  // namespace plumb::collision
