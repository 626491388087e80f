#include "dynamics/ballast.hpp"

namespace plumb::dynamics {
namespace {

/// Of the island's heaviest body. A ratio of eight needs no extra substeps.
constexpr float most_ballast_share = 1.0f / 8;

/// A contact bears weight if its normal is within 60° of the vertical.
constexpr float bearing_cosine = 0.5f;

/// A load reaches a body's support a step after it reaches the body. So the body may get this many
/// times what a dynamic support asks for.
constexpr float lead_over_support = 16;

}  // namespace

void Ballast::add_contact(const Tables& tables, Slot slot, unsigned doublings, float heaviest,
                          const Vec3& up) {
  const Pair& pair = tables.pairs.pair[slot];
  const float rise = dot(tables.pairs.manifold[slot].normal, up);
  if (abs(rise) < bearing_cosine) return;
  if (shares_.empty()) {
    shares_.assign(tables.bodies.moving_size(), 1);
    squeezes_.assign(tables.bodies.moving_size(), {});
  }
  const float most = most_ballast_share * heaviest;
  if (pair.type_a != BodyType::Dynamic) {
    if (rise > 0) raise(tables, pair.body_b, &Squeeze::from_below, most);
    return;
  }
  const float lighter =
      min(tables.bodies.mass[pair.body_a].mass, tables.bodies.mass[pair.body_b].mass);
  const float wanted = min(lighter * static_cast<float>(1U << (2 * doublings)), most);
  raise(tables, rise > 0 ? pair.body_a : pair.body_b, &Squeeze::from_above, wanted);
  raise(tables, rise > 0 ? pair.body_b : pair.body_a, &Squeeze::from_below,
        lead_over_support * wanted);
}

// Greatest values do not depend on the order of the contacts. Joints have their own solver for
// uneven masses, which takes them from the tables.
void Ballast::raise(const Tables& tables, Slot body, float Squeeze::* side, float mass) {
  Squeeze& squeeze = squeezes_[body];
  squeeze.*side = max(mass, squeeze.*side);
  const float own = tables.bodies.mass[body].mass;
  const float wanted = min(squeeze.from_above, squeeze.from_below);
  if (wanted > own && !tables.joints.holds(body)) shares_[body] = own / wanted;
}

}  // namespace plumb::dynamics
