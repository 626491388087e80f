#include <algorithm>
#include <cfloat>

#include "behaviour/scene.hpp"
#include "state/tuning.hpp"
#include "support/random.hpp"

namespace plumb::testing::overlap_test {
namespace {

using tuning::slop;

/// How far a convex shape reaches along a unit direction in its own frame.
struct Reach {
  Vec3 direction;

  float operator()(const Box& box) const { return dot(abs(direction), box.half_extents); }
  float operator()(const Sphere& sphere) const { return sphere.radius; }
  float operator()(const Capsule& capsule) const {
    return abs(direction.y) * capsule.half_height + capsule.radius;
  }
  float operator()(const ConvexHull& hull) const {
    float reach = -FLT_MAX;
    for (const Vec3& point : hull.points) reach = max(reach, dot(point, direction));
    return reach;
  }
  float operator()(const RoundBox& box) const {
    return dot(abs(direction), box.half_extents - splat(box.radius)) + box.radius;
  }
  float operator()(const Cylinder& cylinder) const {
    return abs(direction.y) * cylinder.half_height +
           length(cross(direction, y_axis)) * cylinder.radius;
  }
  /// Meshes and height fields are not convex, so no overlap with one can be ruled out here.
  float operator()(const auto& /*surface*/) const { return FLT_MAX; }
};

struct Piece {
  PartShape shape;
  Pose pose;

  float reach(const Vec3& direction) const {
    return dot(Vec3(pose.position), direction) +
           std::visit(Reach{unrotate(pose.rotation, direction)}, shape);
  }
};

std::vector<Piece> pieces_of(const Compound& compound, const Pose& pose) {
  std::vector<Piece> pieces;
  pieces.reserve(compound.parts.size());
  for (const CompoundPart& part : compound.parts) {
    pieces.push_back({part.shape, pose * LocalPose{part.position, part.rotation}});
  }
  return pieces;
}

std::vector<Piece> pieces_of(const NoShape& /*none*/, const Pose& /*pose*/) { return {}; }

template <class Convex>
std::vector<Piece> pieces_of(const Convex& shape, const Pose& pose) {
  return {{shape, pose}};
}

struct Placed {
  BodyId id = BodyId::None;
  Shape shape;

