#include "behaviour/momentum.hpp"
#include "joints/machines.hpp"
#include "joints/rig.hpp"
#include "snapshot/support.hpp"

namespace plumb::testing::chains_test {
namespace {

constexpr Vec3 link_inertia{0.012f, 0.0012f, 0.012f};

/// Twelve 1 kg links of 0.4 m from the origin along `direction`, and a weight at their end.
struct Chain {
  Rig rig;
  std::vector<Pin> pins;
  std::vector<Spinner> parts;
  JointId top = JointId::None;
  BodyId weight = BodyId::None;

  Chain(const WorldSettings& settings, float load, const Vec3& direction, JointDesc desc)
      : rig(settings) {
    const Quat lying = normalized(Quat{-direction.z, 0, direction.x, 1 - direction.y});
    desc.b = rig.add_post();
    for (int link = 0; link <= 12; ++link) {
      const Vec3 point = direction * (0.4f * static_cast<float>(link));
      desc.a = desc.b;
      desc.b = link == 12 ? rig.add_bob(point, load, 0.2f)
                          : rig.add_part({.shape = Capsule{0.15f, 0.05f},
                                          .position = point + direction * 0.2f,
                                          .rotation = lying,
                                          .mass = 1.0f,
                                          .inertia = link_inertia});
      parts.push_back({desc.b, link == 12 ? splat(0.4f * load * 0.2f * 0.2f) : link_inertia});
      desc.at = point;
      const JointId id = rig.join(desc);
      if (link == 0) top = id;
      desc.break_force.reset();
      pins.push_back(rig.pin(desc.a, desc.b, point));
    }
    weight = desc.b;
  }

