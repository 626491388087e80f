#include "scene/file/soft_body_keys.hpp"

#include <array>
#include <string>

#include "scene/file/fields.hpp"
#include "scene/file/physics_keys.hpp"
#include "scene/file/values.hpp"

namespace plumb::scene {
namespace {

void read_pins(const Value& list, const Cloth& cloth, std::vector<std::uint32_t>& pinned) {
  if (!expect(list, Kind::List, "a list of the points' numbers, such as [0, 15]")) return;
  const std::uint32_t count = cloth.columns * cloth.rows;
  for (const Value item : list) {
    pinned.push_back(as_whole_number(item, 0, UINT32_MAX));
    if (pinned.back() < count) continue;
    item.refuse("the cloth's points are numbered from 0 to " + std::to_string(count - 1) +
                ". Write row × columns + column, counting each from 0.");
  }
}

void read_cloth(const Value& value, SoftBody& body) {
  Cloth cloth;
  Fields fields(value, "a cloth");
  if (const std::optional<Value> size = fields.take("size")) {
    std::array<float, 2> extents{};
    read_numbers(*size, sizes, "[x, z]", extents);
    cloth.width = extents[0];
    cloth.depth = extents[1];
  }
  fields.read("columns", cloth.columns, as_whole_number, 2U, limits::max_cloth_side);
  fields.read("rows", cloth.rows, as_whole_number, 2U, limits::max_cloth_side);
  const std::optional<Value> pinned = fields.take("pinned");
  const bool is_well =
      fields.finish({{"width height depth", R"(Write "size": [x, z], the whole extents.)"},
                     {"segments resolution", R"(Write "columns" and "rows", counts of points.)"},
                     {"pins fixed anchors", R"(Did you mean "pinned"?)"},
                     {"pressure", R"(Only a "ball" holds gas.)"},
                     {"mass friction compliance", R"(Move it up into "softBody": {...}.)"}});
  if (is_well && pinned) read_pins(*pinned, cloth, body.pinned);
  body.shape = cloth;
}

SoftBall as_ball(const Value& value) {
  SoftBall ball;
  Fields fields(value, "a soft ball");
  fields.read("radius", ball.radius, as_number, sizes);
  fields.read("subdivisions", ball.subdivisions, as_whole_number, 1U,
              limits::max_ball_subdivisions);
  fields.read("pressure", ball.pressure, as_number, amounts);
  fields.finish({{"segments resolution detail", R"(Did you mean "subdivisions"?)"},
                 {"pinned", R"(Only a "cloth" has pinned points.)"},
                 {"mass friction compliance", R"(Move it up into "softBody": {...}.)"}});
  return ball;
}

void read_material(Fields& fields, SoftMaterial& material) {
  fields.read("mass", material.mass, as_number, masses);
  fields.read("compliance", material.compliance, as_number, coefficients);
  fields.read("bendCompliance", material.bend_compliance, as_number, coefficients);
  fields.read("friction", material.friction, as_number, coefficients);
  fields.read("restitution", material.restitution, as_number, Range{0, 1});
  fields.read("linearDamping", material.linear_damping, as_number, coefficients);
  fields.read("gravityScale", material.gravity_scale, as_number, within(limits::max_coefficient));
  fields.read("pointRadius", material.point_radius, as_number, lengths);
  fields.read("iterations", material.iterations, as_whole_number, 1U, limits::max_soft_iterations);
  fields.read("layer", material.layer, as_layer);
  fields.read("mask", material.mask, as_mask);
}

}  // namespace

SoftBody as_soft_body(const Value& value) {
  SoftBody body;
  Fields fields(value, "a soft body");
  const std::optional<Value> cloth = fields.take("cloth");
  const std::optional<Value> ball = fields.take("ball");
  read_material(fields, body.material);
  fields.read("linearVelocity", body.linear_velocity, as_vector, within(limits::max_speed));
  fields.read("id", body.id, as_id);
  if (!fields.finish({{"size columns rows pinned", R"(Move it into "cloth": {...}.)"},
                      {"radius subdivisions pressure", R"(Move it into "ball": {...}.)"},
                      {"type kind shape sphere", R"(Write "cloth": {...} or "ball": {...}.)"},
                      {"stiffness", R"(Write "compliance", its inverse, in m/N.)"},
                      {"damping", R"(Did you mean "linearDamping"?)"},
                      {"position rotation scale name", "Move it to the entity."}})) {
    return body;
  }
  if (cloth.has_value() == ball.has_value()) {
    value.refuse(
        R"(a soft body is either a cloth or a ball. Write one of "cloth": {"size": [2, 2]} )"
        R"(and "ball": {"radius": 0.5}.)");
  } else if (cloth) {
    read_cloth(*cloth, body);
  } else {
    body.shape = as_ball(*ball);
  }
  return body;
}

}  // namespace plumb::scene
