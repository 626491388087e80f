#include <gtest/gtest.h>

#include <algorithm>

#include "snapshot/support.hpp"

namespace plumb::testing::diff_test {
namespace {

using Lines = std::vector<std::string>;

Lines differences(const Bytes& first, const Bytes& second, std::size_t most = 1000) {
  const std::vector<SnapshotDifference> found = diff_snapshots(first, second, most).value();
  Lines lines;
  for (const SnapshotDifference& each : found) {
    lines.push_back(each.subject + " " + each.field + ": " + each.first + " / " + each.second);
  }
  return lines;
}

Bytes world_of(const std::vector<BodyDesc>& bodies, int ticks = 0) {
  World world;
  for (const BodyDesc& body : bodies) world.add_body(body).value();
  for (int tick = 0; tick < ticks; ++tick) world.step();
  return world.snapshot();
}

ConvexHull wedge(float length) { return {{{0, 0, 0}, {length, 0, 0}, {0, 1, 0}, {0, 0, 1}}}; }

TEST(Diff, FindsNothingBetweenEqualWorldsWithOrWithoutAssets) {
  EXPECT_EQ(differences(sample_world(9).snapshot(), sample_world(9).snapshot({.assets = false})),
            Lines{});
}

TEST(Diff, NamesTheBodyAndTheFieldOfOneLastBit) {
  const BodyDesc ball{.shape = Sphere{1}, .position = {0, 1, 0}};
  const Bytes first = world_of({ball, ball});
  const Bytes second = world_of({ball, {.shape = Sphere{1}, .position = {0, 1 + 0x1p-52, 0}}});
  EXPECT_EQ(differences(first, second),
            Lines{"body 2 position: [0, 1, 0] / [0, 1.0000000000000002, 0]"});
  EXPECT_EQ(diff_snapshots(first, second).value().at(0).body, BodyId{2});
}

TEST(Diff, NamesCollidersAndBodiesThatOnlyOneHas) {
  const Bytes first = world_of({{.shape = Compound{{{wedge(1)}, {Sphere{1}}}}}});
  const Bytes second = world_of(
      {{.type = BodyType::Kinematic, .shape = Compound{{{wedge(1)}, {Sphere{2}}, {wedge(2)}}}},
       {.shape = wedge(3)}});
  EXPECT_EQ(differences(first, second),
            (Lines{"world next_body_id: 2 / 3", "body 1 type: dynamic / kinematic",
                   "body 1 colliders: 2 / 3", "body 1 collider 1 radius: 1 / 2",
                   "body 2 exists: false / true"}));
}

TEST(Diff, TellsOneHullFromAnother) {
  const Lines lines = differences(world_of({{.shape = wedge(1)}}), world_of({{.shape = wedge(2)}}));
  ASSERT_EQ(lines.size(), 1U);
  EXPECT_TRUE(lines[0].starts_with("body 1 collider 0 asset: ")) << lines[0];
}

TEST(Diff, ListsTheWorldThenBodiesThenContactsUpToTheLimit) {
  const Bytes first = sample_world(2).snapshot();
  const Bytes second = sample_world(3).snapshot();
  const Lines lines = differences(first, second);
  ASSERT_GT(lines.size(), 20U);
  EXPECT_EQ(lines[0], "world tick: 2 / 3");
  EXPECT_TRUE(lines[1].starts_with("body 2 ")) << lines[1];
  EXPECT_TRUE(lines.back().starts_with("contact ")) << lines.back();
  EXPECT_TRUE(std::is_partitioned(lines.begin() + 1, lines.end(), [](const std::string& line) {
    return line.starts_with("body");
  }));
  EXPECT_EQ(differences(first, second, 3), Lines(lines.begin(), lines.begin() + 3));
}

TEST(Diff, ComparesOnlyTheDurablePartsOfTwoRevisions) {
  Bytes bytes = sample_world(5).snapshot();
  const Bytes other = from_other_revision(bytes);
  EXPECT_EQ(differences(bytes, other),
            Lines{"world simulation_revision: " + std::to_string(simulation_revision()) + " / " +
                  std::to_string(simulation_revision() + 1)});
  EXPECT_EQ(differences(other, other), Lines{});
  bytes.back() ^= std::byte{1};
  EXPECT_EQ(differences(other, from_other_revision(bytes)).size(), 1U);
}

TEST(Diff, SaysWhichOfTheTwoIsBad) {
  const Bytes good = World().snapshot();
  EXPECT_TRUE(diff_snapshots({}, good).error().message.starts_with("first: not a snapshot"));
  EXPECT_TRUE(diff_snapshots(good, {}).error().message.starts_with("second: not a snapshot"));
}

}  // namespace
}  // namespace plumb::testing::diff_test
