#include "scene/file/physics_keys.hpp"

#include <array>
#include <string>
#include <utility>

#include "plumb/limits.hpp"
#include "scene/file/fields.hpp"
#include "scene/file/geometry_keys.hpp"
#include "scene/file/values.hpp"
#include "scene/translation/frame.hpp"

namespace plumb::scene {
namespace {

// Any denser, and the smallest shape would be over the limit on mass.
constexpr Range densities = positive_up_to(1e24f);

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
  fields.read("sensor", target.sensor, as_boolean);
  fields.read("oneWay", target.one_way, as_boolean);
  fields.read("rollingResistance", target.rolling_resistance, as_number, coefficients);
  fields.read("surfaceVelocity", target.surface_velocity, as_vector, within(limits::max_speed));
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
    const int geometries = read_geometry(fields, pieces_);
    const std::optional<Value> parts = fields.take("compound");
    fields.read("position", placement.position, as_vector, coordinates);
    fields.read("rotation", placement.rotation, as_rotation);
    read_material(fields, shape);
    if (!fields.finish(
            {{"type kind shape size radius halfExtents cube cuboid ball", shape_forms},
             {"mass", R"(Move it to the entity's "rigidBody", or give the shape a "density".)"},
             {"mesh triangleMesh vertices indices",
              R"(Write {"trimesh": {"vertices": [...], "indices": [...]}}.)"},
             {"circle polygon depth", R"(Move it into {"shape2d": {...}}.)"},
             {"trigger isTrigger", R"(Did you mean "sensor"?)"},
             {"enabled", R"(Move it to the entity's "rigidBody", whose "type" may be "fixed".)"},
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
      for (ColliderShape& piece : pieces_) add(shape, piece, value);
    } else if (compound == nullptr) {
      read_list(*parts, &shape);
    } else {
      parts->key().refuse("a compound cannot hold another. Move its parts to the outer one.");
    }
  }

  void add(ColliderShape shape, ColliderShape& piece, const Value& value) {
    shape.shape = std::move(piece.shape);
    if (piece.rotation != Quat{}) shape.rotation = shape.rotation * piece.rotation;
    collider_->shapes.push_back(std::move(shape));
    check_limit(value, collider_->shapes.size(), limits::max_compound_parts, "shapes in one body",
                "Split the entity.");
    tokens_->push_back(value.index());
  }

  Collider* collider_;
  std::vector<std::uint32_t>* tokens_;
  std::vector<ColliderShape> pieces_;  // Of the shape that is being read.
};

}  // namespace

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

BodyId as_id(const Value& value) { return BodyId{as_id_number(value)}; }

RigidBody as_rigid_body(const Value& value) {
  RigidBody body;
  Fields fields(value, "a rigid body");
  fields.read("type", body.type, as_body_type);
  fields.read("linearVelocity", body.linear_velocity, as_vector, within(limits::max_speed));
  fields.read("angularVelocity", body.angular_velocity, as_vector, within(limits::max_spin));
  fields.read("mass", body.mass, as_number, masses);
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
  fields.read("enabled", body.enabled, as_boolean);
  fields.finish({{"position rotation scale name static collider", "Move it to the entity."},
                 {"shape shapes", R"(Shapes go in the entity's "collider": {"shapes": [...]}.)"},
                 {"trigger isTrigger", R"(Did you mean "sensor"?)"},
                 {"kinematic isKinematic", R"(Write "type": "kinematic".)"},
                 {"bounce bounciness", R"(Did you mean "restitution"?)"}});
  return body;
}

Collider as_collider(const Value& value, std::vector<std::uint32_t>& shape_tokens) {
  Collider collider;
  Fields fields(value, "a collider");
  const std::optional<Value> shapes = fields.take("shapes");
  if (!fields.finish(
          {{"box sphere capsule convexHull compound position rotation density friction "
            "restitution sensor layer mask roundBox cylinder trimesh heightfield shape2d "
            "oneWay rollingResistance surfaceVelocity",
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
