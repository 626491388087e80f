// Entities that move, come, go and change.

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "scene/runner/tracking/change_log.hpp"
#include "scene/stage.hpp"

namespace plumb::scene::changes_test {
namespace {

const RunnerSettings fixed{.fixed_clock = true};
const RunnerSettings unblended{.fixed_clock = true, .interpolate = false};

TEST(Writes, AKinematicTargetIsSpreadOverTheNextFramesTicks) {
  Stage stage(fixed);
  const entt::entity lift = stage.add({}, RigidBody{.type = BodyType::Kinematic}, Stage::box());
  std::vector<float> heights;
  stage.on_tick(lift, [&](ScriptApi&, float) { heights.push_back(stage.body(lift).position.y); });
  stage.run(0);
  stage.at(lift).position.y = 4;
  stage.run(1, 0.5 * tick_time);
  stage.run(1, 4 * tick_time);
  EXPECT_EQ(stage.at(lift).position.y, 4);
  stage.run(2);
  EXPECT_EQ(heights, (std::vector<float>{0, 1, 2, 3, 4, 4}));
}

TEST(Writes, AScriptedDoorPushesACrate) {
  for (const RunnerSettings& settings : {fixed, RunnerSettings{}}) {
    Stage stage(settings);
    stage.add_floor();
    const entt::entity door =
        stage.add({-1, 1, 0}, RigidBody{.type = BodyType::Kinematic}, Stage::box({0.1f, 1, 1}));
    const entt::entity crate = stage.add_crate({0, 0.5f, 0});
    stage.on_frame(door, [&](ScriptApi&, float dt) { stage.at(door).position.x += dt; });
    stage.run(3 * 144, 1.0 / 144);
    EXPECT_NEAR(stage.at(door).position.x, 2, 1e-3f);
    EXPECT_NEAR(stage.at(crate).position.x, 2.6f, 0.05f);
  }
}

TEST(Writes, AScriptedFloorCarriesACharacterAndWakesWhatItLeaves) {
  for (const RunnerSettings& settings : {unblended, RunnerSettings{}}) {
    Stage stage(settings);
    const entt::entity group = stage.add({});
    const entt::entity raft = stage.add({0, -0.5f, 0}, Parent{group}, Stage::box({2, 0.5f, 2}));
    const entt::entity hero = stage.add({0, 0.92f, 0}, Character{});
    const entt::entity crate = stage.add_crate({-1.4f, 0.5f, 0});
    stage.run(90);
    EXPECT_TRUE(stage.body(crate).sleeping);
    stage.on_frame(group, [&](ScriptApi&, float dt) {
      // Turning it is no teleport, so it keeps its footing.
      stage.at(hero).rotation = rotation_about({0, 1, 0}, stage.at(group).position.x);
      stage.at(group).position.x += 3 * dt;
      EXPECT_LT(stage.body(raft).position.x, stage.at(group).position.x);
    });
    stage.run(60);
    EXPECT_NEAR(stage.body(raft).position.x, 3, 1e-3f);
    EXPECT_TRUE(near(stage.at(hero).position, {2.95f, 0.92f, 0}, 0.02f));
    EXPECT_LT(stage.at(crate).position.y, 0);
  }
}

TEST(Writes, TeleportDynamicBodiesAndCharacters) {
  Stage stage({.gravity = {}});
  const entt::entity puck = stage.add({}, RigidBody{.linear_velocity = {6, 0, 0}}, Stage::ball());
  const entt::entity hero = stage.add({0, 5, 0}, Character{});
  stage.run(1);
  stage.at(puck).position = {20, 0, 0};
  stage.at(hero).position = {0, 5, 30};
  stage.run(1);
  EXPECT_TRUE(near(stage.body(puck).position, {20.1f, 0, 0}, 1e-4f));
  EXPECT_TRUE(near(stage.body(hero).position, {0, 5, 30}));
}

TEST(Writes, StaticSceneryIsWatchedOnlyWithAScript) {
  Stage stage;
  const entt::entity group = stage.add({});
  const entt::entity rock = stage.add({}, Parent{group}, Static{}, Stage::box());
  const auto top_after_a_frame = [&] {
    stage.run(1);
    return stage.top(0) - 0.5f;
  };
  stage.run(0);
  stage.at(rock).position.y = 1;
  EXPECT_EQ(top_after_a_frame(), 0);
  stage.runner.moved(rock);
  EXPECT_EQ(top_after_a_frame(), 1);
  stage.registry.patch<Transform>(rock, [](Transform& each) { each.position.y = 2; });
  EXPECT_EQ(top_after_a_frame(), 2);
  stage.at(group).position.y = 1;
  EXPECT_EQ(top_after_a_frame(), 3);
  stage.on_frame(rock, [&](ScriptApi&, float) { stage.at(rock).position.y = 3; });
  EXPECT_EQ(top_after_a_frame(), 4);
}

TEST(Writes, BodiesGoWithAParentThatIsMovedTurnedAndScaled) {
  Stage stage({.gravity = {}});
  const entt::entity parent = stage.add({});
  const entt::entity puck =
      stage.add({1, 0, 0}, Parent{parent}, RigidBody{.linear_velocity = {0, 6, 0}}, Stage::ball());
  const entt::entity post = stage.add({3, 0, 0}, Parent{parent}, Stage::box());
  stage.run(0);
  const BodyId id = stage.runner.body_of(puck);
  stage.at(parent) = {{10, 0, 0}, rotation_about({0, 1, 0}, 1.5707964f), {2, 2, 2}};
  stage.run(10);
  EXPECT_EQ(stage.runner.body_of(puck), id);
  EXPECT_TRUE(near(stage.body(puck).position, {10, 1, -2}, 1e-4f));
  EXPECT_TRUE(near(stage.at(puck).position, {1, 0.5f, 0}, 1e-4f));
  EXPECT_EQ(stage.at(puck).scale, (Vec3{1, 1, 1}));
  EXPECT_NEAR(stage.top(10, -2), 2, 1e-3f);
  EXPECT_NEAR(stage.top(10, -6), 1, 1e-3f);

  stage.registry.get<Parent>(post).entity = entt::null;
  stage.run(1);
  EXPECT_NEAR(stage.top(3), 0.5f, 1e-3f);
}

TEST(Writes, AnEntityInErrorIsReportedOnceAndComesBackWhenMended) {
  Stage stage;
  const entt::entity egg = stage.add({}, Name{"egg"}, Stage::ball());
  const entt::entity crate = stage.add_crate({5, 0, 0});
  stage.run(1);
  for (const Transform& bad : {Transform{.scale = {1, 2, 1}}, Transform{.position = {NAN, 0, 0}}}) {
    stage.at(egg) = bad;
    stage.run(2);
    stage.at(egg).position.z = 1;
    stage.run(2);
    EXPECT_TRUE(contains(stage.error(), "entity \"egg\": "));
    EXPECT_EQ(stage.runner.body_of(egg), BodyId::None);
    stage.at(egg) = {.scale = {3, 3, 3}};
    stage.run(1);
    EXPECT_NEAR(stage.top(0), 1.5f, 1e-4f);
  }
  EXPECT_EQ(stage.runner.step_count(), 11U);
  EXPECT_LT(stage.at(crate).position.y, -0.1f);
}

TEST(Changes, ToSettingsKeepAJointThatTheGameMade) {
  Stage stage;
  const entt::entity hook = stage.add({0, 5, 0}, RigidBody{.type = BodyType::Fixed});
  const entt::entity lamp = stage.add_crate({0, 3, 0});
  stage.run(1);
  const BodyId id = stage.runner.body_of(lamp);
  const JointId rope =
      stage.world()
          .add_joint({.kind = JointKind::Rope, .a = stage.runner.body_of(hook), .b = id})
          .value();
  for (const RigidBody& changed : {RigidBody{.linear_damping = 1}, RigidBody{.gravity_scale = 2},
                                   RigidBody{.ccd = true}, RigidBody{.lock_rotations = true},
                                   RigidBody{.one_way = true}, RigidBody{.mass = 9, .group = 3}}) {
    stage.registry.replace<RigidBody>(lamp, changed);
    stage.run(20);
    ASSERT_TRUE(stage.world().has_joint(rope));
    EXPECT_NEAR(stage.drawn(lamp).y, 3, 0.01f);
  }
  EXPECT_EQ(stage.world().body_options(id).value(), (BodySettings{.mass = 9, .group = 3}));
}

TEST(Changes, ToComponentsKeepTheBodyItsMotionAndItsJoints) {
  Stage stage;
  entt::registry& registry = stage.registry;
  const entt::entity hook = stage.add({0, 5, 0}, Stage::ball());
  const entt::entity bob = stage.add({3, 5, 0}, Stage::ball());
  const entt::entity pin =
      stage.add({}, Joint{.kind = JointKind::Ball, .a = hook, .b = bob, .at = Vec3{0, 5, 0}});
  registry.emplace<RigidBody>(bob);
  stage.run(20);
  const BodyId id = stage.runner.body_of(bob);
  const Vec3 velocity = stage.body(bob).linear_velocity;
  registry.patch<RigidBody>(bob, [](RigidBody& body) { body.mass = 9; });
  stage.runner.sync_collider_poses();
  EXPECT_EQ(stage.world().mass(id).value(), 9);
  EXPECT_EQ(stage.body(bob).linear_velocity, velocity);
  stage.run(30);
  EXPECT_NEAR(length(stage.drawn(bob) - stage.drawn(hook)), 3, 0.02f);

  registry.emplace<Static>(bob);
  stage.run(1);
  EXPECT_EQ(stage.world().body_type(id).value(), BodyType::Fixed);
  registry.remove<Static>(bob);
  registry.remove<Joint>(pin);
  stage.run(1);
  EXPECT_EQ(stage.world().body_type(id).value(), BodyType::Dynamic);
  EXPECT_EQ(stage.world().joint_count(), 0U);
  registry.emplace<Joint>(pin, Joint{.kind = JointKind::Rope, .a = hook, .b = bob});
  stage.run(1);
  EXPECT_TRUE(stage.world().has_joint(stage.runner.joint_of(pin)));
  registry.destroy(hook);
  registry.remove<RigidBody, Collider>(bob);
  stage.run(1);
  EXPECT_EQ(stage.world().body_count(), 0U);
}

TEST(Changes, AKinematicBodyKeepsItsOwnVelocityButNotThatOfItsLastWrite) {
  Stage stage(unblended);
  const RigidBody kinematic{.type = BodyType::Kinematic};
  const entt::entity written = stage.add({}, kinematic, Stage::box());
  const entt::entity driven = stage.add({0, 0, 9}, kinematic, Stage::box());
  stage.run(0);
  stage.at(written).position.x = 1;
  stage.runner.api(driven).set_velocity({3, 0, 0}).value();
  stage.run(1);
  for (const entt::entity entity : {written, driven}) {
    stage.registry.patch<RigidBody>(entity, [](RigidBody& body) { body.user_data = 7; });
  }
  stage.run(19);
  EXPECT_EQ(stage.at(written).position.x, 1);
  EXPECT_NEAR(stage.at(driven).position.x, 1, 1e-4f);
}

TEST(Changes, APairIsIgnoredUntilItsLastReasonGoes) {
  Stage stage;
  const entt::entity floor = stage.add_floor();
  const entt::entity crate = stage.add({0, 0.5f, 0}, RigidBody{.gravity_scale = 0}, Stage::box());
  const entt::entity first = stage.add({}, IgnoredPair{floor, crate});
  const entt::entity second = stage.add({}, IgnoredPair{crate, floor});
  const auto falls_through = [&] {
    stage.at(crate).position.y = 0.6f;
    stage.runner.api(crate).set_velocity({0, -6, 0}).value();
    stage.run(10);
    return stage.at(crate).position.y < 0;
  };
  stage.run(0);
  stage.registry.destroy(first);
  EXPECT_TRUE(falls_through());
  stage.registry.destroy(second);
  EXPECT_FALSE(falls_through());
}

TEST(Changes, ACharacterPassesThroughWhatItCarriesOrIgnores) {
  for (const bool keeps_carrying : {true, false}) {
    Stage stage;
    const entt::entity hero = stage.add({}, Character{.motor = false});
    const entt::entity shield = stage.add({1.5f, 0, 0}, Parent{hero}, Stage::box());
    const entt::entity pair = stage.add({}, IgnoredPair{hero, shield});
    stage.run(1);
    if (keeps_carrying) {
      stage.registry.destroy(pair);
    } else {
      stage.registry.remove<Parent>(shield);
    }
    stage.run(1);
    EXPECT_NEAR(stage.runner.api(hero).move_and_slide({3, 0, 0})->moved.x, 3, 1e-4f)
        << keeps_carrying;
  }
}

TEST(Changes, CollidersJoinMoveWithinAndLeaveACompound) {
  Stage stage({.gravity = {}});
  const entt::entity cart = stage.add_crate({});
  stage.run(1);
  const entt::entity load = stage.add({2, 0, 0}, Parent{cart}, Stage::box());
  stage.run(1);
  const BodyId id = stage.runner.body_of(cart);
  const BodyEntry entry{load, id, collider_handle(id, 1)};
  EXPECT_EQ(stage.runner.bodies().get(load), entry);
  EXPECT_EQ(stage.runner.bodies().get_by_collider_handle(entry.collider), entry);
  EXPECT_FALSE(stage.runner.bodies().get_by_collider_handle(collider_handle(id, 2)));
  stage.at(load).position.y = 1;
  stage.run(1);
  EXPECT_NEAR(stage.top(2), 1.5f, 1e-4f);
  EXPECT_FLOAT_EQ(stage.world().mass(id).value(), 2);
  stage.registry.remove<Parent>(load);
  stage.run(1);
  EXPECT_FLOAT_EQ(stage.world().mass(id).value(), 1);
  EXPECT_EQ(stage.world().body_type(stage.runner.body_of(load)).value(), BodyType::Fixed);
}

// Bodies meet nothing, so each stays where the edits put it.
void edit_at_random(Stage& stage, std::vector<entt::entity>& entities, std::mt19937& random) {
  entt::registry& registry = stage.registry;
  const auto pick = [&](std::size_t count) { return static_cast<std::uint32_t>(random() % count); };
  entt::entity& entity = entities[pick(entities.size())];
  const entt::entity other = entities[pick(entities.size())];
  const auto size = static_cast<float>(1 + pick(2));
  const auto toggle = [&]<class Component>(const Component& component) {
    if (registry.remove<Component>(entity) == 0 || size > 1)
      registry.emplace<Component>(entity, component);
  };
  switch (pick(10)) {
    case 0: registry.destroy(std::exchange(entity, stage.add({size, 0, 0}))); break;
    case 1:
      return toggle(
          RigidBody{.type = static_cast<BodyType>(pick(3)), .mask = 0, .linear_damping = size});
    case 2:
    case 3: return toggle(Collider{{{.shape = Box{{size, 1, 1}}, .mask = 0}}});
    case 4: return toggle(Parent{other});
    case 5: return toggle(Joint{.kind = JointKind::Rope, .a = entity, .b = other, .length = 1e5f});
    case 6:
      if (registry.remove<Static>(entity) == 0 && size > 1) registry.emplace<Static>(entity);
      break;
    case 7:
      if (registry.remove<Character>(entity) == 0 && size > 1)
        registry.emplace<Character>(entity, Character{.mask = 0, .motor = false});
      break;
    case 8: registry.remove<Parent>(entity); break;
    default:
      stage.at(entity) = {{size, 1, 0}, rotation_about({0, 1, 0}, size), {size, size, size}};
      stage.runner.moved(entity);
  }
}

TEST(Changes, InAnyOrderLeaveWhatAFreshStartWouldMake) {
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed)
  Stage stage({.gravity = {}});
  std::vector<entt::entity> entities(8);
  for (entt::entity& entity : entities) entity = stage.add({});
  std::uint32_t bodies = 0;
  std::vector<RunnerCheckpoint> checkpoints;
  for (int round = 0; round < 500; ++round) {
    for (auto edits = 1 + random() % 4; edits > 0; --edits) edit_at_random(stage, entities, random);
    // Whatever has been edited since a checkpoint counts as a change.
    if (round % 7 == 6) stage.runner.restore(checkpoints[random() % checkpoints.size()]).value();
    stage.run(2);
    checkpoints.push_back(stage.runner.save().value());
    stage.errors.clear();
    PhysicsRunner fresh(stage.registry, {.on_error = [](entt::entity, const Error&) {}});
    fresh.start().value();
    const World& wanted = *fresh.world();
    ASSERT_EQ(stage.world().body_count(), wanted.body_count()) << round;
    ASSERT_EQ(stage.world().joint_count(), wanted.joint_count()) << round;
    bodies += wanted.body_count();
    for (const entt::entity entity : entities) {
      const BodyId own = stage.runner.body_of(entity);
      const BodyId id = fresh.body_of(entity);
      ASSERT_TRUE(stage.runner.entity_of(own) == fresh.entity_of(id)) << round;
      if (id == BodyId::None) continue;
      ASSERT_EQ(stage.world().body_type(own).value(), wanted.body_type(id).value()) << round;
      ASSERT_NEAR(stage.world().mass(own).value() + 1, wanted.mass(id).value() + 1,
                  wanted.mass(id).value() * 1e-4f)
          << round;
      ASSERT_TRUE(near(stage.body(entity).position, wanted.position(id).value(), 0.01f)) << round;
    }
  }
  EXPECT_GT(bodies, 500U);
}

TEST(Writes, AFixedDoorShovesACrateOutOfItsWay) {
  Stage stage;
  stage.add_floor();
  const entt::entity door = stage.add({-1, 1, 0}, Stage::box({0.1f, 1, 1}));
  const entt::entity crate = stage.add_crate({0, 0.5f, 0});
  stage.on_frame(door, [&](ScriptApi&, float dt) { stage.at(door).position.x += dt; });
  stage.run(180);
  EXPECT_NEAR(stage.at(crate).position.x, 2.55f, 0.1f);
}

TEST(Registry, LinksBodiesThatTheGameMadeAndGivesThemUp) {
  Stage stage;
  const entt::entity floor = stage.add_floor();
  const entt::entity thing = stage.add({});
  stage.run(0);
  BodyRegistry bodies = stage.runner.bodies();
  const BodyId id = stage.world().add_body({.shape = Sphere{0.5f}, .position = {1, 2, 0}}).value();
  EXPECT_FALSE(bodies.add(floor, id));
  EXPECT_FALSE(bodies.add(thing, BodyId{99}));
  bodies.add(thing, id, collider_handle(id)).value();
  stage.run(90);
  EXPECT_TRUE(near(stage.at(thing).position, {1, 0.5f, 0}, 0.01f));
  EXPECT_TRUE(stage.runner.entity_of(id) == thing);
  EXPECT_EQ(bodies.entries().size(), 2U);
  EXPECT_TRUE(bodies.remove(thing) && !bodies.remove(thing) && !bodies.get(thing));
  bodies.add(thing, id).value();
  stage.registry.destroy(thing);
  stage.run(1);
  bodies.clear();
  stage.run(1);
  EXPECT_TRUE(bodies.entries().empty());
  EXPECT_EQ(stage.world().body_count(), 1U);
}

TEST(Writes, AreListedOnceForMovedBodiesAlone) {
  Stage stage({.fixed_clock = true, .list_writes = true});
  stage.add_floor();
  stage.add_crate({3, 0.5f, 0});
  const entt::entity falling = stage.add_crate({0, 90, 0});
  stage.run(90);
  EXPECT_EQ(stage.runner.take_written().size(), 2U);
  stage.run(2);
  EXPECT_TRUE(std::ranges::equal(stage.runner.take_written(), std::array{falling}));
  EXPECT_TRUE(stage.runner.take_written().empty());
}

TEST(Writes, TrustingSignalsEqualsComparingAll) {
  const auto play = [](bool trusts_signals) {
    Stage stage(fixed);
    if (trusts_signals) stage.registry.ctx().emplace<runner::SignalsEveryWrite>();
    const entt::entity lift = stage.add({}, RigidBody{.type = BodyType::Kinematic}, Stage::box());
    const entt::entity group = stage.add({0, 1, 0});
    const entt::entity crate = stage.add({}, RigidBody{}, Stage::box(), Parent{group});
    stage.on_tick(lift, [&](ScriptApi&, float dt) {
      stage.registry.patch<Transform>(lift, [&](Transform& own) { own.position.y += dt; });
    });
    stage.run(40, tick_time * 0.7);
    EXPECT_GT(stage.body(crate).position.y, 1.4f);
    stage.registry.patch<Transform>(crate, [](Transform& own) { own.position = {5, 0, 0}; });
    stage.run(5, tick_time * 0.7);
    EXPECT_NEAR(stage.drawn(crate).x, 5, 0.01f);
    return std::pair{stage.world().state_hash64(), stage.at(crate)};
  };
  EXPECT_TRUE(play(true) == play(false));
}

struct Spot {
  double x = 0;
  double y = 0;
};
struct Family {
  entt::entity mother = entt::null;
};
struct GameTraits {
  using TransformComponent = Spot;
  using ParentComponent = Family;
  static Transform read(const Spot& spot) {
    return {{static_cast<float>(spot.x), static_cast<float>(spot.y), 0}};
  }
  static void write(Spot& spot, const Pose& pose) { spot = {pose.position.x, pose.position.y}; }
  static entt::entity parent(const Family& family) { return family.mother; }
};

TEST(Traits, LetAGameKeepItsOwnComponents) {
  Stage stage({.fixed_clock = true, .traits = traits_of<GameTraits>()});
  const entt::entity floor = stage.add({}, Spot{0, -0.5}, Stage::box({50, 0.5f, 50}));
  const entt::entity shelf = stage.add({}, Spot{0, 10});
  // It spins, which a `Spot` cannot hold, and that must not count as a write.
  const entt::entity ball =
      stage.add({}, Spot{0, -8}, Family{}, RigidBody{.angular_velocity = {0, 5, 0}}, Stage::ball());
  stage.run(0);
  stage.registry.get<Family>(ball).mother = shelf;
  stage.run(30);
  EXPECT_GT(abs(stage.body(ball).rotation.y), 0.9f);
  stage.registry.get<Spot>(floor).y = -1.5;
  stage.run(90);
  EXPECT_NEAR(stage.registry.get<Spot>(ball).y, -10.5, 0.01);
  EXPECT_NEAR(world_pose(stage.registry, ball, traits_of<GameTraits>())->position.y, -0.5f, 0.01f);
  EXPECT_EQ(stage.at(ball), Transform{});
}

TEST(Rollback, PastASpawnLeavesATumblerBelowAnUnevenScaleAsItWas) {
  Stage stage(fixed);
  stage.add_floor();
  const entt::entity group = stage.add({});
  stage.at(group).scale = {-2, 1, 1};
  stage.add({0, 2, 0}, Parent{group}, RigidBody{.angular_velocity = {1, 2, 3}}, Stage::box());
  stage.run(10);
  const RunnerCheckpoint checkpoint = stage.runner.save().value();
  stage.run(40);
  const std::uint64_t hash = stage.world().state_hash64();
  const entt::entity spawned = stage.add_crate({9, 1, 0});
  stage.run(1);
  stage.registry.destroy(spawned);
  stage.runner.restore(checkpoint).value();
  stage.run(40);
  EXPECT_EQ(stage.world().state_hash64(), hash);
}

TEST(Rollback, BringsBackTheWorldTheMapAndTheTransforms) {
  Stage stage(fixed);
  stage.add_floor();
  const entt::entity crate = stage.add_crate({0, 3, 0});
  const entt::entity doomed = stage.add_crate({0.4f, 5, 0});
  const entt::entity hero = stage.add({-3, 1, 0}, Character{});
  stage.on_tick(hero, [&](ScriptApi& api, float) {
    if (stage.runner.tick() % 20 == 1)
      api.set_input({.move_x = stage.runner.tick() < 30 ? 1.0f : -1.0f}).value();
  });
  stage.run(20, 0.013);
  const RunnerCheckpoint checkpoint = stage.runner.save().value();
  const std::vector<BodyEntry> entries = stage.runner.bodies().entries();
  entt::entity added = entt::null;
  const auto play = [&] {
    stage.run(10, 0.013);
    added = stage.add_crate({0, 7, 0});
    stage.registry.destroy(doomed);
    stage.at(crate).scale = {2, 1, 1};
    stage.run(80, 0.013);
    return std::tuple{stage.world().state_hash64(), stage.at(crate), stage.runner.body_of(added)};
  };
  const auto first = play();

  stage.registry.destroy(added);
  ASSERT_TRUE(stage.registry.create(doomed) == doomed);
  stage.registry.emplace<RigidBody>(doomed);
  stage.registry.emplace<Collider>(doomed, Stage::box());
  stage.runner.restore(checkpoint).value();
  EXPECT_EQ(stage.runner.bodies().entries(), entries);
  EXPECT_EQ(stage.at(doomed).position, stage.body(doomed).position);
  EXPECT_EQ(play(), first);

  // What the game does not roll back counts as a change.
  stage.runner.restore(checkpoint).value();
  stage.run(1);
  EXPECT_EQ(stage.runner.body_of(doomed), BodyId::None);
  EXPECT_NE(stage.runner.body_of(added), BodyId::None);
  EXPECT_EQ(stage.world().body_count(), 4U);
  stage.runner.stop();
  stage.run(0);
  EXPECT_FALSE(stage.runner.restore(checkpoint));
}

}  // namespace
}  // namespace plumb::scene::changes_test
