// Bad shapes, changes, joints and queries are refused by name, and change nothing.

#include <array>
#include <limits>

#include "capi/fixture.hpp"

namespace plumb::testing::bad_input_test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr std::uint32_t wild = 0xFFFFFFFF;
constexpr PlumbVec3 up{0, 1, 0};
constexpr PlumbPosition above{0, 1, 0};

class CBadInput : public CWorld {
 protected:
  CBadInput() {
    add_busy_scene();
    before_ = hash();
  }
  void TearDown() override {
    EXPECT_EQ(hash(), before_);
    EXPECT_EQ(hit.body, 77U);
    EXPECT_EQ(count, 77U);
    CWorld::TearDown();
  }

  /// By every call that takes a shape, alone and as a part.
  void refuse_shape(const PlumbShape& bad, std::string_view words) {
    const std::array parts{part_of(shape), part_of(bad)};
    const PlumbShape compound = compound_of(parts);
    refuse_whole(&bad, words);
    refuse_whole(&compound, words);
  }

  void refuse_whole(const PlumbShape* bad, std::string_view words) {
    refused(plumb_body_add(world, &desc, bad, &count, &error), words);
    refused(plumb_body_add_trigger(world, bad, &above, &count, &error), words);
    refused(plumb_body_set_shape(world, 2, bad, &error), words);
    refused(plumb_world_shape_cast(world, bad, &above, &up, 1, nullptr, &hit, sizeof(hit), &error),
            words);
    refused(plumb_world_overlap(world, bad, &above, nullptr, nullptr, 0, &count, &error), words);
  }

  /// By all four queries.
  void refuse_query(const PlumbPosition* start, const PlumbQueryOptions& options,
                    std::string_view words, PlumbStatus code = PLUMB_BAD_ARGUMENT) {
    constexpr std::uint32_t size = sizeof(hit);
    refused(plumb_world_raycast(world, start, &up, 1, &options, &hit, size, &error), words, code);
    refused(plumb_world_raycast_all(world, start, &up, 1, &options, &hit, size, 1, &count, &error),
            words, code);
    refused(plumb_world_shape_cast(world, &shape, start, &up, 1, &options, &hit, size, &error),
            words, code);
    refused(plumb_world_overlap(world, &shape, start, &options, nullptr, 0, &count, &error), words,
            code);
  }

  PlumbHit hit{77, 0, {}, {}, 0, 0, 0};
  std::uint32_t count = 77;

 private:
  std::uint64_t before_ = 0;
};

/// A copy with one field changed.
template <class Struct, class Field, class Value>
Struct with(Struct copy, Field Struct::* field, Value value) {
  copy.*field = value;
  return copy;
}

TEST_F(CBadInput, HullsAndMeshes) {
  std::array<PlumbVec3, 4> points = std::to_array(corners);
  std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
  const PlumbShape hull = point_shape(PLUMB_SHAPE_CONVEX_HULL, points);
  const PlumbShape mesh = point_shape(PLUMB_SHAPE_TRIANGLE_MESH, points, indices);
  for (const PlumbShape& good : {hull, mesh}) {
    refuse_shape(with(good, &PlumbShape::points, nullptr), "shape points is null");
    refuse_shape(with(good, &PlumbShape::count, wild), "shape count must be at most");
    points[2].z = not_a_number;
    refuse_shape(good, "shape points[2] must be finite");
    points[2].z = 0;
  }
  refuse_shape(with(mesh, &PlumbShape::indices, nullptr), "shape indices is null");
  refuse_shape(with(mesh, &PlumbShape::index_count, wild), "index_count must be at most");
  refuse_shape(with(mesh, &PlumbShape::index_count, 5U), "index_count must be a multiple of 3");
  refuse_shape(with(mesh, &PlumbShape::index_count, 0U), "shape count must be a multiple of 3");
  refuse_shape(point_shape(PLUMB_SHAPE_TRIANGLE_MESH, {}), "triangles");
  indices[5] = 4;
  refuse_shape(mesh, "has 4 at 5, out of range for 4 vertices");
}

TEST_F(CBadInput, HeightFields) {
  std::array<float, 6> heights{};
  const PlumbShape field = height_field(2, heights, {1, 1, 1});
  refuse_shape(with(field, &PlumbShape::heights, nullptr), "shape heights is null");
  refuse_shape(with(field, &PlumbShape::count, wild), "count must be rows × columns");
  refuse_shape(with(field, &PlumbShape::columns, 1U), "at least 2");
  // In 32 bits, rows × columns would come to the count.
  refuse_shape(with(with(field, &PlumbShape::rows, 0x80000003), &PlumbShape::columns, 2U),
               "triangle count");
  refuse_shape(with(field, &PlumbShape::field_size, PlumbVec3{1, 0, 1}), "field_size.y");
  heights[4] = not_a_number;
  refuse_shape(field, "shape heights[4] must be finite");
}

TEST_F(CBadInput, PlainShapesAndCompounds) {
  refuse_whole(nullptr, "shape is null");
  refuse_shape(with(shape, &PlumbShape::kind, PLUMB_SHAPE_NONE + 1U), "shape kind");
  refuse_shape(round_shape(PLUMB_SHAPE_CYLINDER, not_a_number, 1), "cylinder radius");

  std::array parts{part_of(shape)};
  PlumbShape compound = compound_of(parts);
  parts[0].flags = PLUMB_PART_SENSOR | PLUMB_PART_SOLID;
  refuse_whole(&compound, "both SENSOR and SOLID");
  parts[0] = part_of(compound);
  refuse_whole(&compound, "cannot be a compound");
  parts[0].shape = nullptr;
  refuse_whole(&compound, "part shape is null");
  compound.parts = nullptr;
  refuse_whole(&compound, "shape parts is null");
  compound.count = wild;
  refuse_whole(&compound, "shape count must be at most");
  compound.count = 0;
  refuse_whole(&compound, "compound parts");
}

