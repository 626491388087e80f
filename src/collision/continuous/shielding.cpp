#include "collision/continuous/shielding.hpp"

#include "collision/continuous/step_paths.hpp"
#include "state/pair_edits.hpp"

namespace plumb::collision {

void drop_shielded_contacts(Tables& tables, Slot body) {
  const Bodies& bodies = tables.bodies;
  if (bodies.used_colors[body] >> color::fixed_overflow == 0) return;
  tables.for_each_pair_of_body(body, [&](Slot slot) {
    const Pair& pair = tables.pairs.pair[slot];
    if (pair.point_count == 0 || !pair.foreseen || pair.type_a != BodyType::Dynamic) return;
    const Vec3 velocity = bodies.motion[pair.body_b].velocity - bodies.motion[pair.body_a].velocity;
    const Vec3 way = tables.pairs.manifold[slot].offset -
                     (bodies.pose[pair.body_b].center - bodies.pose[pair.body_a].center);
    const float time = dot(way, velocity) * inverse_or_zero(length_squared(velocity));
    const Slot own = pair.body_a == body ? pair.collider_a : pair.collider_b;
    const float size = tables.colliders.shape[own].inner_radius;
    const Vec3 shift = bodies.motion[body].velocity * time;
    if (!is_in_the_open(tables, body, bodies.pose[body].center + shift, size)) {
      release_contact(tables, slot);
    }
  });
}

}  // namespace plumb::collision
