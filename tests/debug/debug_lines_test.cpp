#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "behaviour/scene.hpp"
#include "support/clouds.hpp"
#include "support/random.hpp"

namespace plumb::testing::debug_lines_test {
namespace {

using Lines = std::vector<DebugLine>;

Lines lines_of(const World& world, const DebugOptions& options = {}) {
  Lines lines(1);
  world.debug_lines(lines, options);
  return lines;
}

Lines of_kind(Lines lines, DebugKind kind) {
  std::erase_if(lines, [&](const DebugLine& line) { return line.kind != kind; });
  return lines;
}

std::set<DebugKind> kinds_in(const Lines& lines) {
  std::set<DebugKind> kinds;
  for (const DebugLine& line : lines) kinds.insert(line.kind);
  return kinds;
}

/// Either way round.
std::ptrdiff_t count_between(const Lines& lines, const Vec3& a, const Vec3& b) {
  const auto near = [](const Vec3& p, const Vec3& q) { return length(p - q) < 1e-4f; };
  return std::ranges::count_if(lines, [&](const DebugLine& line) {
    return (near(line.from, a) && near(line.to, b)) || (near(line.from, b) && near(line.to, a));
  });
}

struct Outlined {
  const char* name;
  PartShape shape;
  std::function<float(const Vec3&)> height;  ///< Zero on its surface.
  Vec3 reach;
  std::size_t line_count;
};

Outlined rounded(const char* name, const PartShape& shape, const Vec3& core, float radius,
                 std::size_t line_count) {
  const auto height = [=](const Vec3& point) {
    const Vec3 beyond = abs(point) - core;
    return length(max(beyond, Vec3{})) + min(max_component(beyond), 0.0f) - radius;
  };
  return {name, shape, height, core + splat(radius), line_count};
}

std::vector<Outlined> outlined_shapes() {
  const Vec3 half{0.5f, 0.75f, 1};
  const auto off_cylinder = [](const Vec3& p) {
    return max(abs(std::hypot(p.x, p.z) - 0.5f), abs(abs(p.y) - 2));
  };
  // Two rows of cells, the second a ramp.
  const HeightField field{3, 4, {-1, -1, -1, -1, -1, -1, -1, -1, 1, 1, 1, 1}, {6, 1, 4}};
  const auto off_field = [](const Vec3& p) { return p.y - (max(p.z, 0.0f) - 1); };
  return {rounded("box", Box{half}, half, 0, 12),
          rounded("hull", ConvexHull{box_cloud(half)}, half, 0, 12),
          rounded("sphere", Sphere{0.7f}, {}, 0.7f, 72),
          rounded("capsule", Capsule{1, 0.3f}, y_axis, 0.3f, 100),
          rounded("round box", RoundBox{half, 0.25f}, half - splat(0.25f), 0.25f, 168),
          rounded("cushion", RoundBox{half, 0.5f}, half - splat(0.5f), 0.5f, 132),
          {"cylinder", Cylinder{2, 0.5f}, off_cylinder, {0.5f, 2, 0.5f}, 52},
          {"height field", field, off_field, {3, 1, 2}, 23}};
}

TEST(DebugLines, OutlineEveryShapeWhereItIsAndNoLineTwice) {
  Random random(1);
  for (const Outlined& outlined : outlined_shapes()) {
    SCOPED_TRACE(outlined.name);
    const Pose part{random.vector(-2, 2), random.rotation()};
    const Pose pose{random.vector(-9, 9), random.rotation()};
    const bool convex = !std::holds_alternative<HeightField>(outlined.shape);
    Scene scene;
    const BodyId body =
        scene.add({.type = convex ? BodyType::Dynamic : BodyType::Static,
                   .shape = Compound{{{outlined.shape, part.position, part.rotation}}},
                   .position = pose.position,
                   .rotation = pose.rotation});
    const Lines lines = lines_of(scene);
    EXPECT_EQ(lines.size(), outlined.line_count);
    Vec3 lower;
    Vec3 upper;
    for (const DebugLine& line : lines) {
      EXPECT_EQ(line.body, body);
      EXPECT_EQ(count_between(lines, line.from, line.to), 1);
      for (const Position& end : {line.from, line.to}) {
        const Vec3 local =
            relative_to(pose * LocalPose{part.position, part.rotation}, {end}).position;
        EXPECT_NEAR(outlined.height(local), 0, 1e-5f);
        lower = min(lower, local);
        upper = max(upper, local);
      }
    }
    EXPECT_TRUE(is_near(lower, -outlined.reach, 1e-5f));
    EXPECT_TRUE(is_near(upper, outlined.reach, 1e-5f));
  }
}

TEST(DebugLines, AnUnweldedMeshShowsEachEdgeOnce) {
  const std::array<Vec3, 4> p{Vec3{}, x_axis, y_axis, z_axis};
  Scene scene;
  scene.add({.type = BodyType::Static,
             .shape = TriangleMesh{{p[0], p[1], p[2], p[0], p[1], p[3], p[3], p[2], p[0], p[1],
                                    p[2], p[3], p[2], p[1], p[0]}}});
  const Lines lines = lines_of(scene);
  EXPECT_EQ(lines.size(), 6U);
  for (const auto& [a, b] : combinations(p, p)) EXPECT_EQ(count_between(lines, a, b), a != b);
}

TEST(DebugLines, EachContactShowsOnceWithTheWayThatItPushes) {
  Scene scene;
  const BodyId lower = scene.add({.shape = Box{splat(0.5f)}, .position = y_axis * 0.5f});
  scene.add_floor();
  const BodyId upper = scene.add({.shape = Sphere{0.5f}, .position = y_axis * 1.5f});
  scene.run_ticks(10);
  const Lines lines = of_kind(lines_of(scene), DebugKind::Contact);
  EXPECT_EQ(std::ranges::count(lines, lower, &DebugLine::body), 12);
  EXPECT_EQ(std::ranges::count(lines, upper, &DebugLine::body), 3);
  const std::vector<BodyContact> contacts = scene.contacts(lower).value();
  ASSERT_EQ(contacts.size(), 5U);
  for (const BodyContact& contact : contacts) {
    EXPECT_EQ(count_between(lines, contact.point, contact.point + y_axis * 0.15f), 1);
  }
}

TEST(DebugLines, AJointShowsItsAnchorsAndAxes) {
  Random random(2);
  const Vec3 at{1, 2, 0};
  const Vec3 axis = random.direction();
  Scene scene;
  const auto add_ball = [&](const Vec3& place) {
    return scene.add({.shape = Sphere{0.1f}, .position = place, .rotation = random.rotation()});
  };
  const BodyId a = add_ball(x_axis);
  const BodyId b = add_ball(z_axis);
  scene.add_joint({.kind = JointKind::Hinge, .a = a, .b = b, .axis = axis, .at = at}).value();
  scene.add_joint({.kind = JointKind::Rope, .a = a, .b = b}).value();
  const Lines lines = of_kind(lines_of(scene), DebugKind::Joint);
  EXPECT_EQ(count_between(lines, x_axis, at), 1);
  EXPECT_EQ(count_between(lines, z_axis, at), 1);
  EXPECT_EQ(count_between(lines, at, at + axis * 0.3f), 2);
  EXPECT_EQ(count_between(lines, x_axis, z_axis), 1);
}

/// Has lines of every kind.
class DebugScene : public ::testing::Test {
 protected:
  DebugScene() {
    scene.add_floor();
    scene.add({.type = BodyType::Static, .shape = Sphere{1}, .sensor = true});
    crate = scene.add({.shape = Box{splat(0.5f)}, .position = y_axis * 0.5f});
    const BodyId other = scene.add({.shape = Cylinder{0.5f, 0.5f}, .position = {2, 0.5f, 0}});
    scene.add_joint({.kind = JointKind::Rope, .a = crate, .b = other}).value();
    scene.run_seconds(1);
    scene.add({.shape = Sphere{1}, .position = y_axis * 9});
  }

