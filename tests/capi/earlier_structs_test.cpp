// A program that was built against an earlier interface goes on working. These are copies of its
// structs, for each that has grown since: never edit them.

#include <array>
#include <cstring>

#include "capi/mirror.hpp"

namespace plumb::testing::earlier_structs_test {
namespace {

struct Limits1 {
  std::uint32_t size;
  float max_coordinate, min_size, max_speed, max_spin, max_acceleration;
  float min_mass, max_mass, min_inertia, max_inertia, max_force, max_coefficient, max_step;
  std::int32_t max_tick_rate, max_substep_rate, max_threads;
  std::uint32_t max_bodies, max_compound_parts, max_hull_points, max_hull_vertices;
};

struct Limits2 {
  Limits1 first;
  std::uint32_t max_mesh_triangles, max_mesh_vertices, max_joints;
};

struct Event1 {
  std::uint32_t type;
  PlumbBodyId a, b;
  PlumbVec3 point;
  PlumbVec3 normal;
  float speed;
  float impulse;
  std::uint32_t collider_a, collider_b;
};

struct Part1;

struct Shape1 {
  std::uint32_t size;
  std::uint32_t kind;
  PlumbVec3 half_extents;
  float radius;
  float half_height;
  std::uint32_t count;
  const PlumbVec3* points;
  const Part1* parts;
};

struct Part1 {
  std::uint32_t size;
  std::uint32_t flags;
  PlumbVec3 position;
  PlumbQuat rotation;
  float density, friction, restitution;
  std::uint32_t friction_rule, restitution_rule;
  std::uint32_t layer, mask;
  const Shape1* shape;
};

struct BodyDesc1 {
  std::uint32_t size;
  std::uint32_t flags;
  std::uint32_t type;
  PlumbBodyId id;
  double user_data;
  PlumbVec3 position;
  PlumbQuat rotation;
  PlumbVec3 linear_velocity, angular_velocity;
  PlumbVec3 center_of_mass, inertia;
  float mass, density, friction, restitution;
  float linear_damping, angular_damping, gravity_scale;
  std::uint32_t friction_rule, restitution_rule;
  std::uint32_t layer, mask;
};

/// A struct with bytes after it that must not be written, and that would be refused if read.
template <class Struct>
struct Fenced {
  Fenced() { fence.fill(0xFFFFFFFF); }
  ~Fenced() {
    for (const std::uint32_t word : fence) EXPECT_EQ(word, 0xFFFFFFFF);
  }

  template <class Present>
  Present* as() {
    return reinterpret_cast<Present*>(this);
  }

  Struct value{};
  std::array<std::uint32_t, 16> fence{};
};

using CEarlier = CMirror;

TEST_F(CEarlier, DescriptionsAreFilledAndReadNoFurtherThanTheirSize) {
  Fenced<BodyDesc1> body;
  Fenced<Shape1> hull;
  Fenced<Shape1> compound;
  Fenced<std::array<Part1, 3>> parts;
  ok(plumb_body_desc_init(body.as<PlumbBodyDesc>(), sizeof(BodyDesc1), &error));
  EXPECT_EQ(body.value.size, sizeof(BodyDesc1));
  body.value.mask = 7;
  hull.value = {sizeof(Shape1), PLUMB_SHAPE_CONVEX_HULL, {}, 0, 0, 4, corners, nullptr};
  compound.value = {sizeof(Shape1), PLUMB_SHAPE_COMPOUND, {}, 0, 0, 3, nullptr, parts.value.data()};
  const ConvexHull points{{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}}};
  Compound expected;
  for (Part1& part : parts.value) {
    ok(plumb_part_init(reinterpret_cast<PlumbPart*>(&part), sizeof(Part1), &error));
    part.shape = &hull.value;
    part.position.x = static_cast<float>(expected.parts.size());
    expected.parts.push_back({.shape = points, .position = {part.position.x, 0, 0}});
  }

  both(plumb_body_add(world, body.as<PlumbBodyDesc>(), hull.as<PlumbShape>(), &id, &error),
       twin.add_body({.shape = points, .mask = 7}));
  both(plumb_body_add(world, body.as<PlumbBodyDesc>(), compound.as<PlumbShape>(), &id, &error),
       twin.add_body({.shape = expected, .mask = 7}));
  hull.value.kind = PLUMB_SHAPE_HEIGHT_FIELD;
  refused(plumb_body_set_shape(world, id, hull.as<PlumbShape>(), &error), "rows and columns");
}

TEST_F(CEarlier, EventsLieAtTheCallersStride) {
  for (int index = 0; index < 4; ++index) {
    desc.position = {2 * static_cast<float>(index), 0.499f, 0};
    ok(add());
  }
  ok(plumb_world_step(world, &error));
  std::array<PlumbEvent, 3> present{};
  Fenced<std::array<Event1, 3>> earlier;
  std::uint32_t count = 0;
  ok(plumb_world_events(world, present.data(), sizeof(PlumbEvent), 3, &count, &error));
  ok(plumb_world_events(world, earlier.as<PlumbEvent>(), sizeof(Event1), 3, &count, &error));
  EXPECT_EQ(count, 4U);
  for (std::uint32_t index = 0; index < 3; ++index) {
    Event1 expected{};
    std::memcpy(&expected, &present[index], sizeof(expected));
    EXPECT_TRUE(same_bits(earlier.value[index], expected));
    EXPECT_EQ(earlier.value[index].b, 2 + index);
  }
}

TEST_F(CEarlier, LimitsEndWhereTheyDid) {
  Fenced<Limits1> found;
  found.value.size = sizeof(Limits1);
  ok(plumb_limits(found.as<PlumbLimits>(), &error));
  EXPECT_EQ(found.value.size, sizeof(Limits1));
  EXPECT_EQ(found.value.max_hull_vertices, limits::max_hull_vertices);

  Fenced<Limits2> second;
  second.value.first.size = sizeof(Limits2);
  ok(plumb_limits(second.as<PlumbLimits>(), &error));
  EXPECT_EQ(second.value.max_joints, limits::max_joints);
}

TEST_F(CEarlier, ASizeThatNoReleaseHadIsRefused) {
  for (const std::size_t size : {sizeof(BodyDesc1) - 4, sizeof(BodyDesc1) + 4}) {
    desc.size = static_cast<std::uint32_t>(size);
    refused(add(), "desc has size");
    refused(plumb_body_desc_init(&desc, desc.size, &error), "desc has size");
  }
  PlumbEvent event{};
  refused(plumb_world_events(world, &event, sizeof(Event1) + 2, 1, &id, &error), "events has size");
}

}  // namespace
}  // namespace plumb::testing::earlier_structs_test
