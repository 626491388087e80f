#include "scene/file/physics_keys.hpp"

#include <array>
#include <limits>
#include <string>
#include <utility>

#include "plumb/limits.hpp"
#include "scene/file/fields.hpp"
#include "scene/file/values.hpp"
#include "scene/frame.hpp"
#include "scene/text.hpp"

namespace plumb::scene {
namespace {

using Names = std::initializer_list<std::string_view>;

constexpr Range coordinates = within(limits::max_coordinate);
constexpr Range sizes = positive_up_to(limits::max_coordinate);
// Any denser, and the smallest shape would be over the limit on mass.
constexpr Range densities = positive_up_to(1e24f);
constexpr Range coefficients{0, limits::max_coefficient};

constexpr std::string_view shape_forms =
    R"(Write a shape as {"box": [hx, hy, hz]}, {"sphere": radius}, )"
    R"({"capsule": [halfHeight, radius]}, {"convexHull": [x, y, z, ...]} or {"compound": [...]}.)";

BodyType as_body_type(const Value& value) {
  constexpr std::array types{BodyType::Dynamic, BodyType::Kinematic, BodyType::Fixed,
                             BodyType::Static};
  return types[as_choice(value, Names{"dynamic", "kinematic", "fixed", "static"})];
}

CombineRule as_rule(const Value& value) {
  constexpr std::array rules{CombineRule::Average, CombineRule::Min, CombineRule::Multiply,
                             CombineRule::Max};
  return rules[as_choice(value, Names{"average", "min", "multiply", "max"})];
}

Layer as_layer(const Value& value) {
  const std::size_t bit = as_choice(
      value, Names{"Level", "Player", "Enemy", "Projectile", "Pickup", "Prop", "Trigger", "Debris",
                   "User1", "User2", "User3", "User4", "User5", "User6", "User7", "User8"});
  return static_cast<Layer>(1U << bit);
}

LayerMask as_mask(const Value& value) {
  LayerMask mask = 0;
  if (!expect(value, Kind::List, R"(a list of layers, such as ["Level", "Prop"])")) return mask;
  for (const Value item : value) mask |= layer_mask(as_layer(item));
  return mask;
}

BodyId as_id(const Value& value) {
  return BodyId{as_whole_number(value, 1, std::numeric_limits<std::uint32_t>::max())};
}

// The keys that a shape shares with its rigid body.
template <class Target>
void read_material(Fields& fields, Target& target) {
  fields.read("density", target.density, as_number, densities);
  fields.read("friction", target.friction, as_number, coefficients);
  fields.read("restitution", target.restitution, as_number, Range{0, 1});
  fields.read("frictionRule", target.friction_rule, as_rule);
  fields.read("restitutionRule", target.restitution_rule, as_rule);
  fields.read("layer", target.layer, as_layer);
  fields.read("mask", target.mask, as_mask);
  fields.unsupported("sensor", "false");
  fields.unsupported("oneWay", "false");
  fields.unsupported("rollingResistance", "0");
  fields.unsupported("surfaceVelocity", "[0, 0, 0]");
}

Capsule as_capsule(const Value& value) {
  std::array<float, 2> numbers{};
  read_numbers(value, sizes, "2 numbers, [halfHeight, radius]", numbers);
  return {numbers[0], numbers[1]};
}

// Returns how many of the keys that give a geometry are there.
int read_geometry(Fields& fields, ShapeDesc& shape) {
  int count = 0;
  const auto read = [&](std::string_view key, auto as) {
    if (const std::optional<Value> value = fields.take(key)) {
      shape = as(*value);
      ++count;
    }
  };
  read("box", [](const Value& value) { return Box{as_vector(value, sizes)}; });
  read("sphere", [](const Value& value) { return Sphere{as_number(value, sizes)}; });
  read("capsule", as_capsule);
  read("convexHull", [](const Value& value) { return ConvexHull{as_points(value)}; });
  for (const auto* key : {"roundBox", "cylinder", "trimesh", "heightfield", "shape2d"}) {
    fields.unsupported(key);
  }
  return count;
}

class ShapeReader {
 public:
  ShapeReader(Collider& collider, std::vector<std::uint32_t>& tokens)
      : collider_(&collider), tokens_(&tokens) {}

  /// `compound` is the shape whose parts these are, if any.
  void read_list(const Value& list, const ColliderShape* compound) {
    if (!expect(list, Kind::List, "a list of shapes, [{...}]")) return;
    if (list.size() == 0)
      list.refuse("there must be at least one shape. " + std::string(shape_forms));
    for (const Value item : list) {
      if (list.failed()) return;
      read_shape(item, compound);
    }
  }

