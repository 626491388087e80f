// The rules that every world keeps, and that a step relies on. Each range holds all that calls and
// steps can reach, which is more than a call accepts.

#include <algorithm>
#include <cmath>
#include <functional>

#include "plumb/limits.hpp"
#include "state/tuning.hpp"
#include "world/snapshot/fields.hpp"
#include "world/validation.hpp"

namespace plumb {
namespace {

/// A vector that was scaled to its cap may end a few last bits above it.
constexpr float rounding = 1.001f;
constexpr float max_contact_force = 1e24f * rounding;
/// m. More than the largest bodies and their longest step together, and less than `absent`.
constexpr float max_contact_length = 1e8f;

bool is_negative_zero(float value) { return value == 0 && std::signbit(value); }

template <class Items, class Key = std::identity>
bool strictly_ascending(const Items& items, Key key = {}) {
  return std::ranges::adjacent_find(items, std::ranges::greater_equal{}, key) == items.end();
}

// With a −0 in a sum, a lane that adds a padded row's +0 would differ from one that skips it.
void check_summand(Check& check, std::string_view name, float value, float low, float high) {
  check.number(name, value, low, high).that(!is_negative_zero(value), name, "must not be -0");
}

void check_summand(Check& check, std::string_view name, const Vec3& value, float most) {
  for (const float part : {value.x, value.y, value.z})
    check_summand(check, name, part, -most, most);
}

void check_unit(Check& check, std::string_view name, const Quat& rotation) {
  check.that(abs(length_squared(rotation) - 1) <= 1e-5f, name, "must have unit length");
}

void adopt(Check& check, const Status& status) {
  if (!status) check.that(false, {}, status.error().message);
}

/// The subject is named only now, since most records have no fault.
Error fault_in(const std::string& subject, const Check& check) {
  const std::string message = check.error().message;
  return invalid_snapshot(subject + (message.starts_with(' ') ? ":" : ": ") + message);
}

void check_world(Check& check, const SnapshotContents& contents) {
  const WorldImage& image = contents.image;
  const Globals& globals = image.globals;
  const auto id_of = [](const BodyImage& body) { return body.plan.info.id; };
  const auto is_pair = [&](BodyPairKey key) {
    const BodyPairKey second = key & 0xFFFFFFFF;
    return key >> 32U > 0 && key >> 32U < second && second < globals.next_body_id;
  };
  check_summand(check, "gravity", globals.gravity, limits::max_acceleration);
  check.number("tick_rate", globals.tick_rate, 1, limits::max_tick_rate)
      .number("substep_rate", globals.substep_rate, 1, limits::max_substep_rate)
      .number("sleep", globals.sleep_enabled, 0, 1)
      .number("next_body_id", static_cast<double>(globals.next_body_id), 1, 0x1p32)
      .number("the count of bodies", static_cast<double>(image.bodies.size()), 0,
              limits::max_bodies)
      .that(strictly_ascending(contents.hulls, &HullRecord::hash), "hulls", "must ascend by hash")
      .that(strictly_ascending(image.bodies, id_of), "bodies", "must ascend by id")
      .that(strictly_ascending(image.contacts, &ContactImage::key), "contacts",
            "must ascend by key")
      .that(strictly_ascending(contents.touching), "reported_touching", "must ascend")
      .that(std::ranges::is_sorted(image.unreported_ends), "unreported_ends", "must ascend")
      .that(std::ranges::all_of(contents.touching, is_pair), "reported_touching",
            "must hold pairs of ids that were given out")
      .that(std::ranges::all_of(image.unreported_ends, is_pair), "unreported_ends",
            "must hold pairs of ids that were given out");
  for (const HullRecord& hull : contents.hulls) {
    adopt(check, validate(CompoundPart{.shape = ConvexHull{hull.points}}, {}));
  }
}

void check_collider(Check& check, const BodyPlan::Part& part, std::size_t hull_count) {
  const ColliderShape& shape = part.shape;
  const ColliderInfo& info = part.info;
  const Vec3& size = shape.half_extents;
  CompoundPart source{.position = info.position,
                      .density = info.density,
                      .friction = info.friction,
                      .restitution = info.restitution,
                      .friction_rule = info.friction_rule,
                      .restitution_rule = info.restitution_rule};
  bool rest_is_zero = false;
  if (shape.kind == ShapeKind::Sphere) {
    source.shape = Sphere{shape.radius};
    rest_is_zero = same_bits(size, {});
  } else if (shape.kind == ShapeKind::Capsule) {
    source.shape = Capsule{size.y, shape.radius};
    rest_is_zero = same_bits(size, {0, size.y, 0});
  } else if (shape.kind == ShapeKind::Box) {
    source.shape = Box{size};
    rest_is_zero = same_bits(shape.radius, 0.0f);
  } else {
    source.shape = ConvexHull{};
    rest_is_zero = same_bits(size, {}) && same_bits(shape.radius, 0.0f);
  }
  check.that(shape.kind <= ShapeKind::Hull, "kind", "is not a kind of shape")
      .that(rest_is_zero, "a collider", "has a size that its kind lacks")
      .that(shape.kind == ShapeKind::Hull ? shape.hull < hull_count : shape.hull == no_slot, "hull",
            "must be one of the snapshot's, and only on a hull collider");
  adopt(check, validate(source, {}));
  check_unit(check, "a collider's rotation", shape.pose.rotation);
  check.that(!is_negative_zero(info.friction) && !is_negative_zero(info.restitution),
             "friction and restitution", "must not be -0");
}

void check_makeup(Check& check, const BodyPlan& plan, const SnapshotContents& contents) {
  const BodyRecipe& recipe = plan.recipe;
  BodyDesc desc{.type = plan.info.type,
                .linear_damping = recipe.linear_damping,
                .angular_damping = recipe.angular_damping,
                .gravity_scale = recipe.gravity_scale,
                .center_of_mass = recipe.center_of_mass,
                .user_data = plan.info.user_data};
  if (!same_bits(recipe.mass, 0.0f)) desc.mass = recipe.mass;
  if (!same_bits(recipe.inertia, {})) desc.inertia = recipe.inertia;
  adopt(check, validate(desc));
  check
      .number("id", static_cast<std::uint32_t>(plan.info.id), 1,
              static_cast<double>(contents.image.globals.next_body_id - 1))
      .number("the count of colliders", static_cast<double>(plan.parts.size()), 1,
              limits::max_compound_parts);
  for (const BodyPlan::Part& part : plan.parts) check_collider(check, part, contents.hulls.size());
}

bool obeys(const AxisLocks& locks, const Vec3& velocity) {
  return (!locks.x || velocity.x == 0) && (!locks.y || velocity.y == 0) &&
         (!locks.z || velocity.z == 0);
}

void check_motion(Check& check, const BodyImage& body) {
  const BodyPlan& plan = body.plan;
  const BodyStatus& status = body.status;
  const BodyType type = plan.info.type;
  check.vector("position", plan.pose.position, tuning::world_edge)
      .position("target_position", body.target.position);
  check_unit(check, "rotation", plan.pose.rotation);
  check_unit(check, "target_rotation", body.target.rotation);
  check_summand(check, "linear_velocity", plan.velocity, limits::max_speed * rounding);
  check_summand(check, "angular_velocity", plan.angular_velocity, limits::max_spin * rounding);
  check_summand(check, "force", body.load.force, 2 * limits::max_force * rounding);
  check_summand(check, "torque", body.load.torque, 2 * limits::max_force * rounding);
  check_summand(check, "rest_time", body.rest_time, 0, limits::max_step);

  const bool still = plan.velocity == Vec3{} && plan.angular_velocity == Vec3{};
  const bool locks_hold = obeys(plan.recipe.lock_translation, plan.velocity) &&
                          obeys(plan.recipe.lock_rotation, plan.angular_velocity);
  check.that(!status.awake || type != BodyType::Static, "a static body", "cannot be awake")
      .that(status.awake || (still && body.rest_time == 0), "a body that is not awake",
            "cannot have a velocity or a rest time")
      .that(locks_hold || type != BodyType::Dynamic, "a locked axis", "cannot have a velocity")
      .that(status.loaded ? status.awake && type == BodyType::Dynamic
                          : body.load.force == Vec3{} && body.load.torque == Vec3{},
            "a force or torque", "needs a body that is dynamic, awake and marked as loaded")
      .that(status.steering <= Steering::Arrived, "steering", "is not a way to steer")
      .that(
          status.steering == Steering::ByVelocity || (status.awake && type == BodyType::Kinematic),
          "steering", "needs a body that is kinematic and awake")
      .that(status.steering == Steering::ToTarget || body.target == Pose{}, "a target",
            "needs a body that is steering to it");
}

void check_manifold(Check& check, const ContactImage& contact) {
  const PairManifold& manifold = contact.manifold;
  const PairResponse& response = contact.response;
  check.number("point_count", contact.point_count, 0, 4)
      .vector("offset", manifold.offset, max_contact_length)
      .number("tolerance", manifold.tolerance, 0, max_contact_length);
  check_unit(check, "rotation_a", manifold.rotation_a);
  check_unit(check, "rotation_b", manifold.rotation_b);
  check_summand(check, "friction_force", response.friction_force, max_contact_force);
  check_summand(check, "twist_torque", response.twist_torque, -max_contact_force,
                max_contact_force);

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

/// Checks contacts against their bodies, and against each other.
class ContactCheck {
 public:
  explicit ContactCheck(std::span<const BodyImage> bodies)
      : bodies_(bodies), used_colors_(bodies.size()) {}

  void operator()(Check& check, const ContactImage& contact) {
    const Side a = find(contact.key.first);
    const Side b = find(contact.key.second);
    if (a.info == nullptr || b.info == nullptr) {
      check.that(false, "one of its colliders", "does not exist");
      return;
    }
    check
        .that(a.body != b.body &&
                  layers_collide(a.info->layer, a.info->mask, b.info->layer, b.info->mask),
              "its colliders", "cannot collide")
        .that(b.dynamic && (!a.dynamic || a.body < b.body), "its colliders",
              "are on the wrong sides");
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
    const ColliderInfo* info = nullptr;
  };

  Side find(ColliderKey key) const {
    const auto id_of = [](const BodyImage& body) {
      return static_cast<ColliderKey>(body.plan.info.id);
    };
    const auto body = std::ranges::lower_bound(bodies_, key >> 16U, {}, id_of);
    if (body == bodies_.end() || id_of(*body) != key >> 16U) return {};
    if (part_of(key) >= body->plan.parts.size()) return {};
    return {static_cast<std::size_t>(body - bodies_.begin()),
            body->plan.info.type == BodyType::Dynamic, &body->plan.parts[part_of(key)].info};
  }

  std::span<const BodyImage> bodies_;
  std::vector<std::uint32_t> used_colors_;
};

}  // namespace

Status check_contents(const SnapshotContents& contents) {
  const WorldImage& image = contents.image;
  Check check;
  check_world(check, contents);
  if (check.failed()) return fault_in("world", check);

  for (const BodyImage& body : image.bodies) {
    check_makeup(check, body.plan, contents);
    check_motion(check, body);
    if (check.failed()) return fault_in(body_name(body.plan.info.id), check);
  }

  ContactCheck check_links(image.bodies);
  for (const ContactImage& contact : image.contacts) {
    check_manifold(check, contact);
    check_links(check, contact);
    if (check.failed()) return fault_in(contact_name(contact.key), check);
  }
  if (contents.exact() && contents.touching != touching_bodies(image.contacts)) {
    return invalid_snapshot("world: reported_touching does not match the contacts");
  }
  return check_joints(image.joints, image.bodies, contents.exact());
}

}  // namespace plumb
