// Queries, from C and from C++.

#include <array>
#include <bit>
#include <string>
#include <thread>
#include <vector>

#include "capi/mirror.hpp"

namespace plumb::testing::mirror_queries_test {
namespace {

constexpr PlumbPosition from{0.125f, 9, 0.25f};
constexpr PlumbVec3 down{0, -2, 0};

RayHit in_cpp(const PlumbHit& hit) {
  return {BodyId{hit.body},
          std::bit_cast<Position>(hit.point),
          std::bit_cast<Vec3>(hit.normal),
          hit.distance,
          hit.collider,
          hit.triangle};
}

/// From the top: a compound that has since moved down, a trigger, a height field and the floor.
class CQueries : public CMirror {
 protected:
  CQueries() {
    const PlumbShape cube = shape;
    const PlumbPosition trigger_place{0, 7, 0};
    std::array parts{part_of(cube), part_of(cube)};
    parts[0].position.x = 3;
    shape = compound_of(parts);
    desc.position.y = 6;
    ok(add());
    ok(plumb_body_add_trigger(world, &cube, &trigger_place, nullptr, &error));
    const std::array<float, 9> heights{0, 0, 0, 0, 1, 0, 0, 0, 0};
    shape = height_field(3, heights, {4, 1, 4});
    desc.type = PLUMB_BODY_STATIC;
    desc.position.y = 1;
    ok(add());
    copy_to_twin();
    ok(plumb_world_save(world, &past, &error));
    twin.save(twin_past);
    step(20);
    shape = cube;
    shape.half_extents = {0.25f, 4, 0.125f};
  }
  void TearDown() override {
    ok(plumb_checkpoint_destroy(&past, &error));
    CMirror::TearDown();
  }

  /// Asks all four, and returns what a ray and a shape hit first.
  std::array<PlumbHit, 2> expect_same(const PlumbQueryOptions* options,
                                      const QueryOptions& expected,
                                      const Shape& probe = Box{{0.25f, 4, 0.125f}}) {
    const auto start = std::bit_cast<Position>(from);
    const auto way = std::bit_cast<Vec3>(down);
    std::array<PlumbHit, 2> first{};
    ok(plumb_world_raycast(world, &from, &down, 20, options, first.data(), sizeof(PlumbHit),
                           &error));
    EXPECT_EQ(in_cpp(first[0]), twin.raycast(start, way, 20, expected)->value());
    ok(plumb_world_shape_cast(world, &shape, &from, &down, 20, options, &first[1], sizeof(PlumbHit),
                              &error));
    EXPECT_EQ(in_cpp(first[1]), twin.shape_cast(probe, start, way, 20, expected)->value());

    std::uint32_t count = 0;
    std::array<PlumbHit, 4> all{};
    ok(plumb_world_raycast_all(world, &from, &down, 20, options, all.data(), sizeof(PlumbHit), 4,
                               &count, &error));
    std::vector<RayHit> hits;
    for (const PlumbHit& hit : std::span(all).first(count)) hits.push_back(in_cpp(hit));
    EXPECT_EQ(hits, twin.raycast_all(start, way, 20, expected).value());
    std::vector<BodyId> ids(4);
    ok(plumb_world_overlap(world, &shape, &from, options,
                           reinterpret_cast<PlumbBodyId*>(ids.data()), 4, &count, &error));
    ids.resize(count);
    EXPECT_EQ(ids, twin.overlap(probe, start, expected).value());
    return first;
  }

