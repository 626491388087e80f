#include <functional>
#include <limits>

#include "gameplay/slabs.hpp"

namespace plumb::testing::live_changes_test {
namespace {

/// A cube asleep on a pedestal 10 m up, under a second one.
struct Pedestal : Scene {
  Pedestal(const Shape& shape, BodyType type)
      : stand(add({.type = type,
                   .shape = shape,
                   .position = {0, 9.5f, 0},
                   .lock_rotations = true,
                   .lock_translation = {true, true, true}})) {
    run_seconds(2);
  }

  BodyId cube = add({.shape = Box{splat(0.25f)}, .position = {0.7f, 10.25f, 0}});
  BodyId upper = add({.shape = Box{splat(0.25f)}, .position = {0.7f, 10.75f, 0}});
  BodyId stand;
};

TEST(LiveChanges, SleepersFallWhenTheirSupportGoesInAnyWay) {
  using Loss = std::pair<const char*, std::function<Status(Pedestal&)>>;
  const std::vector<Loss> losses{
      {"removed", [](Pedestal& p) { return p.remove_body(p.stand); }},
      {"shrunk", [](Pedestal& p) { return p.set_shape(p.stand, Box{splat(0.1f)}); }},
      {"moved", [](Pedestal& p) { return p.set_position(p.stand, {5, 0, 0}); }},
      {"disabled", [](Pedestal& p) { return p.set_enabled(p.stand, false); }},
      {"masked", [](Pedestal& p) { return p.set_layers(p.stand, Layer::Level, 0); }},
      {"made a sensor",
       [](Pedestal& p) {
         return p.set_shape(p.stand, Compound{{{.shape = Box{{1, 0.5f, 1}}, .sensor = true}}});
       }},
      {"ignored", [](Pedestal& p) {
         p.set_pair_ignored(p.upper, p.stand, true).value();
         return p.set_pair_ignored(p.stand, p.cube, true);
       }}};
  for (const auto& [loss, form] : combinations(losses, slab_forms({1, 0.5f, 1}))) {
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic, BodyType::Dynamic}) {
      SCOPED_TRACE(label(loss.first, form.name, static_cast<int>(type)));
      Pedestal scene(form.shape, type);
      ASSERT_TRUE(scene.state(scene.upper).sleeping);
      loss.second(scene).value();
      scene.run_ticks(30);
      EXPECT_NEAR(scene.height(scene.cube), 10.25f - 1.25f, 0.1f);
      EXPECT_NEAR(scene.height(scene.upper), 10.75f - 1.25f, 0.1f);
    }
  }
}

TEST(LiveChanges, ABodyMadeDynamicFallsOrStaysOnTheFloor) {
  for (const auto& [form, type] :
       combinations(slab_forms(splat(0.25f)), std::array{BodyType::Static, BodyType::Kinematic})) {
    SCOPED_TRACE(label(form.name, static_cast<int>(type)));
    Scene scene;
    scene.add_floor();
    const BodyId high = scene.add({.type = type, .shape = form.shape, .position = {0, 5, 0}});
    const BodyId low = scene.add({.type = type, .shape = form.shape, .position = {2, 0.25f, 0}});
    scene.run_ticks(50);
    scene.set_body_type(high, BodyType::Dynamic).value();
    scene.set_body_type(low, BodyType::Dynamic).value();
    scene.run_ticks(30);
    EXPECT_NEAR(scene.height(high), 5 - 1.25f, 0.1f);
    EXPECT_TRUE(is_near(scene.state(low).position, {2, 0.25f, 0}, 0.005f));
    EXPECT_NEAR(scene.mass(low).value(), 0.125f, 1e-5f);
  }
}

TEST(LiveChanges, ABodyMadeStaticStopsAndOneMadeKinematicGoesOn) {
  Scene scene;
  const BodyId body = scene.add({.shape = Sphere{1}, .linear_velocity = {2, 0, 0}});
  scene.set_body_type(body, BodyType::Kinematic).value();
  scene.run_seconds(1);
  EXPECT_TRUE(is_near(scene.state(body).position, {2, 0, 0}, 1e-4f));
  scene.set_body_type(body, BodyType::Static).value();
  scene.run_seconds(1);
  EXPECT_TRUE(is_near(scene.state(body).position, {2, 0, 0}, 1e-4f));
  EXPECT_EQ(scene.state(body).linear_velocity, Vec3{});
  EXPECT_EQ(scene.mass(body).value(), 0);
}

TEST(LiveChanges, AClosedMeshIsFilledOnlyWhileItIsDynamic) {
  Scene scene(weightless());
  const BodyId room = scene.add({.shape = box_mesh(splat(2.0f))});
  scene.set_body_type(room, BodyType::Static).value();
  const BodyId ball = scene.add({.shape = Sphere{0.5f}});
  scene.run_seconds(1);
  EXPECT_EQ(scene.state(ball).position, Vec3{});
  scene.set_body_type(room, BodyType::Dynamic).value();
  scene.run_seconds(3);
  EXPECT_GT(length(scene.state(ball).position - scene.state(room).position), 2.4f);
}

