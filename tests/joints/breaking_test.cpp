#include "joints/rig.hpp"

namespace plumb::testing::breaking_test {
namespace {

TEST(JointBreaking, EveryKindBreaksUnderMoreThanItsForceAndOnlyThen) {
  for (const auto& [kind, tick_rate] : combinations(joint_kinds, tick_rates)) {
    SCOPED_TRACE(label(static_cast<int>(kind), tick_rate));
    Rig rig(weightless(tick_rate));
    const BodyId post = rig.add_post();
    const BodyId bob = rig.add_bob(x_axis);
    JointDesc desc{.kind = kind, .a = bob, .b = post, .break_force = 100.0f};
    if (kind < JointKind::Spring) desc.at = Vec3{};
    if (kind == JointKind::Spring) desc.stiffness = 1e5f;
    const JointId id = rig.join(desc);
    float pull = 0;
    rig.watch(3, [&] {
      if (!rig.has_joint(id)) return;
      pull += 50 * rig.dt();
      rig.apply_force(bob, x_axis * pull).value();
    });
    EXPECT_NEAR(pull, 101, 2);
    EXPECT_EQ(
        rig.events(),
        (std::vector<Event>{{.type = EventType::JointBreak, .a = post, .b = bob, .joint = id}}));
    EXPECT_EQ(rig.joint_count(), 0U);
    EXPECT_FALSE(rig.remove_joint(id));
  }
}

TEST(JointBreaking, ATorqueBreaksWhatItsForceWouldNot) {
  for (const JointKind kind : {JointKind::Fixed, JointKind::Hinge, JointKind::Slider}) {
    for (const float arm : {1.0f, 3.0f}) {
      Rig rig;
      const BodyId bob = rig.add_bob(x_axis * arm);
      const JointId id = rig.join({.kind = kind,
                                   .a = rig.add_post(),
                                   .b = bob,
                                   .axis = x_axis,
                                   .at = Vec3{},
                                   .break_force = 20.0f,
                                   .break_torque = 20.0f});
      rig.run_seconds(1);
      EXPECT_EQ(rig.has_joint(id), arm < 2);
      EXPECT_EQ(rig.height(bob) < -4, arm > 2);
    }
  }
}

TEST(JointBreaking, EventsAreSortedByBodiesThenTypeThenJoint) {
  Rig rig;
  const BodyId floor = rig.add_floor();
  const BodyId first = rig.add({.shape = Sphere{0.5f}, .position = y_axis * 0.5f});
  const BodyId second = rig.add_bob(y_axis * 5);
  for (const auto& [id, body] : {std::pair{7U, second}, {9U, first}, {8U, first}}) {
    rig.join({.kind = JointKind::Ball,
              .a = body,
              .b = floor,
              .at = rig.pose(body).position,
              .break_force = 0.0f,
              .id = JointId{id}});
  }
  rig.apply_impulse(first, {1, -1, 0}).value();
  rig.set_position(first, y_axis * 0.499f).value();
  rig.run_ticks(1);
  std::vector<JointId> order;
  for (const Event& event : rig.events()) order.push_back(event.joint);
  EXPECT_EQ(order, (std::vector{JointId::None, JointId{8}, JointId{9}, JointId{7}}));
}

TEST(JointBreaking, BodiesThatPassedThroughEachOtherCollideOnceTheirLastSuchJointIsGone) {
  Rig rig;
  const BodyId floor = rig.add_floor();
  const BodyId ball = rig.add({.shape = Sphere{0.5f}, .position = y_axis * 0.5f});
  rig.run_seconds(1);
  const JointId rope = rig.join({.kind = JointKind::Rope,
                                 .a = floor,
                                 .b = ball,
                                 .anchor_a = y_axis * 2,
                                 .collide = false,
                                 .length = 1.2f});
  const JointId slack =
      rig.join({.kind = JointKind::Rope, .a = ball, .b = floor, .collide = false, .length = 9.0f});
  rig.run_seconds(2);
  EXPECT_NEAR(rig.height(ball), 0.3f, 0.005f);
  EXPECT_EQ(rig.count(EventType::ContactEnd), 1);
  rig.remove_joint(slack);
  rig.run_seconds(2);
  EXPECT_NEAR(rig.height(ball), 0.3f, 0.005f);
  rig.remove_joint(rope);
  rig.run_seconds(2);
  EXPECT_NEAR(rig.height(ball), 0.5f, 0.005f);
  EXPECT_EQ(rig.count(EventType::JointBreak), 0);
}

}  // namespace
}  // namespace plumb::testing::breaking_test
