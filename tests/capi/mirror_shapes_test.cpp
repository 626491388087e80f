// Shapes, and changes to what a body is, from C and from C++.

#include <utility>
#include <vector>

#include "capi/mirror.hpp"

namespace plumb::testing::mirror_shapes_test {
namespace {

/// Every kind but a compound, in both languages.
std::vector<std::pair<PlumbShape, PartShape>> single_shapes() {
  static constexpr std::uint32_t indices[] = {0, 1, 2, 0, 2, 3, 1, 3, 2};
  static constexpr float heights[] = {0, 1, 0.5f, 0.25f, 0, 2};
  const std::vector<Vec3> points{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
  PlumbShape box = round_shape(PLUMB_SHAPE_BOX, 0);
  PlumbShape round_box = round_shape(PLUMB_SHAPE_ROUND_BOX, 0.25f);
  box.half_extents = round_box.half_extents = {1, 2, 3};
  return {
      {box, Box{{1, 2, 3}}},
      {round_box, RoundBox{{1, 2, 3}, 0.25f}},
      {round_shape(PLUMB_SHAPE_SPHERE, 2), Sphere{2}},
      {round_shape(PLUMB_SHAPE_CAPSULE, 2, 3), Capsule{.half_height = 3, .radius = 2}},
      {round_shape(PLUMB_SHAPE_CYLINDER, 2, 3), Cylinder{.half_height = 3, .radius = 2}},
      {point_shape(PLUMB_SHAPE_CONVEX_HULL, corners), ConvexHull{points}},
      {point_shape(PLUMB_SHAPE_TRIANGLE_MESH, corners, indices),
       TriangleMesh{points, {0, 1, 2, 0, 2, 3, 1, 3, 2}}},
      {point_shape(PLUMB_SHAPE_TRIANGLE_MESH, std::span(corners).first(3)),
       TriangleMesh{{points[0], points[1], points[2]}}},
      {height_field(2, heights, {4, 5, 6}),
       HeightField{2, 3, {0, 1, 0.5f, 0.25f, 0, 2}, {4, 5, 6}}},
  };
}

Shape whole(const PartShape& part) {
  return std::visit([](const auto& single) { return Shape(single); }, part);
}

TEST_F(CMirror, EveryShapeArrivesAsABodyATriggerAndAReplacement) {
  const PlumbPosition place{1, 2, 3};
  desc.type = PLUMB_BODY_STATIC;
  for (const auto& [c_shape, part] : single_shapes()) {
    shape = c_shape;
    both(add(), twin.add_body({.type = BodyType::Static, .shape = whole(part)}));
    both(plumb_body_set_shape(world, 1, &shape, &error), twin.set_shape(BodyId{1}, whole(part)));
    const PlumbBodyId before = id;
    both(plumb_body_add_trigger(world, &shape, &place, &id, &error),
         twin.add_trigger(whole(part), {1, 2, 3}));
    EXPECT_EQ(id, before + 1);
  }
}

TEST_F(CMirror, EveryShapeArrivesAsAPart) {
  const auto shapes = single_shapes();
  std::vector<PlumbPart> c_parts;
  Compound compound;
  for (const auto& [c_shape, part] : shapes) {
    c_parts.push_back(part_of(c_shape));
    compound.parts.push_back({.shape = part});
  }
  shape = compound_of(c_parts);
  desc.type = PLUMB_BODY_STATIC;
  both(add(), twin.add_body({.type = BodyType::Static, .shape = compound}));
}

TEST_F(CMirror, ALargeShapeArrivesWhole) {
  HeightField field{40, 50, {}, {30, 1, 20}};
  for (int index = 0; index < 2000; ++index) field.heights.push_back(static_cast<float>(index % 7));
  shape = height_field(40, field.heights, {30, 1, 20});
  desc.type = PLUMB_BODY_STATIC;
  both(add(), twin.add_body({.type = BodyType::Static, .shape = field}));
  both(plumb_body_set_shape(world, 1, &shape, &error), twin.set_shape(BodyId{1}, field));
}

TEST_F(CMirror, ATriggerWithOptionsIsAStaticSensor) {
  desc.type = PLUMB_BODY_STATIC;
  desc.flags = PLUMB_BODY_SENSOR;
  desc.rotation = {1, 2, 3, 4};
  desc.layer = PLUMB_LAYER_PICKUP;
  desc.mask = 6;
  desc.user_data = 7;
  both(add(), twin.add_trigger(Box{{0.5f, 0.5f, 0.5f}}, {}, {{1, 2, 3, 4}, Layer::Pickup, 6, 7}));
}

TEST_F(CMirror, EachFieldOfAPartArrivesOnlyWithItsFlag) {
  const PlumbShape hull = point_shape(PLUMB_SHAPE_CONVEX_HULL, corners);
  std::vector<CompoundPart> parts{{.density = 2.0f},
                                  {.friction = 0.3f},
                                  {.restitution = 0.4f},
                                  {.friction_rule = CombineRule::Multiply},
                                  {.restitution_rule = CombineRule::Min},
                                  {.layer = Layer::Enemy},
                                  {.mask = LayerMask{77}},
                                  {.sensor = true},
                                  {.sensor = false},
                                  {.rolling_resistance = 0.05f},
                                  {.surface_velocity = Vec3{8, 9, 10}}};
  std::vector<PlumbPart> c_parts;
  for (CompoundPart& part : parts) {
    part.shape = ConvexHull{{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}}};
    part.position = {1, 2, 3};
    part.rotation = {4, 5, 6, 7};
    c_parts.push_back({sizeof(PlumbPart),
                       1U << c_parts.size(),
                       0,
                       &hull,
                       {1, 2, 3},
                       {4, 5, 6, 7},
                       2,
                       0.3f,
                       0.4f,
                       PLUMB_COMBINE_MULTIPLY,
                       PLUMB_COMBINE_MIN,
                       PLUMB_LAYER_ENEMY,
                       77,
                       0.05f,
                       {8, 9, 10}});
  }
  shape = compound_of(c_parts);
  both(add(), twin.add_body({.shape = Compound{parts}}));
  desc.flags = PLUMB_BODY_SENSOR;
  both(add(), twin.add_body({.shape = Compound{parts}, .sensor = true}));
}

TEST_F(CMirror, EachFieldOfAMaterialArrivesOnlyWithItsFlagAndWhereItIsSent) {
  const PlumbShape cube = shape;
  const PlumbPart parts[] = {part_of(cube), part_of(cube)};
  shape = compound_of(parts);
  const MaterialChange changes[] = {{.density = 2.0f},
                                    {.friction = 0.3f},
                                    {.restitution = 0.4f},
                                    {.friction_rule = CombineRule::Multiply},
                                    {.restitution_rule = CombineRule::Min},
                                    {.rolling_resistance = 0.05f},
                                    {.surface_velocity = Vec3{8, 9, 10}}};
  PlumbMaterialChange c_change{
      sizeof(c_change),  1,     2,         0.3f, 0.4f, PLUMB_COMBINE_MULTIPLY,
      PLUMB_COMBINE_MIN, 0.05f, {8, 9, 10}};
  ok(add());
  copy_to_twin();
  for (const MaterialChange& change : changes) {
    both(plumb_body_set_material(world, id, &c_change, 1, &error),
         twin.set_material(BodyId{id}, change, 1));
    both(plumb_body_set_material(world, id, &c_change, PLUMB_ALL_COLLIDERS, &error),
         twin.set_material(BodyId{id}, change));
    c_change.flags *= 2;
  }
  both(plumb_body_set_layers(world, id, PLUMB_LAYER_ENEMY, 77, 0, &error),
       twin.set_layers(BodyId{id}, Layer::Enemy, 77, 0));
  both(plumb_body_set_layers(world, id, PLUMB_LAYER_USER8, 5, PLUMB_ALL_COLLIDERS, &error),
       twin.set_layers(BodyId{id}, Layer::User8, 5));
}

TEST_F(CMirror, TypesAndSwitchesArrive) {
  add_cube(0.499f);
  const BodyId body{id};
  for (const BodyType type : {BodyType::Kinematic, BodyType::Static, BodyType::Dynamic}) {
    both(plumb_body_set_type(world, id, static_cast<std::uint32_t>(type), &error),
         twin.set_body_type(body, type));
  }
  for (const std::uint32_t on : {0U, 256U, 0U, 1U}) {
    both(plumb_body_set_enabled(world, id, on, &error), twin.set_enabled(body, on != 0));
    both(plumb_body_set_pair_ignored(world, 1, id, on, &error),
         twin.set_pair_ignored(BodyId{1}, body, on != 0));
    expect_read(plumb_body_is_enabled, on != 0 ? 1U : 0U);
    step(1);
  }
}

}  // namespace
}  // namespace plumb::testing::mirror_shapes_test