TEST(LiveChanges, ANewShapeKeepsTheMaterialAndTheContact) {
  Scene scene;
  scene.add_floor();
  const BodyId body =
      scene.add({.shape = Box{splat(0.5f)}, .position = {0, 0.5f, 0}, .density = 3});
  scene.run_seconds(1);
  scene.set_shape(body, Box{{1, 0.5f, 1}}).value();
  scene.run_seconds(1);
  EXPECT_FLOAT_EQ(scene.mass(body).value(), 12);
  EXPECT_EQ(scene.events().size(), 1U);
  scene.set_material(body, {.density = 1}).value();
  EXPECT_FLOAT_EQ(scene.mass(body).value(), 4);
}

TEST(LiveChanges, ASleeperSlidesWhenEitherSurfaceTurnsToIce) {
  for (const bool on_slope : off_and_on) {
    Scene scene;
    const Quat tilt = rotation_about(z_axis, 25 * degree);
    const BodyId slope = scene.add_floor({.rotation = tilt, .friction = 1});
    const BodyId box = scene.add({.shape = Box{splat(0.25f)},
                                  .position = rotate(tilt, y_axis * 0.25f),
                                  .rotation = tilt,
                                  .friction = 1});
    scene.run_seconds(1);
    ASSERT_TRUE(scene.state(box).sleeping);
    scene.set_material(on_slope ? slope : box, {.friction = 0, .friction_rule = CombineRule::Min})
        .value();
    scene.run_seconds(1);
    EXPECT_NEAR(length(scene.state(box).linear_velocity), g * 0.4226f, 0.05f);
  }
}

TEST(LiveChanges, OnePartOfACompoundChangesAlone) {
  Scene scene;
  const Box half{splat(1.0f)};
  const BodyId floor = scene.add(
      {.type = BodyType::Static, .shape = Compound{{{half, {-1, -1, 0}}, {half, {1, -1, 0}}}}});
  const BodyId left = scene.add({.shape = Sphere{0.25f}, .position = {-1, 0.25f, 0}});
  const BodyId right = scene.add({.shape = Sphere{0.25f}, .position = {1, 0.25f, 0}});
  scene.run_seconds(1);
  scene.set_layers(floor, Layer::Level, 0, 1).value();
  scene.run_ticks(30);
  EXPECT_NEAR(scene.height(left), 0.25f, 0.005f);
  EXPECT_NEAR(scene.height(right), -1, 0.1f);
}

TEST(LiveChanges, SleepersThatOverlapArePartedOnceTheyMayMeet) {
  for (int way = 0; way < 3; ++way) {
    SCOPED_TRACE(way);
    Scene scene(weightless());
    const BodyId wall = scene.add({.type = BodyType::Static, .shape = Box{splat(1.0f)}});
    const BodyId ball = scene.add({.shape = Sphere{0.5f}, .position = {1.2f, 0, 0}});
    const auto let_meet = [&](bool meet) {
      if (way == 0) return scene.set_pair_ignored(wall, ball, !meet);
      if (way == 1) return scene.set_enabled(wall, meet);
      return scene.set_layers(wall, Layer::Level, meet ? all_layers : 0);
    };
    let_meet(false).value();
    scene.run_seconds(1);
    ASSERT_EQ(scene.state(ball).position.x, 1.2f);
    let_meet(true).value();
    scene.run_seconds(1);
    EXPECT_GT(scene.state(ball).position.x, 1.49f);
  }
}

TEST(LiveChanges, AnIgnoredPairGoesWithEitherBody) {
  Scene scene;
  const BodyId floor = scene.add_floor();
  const BodyDesc desc{.shape = Sphere{0.5f}, .position = {0, 0.5f, 0}, .id = BodyId{7}};
  scene.set_pair_ignored(floor, scene.add(desc), true).value();
  scene.remove_body(desc.id).value();
  scene.add(desc);
  scene.run_seconds(1);
  EXPECT_NEAR(scene.height(desc.id), 0.5f, 0.005f);
}

