#include <algorithm>

#include "collision/mesh/mesh_contact.hpp"
#include "world/snapshot/checks.hpp"
#include "world/snapshot/fields.hpp"

namespace plumb::snapshot {
namespace {

constexpr float max_contact_force = 1e24f * cap_rounding;
/// m. More than the largest bodies and their longest step together, and less than `absent`.
constexpr float max_contact_length = 1e8f;

void check_manifold(Check& check, const ContactImage& contact) {
  const PairManifold& manifold = contact.manifold;
  const PairResponse& response = contact.response;
  check.number("point_count", contact.point_count, 0, 4)
      .vector("offset", manifold.offset, max_contact_length)
      .number("tolerance", manifold.tolerance, 0, max_contact_length);
  check_unit(check, "rotation_a", manifold.rotation_a);
  check_unit(check, "rotation_b", manifold.rotation_b);
  check_summand(check, "friction_force", response.friction_force, max_contact_force);
  check_summand(check, "rolling_torque", contact.rolling_torque, max_contact_force);
  check_summand(check, "twist_torque", response.twist_torque, -max_contact_force,
                max_contact_force);

  check.that(contact.effort <= (contact.point_count > 0 ? tuning::max_doublings : 0), "effort",
             "is more than the contact can ask for");

  if (contact.point_count > 0) {
    check.that(abs(length_squared(manifold.normal) - 1) <= 0.01f, "normal",
               "must have unit length");
  } else {
    check.that(!contact.touching && contact.color == 0 && manifold.normal == Vec3{} &&
                   manifold.points[0].anchor == Vec3{} && response.friction_force == Vec3{} &&
                   response.twist_torque == 0,
               "a contact with no points", "cannot touch, or have a colour, a normal or a force");
  }

  for (int index = 0; index < 4; ++index) {
    const ContactPoint& point = manifold.points[index];
    const float force = response.normal_forces[index];
    const float impulse = response.step_impulses[index];
    check_summand(check, "a point's force", force, 0, max_contact_force);
    check_summand(check, "a point's impulse", impulse, -max_contact_force, max_contact_force);
    if (index < contact.point_count) {
      check.vector("anchor", point.anchor, max_contact_length)
          .number("separation", point.separation, -max_contact_length, max_contact_length);
    } else {
      check.that(same_bits(point.anchor, manifold.points[0].anchor) &&
                     point.separation == ContactPoint::absent && force == 0 && impulse == 0,
                 "a point beyond point_count", "must be empty");
    }
  }
}

/// Null if there is none.
const BodyImage* find_body(std::span<const BodyImage> bodies, ColliderKey key) {
  const auto id_of = [](const BodyImage& body) { return body.plan.info.id; };
  const auto body = std::ranges::lower_bound(bodies, body_of(key), {}, id_of);
  const bool has_patch = patch_of({0, key}) > 0;
  return body != bodies.end() && id_of(*body) == body_of(key) && !has_patch ? &*body : nullptr;
}

/// Checks contacts against their bodies, and against each other.
class ContactCheck {
 public:
  explicit ContactCheck(const WorldImage& image)
      : bodies_(image.bodies), contacts_(image.contacts), used_colors_(image.bodies.size()) {}

  void operator()(Check& check, const ContactImage& contact) {
    const Side a = find(contact.key.first);
    const Side b = find(collider_b_of(contact.key));
    if (a.info == nullptr || b.info == nullptr) {
      check.that(false, "one of its colliders", "does not exist");
      return;
    }
    check
        .that(a.body != b.body && a.solid && b.solid && !share_group(a, b) &&
                  layers_collide(a.info->layer, a.info->mask, b.info->layer, b.info->mask),
              "its colliders", "cannot collide")
        .that(b.dynamic && (!a.dynamic || a.body < b.body), "its colliders",
              "are on the wrong sides");
    if (patch_of(contact.key) > 0) {
      const PairKey leader{contact.key.first, collider_b_of(contact.key)};
      check.number("patch", patch_of(contact.key), 0, a.mesh ? collision::max_mesh_patches - 1 : 0)
          .that(contact.point_count > 0 &&
                    std::ranges::binary_search(contacts_, leader, {}, &ContactImage::key),
                "a later patch", "needs points, and the first patch");
    }
    if (contact.point_count == 0) return;

    const std::uint8_t overflow = a.dynamic ? color::dynamic_overflow : color::fixed_overflow;
    const std::uint8_t end = a.dynamic ? color::fixed_overflow : color::count;
    check.number("color", contact.color, overflow, end - 1);
    if (check.failed() || contact.color == overflow) return;
    // Threads solve the contacts of one colour at once.
    const std::uint32_t bit = 1U << contact.color;
    for (const Side& side : {a, b}) {
      if (!side.dynamic) continue;
      check.that((used_colors_[side.body] & bit) == 0, "color", "is used twice on one body");
      used_colors_[side.body] |= bit;
    }
  }

 private:
  struct Side {
    std::size_t body = 0;
    bool dynamic = false;
    bool solid = false;
    bool mesh = false;
    const ColliderInfo* info = nullptr;
  };

  bool share_group(const Side& a, const Side& b) const {
    const std::uint32_t group = bodies_[a.body].plan.recipe.group;
    return group != 0 && group == bodies_[b.body].plan.recipe.group;
  }

  Side find(ColliderKey key) const {
    const BodyImage* body = find_body(bodies_, key);
    if (body == nullptr) return {};
    const BodyPlan::Part* found = find_part(body->plan, part_of(key));
    if (found == nullptr) return {};
    const BodyPlan::Part& part = *found;
    return {static_cast<std::size_t>(body - bodies_.data()),
            body->plan.info.type == BodyType::Dynamic,
            body->plan.info.enabled && part.info.enabled && !part.info.sensor,
            part.shape.kind == ShapeKind::Mesh, &part.info};
  }

  std::span<const BodyImage> bodies_;
  std::span<const ContactImage> contacts_;
  std::vector<std::uint32_t> used_colors_;
};

}  // namespace

Status check_contacts(const WorldImage& image) {
  Check check;
  ContactCheck check_links(image);
  for (const ContactImage& contact : image.contacts) {
    check_manifold(check, contact);
    check_links(check, contact);
    if (check.failed()) return fault_in(contact_name(contact.key), check);
  }
  return {};
}

Status check_pieces(const WorldImage& image) {
  for (const ContactImage& contact : image.contacts) {
    for (const ColliderKey key : {contact.key.first, collider_b_of(contact.key)}) {
      if (piece_of(key) == 0) continue;
      const AssetReference& asset =
          first_piece(find_body(image.bodies, key)->plan, part_of(key)).asset;
      if (!asset || piece_of(key) >= asset->hulls.size()) {
        return invalid_snapshot(contact_name(contact.key), "one of its colliders does not exist");
      }
    }
  }
  return {};
}

}  // namespace plumb::snapshot