  float energy() const {
    float total = momentum_of(rig, parts).energy;
    for (const Spinner& part : parts) total += rig.mass(part.id).value() * g * rig.height(part.id);
    return total;
  }
};

TEST(JointChains, HangAtTheirLengthAndBearTheirWeight) {
  for (const JointKind kind : {JointKind::Ball, JointKind::Hinge, JointKind::Fixed}) {
    for (const auto& [tick_rate, strength] : combinations(tick_rates, std::array{250.0f, 600.0f})) {
      SCOPED_TRACE(label(static_cast<int>(kind), tick_rate, strength));
      Chain chain(with_gravity(tick_rate), 20, -y_axis,
                  {.kind = kind, .axis = x_axis, .break_force = strength});
      chain.rig.run_seconds(strength < 320 ? 1 : 10);
      ASSERT_EQ(chain.rig.has_joint(chain.top), strength > 320);
      EXPECT_EQ(chain.rig.count(EventType::JointBreak), strength > 320 ? 0 : 1);
      if (strength < 320) continue;
      EXPECT_NEAR(chain.rig.height(chain.weight), -4.8f, 1e-4f);
      EXPECT_TRUE(is_near(chain.rig.joint(chain.top).force, y_axis * 320, 0.32f));
      EXPECT_TRUE(chain.rig.sleeps(chain.weight));
    }
  }
}

TEST(JointChains, SwingAnyWeightWithoutComingApartOrGainingEnergy) {
  for (const float load : {1.0f, 100.0f, 300.0f, 1000.0f, 10'000.0f}) {
    for (const JointKind kind : {JointKind::Ball, JointKind::Hinge}) {
      SCOPED_TRACE(label(load, static_cast<int>(kind)));
      Chain chain(with_gravity(), load, {0.8f, 0, 0.6f}, {.kind = kind, .axis = {0.6f, 0, -0.8f}});
      float gap = 0;
      float energy = 0;
      chain.rig.watch(8, [&] {
        gap = max(gap, chain.rig.widest_gap(chain.pins));
        energy = max(energy, chain.energy());
      });
      // A hundredth of a link, and of what the fall sets free.
      EXPECT_LT(gap, 0.004f);
      EXPECT_LT(energy, 0.01f * (load + 6) * g * 4.8f);
    }
  }
}

TEST(JointChains, OfLikeLinksKeepTheirLengthUnderASuddenPull) {
  for (const auto& [pull, tick_rate] : combinations(std::array{100.0f, 1e4f}, tick_rates)) {
    SCOPED_TRACE(label(pull, tick_rate));
    Chain chain(sleepless(with_gravity(tick_rate)), 1, -y_axis, {.kind = JointKind::Ball});
    float longest = 0;
    chain.rig.watch(2, [&] {
      chain.rig.apply_force(chain.weight, Vec3{0.05f, -1, 0} * pull).value();
      longest = max(longest, length(Vec3(chain.rig.pose(chain.weight).position)));
    });
    EXPECT_NEAR(longest, 4.8f, 0.005f);
    EXPECT_NEAR(length(Vec3(chain.rig.pose(chain.weight).position)), 4.8f, 0.02f);
  }
}

TEST(JointChains, DoNotSagWhenTheStepChangesOrAnotherRevisionOpensThem) {
  Chain chain(sleepless(with_gravity()), 20, -y_axis, {.kind = JointKind::Ball});
  chain.rig.run_seconds(10);
  const float height = chain.rig.height(chain.weight);
  World opened = restore_physics(from_other_revision(chain.rig.snapshot())).value();
  Random random(1);
  for (int tick = 0; tick < 60; ++tick) {
    chain.rig.step(tick % 10 == 0 ? 1e-5f : random.between(0.002f, 0.04f)).value();
    opened.step();
    ASSERT_NEAR(chain.rig.height(chain.weight), height, 1e-4f);
    ASSERT_NEAR(opened.position(chain.weight)->y, height, 1e-4f);
  }
}

TEST(JointChains, ComeBackTogetherAfterOneEndIsTeleported) {
  for (const auto& [kind, distance] :
       combinations(std::array{JointKind::Ball, JointKind::Hinge, JointKind::Fixed},
                    std::array{0.5f, 10.0f})) {
    Chain chain(with_gravity(), 1, -y_axis, {.kind = kind, .axis = x_axis});
    chain.rig.set_position(chain.weight, Vec3{0.6f, 0.48f, 0.64f} * distance - y_axis * 4.8f)
        .value();
    chain.rig.run_seconds(5);
    EXPECT_LT(chain.rig.widest_gap(chain.pins), 0.001f) << label(static_cast<int>(kind), distance);
  }
}

TEST(JointChains, ALightHubHoldsManyJointsEvenMoreThanThereAreColours) {
  for (const auto& [mass, spokes] : {std::pair{1.0f, 8}, {1, 14}, {10, 30}, {10, 60}}) {
    for (const int kinds : {1, 3}) {
      SCOPED_TRACE(label(mass, spokes, kinds));
      Rig rig;
      const BodyId hub = rig.add_bob({}, mass, 1);
      const JointId top = rig.join({.a = rig.add_post(), .b = hub});
      std::vector<Pin> pins;
      for (int spoke = 0; spoke < spokes; ++spoke) {
        const float angle = 2 * pi * static_cast<float>(spoke) / static_cast<float>(spokes);
        const Vec3 point = rotate(rotation_about(y_axis, angle), x_axis);
        const BodyId bob = rig.add_bob(point - y_axis * 0.3f, 1, 0.1f);
        rig.join(
            {.kind = joint_kinds[spoke % kinds], .a = hub, .b = bob, .axis = point, .at = point});
        pins.push_back(rig.pin(hub, bob, point));
      }
      rig.run_seconds(4);
      const float weight = (mass + static_cast<float>(spokes)) * g;
      EXPECT_LT(rig.widest_gap(pins), 1e-4f);
      EXPECT_TRUE(is_near(rig.joint(top).force, y_axis * weight, 0.003f * weight));
    }
  }
}

TEST(JointChains, ANetTooDenseToSolveDirectlyHangsTogether) {
  Rig rig;
  std::vector<Pin> pins;
  for (const JointDesc& desc : weave_net(rig, {})) {
    if (desc.kind < JointKind::Slider) pins.push_back(rig.pin(desc.a, desc.b, *desc.at));
  }
  float gap = 0;
  rig.watch(2, [&] { gap = max(gap, rig.widest_gap(pins)); });
  // Its joints are iterated, and so are springs. This is a tenth of its mesh.
  EXPECT_LT(gap, 0.05f);
}

TEST(JointChains, AbsurdOnesStayFiniteAndCanBeSaved) {
  Random random(2);
  const auto either = [&](float low, float high) { return random.chance(0.5f) ? low : high; };
  for (int round = 0; round < 150; ++round) {
    Rig rig;
    BodyId last = rig.add_post();
    for (int link = 0; link < 3; ++link) {
      const Vec3 position = random.direction() * either(1, 1e5f);
      const float mass = either(limits::min_mass, limits::max_mass);
      const BodyId bob = rig.add_bob(position, mass, either(limits::min_size, 1e3f));
      JointDesc desc = random_joint(random, rig, last, bob);
      desc.at.reset();
      desc.anchor_a = random.direction() * either(0, 5e5f);
      desc.anchor_b = random.direction() * either(1e-10f, 1e3f);
      if (desc.motor) desc.motor->max_force = limits::max_force;
      if (desc.motor && desc.motor->stiffness > 0) desc.motor->stiffness = limits::max_force;
      if (desc.kind == JointKind::Spring) desc.stiffness = either(1e-15f, limits::max_force);
      if (desc.kind >= JointKind::Spring) desc.length = 0.0f;
      rig.join(desc);
      last = bob;
    }
    for (int tick = 0; tick < 10; ++tick) rig.step(either(1e-7f, 0.1f)).value();
    ASSERT_TRUE(is_finite(rig.state(last)));
    for (const JointId id : rig.joint_ids()) {
      const JointState state = rig.joint(id);
      ASSERT_TRUE(is_finite(state.force + state.torque +
                            Vec3{state.position, state.velocity, state.swing}));
    }
    const Result<World> copy = restore_physics(rig.snapshot());
    ASSERT_TRUE(copy.ok()) << copy.error().message;
  }
}

}  // namespace
}  // namespace plumb::testing::chains_test
