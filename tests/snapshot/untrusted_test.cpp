#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "snapshot/support.hpp"
#include "support/random.hpp"
#include "world/snapshot/contents.hpp"

namespace plumb::testing::untrusted_test {
namespace {

using namespace snapshot;

constexpr std::size_t header_size = sizeof(SnapshotHeader);
constexpr float nan = std::numeric_limits<float>::quiet_NaN();

::testing::AssertionResult refused(const Bytes& bytes, std::string_view cause) {
  World world = sample_world(0);
  const Bytes before = world.snapshot();
  const Result<LoadReport> report = world.load(bytes);
  if (report) return ::testing::AssertionFailure() << "it loads, in spite of: " << cause;
  if (world.snapshot() != before) return ::testing::AssertionFailure() << "the world changed";
  if (report.error().message.find(cause) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << report.error().message << "\n  lacks: " << cause;
}

/// A snapshot with this durable part, and no contacts.
Bytes with_durable_part(std::initializer_list<int> values) {
  const SnapshotHeader header{.revision = simulation_revision(), .durable_size = values.size()};
  Bytes bytes(header_size + values.size() + 1);
  std::memcpy(bytes.data(), &header, header_size);
  std::size_t place = header_size;
  for (const int value : values) bytes[place++] = static_cast<std::byte>(value);
  return resealed(bytes);
}

TEST(Untrusted, EveryTruncationAndEveryAlteredByteIsRefused) {
  const Bytes good = sample_world(20).snapshot();
  World world;
  for (std::size_t place = 0; place < good.size(); ++place) {
    const Bytes cut(good.begin(), good.begin() + static_cast<std::ptrdiff_t>(place));
    ASSERT_FALSE(world.load(cut)) << place;
    ASSERT_FALSE(world.load(resealed(cut))) << place;
    Bytes altered = good;
    altered[place] ^= static_cast<std::byte>(1U << (place % 8));
    ASSERT_FALSE(world.load(altered)) << place;
  }
}

TEST(Untrusted, TheMessageSaysWhatIsWrongWithTheFile) {
  const Bytes good = sample_world(20).snapshot();
  EXPECT_TRUE(is_snapshot(good));
  EXPECT_TRUE(refused({}, "not a snapshot"));
  EXPECT_TRUE(refused(Bytes(100), "not a snapshot"));
  EXPECT_TRUE(refused({good.begin(), good.end() - 1}, "truncated"));

  Bytes bytes = good;
  bytes.emplace_back();
  EXPECT_TRUE(refused(bytes, "longer than its header says"));
  EXPECT_TRUE(refused(resealed(bytes), "bytes that belong to nothing"));
  bytes = good;
  bytes.back() ^= std::byte{1};
  EXPECT_TRUE(refused(bytes, "checksum"));
  bytes = good;
  bytes[offsetof(SnapshotHeader, format_version)] = std::byte{99};
  EXPECT_TRUE(refused(resealed(bytes), "format version 99"));
  EXPECT_EQ(World().load(bytes).error().code, ErrorCode::Unsupported);
}

TEST(Untrusted, CountsAndNumbersAreCheckedBeforeTheyAreUsed) {
  EXPECT_EQ(restore_physics(with_durable_part({1, 5})).value().tick(), 5U);
  EXPECT_TRUE(refused(with_durable_part({0x80, 1, 0xFF, 0xFF, 0xFF, 0xFF, 0x7F}),
                      "bodies has a count that the bytes left cannot hold"));
  EXPECT_TRUE(refused(with_durable_part({8, 0x80, 0x80, 0x80, 0x80, 0x10}), "tick_rate is too"));
  EXPECT_TRUE(refused(with_durable_part({1, 255, 255, 255, 255, 255, 255, 255, 255, 255, 2}),
                      "tick is too large"));
  EXPECT_TRUE(refused(with_durable_part({4, 0, 0}), "gravity is cut short"));
  EXPECT_TRUE(refused(with_durable_part({0x80, 0x80, 0x80, 1}), "its format version lacks"));
}

/// The sample world, to be changed in ways that no world can be.
class Forgery : public ::testing::Test {
 protected:
  static constexpr std::size_t floor = 0, crate = 1, ball = 3, capsule = 4, compound = 5, lift = 6;

  /// Then undoes the change.
  ::testing::AssertionResult is_refused_for(std::string_view cause) {
    const Bytes bytes = write_snapshot(contents);
    contents = genuine;
    return refused(bytes, cause);
  }

  Globals& globals() { return contents.image.globals; }
  BodyImage& body(std::size_t index) { return contents.image.bodies.at(index); }
  BodyPlan::Part& part(std::size_t index) { return body(index).plan.parts.at(0); }

  /// Between the first colliders of the bodies with these ids.
  ContactImage& contact(ColliderKey a, ColliderKey b) {
    std::vector<ContactImage>& all = contents.image.contacts;
    const auto found = std::ranges::find(all, PairKey{a << 16U, b << 16U}, &ContactImage::key);
    return all.at(static_cast<std::size_t>(found - all.begin()));
  }

  const SnapshotContents genuine = read_snapshot(sample_world(60).snapshot()).value();
  SnapshotContents contents = genuine;
};

TEST_F(Forgery, OfTheWorldIsRefused) {
  EXPECT_TRUE(restore_physics(write_snapshot(contents)));
  globals().tick_rate = 0;
  EXPECT_TRUE(is_refused_for("world: tick_rate must be from 1"));
  globals().substep_rate = 1'000'000;
  EXPECT_TRUE(is_refused_for("substep_rate"));
  globals().gravity.x = nan;
  EXPECT_TRUE(is_refused_for("gravity must be finite"));
  globals().next_body_id = 1ULL << 33U;
  EXPECT_TRUE(is_refused_for("next_body_id"));
  body(1).plan.info.id = BodyId{1};
  EXPECT_TRUE(is_refused_for("bodies must ascend"));
  contents.image.bodies.back().plan.info.id = BodyId{301};
  EXPECT_TRUE(is_refused_for("body 301: id must be from 1 to 300"));
  contents.image.unreported_ends.push_back((2ULL << 32U) | 2U);
  EXPECT_TRUE(is_refused_for("unreported_ends must hold pairs"));
  contents.touching.pop_back();
  EXPECT_TRUE(is_refused_for("reported_touching does not match"));
  contents.assets[0].points[1].x = 2;
  EXPECT_TRUE(is_refused_for("another hash"));
  contents.assets[0].points[1].x = nan;
  EXPECT_TRUE(is_refused_for("points[1].x must be finite"));
  contents.assets[0].points.resize(3);
  EXPECT_TRUE(is_refused_for("snapshot is invalid: asset "));
}

TEST_F(Forgery, OfABodyIsRefused) {
  body(floor).status.awake = true;
  EXPECT_TRUE(is_refused_for("body 1: a static body cannot be awake"));
  body(floor).plan.velocity.x = 1;
  EXPECT_TRUE(is_refused_for("cannot have a velocity"));
  body(crate).plan.info.type = BodyType{3};  // NOLINT(*EnumCastOutOfRange)
  EXPECT_TRUE(is_refused_for("body 2: type is not a body type"));
  body(crate).plan.pose.rotation = {0, 0, 0, 2};
  EXPECT_TRUE(is_refused_for("rotation must have unit length"));
  body(crate).plan.pose.position.y = 2e9f;
  EXPECT_TRUE(is_refused_for("position.y"));
  body(crate).plan.parts.clear();
  EXPECT_TRUE(is_refused_for("a body with no colliders"));
  body(ball).plan.velocity.y = -0.0f;
  EXPECT_TRUE(is_refused_for("linear_velocity must not be -0"));
  body(ball).plan.recipe.mass = -1;
  EXPECT_TRUE(is_refused_for("mass must be from"));
  body(ball).status.loaded = false;
  EXPECT_TRUE(is_refused_for("marked as loaded"));
  body(ball).status.steering = Steering::ToTarget;
  EXPECT_TRUE(is_refused_for("kinematic and awake"));
  body(capsule).status.awake = true;
  body(capsule).plan.velocity.z = 1;
  EXPECT_TRUE(is_refused_for("a locked axis"));
  body(lift).status.steering = Steering::Arrived;
  EXPECT_TRUE(is_refused_for("a target needs"));
  part(ball).shape.radius = 0;
  EXPECT_TRUE(is_refused_for("sphere radius"));
  part(crate).shape.radius = 1;
  EXPECT_TRUE(is_refused_for("a size that its kind lacks"));
  part(crate).info.material.density = 1e30f;
  EXPECT_TRUE(is_refused_for("snapshot is invalid: body 2: "));
  part(compound).shape.asset = 1;
  EXPECT_TRUE(is_refused_for("asset must be one of the snapshot's"));
}

TEST_F(Forgery, OfAContactIsRefused) {
  contents.image.contacts.push_back(contents.image.contacts.back());
  EXPECT_TRUE(is_refused_for("contacts must ascend"));
  contact(2, 3).key.second += 1;
  EXPECT_TRUE(is_refused_for("contact 2-3.1: one of its colliders does not exist"));
  contact(2, 3).key = {3U << 16U, 2U << 16U};
  EXPECT_TRUE(is_refused_for("wrong sides"));
  part(crate).info.mask = 0;
  EXPECT_TRUE(is_refused_for("cannot collide"));
  contact(1, 2).color = 1;
  EXPECT_TRUE(is_refused_for("color must be from 22 to 31"));
  contact(1, 6).color = 23;
  std::next(&contact(1, 6))->color = 23;
  EXPECT_TRUE(is_refused_for("color is used twice"));
  contact(1, 2).point_count = 5;
  EXPECT_TRUE(is_refused_for("point_count"));
  contact(1, 2).point_count = 0;
  EXPECT_TRUE(is_refused_for("no points cannot touch"));
  contact(1, 4).response.normal_forces[2] = 1;
  EXPECT_TRUE(is_refused_for("beyond point_count"));
  contact(1, 2).manifold.normal = {};
  EXPECT_TRUE(is_refused_for("normal must have unit length"));
  contact(1, 2).response.normal_forces[0] = -1;
  EXPECT_TRUE(is_refused_for("a point's force"));
  contact(1, 2).manifold.points[1].separation = nan;
  EXPECT_TRUE(is_refused_for("separation must be finite"));
}

TEST(ForgeryOfGameplay, IsRefused) {
  const SnapshotContents genuine = read_snapshot(gameplay_world(20).snapshot()).value();
  SnapshotContents contents = genuine;
  const auto is_refused_for = [&](std::string_view cause) {
    return refused(write_snapshot(std::exchange(contents, genuine)), cause);
  };
  const auto groove = [&]() -> BodyPlan& { return contents.image.bodies[1].plan; };
  const auto asset = [&]() -> AssetRecord& {
    return contents.assets[groove().parts[0].shape.asset];
  };
  const auto second_patch = [&] {
    return std::ranges::find(contents.image.contacts,
                             PairKey{2U << 16U, (3U << 16U) | (1ULL << patch_shift)},
                             &ContactImage::key);
  };
  ASSERT_NE(second_patch(), contents.image.contacts.end());

  asset().points.pop_back();
  EXPECT_TRUE(is_refused_for("a vertex out of range"));
  asset().form = AssetForm{99};
  EXPECT_TRUE(is_refused_for("no known kind"));
  groove().parts[0].shape.asset = contents.image.bodies[3].plan.parts[0].shape.asset;
  EXPECT_TRUE(is_refused_for("asset is of another kind"));
  groove().info.enabled = false;
  EXPECT_TRUE(is_refused_for("cannot collide"));
  groove().parts[0].info.sensor = true;
  EXPECT_TRUE(is_refused_for("cannot collide"));
  second_patch()->key.second += 7ULL << patch_shift;
  EXPECT_TRUE(is_refused_for("patch must be from 0 to"));
  contents.image.contacts.erase(second_patch() - 1);
  EXPECT_TRUE(is_refused_for("needs points, and the first patch"));
  contents.image.bodies[6].status.awake = true;
  EXPECT_TRUE(is_refused_for("a disabled body cannot be awake"));
  contents.image.ignored_pairs = {body_pair_key(BodyId{1}, BodyId{8})};
  EXPECT_TRUE(is_refused_for("ignored_pairs must hold bodies that exist"));
  contents.image.trigger_overlaps.push_back(contents.image.trigger_overlaps.back());
  EXPECT_TRUE(is_refused_for("trigger_overlaps must ascend"));
}

TEST(ForgeryOfACharacter, IsRefused) {
  const SnapshotContents genuine = read_snapshot(character_world(20).snapshot()).value();
  SnapshotContents contents = genuine;
  const auto is_refused_for = [&](std::string_view cause) {
    return refused(write_snapshot(std::exchange(contents, genuine)), cause);
  };
  const auto characters = [&]() -> auto& {
    return std::get<characters::CharactersImage>(contents.image.kinds);
  };
  characters().list[0].options.id = BodyId{4};
  EXPECT_TRUE(is_refused_for("body 4: a character must"));
  characters().list[1] = characters().list[0];
  EXPECT_TRUE(is_refused_for("in order of id"));
  contents.image.bodies[4].plan.pose.rotation = {1, 0, 0, 0};
  EXPECT_TRUE(is_refused_for("upright"));
  characters().list[0].options.mass = 0;
  EXPECT_TRUE(is_refused_for("body 5: mass must be from"));
  characters().list[0].state.velocity.x = nan;
  EXPECT_TRUE(is_refused_for("velocity.x must be finite"));
  characters().touches.push_back(characters().touches.back());
  EXPECT_TRUE(is_refused_for("character_touches must ascend"));
}

TEST(Untrusted, MutationsWithARightChecksumAreRefusedOrGiveASoundWorld) {
  const Bytes moving = sample_world(3).snapshot();
  const Bytes rich = gameplay_world(20).snapshot();
  const Bytes originals[] = {moving,
                             sample_world(60).snapshot(),
                             from_other_revision(moving),
                             rich,
                             gameplay_world(60).snapshot(),
                             from_other_revision(rich),
                             character_world(20).snapshot(),
                             parts_world(20).snapshot(),
                             shape_world(20).snapshot()};
  constexpr int rounds = 3500;
  Random random(1);
  int loaded = 0;
  for (int round = 0; round < rounds; ++round) {
    Bytes bytes = originals[round % 8];
    for (std::uint32_t left = 1 + random.below(2); left > 0; --left) mutate(bytes, random);
    const Trial trial = try_untrusted(resealed(bytes));
    ASSERT_EQ(trial.fault, "") << "in round " << round;
    loaded += trial.loaded ? 1 : 0;
  }
  EXPECT_GT(loaded, rounds / 10);
  EXPECT_LT(loaded, rounds - rounds / 10);
}

}  // namespace
}  // namespace plumb::testing::untrusted_test
