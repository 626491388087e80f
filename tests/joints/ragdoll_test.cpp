#include <algorithm>

#include "behaviour/momentum.hpp"
#include "joints/rig.hpp"

namespace plumb::testing::ragdoll_test {
namespace {

struct Bone {
  int parent;
  Vec3 from;  ///< Where it is jointed.
  Vec3 to;
  float radius;
  float mass;
  float cone;         ///< Degrees; 0 for a hinge.
  JointLimits range;  ///< Degrees.
  Vec3 hinge_axis{};
};

/// 70 kg, standing with its arms out along z.
constexpr Bone bones[] = {
    {-1, {0, 0.9f, 0}, {0, 1.2f, 0}, 0.13f, 14, 0, {}},
    {0, {0, 1.2f, 0}, {0, 1.55f, 0}, 0.14f, 18, 30, {-25, 25}},
    {1, {0, 1.55f, 0}, {0, 1.82f, 0}, 0.1f, 5, 40, {-60, 60}},
    {1, {0, 1.45f, 0.18f}, {0, 1.45f, 0.48f}, 0.05f, 2.5f, 85, {-45, 45}},
    {3, {0, 1.45f, 0.48f}, {0, 1.45f, 0.85f}, 0.04f, 2, 0, {0, 140}, y_axis},
    {1, {0, 1.45f, -0.18f}, {0, 1.45f, -0.48f}, 0.05f, 2.5f, 85, {-45, 45}},
    {5, {0, 1.45f, -0.48f}, {0, 1.45f, -0.85f}, 0.04f, 2, 0, {-140, 0}, y_axis},
    {0, {0, 0.92f, 0.1f}, {0, 0.5f, 0.1f}, 0.075f, 7.5f, 60, {-20, 20}},
    {7, {0, 0.5f, 0.1f}, {0, 0.03f, 0.1f}, 0.055f, 4.5f, 0, {-140, 0}, z_axis},
    {0, {0, 0.92f, -0.1f}, {0, 0.5f, -0.1f}, 0.075f, 7.5f, 60, {-20, 20}},
    {9, {0, 0.5f, -0.1f}, {0, 0.03f, -0.1f}, 0.055f, 4.5f, 0, {-140, 0}, z_axis},
};

class Ragdoll : public Rig {
 public:
  Ragdoll(int tick_rate, const Vec3& velocity, float friction = 0.1f)
      : Rig(with_gravity(tick_rate)) {
    for (const Bone& bone : bones) {
      const Vec3 along = normalized(bone.to - bone.from);
      const float half = length(bone.to - bone.from) / 2;
      const Vec3 inertia = box_inertia({0.85f * bone.radius, half, 0.85f * bone.radius}, bone.mass);
      const BodyId id = add({.shape = Capsule{half - bone.radius, bone.radius},
                             .position = (bone.from + bone.to) * 0.5f,
                             .rotation = rotation_about(x_axis, along.z * pi / 2),
                             .linear_velocity = velocity,
                             .mass = bone.mass,
                             .inertia = inertia});
      parts_.push_back({id, inertia});
      if (bone.parent >= 0) attach(bone, along, friction);
    }
  }

  float energy() const {
    float total = momentum_of(*this, parts_).energy;
    for (const Spinner& part : parts_) total += mass(part.id).value() * g * height(part.id);
    return total;
  }

  /// In degrees, of the joint that is farthest beyond a limit.
  float overreach() const {
    float worst = 0;
    for (std::uint32_t index = 1; index < parts_.size(); ++index) {
      const JointState state = joint(JointId{index});
      const float angle = state.position / degree;
      worst = max(worst, max(bones[index].range.min - angle, angle - bones[index].range.max));
      worst = max(worst, state.swing / degree - bones[index].cone);
    }
    return worst;
  }

  float widest_gap() const { return Rig::widest_gap(pins_); }
  BodyId hips() const { return parts_[0].id; }
  BodyId part(std::size_t index) const { return parts_[index].id; }

 private:
  void attach(const Bone& bone, const Vec3& along, float friction) {
    const bool ball = bone.cone > 0;
    JointDesc desc{.kind = ball ? JointKind::Ball : JointKind::Hinge,
                   .a = parts_[bone.parent].id,
                   .b = parts_.back().id,
                   .axis = ball ? along : bone.hinge_axis,
                   .at = bone.from,
                   .collide = false,
                   .limits = JointLimits{bone.range.min * degree, bone.range.max * degree}};
    if (ball) desc.cone_limit = bone.cone * degree;
    desc.friction = friction;
    join(desc);
    pins_.push_back(pin(desc.a, desc.b, bone.from));
  }

