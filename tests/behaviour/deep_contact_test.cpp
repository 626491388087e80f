// Overlaps whose shortest way out is the wrong one, and contacts that outlive their shapes.

#include "behaviour/scene.hpp"
#include "support/test_meshes.hpp"

namespace plumb::testing::deep_contact_test {
namespace {

constexpr std::array rates{30, 60};

/// Each has its top within 5 mm of y = 0.
std::vector<Form> thin_floors() {
  return {{"two triangles", soup_of(sheet(1, 20))},
          {"many triangles", soup_of(sheet(12, 0.17f))},
          {"sheet", Box{{10, 0.005f, 10}}}};
}

TEST(DeepContact, AKinematicPressNeverPushesABodyThroughTheLevel) {
  constexpr float size = 0.1f;
  for (const auto& [floor, form] : combinations(thin_floors(), every_form(size))) {
    for (const auto& [rate, speed] : combinations(rates, std::array{0.4f, 8.0f})) {
      SCOPED_TRACE(label(floor.name, form.name, rate, speed));
      Scene scene(with_gravity(rate));
      scene.add({.type = BodyType::Static, .shape = floor.shape});
      const BodyId body = scene.add({.shape = form.shape, .position = y_axis * (size + 0.005f)});
      const BodyId press = scene.add({.type = BodyType::Kinematic,
                                      .shape = Box{{2, 1, 2}},
                                      .position = y_axis * 1.3f,
                                      .linear_velocity = y_axis * -speed});
      while (scene.height(press) > 0.8f) {
        scene.step();
        ASSERT_GT(scene.height(body), 0.5f * size);
      }
      scene.set_linear_velocity(press, y_axis * 2).value();
      scene.run_seconds(0.7f);
      EXPECT_GT(scene.height(body), 0.5f * size);
    }
  }
}

TEST(DeepContact, AKinematicClampThatHasStoppedStillHoldsABodyToAWall) {
  for (const auto& [form, rate] : combinations(box_forms(splat(0.1f)), rates)) {
    Scene scene(with_gravity(rate));
    scene.add_static_box(splat(1.0f), {-1.1f, 0, 0}).value();
    scene.add({.type = BodyType::Kinematic, .shape = Box{splat(1.0f)}, .position = {1.07f, 0, 0}});
    const BodyId body = scene.add({.shape = form.shape});
    scene.run_seconds(1);
    EXPECT_TRUE(is_near(scene.state(body).position, {}, 0.02f)) << label(form.name, rate);
  }
}

// It is moved in a little each tick, as a load that no contact could bear would move it.
TEST(DeepContact, ABodyPressedPastItsMiddleComesBackOnItsOwnSide) {
  constexpr float size = 0.1f;
  for (const auto& [floor, form] : combinations(thin_floors(), convex_forms(size))) {
    SCOPED_TRACE(label(floor.name, form.name));
    Scene scene;
    scene.add({.type = BodyType::Static, .shape = floor.shape});
    const BodyId body = scene.add(
        {.shape = form.shape, .position = {0.03f, size + 0.005f, 0.02f}, .lock_rotations = true});
    scene.run_seconds(0.2f);
    for (const float height : {0.05f, 0.02f, -0.02f, -0.05f}) {
      scene.set_position(body, {0.03f, height, 0.02f}).value();
      scene.step();
    }
    scene.run_seconds(1);
    EXPECT_NEAR(scene.height(body), size, 0.006f);
  }
}

std::vector<Form> flat_forms() {
  const Vec3 half{0.5f, 0.4f, 0.05f};
  std::vector<Form> forms = box_forms(half);
  forms.pop_back();
  forms.push_back({"round box", RoundBox{half, 0.001f}});
  forms.push_back({"ball", Sphere{0.1f}});
  return forms;
}

BodyDesc in_plane(const Shape& shape, const Vec3& position, float angle = 0) {
  return {.shape = shape,
          .position = position,
          .rotation = rotation_about(z_axis, angle),
          .lock_translation = {.z = true},
          .lock_rotation = {.x = true, .y = true}};
}

TEST(DeepContact, FlatBodiesThatOverlapPartWithinTheirPlane) {
  for (const auto& [first, second] : combinations(flat_forms(), flat_forms())) {
    for (const auto& [rate, apart] : combinations(rates, std::array{0.0f, 0.15f})) {
      SCOPED_TRACE(label(first.name, second.name, rate, apart));
      Scene scene(weightless(rate));
      const BodyId body = scene.add(in_plane(first.shape, {}));
      scene.add(in_plane(second.shape, {apart, apart / 3, 0}, 3 * apart));
      scene.run_seconds(2);
      const std::vector<BodyContact> contacts = scene.contacts(body).value();
      for (const BodyContact& contact : contacts) EXPECT_GT(contact.separation, -0.005f);
      EXPECT_LT(length(scene.state(body).linear_velocity), 1);
    }
  }
}

TEST(DeepContact, AFlatBodySunkInAFlatFloorComesOutOnTop) {
  for (const auto& [form, rate] : combinations(flat_forms(), rates)) {
    Scene scene(with_gravity(rate));
    scene.add_static_box({20, 1, 0.05f}, {7, -1, 0}).value();
    const BodyId body = scene.add(in_plane(form.shape, y_axis * -0.2f));
    scene.run_seconds(1.5f);
    const float height = std::holds_alternative<Sphere>(form.shape) ? 0.1f : 0.4f;
    EXPECT_TRUE(is_near(scene.state(body).position, y_axis * height, 0.02f))
        << label(form.name, rate);
  }
}

TEST(DeepContact, APuckLockedHalfDeepInItsTableStaysThere) {
  for (const Form& form : convex_forms(0.1f)) {
    Scene scene;
    scene.add_floor();
    const BodyId puck =
        scene.add({.shape = form.shape, .lock_rotations = true, .lock_translation = {.y = true}});
    scene.run_seconds(0.5f);
    EXPECT_TRUE(is_near(scene.state(puck).position, {}, 1e-4f)) << form.name;
  }
}

TEST(DeepContact, ATallStackDoesNotDipWhenWhatItStandsOnIsRemade) {
  std::vector<Form> forms = box_forms({2, 0.5f, 2});
  for (const auto& [form, rate] : combinations(forms, rates)) {
    for (const BodyType type : {BodyType::Static, BodyType::Dynamic}) {
      SCOPED_TRACE(label(form.name, rate, static_cast<int>(type)));
      Scene scene(with_gravity(rate));
      scene.add_floor();
      const BodyId base = scene.add(
          {.type = type, .shape = Box{{1.9f, 0.5f, 2}}, .position = {0.9f, 0.5f, 0}, .mass = 16});
      BodyId top = BodyId::None;
      for (int level = 1; level <= 12; ++level) {
        top = scene.add(
            {.shape = Box{splat(0.5f)}, .position = y_axis * (0.5f + static_cast<float>(level))});
      }
      scene.run_seconds(3);
      const float height = scene.height(top);
      const std::size_t events = scene.events().size();
      scene.set_shape(base, form.shape).value();
      for (int tick = 0; tick < scene.ticks_in(0.5f); ++tick) {
        scene.run_ticks(1);
        ASSERT_NEAR(scene.height(top), height, 0.0005f);
      }
      EXPECT_EQ(scene.events().size(), events);
    }
  }
}

}  // namespace
}  // namespace plumb::testing::deep_contact_test
