#include <functional>

#include "gameplay/slabs.hpp"

namespace plumb::testing::seams_test {
namespace {

void add_piece(Scene& scene, const Shape& shape, const Vec3& position, const Quat& rotation = {},
               BodyType type = BodyType::Static) {
  scene.add(
      {.type = type, .shape = shape, .position = position, .rotation = rotation, .friction = 0});
}

struct Floor {
  const char* name;
  std::function<void(Scene&)> build;
};

/// Square tiles whose tops are at y = 0, along the diagonal of x and z and a little to each side.
void add_tiles(const std::function<void(const Vec3& top, int number)>& add_tile) {
  for (int x = -1; x < 19; ++x) {
    for (int z = -1; z < std::max(x, 0) + 2; ++z) {
      add_tile(Vec3{static_cast<float>(x), 0, static_cast<float>(z)} * 2, x + 2 * z + 3);
    }
  }
}

constexpr Vec3 half{1, 0.25f, 1};
constexpr Vec3 down{0, -0.25f, 0};

Compound tiles_as_compound() {
  Compound tiles;
  add_tiles([&](const Vec3& top, int) {
    tiles.parts.push_back({.shape = Box{half}, .position = top + down});
  });
  return tiles;
}

std::vector<Floor> floors() {
  return {{"boxes",
           [](Scene& scene) {
             add_tiles([&](const Vec3& top, int) { add_piece(scene, Box{half}, top + down); });
           }},
          {"resting kinematic boxes",
           [](Scene& scene) {
             add_tiles([&](const Vec3& top, int) {
               add_piece(scene, Box{half}, top + down, {}, BodyType::Kinematic);
             });
           }},
          {"one compound", [](Scene& scene) { add_piece(scene, tiles_as_compound(), {}); }},
          {"one moving compound",
           [](Scene& scene) {
             scene.add({.type = BodyType::Kinematic,
                        .shape = tiles_as_compound(),
                        .linear_velocity = {0.01f, 0, 0},
                        .friction = 0});
           }},
          {"fields, meshes, hulls and boxes", [](Scene& scene) {
             add_tiles([&](const Vec3& top, int number) {
               if (number % 4 == 3) {
                 add_piece(scene, HeightField{3, 3, std::vector<float>(9), {2, 1, 2}}, top);
               } else {
                 add_piece(scene, slab_forms(half)[static_cast<std::size_t>(number % 4)].shape,
                           top + down);
               }
             });
           }}};
}

void expect_a_smooth_slide(Scene& scene, BodyDesc desc, const Vec3& velocity, float seconds) {
  desc.friction = 0;
  const BodyId body = scene.add(desc);
  scene.run_seconds(0.2f);
  scene.set_linear_velocity(body, velocity).value();
  for (int tick = 0; tick < scene.ticks_in(seconds); ++tick) {
    const Vec3 before = scene.state(body).position;
    scene.run_ticks(1);
    const BodyState state = scene.state(body);
    ASSERT_TRUE(is_near(state.linear_velocity, velocity, 0.01f)) << "tick " << tick;
    ASSERT_TRUE(is_near(state.position - before, velocity * scene.dt(), 0.001f)) << "tick " << tick;
  }
}

TEST(Seams, BodiesSlideOverFlushPiecesOfAnyKind) {
  for (const auto& [floor, form] : combinations(floors(), every_form(0.25f))) {
    for (const float angle : {0.0f, 17.0f, 45.0f}) {
      SCOPED_TRACE(label(floor.name, form.name, angle));
      Scene scene;
      floor.build(scene);
      const bool stands = std::string_view(form.name) == "capsule";
      expect_a_smooth_slide(
          scene, {.shape = form.shape, .position = {0, 0.25f, 0}, .lock_rotations = stands},
          rotate(rotation_about(y_axis, -angle * degree), x_axis * 8), 4);
    }
  }
}

TEST(Seams, NeitherSpeedNorTickRateNorLookingAheadMakesABump) {
  for (const auto& [rate, speed] : combinations(tick_rates, std::array{0.4f, 8.0f, 90.0f})) {
    for (const auto& [floor, form] : combinations(floors(), convex_forms(0.2f))) {
      SCOPED_TRACE(label(rate, speed, floor.name, form.name));
      Scene scene(with_gravity(rate));
      floor.build(scene);
      expect_a_smooth_slide(scene,
                            {.shape = form.shape,
                             .position = {0.5f, 0.2f, 0.93f},
                             .rotation = rotation_about(y_axis, 0.3f),
                             .ccd = true,
                             .lock_rotations = true},
                            normalized(Vec3{1, 0, 0.05f}) * speed, min(30 / speed, 2.5f));
    }
  }
}

TEST(Seams, ABodyPressedAlongAWallOfPiecesKeepsItsSpeed) {
  for (const Form& form : convex_forms(0.25f)) {
    SCOPED_TRACE(form.name);
    Scene scene({.gravity = {0, -g, -5}});
    for (int piece = 0; piece < 20; ++piece) {
      const auto x = static_cast<float>(piece);
      add_piece(scene, Box{{0.5f, 0.5f, 2}}, {x, -0.5f, 0});
      add_piece(scene, Box{{0.5f, 1, 0.5f}}, {x + 0.3f, 1, -0.75f});
    }
    const BodyId body = scene.add(
        {.shape = form.shape, .position = {0, 0.25f, 0}, .friction = 0, .lock_rotations = true});
    scene.run_seconds(0.5f);
    scene.set_linear_velocity(body, x_axis * 8).value();
    scene.run_seconds(2);
    EXPECT_TRUE(is_near(scene.state(body).linear_velocity, x_axis * 8, 0.02f));
  }
}

TEST(Seams, ABouncingBallKeepsItsCourseOverTiles) {
  for (const Floor& floor : floors()) {
    for (int start = 0; start < 16; ++start) {
      SCOPED_TRACE(label(floor.name, start));
      Scene scene;
      floor.build(scene);
      const BodyId ball = scene.add({.shape = Sphere{0.2f},
                                     .position = {0.125f * static_cast<float>(start), 1, 0},
                                     .linear_velocity = {9, 0, 3},
                                     .friction = 0,
                                     .restitution = 0.8f,
                                     .restitution_rule = CombineRule::Max});
      scene.run_seconds(3);
      const Vec3 velocity = scene.state(ball).linear_velocity;
      EXPECT_TRUE(is_near({velocity.x, 0, velocity.z}, {9, 0, 3}, 0.02f));
    }
  }
}

TEST(Seams, AKerbStillStopsACrate) {
  for (const float height : {0.02f, 0.1f, 1.0f}) {
    for (const Form& kerb : slab_forms({0.5f, height / 2, 2})) {
      SCOPED_TRACE(label(height, kerb.name));
      Scene scene;
      scene.add_floor({.friction = 0});
      add_piece(scene, kerb.shape, {2.5f, height / 2, 0});
      const BodyId crate = scene.add({.shape = Box{splat(0.25f)},
                                      .position = {0, 0.25f, 0},
                                      .linear_velocity = {1, 0, 0},
                                      .friction = 0,
                                      .lock_rotations = true});
      scene.run_seconds(3);
      EXPECT_TRUE(is_near(scene.state(crate).position, {1.75f, 0.25f, 0}, 0.01f));
    }
  }
}

TEST(Seams, ARampThatRisesOutOfTheFloorIsClimbedWithoutSinkingIn) {
  for (const Form& form : convex_forms(0.25f)) {
    SCOPED_TRACE(form.name);
    Scene scene;
    scene.add_floor({.friction = 0});
    const Quat slope = rotation_about(z_axis, 20 * degree);
    const BodyId ramp = scene.add({.type = BodyType::Static,
                                   .shape = Box{{6, 0.5f, 2}},
                                   .position = Vec3{1, 0, 0} + rotate(slope, {4, -0.5f, 0}),
                                   .rotation = slope,
                                   .friction = 0});
    const BodyId body = scene.add({.shape = form.shape,
                                   .position = {0, 0.25f, 0},
                                   .linear_velocity = {1, 0, 0},
                                   .friction = 0,
                                   .lock_rotations = true});
    float highest = 0;
    for (int tick = 0; tick < 90; ++tick) {
      scene.run_ticks(1);
      highest = max(highest, scene.height(body));
      const std::vector<BodyContact> contacts = scene.contacts(ramp).value();
      for (const BodyContact& contact : contacts) ASSERT_GT(contact.separation, -0.002f);
    }
    EXPECT_NEAR(highest - 0.25f, 0.883f / (2 * g), 0.006f) << "it keeps cos² 20° of its energy";
  }
}

TEST(Seams, BodiesRestInACorner) {
  for (const Form& form : every_form(0.25f)) {
    SCOPED_TRACE(form.name);
    Scene scene({.gravity = {-4, -g, -4}});
    scene.add_floor({.friction = 0});
    add_piece(scene, Box{{0.5f, 1, 2}}, {-0.5f, 1, 2});
    add_piece(scene, Box{{2, 1, 0.5f}}, {2, 1, -0.5f});
    const BodyId body = scene.add(
        {.shape = form.shape, .position = {1, 0.25f, 1}, .friction = 0, .lock_rotations = true});
    scene.run_seconds(3);
    const BodyState state = scene.state(body);
    EXPECT_TRUE(state.sleeping);
    EXPECT_NEAR(state.position.y, 0.25f, 0.002f);
    EXPECT_GT(min(state.position.x, state.position.z), 0.18f);
  }
}

TEST(Seams, APlankLeansOnATable) {
  for (const Form& table : slab_forms({0.5f, 0.4f, 0.5f})) {
    SCOPED_TRACE(table.name);
    Scene scene;
    scene.add_floor({.friction = 1});
    scene.add({.type = BodyType::Static, .shape = table.shape, .position = {0.5f, 0.4f, 0}});
    const Quat lean = rotation_about(z_axis, 30 * degree);
    const Vec3 start = Vec3{0, 0.8f, 0} + rotate(lean, {-0.6f, 0.021f, 0});
    const BodyId plank = scene.add(
        {.shape = Box{{1, 0.02f, 0.2f}}, .position = start, .rotation = lean, .friction = 1});
    scene.run_seconds(2);
    EXPECT_TRUE(scene.state(plank).sleeping);
    EXPECT_TRUE(is_near(scene.state(plank).position, start, 0.005f));
  }
}

TEST(Seams, BodiesSleepAcrossAJoinThatIsALittleUneven) {
  for (const auto& [lip, form] : combinations(std::array{0.0f, 0.001f, 0.003f, 0.0049f, 0.008f},
                                              box_forms({0.4f, 0.1f, 0.3f}))) {
    for (const float x : {-0.39f, -0.2f, 0.0f, 0.3f}) {
      SCOPED_TRACE(label(lip, form.name, x));
      Scene scene;
      scene.add_static_box({1, 0.5f, 1}, {-1, -0.5f, 0}).value();
      scene.add_static_box({1, 0.5f, 1}, {1, lip - 0.5f, 0}).value();
      const BodyId body = scene.add({.shape = form.shape, .position = {x, 0.12f, 0}});
      scene.run_seconds(2);
      EXPECT_TRUE(scene.state(body).sleeping);
      EXPECT_TRUE(is_near(scene.state(body).position, {x, 0.1f + lip / 2, 0}, 0.006f));
    }
  }
}

TEST(Seams, PiecesOfADeckThatMoveTogetherAreOneFloor) {
  for (const auto& [form, rate] : combinations(box_forms(splat(0.2f)), tick_rates)) {
    for (const Vec3& velocity : {Vec3{2, 0, 0}, Vec3{-5, 0.5f, 0}}) {
      Scene scene(with_gravity(rate));
      for (int tile = 0; tile < 16; ++tile) {
        scene.add({.type = BodyType::Kinematic,
                   .shape = Box{{0.4f, 0.1f, 1}},
                   .position = {0.8f * static_cast<float>(tile), -0.1f, 0},
                   .linear_velocity = velocity,
                   .friction = 0});
      }
      const BodyId crate = scene.add({.shape = form.shape,
                                      .position = y_axis * 0.2f,
                                      .linear_velocity = velocity + x_axis * 5,
                                      .friction = 0});
      scene.run_seconds(2);
      EXPECT_TRUE(is_near(scene.state(crate).linear_velocity, velocity + x_axis * 5, 0.05f))
          << label(form.name, rate, velocity.x);
    }
  }
}

}  // namespace
}  // namespace plumb::testing::seams_test
