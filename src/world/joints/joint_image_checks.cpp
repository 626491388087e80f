// The rules that the joints of every world keep, for snapshots that may come from anywhere.

#include <algorithm>

#include "world/joints/joint_plan.hpp"
#include "world/record_functions.hpp"
#include "world/snapshot/fields.hpp"

namespace plumb {
namespace {

using namespace snapshot;

void check_stored(Check& check, std::string_view name, const Vec3& value, float most) {
  check.vector(name, value, most)
      .that(same_bits(value, flushed(value)), name, "must not be -0 or nearly 0");
}

void check_record(Check& check, const JointImage& image) {
  const JointDesc desc = describe_joint(image.joint);
  check_joint(check, desc);
  if (check.failed()) return;
  Packed stored;
  Packed remade;
  pack(stored, image.joint);
  pack(remade, record_joint(desc));
  check.that(stored == remade, "a field", "is set though not in use, or is not of unit length");
  check_stored(check, "angle", splat(image.angle),
               desc.kind == JointKind::Hinge ? JointLoad::max_angle : 0);
}

void check_load(Check& check, const JointLoad& load) {
  for (const Vec3& forces : {load.force, load.torque, load.first_held, load.second_held, load.motor,
                             load.friction, Vec3{load.limit, load.cone, 0}}) {
    check_stored(check, "a force", forces, JointLoad::max_force);
  }
}

/// Checks joints against their bodies, and against each other.
class LinkCheck {
 public:
  explicit LinkCheck(std::span<const BodyImage> bodies)
      : bodies_(bodies), used_colors_(bodies.size()) {}

  void operator()(Check& check, const Joint& joint, std::uint8_t color) {
    const std::size_t a = find(joint.a);
    const std::size_t b = find(joint.b);
    check.that(a < bodies_.size() && b < bodies_.size(), "one of its bodies", "does not exist")
        .number("color", color, 0, joint_color::count - 1);
    if (check.failed() || color == joint_color::overflow) return;

    bool inert = true;
    for (const std::size_t body : {a, b}) {
      if (info(body).type != BodyType::Dynamic) continue;
      inert = !info(a).enabled || !info(b).enabled;
      // Threads solve the joints of one colour at once.
      check.that((used_colors_[body] & (1U << color)) == 0, "color", "is used twice on one body");
      used_colors_[body] |= 1U << color;
    }
    check.that(!inert, "a joint that can move no body", "cannot have a colour");
  }

 private:
  const BodyInfo& info(std::size_t body) const { return bodies_[body].plan.info; }

  std::size_t find(BodyId id) const {
    const auto id_of = [](const BodyImage& body) { return body.plan.info.id; };
    const auto body = std::ranges::lower_bound(bodies_, id, {}, id_of);
    const auto place = static_cast<std::size_t>(body - bodies_.begin());
    return place < bodies_.size() && info(place).id == id ? place : bodies_.size();
  }

  std::span<const BodyImage> bodies_;
  std::vector<std::uint32_t> used_colors_;
};

}  // namespace

Status check_joints(const JointsImage& image, std::span<const BodyImage> bodies, bool exact) {
  Check check;
  check.number("last_joint_id", static_cast<double>(image.last_id), 0, 0xFFFFFFFF)
      .number("the count of joints", static_cast<double>(image.list.size()), 0, limits::max_joints)
      .that(!exact || std::ranges::equal(image.list, image.loads, {}, &JointImage::key,
                                         &JointLoadImage::key),
            "joint_loads", "must match the joints");
  if (check.failed()) return invalid_snapshot("world", check.error().message);

  LinkCheck check_links(bodies);
  double previous_id = 0;
  for (std::size_t index = 0; index < image.list.size(); ++index) {
    const Joint& joint = image.list[index].joint;
    const double id = static_cast<std::uint32_t>(joint.id);
    check.number("id", id, previous_id + 1, static_cast<double>(image.last_id));
    previous_id = id;
    check_record(check, image.list[index]);
    check_links(check, joint, exact ? image.loads[index].color : joint_color::overflow);
    if (exact) check_load(check, image.loads[index].load);
    if (check.failed()) return invalid_snapshot(joint_name(joint.id), check.error().message);
  }
  return {};
}

}  // namespace plumb
