#include "gameplay/slabs.hpp"
#include "support/random_bodies.hpp"

namespace plumb::testing::body_options_test {
namespace {

const Box cube{splat(0.5f)};
constexpr std::array<int, 2> rates{30, 60};

TEST(BodyOptions, ALampStaysOnItsRopeWhateverChanges) {
  const std::vector<BodySettings> changes{{.mass = 20},
                                          {.linear_damping = 3},
                                          {.gravity_scale = 2},
                                          {.ccd = true},
                                          {.lock_rotation = {true, true, true}},
                                          {.center_of_mass = Vec3{0, -0.3f, 0}},
                                          {.inertia = Vec3{1, 2, 3}},
                                          {.group = 4}};
  for (const auto& [rate, options] : combinations(rates, changes)) {
    Scene scene(with_gravity(rate));
    const BodyId hook = scene.add({.type = BodyType::Static, .position = {0, 5, 0}});
    const BodyId lamp = scene.add({.shape = cube, .position = {0, 3, 0}});
    const JointId rope = scene.add_joint({.kind = JointKind::Rope, .a = hook, .b = lamp}).value();
    scene.run_seconds(1);
    scene.set_body_options(lamp, options).value();
    EXPECT_EQ(scene.body_options(lamp).value(), options);
    scene.run_seconds(1);
    EXPECT_NEAR(scene.height(lamp), 3, 0.005f);
    const float weight = scene.mass(lamp).value() * g * options.gravity_scale;
    EXPECT_NEAR(length(scene.joint_state(rope)->force), weight, 0.02f * weight);
  }
}

TEST(BodyOptions, AStackKeepsItsContactsAndStandsStill) {
  const std::vector<BodySettings> changes{{.mass = 1000, .linear_damping = 1},
                                          {.mass = 500},
                                          {.mass = 2000},
                                          {.mass = 1000, .center_of_mass = Vec3{0.1f, -0.2f, 0}}};
  for (const auto& [rate, options] : combinations(rates, changes)) {
    Scene scene({.tick_rate = rate, .gravity = {0, -g, 0}, .sleep = false});
    scene.add_floor();
    std::vector<BodyId> stack;
    stack.reserve(6);
    for (int level = 0; level < 6; ++level) {
      stack.push_back(scene.add({.shape = cube, .position = {0, 0.5 + level, 0}, .mass = 1000}));
    }
    scene.run_seconds(2);
    const float top = scene.height(stack.back());
    scene.set_body_options(stack[0], options).value();
    EXPECT_EQ(scene.contacts(stack[0])->size(), 8U);
    for (int tick = 0; tick < 20; ++tick) {
      scene.run_ticks(1);
      ASSERT_NEAR(scene.height(stack.back()), top, 0.002f)
          << label(rate, options.mass.value_or(0), tick);
    }
    EXPECT_EQ(scene.events().size(), 6U);
  }
}

TEST(BodyOptions, ABodyThatIsMadeLightIsNotThrownByTheForceThatHeldIt) {
  for (const auto& [rate, form] : combinations(rates, every_form(0.5f))) {
    Scene scene({.tick_rate = rate, .gravity = {0, -g, 0}, .sleep = false});
    scene.add_floor();
    const BodyId hook = scene.add({.type = BodyType::Static, .position = {9, 5, 0}});
    const BodyId stands = scene.add({.shape = form.shape, .position = {0, 0.5f, 0}, .mass = 1e4f});
    const BodyId hangs = scene.add({.shape = form.shape, .position = {9, 3, 0}, .mass = 1e4f});
    scene.add_joint({.kind = JointKind::Ball, .a = hook, .b = hangs, .at = Position{9, 5, 0}})
        .value();
    scene.run_seconds(1);
    for (const BodyId id : {stands, hangs}) scene.set_body_options(id, {.mass = 1}).value();
    scene.run_ticks(1);
    for (const BodyId id : {stands, hangs}) {
      EXPECT_LT(length(scene.state(id).linear_velocity), 0.02f)
          << label(rate, form.name, id == hangs);
    }
  }
}

TEST(BodyOptions, OnlyAChangeThatMattersWakes) {
  Scene scene;
  scene.add_floor();
  const BodyId id = scene.add({.shape = cube, .position = {0, 0.5f, 0}});
  const BodyId hero = scene.add_character({.position = {5, 1, 0}}).value();
  scene.run_seconds(2);
  scene.set_body_options(id, {.user_data = 3}).value();
  scene.set_collider(id, 0, {.friction = 0.5f, .user_data = 4}).value();
  EXPECT_TRUE(scene.state(id).sleeping);
  EXPECT_FALSE(scene.set_body_options(id, {.mass = -1}));
  EXPECT_FALSE(scene.set_body_options(hero, {.mass = 1}));
  EXPECT_TRUE(scene.set_body_options(hero, {.group = 1}));
  scene.set_body_options(id, {.gravity_scale = -1}).value();
  scene.run_seconds(1);
  EXPECT_NEAR(scene.height(id), 0.5f + g / 2, 0.05f);
}

TEST(BodyOptions, BodiesOfOneGroupNeverMeet) {
  for (const std::uint32_t group : {0U, 1U, 2U}) {
    Scene scene;
    const BodyId floor = scene.add_floor();
    const BodyId zone =
        scene.add({.type = BodyType::Static, .shape = Box{splat(9.0f)}, .sensor = true});
    const BodyId box = scene.add({.shape = cube, .position = {0, 0.5f, 0}, .group = group});
    const BodyId hero = scene.add_character({.position = {3, 1, 0}}).value();
    scene.set_body_options(hero, {.group = group}).value();
    scene.run_seconds(2);
    for (const BodyId id : {floor, zone}) scene.set_body_options(id, {.group = 1}).value();
    scene.run_seconds(0.8f);
    EXPECT_EQ(scene.height(box) < -1, group == 1);
    EXPECT_EQ(scene.height(hero) < -1, group == 1);
    EXPECT_EQ(scene.count(EventType::TriggerExit), group == 1 ? 2 : 0);
  }
}

TEST(BodyOptions, ABodySleepsUnderAPushThatDoesNotWake) {
  for (const auto& [rate, wake] : combinations(rates, off_and_on)) {
    Scene scene(weightless(rate));
    scene.add_floor();
    const BodyId id = scene.add({.shape = cube, .position = {0, 1.5f, 0}});
    for (int tick = 0; tick < 3 * rate; ++tick) {
      scene.apply_force(id, {0, -10, 0}, {}, {.wake = wake}).value();
      scene.apply_impulse(id, {0, -0.01f, 0}, {}, {.wake = wake}).value();
      scene.step();
    }
    EXPECT_NEAR(scene.height(id), 0.5f, 0.005f);
    EXPECT_EQ(scene.state(id).sleeping, !wake);
  }
}

TEST(ManyBodies, ALevelThatComesInOneCallIsFoundAtOnce) {
  Scene scene;
  std::uint32_t count = 0;
  for (const std::uint32_t more : {3U, 300U, 40U, 900U}) {
    std::vector<BodyDesc> chunk;
    while (chunk.size() < more)
      chunk.push_back({.type = BodyType::Static, .shape = cube, .position = {2.0 * ++count, 0, 0}});
    scene.add_bodies(chunk).value();
    for (std::uint32_t id = 1; id <= count; ++id) {
      ASSERT_EQ(scene.overlap(Sphere{0.1f}, {2.0 * id, 0, 0}).value(), std::vector{BodyId{id}});
    }
  }
  scene.remove_bodies(scene.body_ids()).value();
  EXPECT_FALSE(scene.raycast({}, x_axis, 1e4f).value());
}

TEST(ManyBodies, OneCallIsTheSameAsACallForEach) {
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    Random random(seed);
    std::vector<BodyDesc> descs;
    for (int count = 0; count < 8; ++count) {
      descs.push_back(random_body(random, random.vector(-2, 2)));
      descs.back().type = static_cast<BodyType>(random.below(3));
      if (random.chance(0.3f)) descs.back().id = BodyId{1 + random.below(20)};
    }
    Scene together;
    Scene singly;
    for (Scene* scene : {&together, &singly})
      scene->sleep(scene->add({.shape = cube, .id = BodyId{3}})).value();
    const std::uint64_t before = together.state_hash64();
    const Result<std::vector<BodyId>> ids = together.add_bodies(descs);
    const bool all = std::ranges::all_of(
        descs, [&](const BodyDesc& desc) { return singly.add_body(desc).ok(); });
    ASSERT_EQ(ids.ok(), all) << seed;
    ASSERT_EQ(together.state_hash64(), all ? singly.state_hash64() : before);
    if (!all) continue;

    const std::vector<BodyId>& added = ids.value();
    EXPECT_FALSE(together.remove_bodies(std::array{added[0], added[1], added[0]}));
    EXPECT_FALSE(together.remove_bodies(std::array{added[0], BodyId{99}}));
    together.remove_bodies(added).value();
    for (const BodyId id : added) singly.remove_body(id).value();
    EXPECT_EQ(together.state_hash64(), singly.state_hash64());
  }
}

}  // namespace
}  // namespace plumb::testing::body_options_test
