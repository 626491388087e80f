// Which bodies a query sees, and which arguments it refuses.

#include <algorithm>

#include "queries/forms.hpp"

namespace plumb::testing::selection_test {
namespace {

/// How far down from y = 10 the first body is, by all four queries; -1 if there is none.
float depth(const World& world, const QueryOptions& options = {}) {
  const Vec3 top{0, 10, 0};
  const auto ray = world.raycast(top, -y_axis, 100, options).value();
  const auto cast = world.shape_cast(Sphere{0.5f}, top, -y_axis, 100, options).value();
  EXPECT_EQ(cast.has_value(), ray.has_value());
  EXPECT_EQ(world.raycast_all(top, -y_axis, 100, options)->empty(), !ray);
  EXPECT_EQ(world.overlap(Box{{0.1f, 10, 0.1f}}, {}, options)->empty(), !ray);
  if (!ray || !cast) return -1;
  EXPECT_NEAR(cast->distance, ray->distance - 0.5f, 1e-5f);
  return ray->distance;
}

TEST(QuerySelection, EveryChangeShowsWithoutAStep) {
  std::vector<Form> forms = box_forms({1, 1, 1});
  forms.push_back({"mesh", soup_of(cube_shell(1))});
  const std::array types{BodyType::Dynamic, BodyType::Kinematic, BodyType::Static};
  for (const auto& [form, type] : combinations(forms, types)) {
    SCOPED_TRACE(label(form.name, static_cast<int>(type)));
    World world;
    EXPECT_EQ(depth(world), -1);
    const BodyId cube = world.add_body({.type = type, .shape = form.shape}).value();
    EXPECT_FLOAT_EQ(depth(world), 9);
    const Checkpoint saved = world.save();
    world.set_position(cube, {0, 3, 0}).value();
    EXPECT_FLOAT_EQ(depth(world), 6);
    world.set_shape(cube, Sphere{2}).value();
    EXPECT_FLOAT_EQ(depth(world), 5);
    world.set_enabled(cube, false).value();
    EXPECT_EQ(depth(world), -1);
    world.restore(saved).value();
    EXPECT_FLOAT_EQ(depth(world), 9);
    world.remove_body(cube).value();
    EXPECT_EQ(depth(world), -1);
    EXPECT_FLOAT_EQ(depth(world, {.at = &saved}), 9);
  }
}

TEST(QuerySelection, OptionsChooseTheBodies) {
  World world;
  world.add_trigger(Box{{1, 1, 1}}, {0, 6, 0}).value();
  const BodyId prop =
      world.add_body({.shape = Box{{1, 1, 1}}, .position = {0, 3, 0}, .mask = 0}).value();
  world.add_static_box({1, 1, 1}, {}).value();
  EXPECT_EQ(depth(world), 6);
  EXPECT_EQ(depth(world, {.include_sensors = true}), 3);
  EXPECT_EQ(depth(world, {.mask = layer_mask(Layer::Level), .include_sensors = true}), 9);
  EXPECT_EQ(depth(world, {.mask = layer_mask(Layer::Trigger)}), -1);
  EXPECT_EQ(depth(world, {.exclude = std::array{BodyId{77}, prop}}), 9);
}

TEST(QuerySelection, TiesGoToTheLowestIdThenColliderThenTriangle) {
  const TriangleMesh mesh = soup_of(sheet(2, 1));
  const Compound twins{
      {{.shape = Sphere{0.1f}, .position = {5, 0, 0}}, {.shape = mesh}, {.shape = mesh}}};
  std::array ids{BodyId{3}, BodyId{5}, BodyId{8}, BodyId{9}};
  const std::vector<BodyId> ascending(ids.begin(), ids.end());
  do {
    World world;
    for (const BodyId id : ids) {
      const BodyType type = id == ids[1] ? BodyType::Kinematic : BodyType::Static;
      world.add_body({.type = type, .shape = twins, .id = id}).value();
    }
    const RayHit first{BodyId{3}, {}, y_axis, 2, 1, 0};
    EXPECT_EQ(world.raycast({0, 2, 0}, -y_axis, 9).value(), first);
    EXPECT_EQ(world.shape_cast(Sphere{1}, {0, 3, 0}, -y_axis, 9).value(), first);
    std::vector<BodyId> listed;
    for (const RayHit& hit : world.raycast_all({0, 2, 0}, -y_axis, 9).value())
      listed.push_back(hit.body);
    EXPECT_EQ(listed, ascending);
    EXPECT_EQ(world.overlap(Sphere{1}, {}).value(), ascending);
  } while (std::next_permutation(ids.begin(), ids.end()));
}

template <class Value>
void expect_refusal(const Result<Value>& result, const std::string& cause) {
  ASSERT_FALSE(result) << cause;
  EXPECT_EQ(result.error().code, ErrorCode::BadArgument);
  EXPECT_NE(result.error().message.find(cause), std::string::npos) << result.error().message;
}

void expect_bad_path(const World& world, Vec3 direction, float range, const QueryOptions& options,
                     const std::string& cause) {
  expect_refusal(world.raycast({}, direction, range, options), cause);
  expect_refusal(world.raycast_all({}, direction, range, options), cause);
  expect_refusal(world.shape_cast(Sphere{1}, {}, direction, range, options), cause);
}

void expect_bad_shape(const World& world, const Shape& shape, const QueryOptions& options,
                      const std::string& cause) {
  expect_refusal(world.shape_cast(shape, {}, x_axis, 1, options), cause);
  expect_refusal(world.overlap(shape, {}, options), cause);
}

TEST(QueryErrors, BadArgumentsAreNamedAndChangeNothing) {
  World world;
  world.add_static_box({1, 1, 1}, {});
  const std::uint64_t hash = world.state_hash64();
  const float not_a_number = std::numeric_limits<float>::quiet_NaN();
  for (const float bad : {not_a_number, no_limit, -no_limit}) {
    expect_refusal(world.raycast({0, bad, 0}, x_axis, 1), "origin.y");
    expect_refusal(world.raycast_all({bad, 0, 0}, x_axis, 1), "origin.x");
    expect_refusal(world.shape_cast(Sphere{1}, {0, 0, bad}, x_axis, 1), "from.z");
    expect_refusal(world.overlap(Sphere{1}, {bad, 0, 0}), "position.x");
    expect_bad_path(world, {1, bad, 0}, 1, {}, "direction.y");
    expect_bad_shape(world, Sphere{bad}, {}, "radius");
    expect_bad_shape(world, Compound{{{.shape = Box{{1, bad, 1}}}}}, {}, "parts[0]");
    expect_bad_shape(world, Sphere{1}, {.rotation = {bad, 0, 0, 1}}, "rotation");
  }
  for (const float bad : {not_a_number, -1.0f, -no_limit})
    expect_bad_path(world, x_axis, bad, {}, "max_distance");
  expect_bad_path(world, {}, 1, {}, "direction is zero");
  expect_bad_shape(world, Sphere{0}, {}, "radius");
  expect_bad_shape(world, Sphere{1}, {.rotation = {0, 0, 0, 0}}, "rotation is zero");
  expect_bad_shape(world, ConvexHull{{{}, x_axis}}, {}, "hull");
  EXPECT_EQ(world.state_hash64(), hash);
}

TEST(QueryErrors, AnEmptyOrForeignCheckpointIsRefused) {
  const World world;
  World other;
  const Checkpoint empty;
  const Checkpoint foreign = other.save();
  expect_bad_path(world, x_axis, 1, {.at = &empty}, "empty");
  expect_bad_path(world, x_axis, 1, {.at = &foreign}, "another world");
  expect_bad_shape(world, Sphere{1}, {.at = &foreign}, "another world");
}

TEST(QueryErrors, ADirectionMayHaveAnyLengthButZero) {
  World world;
  world.add_static_box({1, 1, 1}, {});
  for (const float size : {1e-44f, 1.0f, FLT_MAX}) {
    EXPECT_FLOAT_EQ(world.raycast({3, 3, 0}, {-size, -size, 0}, 9).value().value().distance,
                    sqrt(8));
  }
}

}  // namespace
}  // namespace plumb::testing::selection_test