TEST_F(CBadInput, Changes) {
  auto change = sized<PlumbMaterialChange>();
  refused(plumb_body_add_trigger(world, &shape, nullptr, &count, &error), "position is null");
  refused(plumb_body_set_type(world, 2, 256, &error), "type");
  refused(plumb_body_set_layers(world, 2, 0x10001, 1, 0, &error), "layer must be at most");
  refused(plumb_body_set_layers(world, 2, 1, 0x10001, 0, &error), "mask must be at most");
  refused(plumb_body_set_layers(world, 2, 1, 1, -2, &error), "collider");
  refused(plumb_body_set_material(world, 2, nullptr, 0, &error), "change is null");
  refused(plumb_body_set_material(world, 2, &change, 1, &error), "collider");
  change.flags = PLUMB_MATERIAL_HAS_FRICTION;
  change.friction = not_a_number;
  refused(plumb_body_set_material(world, 2, &change, 0, &error), "friction");
  change.flags = 2 * PLUMB_MATERIAL_HAS_SURFACE_VELOCITY;
  refused(plumb_body_set_material(world, 2, &change, 0, &error), "flags", PLUMB_UNSUPPORTED);
  refused(plumb_body_set_enabled(world, 9, 0, &error), "no body 9", PLUMB_UNKNOWN_ID);
  refused(plumb_body_set_pair_ignored(world, 2, 9, 1, &error), "no body 9", PLUMB_UNKNOWN_ID);
}

TEST_F(CBadInput, Joints) {
  const PlumbJointDesc hinge = joint_between(1, 2, PLUMB_JOINT_HINGE);
  PlumbJointMotor motor{};
  const auto join = [&](const PlumbJointDesc& joint) {
    return plumb_joint_add(world, &joint, &motor, &count, &error);
  };
  refused(join(hinge), "motor has size 0");
  ok(plumb_joint_motor_init(&motor, sizeof(motor), &error));
  refused(plumb_joint_add(world, nullptr, nullptr, &count, &error), "desc is null");
  refused(join(with(hinge, &PlumbJointDesc::kind, 256U + PLUMB_JOINT_HINGE)), "kind");
  refused(join(with(hinge, &PlumbJointDesc::flags, 1U << 30U)), "desc flags", PLUMB_UNSUPPORTED);
  refused(join(with(hinge, &PlumbJointDesc::friction, not_a_number)), "friction");
  refused(join(with(hinge, &PlumbJointDesc::b, 9U)), "no body 9", PLUMB_UNKNOWN_ID);
  motor.flags = 2 * PLUMB_MOTOR_HAS_ROTATION;
  refused(plumb_joint_set_motor(world, 1, &motor, &error), "motor flags", PLUMB_UNSUPPORTED);
  refused(plumb_joint_set_limits(world, 9, nullptr, &error), "no joint 9", PLUMB_UNKNOWN_ID);
  refused(plumb_joint_state(world, 1, nullptr, &error), "state is null");
  refused(plumb_joint_remove(nullptr, 1, &count, &error), "world is null");
  refused(plumb_world_joint_ids(world, nullptr, 1, &count, &error), "ids is null");
}

TEST_F(CBadInput, Queries) {
  const PlumbQueryOptions good = default_query();
  const PlumbPosition nowhere{0, not_a_number, 0};
  refuse_query(nullptr, good, "is null");
  refuse_query(&nowhere, good, ".y must be finite");
  refuse_query(&above, PlumbQueryOptions{}, "options has size 0");
  refuse_query(&above, with(good, &PlumbQueryOptions::flags, 2U), "options flags",
               PLUMB_UNSUPPORTED);
  refuse_query(&above, with(good, &PlumbQueryOptions::mask, wild), "options mask");
  refuse_query(&above, with(good, &PlumbQueryOptions::exclude_count, 1U), "exclude is null");
  refuse_query(&above, with(good, &PlumbQueryOptions::exclude_count, wild), "exclude_count");
  refuse_query(&above,
               with(good, &PlumbQueryOptions::at, reinterpret_cast<PlumbCheckpoint*>(world)),
               "something else");

  constexpr std::uint32_t size = sizeof(hit);
  refused(plumb_world_raycast(world, &above, nullptr, 1, &good, &hit, size, &error),
          "direction is null");
  refused(plumb_world_raycast(world, &above, &up, not_a_number, &good, &hit, size, &error),
          "max_distance");
  refused(plumb_world_raycast(world, &above, &up, 1, &good, nullptr, size, &error), "hit is null");
  refused(plumb_world_raycast(world, &above, &up, 1, &good, &hit, 4, &error), "hit has size 4");
  refused(plumb_world_raycast_all(world, &above, &up, 1, &good, nullptr, size, 1, &count, &error),
          "hits is null");
  refused(plumb_world_overlap(world, &shape, &above, &good, nullptr, 0, nullptr, &error),
          "count is null");
  refused(plumb_world_debug_lines(world, 0, nullptr, 4, 0, &count, &error), "lines has size 4");
  refused(plumb_world_debug_lines(world, 16, nullptr, sizeof(PlumbDebugLine), 0, &count, &error),
          "flags", PLUMB_UNSUPPORTED);
}

}  // namespace
}  // namespace plumb::testing::bad_input_test