TEST(LiveChanges, ADisabledBodyWaitsWithWhatItIsGiven) {
  Scene scene(weightless());
  const BodyId bullet = scene.add({.shape = Sphere{0.1f}, .enabled = false});
  scene.set_position(bullet, {1, 2, 3}).value();
  scene.set_linear_velocity(bullet, {5, 0, 0}).value();
  scene.apply_impulse(bullet, {0, 9, 0}).value();
  scene.apply_force(bullet, {0, 9, 0}).value();
  scene.wake(bullet).value();
  scene.run_seconds(1);
  EXPECT_FALSE(scene.is_enabled(bullet).value());
  EXPECT_EQ(scene.state(bullet), (BodyState{{1, 2, 3}, {}, {5, 0, 0}, {}, false}));
  scene.load(scene.snapshot()).value();
  scene.set_enabled(bullet, true).value();
  scene.run_seconds(1);
  EXPECT_TRUE(is_near(scene.state(bullet).position, {6, 2, 3}, 1e-3f));
}

TEST(LiveChanges, AChangeToWhatAlreadyIsWakesNothing) {
  Pedestal scene(Box{{1, 0.5f, 1}}, BodyType::Static);
  const std::uint64_t hash = scene.state_hash64();
  scene.set_body_type(scene.stand, BodyType::Static).value();
  scene.set_enabled(scene.cube, true).value();
  scene.set_material(scene.stand, {.friction = 0.5f}).value();
  scene.set_layers(scene.cube, Layer::Prop, all_layers).value();
  scene.set_pair_ignored(scene.cube, scene.stand, false).value();
  EXPECT_EQ(scene.state_hash64(), hash);
}

TEST(LiveChanges, BadArgumentsAreNamedAndChangeNothing) {
  Pedestal scene(HeightField{2, 2, {0.5f, 0.5f, 0.5f, 0.5f}, {4, 1, 4}}, BodyType::Static);
  const std::uint64_t hash = scene.state_hash64();
  const auto refused = [&](const auto& result, const char* words) {
    ASSERT_FALSE(result.ok()) << words;
    EXPECT_NE(result.error().message.find(words), std::string::npos) << result.error().message;
    EXPECT_EQ(scene.state_hash64(), hash) << words;
  };
  const BodyId cube = scene.cube;
  for (const float bad : {std::numeric_limits<float>::quiet_NaN(), HUGE_VALF, -HUGE_VALF}) {
    refused(scene.set_material(cube, {.density = bad}), "density");
    refused(scene.set_material(cube, {.friction = bad}), "friction");
    refused(scene.set_material(cube, {.restitution = bad}), "restitution");
    refused(scene.set_material(cube, {.rolling_resistance = bad}), "rolling_resistance");
    refused(scene.set_material(cube, {.surface_velocity = Vec3{0, bad, 0}}), "surface_velocity.y");
    refused(scene.set_shape(cube, RoundBox{splat(1.0f), bad}), "round box radius");
    refused(scene.set_shape(cube, Cylinder{bad, 1}), "cylinder half_height");
    refused(scene.set_shape(cube, TriangleMesh{{{}, x_axis, {bad, 0, 0}}, {}}), "vertices[2].x");
    refused(scene.set_shape(cube, HeightField{2, 2, {0, bad, 0, 0}}), "heights[1]");
    refused(scene.add_trigger(Sphere{1}, {bad, 0, 0}), "position.x");
    refused(scene.add_body({.shape = Sphere{1}, .rolling_resistance = bad}), "rolling_resistance");
  }
  refused(scene.set_shape(cube, RoundBox{{1, 0.2f, 1}, 0.3f}), "round box radius");
  refused(scene.set_shape(cube, TriangleMesh{{{}, x_axis, y_axis}, {0, 1, 3}}), "indices[2] is 3");
  refused(scene.set_shape(cube, TriangleMesh{{{}, x_axis, y_axis}, {0, 1}}), "in threes");
  refused(scene.set_shape(cube, HeightField{2, 3, {0, 0, 0, 0}}), "rows × columns");
  refused(scene.set_shape(cube, HeightField{4000, 4000, {}}), "count of heightfield triangles");
  refused(scene.set_shape(cube, HeightField{2, 2, {0, 0, 0, 0}, splat(1.0f), {}, {}, {0}}),
          "too little surface");
  refused(scene.set_material(cube, {.density = 1e30f}), "mass");
  refused(scene.set_material(cube, {}, 1), "collider");
  refused(scene.set_layers(cube, Layer::Prop, 0, 1), "collider");
  refused(scene.set_pair_ignored(cube, cube, true), "different");

  const BodyId gone{99};
  refused(scene.set_body_type(gone, BodyType::Static), "no body 99");
  refused(scene.set_shape(gone, Sphere{1}), "no body 99");
  refused(scene.set_material(gone, {}, 0), "no body 99");
  refused(scene.set_layers(gone, Layer::Prop, 0), "no body 99");
  refused(scene.set_enabled(gone, true), "no body 99");
  refused(scene.is_enabled(gone), "no body 99");
  refused(scene.set_pair_ignored(gone, cube, true), "no body 99");
  refused(scene.set_pair_ignored(cube, gone, true), "no body 99");
}

}  // namespace
}  // namespace plumb::testing::live_changes_test