  std::vector<Piece> pieces(const Scene& scene) const {
    const Pose pose{scene.state(id).position, scene.state(id).rotation};
    return std::visit([&](const auto& kind) { return pieces_of(kind, pose); }, shape);
  }
};

/// At least the depth of the overlap. Two convex pieces that overlap by d along any one direction
/// are no deeper than d in each other, so a search can only err on the strict side.
float depth_bound(const Piece& a, const Piece& b) {
  Random random(1);
  const auto overlap = [&](const Vec3& along) { return a.reach(along) + b.reach(-along); };
  Vec3 best = y_axis;
  float depth = overlap(best);
  for (int round = 0; round < 3000 && depth > slop / 2; ++round) {
    const float stride = round % 2 == 0 ? 3 : random.between(0, 0.1f);
    const Vec3 candidate = normalized(best + random.direction() * stride);
    if (overlap(candidate) < depth) best = candidate;
    depth = overlap(best);
  }
  return depth;
}

float depth_bound(const Scene& scene, const Placed& a, const Placed& b) {
  float depth = -FLT_MAX;
  for (const auto& [first, second] : combinations(a.pieces(scene), b.pieces(scene))) {
    depth = max(depth, depth_bound(first, second));
  }
  return depth;
}

void expect_to_rest_or_roll_off(const Form& lower, const Form& upper, int round) {
  SCOPED_TRACE(label(upper.name, "on", lower.name, round));
  Random random(round);
  Scene scene(with_gravity(tick_rates[round % tick_rates.size()]));
  const Placed floor{scene.add_floor(), Box{{50, 0.5f, 50}}};
  const Quat lower_turn = round < 3 ? Quat{} : random.rotation();
  const Quat upper_turn = round < 1 ? Quat{} : random.rotation();
  const Vec3 offset = round < 1 ? Vec3{} : random.vector(-0.2f, 0.2f);
  const Placed fixed{scene.add({.type = BodyType::Static,
                                .shape = lower.shape,
                                .position = y_axis * 0.5f,
                                .rotation = lower_turn}),
                     lower.shape};
  const Placed dropped{
      scene.add({.shape = upper.shape, .position = y_axis * 2.5f + offset, .rotation = upper_turn}),
      upper.shape};
  scene.run_seconds(8);

  ASSERT_FALSE(scene.events().empty());
  EXPECT_EQ(scene.events().front().a, fixed.id);
  // What falls into the compound's notch is jammed there by friction, before it is pushed out.
  const bool has_notch = std::holds_alternative<Compound>(lower.shape);
  EXPECT_LE(depth_bound(scene, fixed, dropped), has_notch ? 4 * slop : slop);
  EXPECT_LE(depth_bound(scene, floor, dropped), slop);
  const BodyState end = scene.state(dropped.id);
  const bool rolled_off = end.position.y > 0 && end.position.y < 0.55f;
  EXPECT_TRUE(rolled_off || (end.position.y > 0 && length(end.linear_velocity) < 0.05f))
      << label(end.position, end.linear_velocity);
}

TEST(Overlap, EveryShapeDroppedOnEveryOtherRestsOrRollsOff) {
  for (const auto& [lower, upper] : combinations(every_form(0.5f), every_form(0.3f))) {
    for (int round = 0; round < 6; ++round) expect_to_rest_or_roll_off(lower, upper, round);
  }
}

TEST(Overlap, EveryShapeRestsAtItsOwnHeightWhateverItsSize) {
  for (const float size : {0.02f, 0.5f, 20.0f}) {
    for (const auto& [form, ground] : combinations(every_form(size), box_forms({50, 1, 50}))) {
      Scene scene;
      scene.add({.type = BodyType::Static, .shape = ground.shape, .position = {25, -1, 0}});
      const BodyId body = scene.add({.shape = form.shape, .position = y_axis * (size + 0.05f)});
      scene.run_seconds(2);
      EXPECT_TRUE(is_near(scene.state(body).position, y_axis * size, min(slop, 0.05f * size)))
          << label(form.name, size, "on", ground.name);
    }
  }
}

TEST(Overlap, FiftyBodiesAtOnePointPartGently) {
  for (const Form& form : every_form(0.25f)) {
    SCOPED_TRACE(form.name);
    Scene scene(weightless());
    std::vector<Placed> bodies(50);
    for (Placed& body : bodies) body = {scene.add({.shape = form.shape}), form.shape};
    float fastest = 0;
    for (int tick = 0; tick < 600; ++tick) {
      scene.step();
      for (const Placed& body : bodies) {
        ASSERT_TRUE(is_finite(scene.state(body.id)));
        fastest = max(fastest, length(scene.state(body.id).linear_velocity));
      }
    }
    EXPECT_LT(fastest, tuning::max_push_speed);

    float deepest = 0;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      for (std::size_t j = 0; j < i && deepest <= 4 * slop; ++j) {
        deepest = max(deepest, depth_bound(scene, bodies[i], bodies[j]));
      }
    }
    // Compounds can interlock, and then stay jammed in each other.
    EXPECT_LE(deepest, std::holds_alternative<Compound>(form.shape) ? 4 * slop : slop);
  }
}

TEST(Overlap, ABodyHalfInsideTheFloorComesOutOnTopWithoutAJump) {
  for (const auto& [form, rate] : combinations(every_form(0.5f), tick_rates)) {
    Scene scene(with_gravity(rate));
    scene.add_floor();
    const BodyId body = scene.add({.shape = form.shape, .position = y_axis * 0.1f});
    float highest = 0;
    for (int tick = 0; tick < scene.ticks_in(2); ++tick) {
      scene.step();
      highest = max(highest, scene.height(body));
    }
    EXPECT_NEAR(scene.height(body), 0.5f, slop) << label(form.name, rate);
    EXPECT_LT(highest, 0.5f + slop) << label(form.name, rate);
  }
}

}  // namespace
}  // namespace plumb::testing::overlap_test
