#include <array>
#include <limits>
#include <vector>

#include "bench/heap.hpp"
#include "capi/fixture.hpp"

namespace plumb::testing::memory_test {
namespace {

constexpr PlumbVec3 down{0, -1, 0};

TEST_F(CWorld, ARayAllocatesNothingWithAnyOptions) {
  const std::size_t at_start = bench::heap::allocation_count();
  add_busy_scene();
  const std::array<float, 9> heights{0, 0, 0, 0, 1, 0, 0, 0, 0};
  shape = height_field(3, heights, {4, 1, 4});
  desc.type = PLUMB_BODY_STATIC;
  desc.position = {};
  ok(add());
  PlumbCheckpoint* past = nullptr;
  ok(plumb_world_save(world, &past, &error));
  ok(plumb_world_step(world, &error));
  const std::array<PlumbBodyId, 2> excluded{2, 3};
  const PlumbQueryOptions options{sizeof(options),
                                  PLUMB_QUERY_INCLUDE_SENSORS,
                                  PLUMB_ALL_LAYERS,
                                  2,
                                  {0, 0, 0, 1},
                                  excluded.data(),
                                  past};

  const std::size_t built = bench::heap::allocation_count();
  ASSERT_GT(built, at_start) << "allocations are not being counted";
  const PlumbPosition from{0.25f, 9, 0};
  PlumbHit hit{};
  ok(plumb_world_raycast(world, &from, &down, 20, nullptr, &hit, sizeof(hit), &error));
  EXPECT_EQ(hit.body, 2U);
  ok(plumb_world_raycast(world, &from, &down, 20, &options, &hit, sizeof(hit), &error));
  EXPECT_EQ(hit.body, id);
  EXPECT_EQ(bench::heap::allocation_count(), built);
  ok(plumb_checkpoint_destroy(&past, &error));
}

TEST_F(CWorld, ASteadyStepWithInputAllocatesNothing) {
  const PlumbCharacterDesc hero = character_at({0, 1, 0});
  ok(plumb_character_add(world, &hero, &id, &error));
  const PlumbCharacterInput input{id, 1, 0, 0};
  const PlumbCharacterReport* reports = nullptr;
  std::uint32_t count = 0;
  std::size_t warm = 0;
  for (int tick = 0; tick < 60; ++tick) {
    if (tick == 30) warm = bench::heap::allocation_count();
    ok(plumb_world_step_with(world, nullptr, &input, sizeof(input), 1, &error));
    ok(plumb_world_character_reports(world, &reports, &count, &error));
  }
  EXPECT_EQ(count, 1U);
  EXPECT_EQ(bench::heap::allocation_count(), warm);
}

TEST_F(CWorld, BadInputIsRefusedBeforeALargeShapeIsCopied) {
  constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
  constexpr PlumbVec3 no_vector{not_a_number, 0, 0};
  constexpr PlumbPosition nowhere{not_a_number, 0, 0};
  constexpr PlumbPosition here{};
  std::vector<PlumbVec3> points(300'000);
  const PlumbShape mesh = point_shape(PLUMB_SHAPE_TRIANGLE_MESH, points);
  const PlumbShape bad_ball = round_shape(PLUMB_SHAPE_SPHERE, -1);
  const std::array parts{part_of(mesh), part_of(bad_ball)};
  const std::vector<PlumbPart> many(201, part_of(mesh));
  PlumbHit hit{};

  const std::size_t in_use = bench::heap::reset_peak();
  refused(plumb_body_add_trigger(world, &mesh, &nowhere, &id, &error), "position.x");
  refused(plumb_body_set_shape(world, 9, &mesh, &error), "no body 9", PLUMB_UNKNOWN_ID);
  refused(plumb_world_shape_cast(world, &mesh, &here, &no_vector, 1, nullptr, &hit, sizeof(hit),
                                 &error),
          "direction.x");
  refused(
      plumb_world_shape_cast(world, &mesh, &here, &down, 1, nullptr, nullptr, sizeof(hit), &error),
      "hit is null");
  refused(plumb_world_overlap(world, &mesh, &nowhere, nullptr, nullptr, 0, &id, &error),
          "position.x");
  refused(plumb_world_overlap(world, &mesh, &here, nullptr, nullptr, 1, &id, &error),
          "ids is null");
  shape = compound_of(parts);
  refused(add(), "parts[1]: sphere radius");
  shape = compound_of(many);
  refused(add(), "in all parts");
  shape = mesh;
  desc.friction = not_a_number;
  refused(add(), "friction");
  points.back() = no_vector;
  refused(add(), "shape points[299999]");
  EXPECT_LT(bench::heap::peak_bytes() - in_use, 100'000U);
}

}  // namespace
}  // namespace plumb::testing::memory_test