 private:
  void read_shape(const Value& value, const ColliderShape* compound) {
    // A part starts with its compound's material.
    ColliderShape shape = compound != nullptr ? *compound : ColliderShape{};
    Transform placement;
    Fields fields(value, "a shape");
    const int geometries = read_geometry(fields, shape.shape);
    const std::optional<Value> parts = fields.take("compound");
    fields.read("position", placement.position, as_vector, coordinates);
    fields.read("rotation", placement.rotation, as_rotation);
    read_material(fields, shape);
    if (!fields.finish(
            {{"type kind shape size radius halfExtents cube cuboid ball", shape_forms},
             {"mass", R"(Move it to the entity's "rigidBody", or give the shape a "density".)"},
             {"scale name", "Move it to the entity."},
             {"offset center translation", R"(Did you mean "position"?)"},
             {"bounce bounciness", R"(Did you mean "restitution"?)"}})) {
      return;
    }
    if (geometries + (parts ? 1 : 0) != 1) {
      value.refuse("a shape must be of exactly one kind. " + std::string(shape_forms));
      return;
    }
    const Pose pose = (Frame{{shape.position, shape.rotation}} * placement).pose;
    shape.position = pose.position;
    shape.rotation = pose.rotation;
    if (!parts) {
      add(std::move(shape), value);
    } else if (compound == nullptr) {
      read_list(*parts, &shape);
    } else {
      parts->key().refuse("a compound cannot hold another. Move its parts to the outer one.");
    }
  }

  void add(ColliderShape shape, const Value& value) {
    if (collider_->shapes.size() == limits::max_compound_parts) {
      value.refuse("more shapes in one body than the limit of " +
                   with_commas(limits::max_compound_parts) + ". Split the entity.");
    }
    collider_->shapes.push_back(std::move(shape));
    tokens_->push_back(value.index());
  }

  Collider* collider_;
  std::vector<std::uint32_t>* tokens_;
};

}  // namespace

RigidBody as_rigid_body(const Value& value) {
  RigidBody body;
  Fields fields(value, "a rigid body");
  fields.read("type", body.type, as_body_type);
  fields.read("linearVelocity", body.linear_velocity, as_vector, within(limits::max_speed));
  fields.read("angularVelocity", body.angular_velocity, as_vector, within(limits::max_spin));
  fields.read("mass", body.mass, as_number, Range{limits::min_mass, limits::max_mass});
  read_material(fields, body);
  fields.read("linearDamping", body.linear_damping, as_number, coefficients);
  fields.read("angularDamping", body.angular_damping, as_number, coefficients);
  fields.read("gravityScale", body.gravity_scale, as_number, within(limits::max_coefficient));
  fields.read("ccd", body.ccd, as_boolean);
  fields.read("lockRotations", body.lock_rotations, as_boolean);
  fields.read("lockTranslation", body.lock_translation, as_locks);
  fields.read("lockRotation", body.lock_rotation, as_locks);
  fields.read("canSleep", body.can_sleep, as_boolean);
  fields.read("centerOfMass", body.center_of_mass, as_vector, coordinates);
  fields.read("inertia", body.inertia, as_vector, Range{limits::min_inertia, limits::max_inertia});
  fields.read("userData", body.user_data, as_double);
  fields.read("id", body.id, as_id);
  fields.finish({{"position rotation scale name static collider", "Move it to the entity."},
                 {"shape shapes", R"(Shapes go in the entity's "collider": {"shapes": [...]}.)"},
                 {"kinematic isKinematic", R"(Write "type": "kinematic".)"},
                 {"bounce bounciness", R"(Did you mean "restitution"?)"}});
  return body;
}

Collider as_collider(const Value& value, std::vector<std::uint32_t>& shape_tokens) {
  Collider collider;
  Fields fields(value, "a collider");
  const std::optional<Value> shapes = fields.take("shapes");
  if (!fields.finish({{"box sphere capsule convexHull compound position rotation density friction "
                       "restitution sensor layer mask",
                       R"(Move it into a shape: "collider": {"shapes": [{...}]}.)"}})) {
    return collider;
  }
  if (shapes) {
    ShapeReader(collider, shape_tokens).read_list(*shapes, nullptr);
  } else {
    value.refuse(R"("shapes" is missing. Add one, such as "shapes": [{"sphere": 0.5}].)");
  }
  return collider;
}

}  // namespace plumb::scene