  std::vector<Spinner> parts_;
  std::vector<Pin> pins_;
};

TEST(JointRagdoll, KeepsItsLimitsInEveryTickAfterABlowToAnyPart) {
  Random random(1);
  for (std::size_t part = 0; part < std::size(bones); ++part) {
    const int tick_rate = tick_rates[part % 3];
    SCOPED_TRACE(label(part, tick_rate));
    Ragdoll doll(tick_rate, {});
    doll.apply_impulse(doll.part(part), random.direction() * (10 * bones[part].mass)).value();
    const float start = doll.energy();
    float overreach = 0;
    float gap = 0;
    doll.watch(2, [&] {
      overreach = max(overreach, doll.overreach());
      gap = max(gap, doll.widest_gap());
      ASSERT_LT(doll.energy(), start);
    });
    EXPECT_LT(overreach, 1);
    EXPECT_LT(gap, 0.001f);
  }
}

TEST(JointRagdoll, ThatClipsAPostGainsNoEnergyAndComesToRestWithinItsLimits) {
  for (const auto& [reach, tick_rate] : combinations(std::array{0.6f, 0.8f, -0.7f}, tick_rates)) {
    for (const float speed : {25.0f, -25.0f}) {
      SCOPED_TRACE(label(reach, tick_rate, speed));
      Ragdoll doll(tick_rate, x_axis * speed);
      doll.add_static_box({200, 0.5f, 200}, y_axis * -0.5f).value();
      const BodyId post = doll.add_static_box({0.05f, 2, 0.05f}, {speed / 20, 2, reach}).value();
      const float start = doll.energy();
      float lowest = start;
      float gain = 0;
      doll.watch(15, [&] {
        if (doll.sleeps(doll.hips())) return;
        gain = max(gain, doll.energy() - lowest);
        lowest = min(lowest, doll.energy());
      });
      EXPECT_TRUE(
          std::ranges::any_of(doll.events(), [&](const Event& event) { return event.b == post; }));
      EXPECT_LT(gain, 0.01f * start);
      EXPECT_LT(doll.overreach(), 0.1f);
      EXPECT_LT(doll.widest_gap(), 1e-4f);
      EXPECT_TRUE(doll.sleeps(doll.hips()));
    }
  }
}

TEST(JointRagdoll, UnderAFallingCrateGainsNoEnergyAndKeepsItsJointsShut) {
  Random random(1);
  for (const auto& [mass, tick_rate] :
       combinations(std::array{50.0f, 500.0f, 2000.0f}, std::array{30, 60})) {
    for (const std::size_t target : {0U, 1U, 4U, 7U}) {
      SCOPED_TRACE(label(mass, tick_rate, target));
      Ragdoll doll(tick_rate, {});
      doll.add_floor();
      doll.apply_impulse(doll.part(1), x_axis * 60).value();
      doll.run_seconds(1.5f);
      const Vec3 inertia = box_inertia(splat(0.4f), mass);
      const Spinner crate[] = {
          {doll.add({.shape = Box{splat(0.4f)},
                     .position = doll.pose(doll.part(target)).position + y_axis,
                     .rotation = rotation_about(random.direction(), 0.3f),
                     .linear_velocity = y_axis * -5,
                     .mass = mass}),
           inertia}};
      const auto energy = [&] {
        return doll.energy() + momentum_of(doll, crate).energy +
               mass * g * doll.height(crate[0].id);
      };
      const float start = energy();
      float lowest = start;
      float gain = 0;
      float gap = 0;
      doll.watch(0.6f, [&] {
        gain = max(gain, energy() - lowest);
        lowest = min(lowest, energy());
        gap = max(gap, doll.widest_gap());
      });
      EXPECT_LT(gain, 0.05f * start);
      EXPECT_LT(gap, 0.002f);
    }
  }
}

TEST(JointRagdoll, WithNoFrictionFallsWithinItsLimitsAndSleeps) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(label(seed));
    Random random(seed);
    Ragdoll doll(seed % 2 == 0 ? 30 : 60, random.direction() * 3, 0);
    doll.add_floor();
    const BodyId struck = doll.part(random.below(std::size(bones)));
    doll.apply_impulse(struck, random.direction() * 20).value();
    for (int second = 0; second < 15 && !doll.sleeps(doll.hips()); ++second) {
      doll.watch(1, [&] {
        ASSERT_LT(doll.overreach(), 1);
        ASSERT_LT(doll.widest_gap(), 0.001f);
      });
    }
    EXPECT_TRUE(doll.sleeps(doll.hips()));
  }
}

}  // namespace
}  // namespace plumb::testing::ragdoll_test