  Scene scene;
  BodyId crate;
};

TEST_F(DebugScene, EachOptionLeavesOutItsOwnKindsAndEachKindHasItsOwnColour) {
  using enum DebugKind;
  const auto kinds = [&](const DebugOptions& options) {
    return kinds_in(lines_of(scene, options));
  };
  EXPECT_EQ(kinds({.static_colliders = false}), (std::set{Moving, Sleeping, Contact, Joint}));
  EXPECT_EQ(kinds({.moving_colliders = false}), (std::set{Static, Trigger, Contact, Joint}));
  EXPECT_EQ(kinds({.contacts = false}), (std::set{Static, Moving, Sleeping, Trigger, Joint}));
  EXPECT_EQ(kinds({.joints = false}), (std::set{Static, Moving, Sleeping, Trigger, Contact}));
  std::set<std::uint32_t> colors;
  for (const DebugKind kind : kinds({})) colors.insert(debug_color(kind));
  EXPECT_EQ(colors.size(), 6U);
}

TEST_F(DebugScene, ADisabledBodyAndItsJointsHaveNoLines) {
  scene.set_enabled(crate, false).value();
  const Lines lines = lines_of(scene);
  EXPECT_EQ(std::ranges::count(lines, crate, &DebugLine::body), 0);
  EXPECT_FALSE(kinds_in(lines).contains(DebugKind::Joint));
}

TEST_F(DebugScene, EqualWorldsGiveEqualListsWhateverTheirPast) {
  scene.remove_body(crate).value();
  BodyId last = scene.add({.shape = Sphere{0.3f}, .position = {5, 0.3f, 5}});
  for (const Form& form : every_form(0.3f)) {
    const BodyId next =
        scene.add({.shape = form.shape, .position = scene.state(last).position + x_axis});
    scene.add_joint({.kind = JointKind::Rope, .a = next, .b = last}).value();
    last = next;
  }
  scene.run_ticks(5);
  const std::uint64_t hash = scene.state_hash64();
  const Lines lines = lines_of(scene);
  EXPECT_EQ(scene.state_hash64(), hash);
  EXPECT_TRUE(std::ranges::is_sorted(lines_of(scene, {.contacts = false, .joints = false}), {},
                                     &DebugLine::body));
  Scene copy;
  copy.load(scene.snapshot()).value();
  EXPECT_EQ(lines_of(copy), lines);
}

}  // namespace
}  // namespace plumb::testing::debug_lines_test