  PlumbCheckpoint* past = nullptr;
  Checkpoint twin_past;
};

TEST_F(CQueries, EachOptionArrives) {
  const auto [ray, cast] = expect_same(nullptr, {});
  EXPECT_EQ(ray.body, 2U);
  EXPECT_EQ(ray.collider, 1U);
  PlumbQueryOptions options = default_query();
  EXPECT_TRUE(same_bits(expect_same(&options, {})[0], ray));

  options.mask = PLUMB_LAYER_LEVEL;
  EXPECT_EQ(expect_same(&options, {.mask = layer_mask(Layer::Level)})[0].body, 1U);

  options = default_query();
  options.flags = PLUMB_QUERY_INCLUDE_SENSORS;
  EXPECT_EQ(expect_same(&options, {.include_sensors = true})[0].body, 3U);

  options = default_query();
  const std::array<PlumbBodyId, 2> excluded{99, 2};
  options.exclude = excluded.data();
  options.exclude_count = 2;
  const PlumbHit hill = expect_same(&options, {.exclude = std::array{BodyId{99}, BodyId{2}}})[0];
  EXPECT_EQ(hill.body, 4U);
  EXPECT_GE(hill.triangle, 6U);

  options = default_query();
  options.rotation = {1, 0, 0, 1};
  EXPECT_GT(expect_same(&options, {.rotation = {1, 0, 0, 1}})[1].distance, cast.distance);

  options = default_query();
  options.at = past;
  EXPECT_EQ(expect_same(&options, {.at = &twin_past})[0].distance, 2.5f);
}

TEST_F(CQueries, ALargeShapeIsAskedAboutWhole) {
  std::vector<PlumbVec3> points(1500, corners[0]);
  points.insert(points.end(), std::begin(corners), std::end(corners));
  ConvexHull hull;
  for (const PlumbVec3& point : points) hull.points.push_back(std::bit_cast<Vec3>(point));
  shape = point_shape(PLUMB_SHAPE_CONVEX_HULL, points);
  EXPECT_EQ(expect_same(nullptr, {}, hull)[1].body, 2U);
}

TEST_F(CQueries, AMissIsAllZeros) {
  const PlumbVec3 up{0, 1, 0};
  const PlumbHit stale{1, 8, {2, 3, 4}, {5, 6, 7}, 9, 10, 11};
  PlumbHit hit = stale;
  ok(plumb_world_raycast(world, &from, &down, 1, nullptr, &hit, sizeof(hit), &error));
  EXPECT_TRUE(same_bits(hit, PlumbHit{}));
  hit = stale;
  shape = round_shape(PLUMB_SHAPE_SPHERE, 1);
  ok(plumb_world_shape_cast(world, &shape, &from, &up, 20, nullptr, &hit, sizeof(hit), &error));
  EXPECT_TRUE(same_bits(hit, PlumbHit{}));
}

TEST_F(CQueries, ManyThreadsGetTheirOwnAnswersAndErrors) {
  // All that one asker hears, as bytes. Each asks from a place of its own.
  const auto ask = [&](std::uint32_t asker) {
    const PlumbPosition start{0.05f * static_cast<float>(asker), 9, 0};
    PlumbQueryOptions options = default_query();
    options.at = asker % 2 == 0 ? past : nullptr;
    struct Heard {
      std::array<PlumbHit, 6> hits;
      std::array<std::uint32_t, 6> numbers;
      PlumbError error;
    } heard{};
    auto& [hits, numbers, own_error] = heard;
    constexpr std::uint32_t size = sizeof(PlumbHit);
    plumb_world_raycast(world, &start, &down, 20, &options, hits.data(), size, &own_error);
    plumb_world_shape_cast(world, &shape, &start, &down, 20, &options, &hits[1], size, &own_error);
    plumb_world_raycast_all(world, &start, &down, 20, &options, &hits[2], size, 4, numbers.data(),
                            &own_error);
    plumb_world_overlap(world, &shape, &start, &options, &numbers[2], 4, &numbers[1], &own_error);
    options.mask = 70'000 + asker;
    plumb_world_raycast(world, &start, &down, 20, &options, hits.data(), size, &own_error);
    EXPECT_EQ(numbers[0], 3U);
    EXPECT_TRUE(std::string(own_error.message).ends_with(std::to_string(options.mask)));
    return std::bit_cast<std::array<std::byte, sizeof(Heard)>>(heard);
  };
  std::vector<std::thread> threads;
  threads.reserve(4);
  for (std::uint32_t asker = 0; asker < 4; ++asker) {
    threads.emplace_back([&ask, asker, alone = ask(asker)] {
      for (int round = 0; round < 300; ++round) ASSERT_EQ(ask(asker), alone);
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(hash(), twin.state_hash64());
}

}  // namespace
}  // namespace plumb::testing::mirror_queries_test
