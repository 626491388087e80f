#pragma once

#include "behaviour/scene.hpp"
#include "support/random.hpp"

namespace plumb::testing {

inline constexpr std::array<JointKind, 6> joint_kinds{JointKind::Fixed,  JointKind::Ball,
                                                      JointKind::Hinge,  JointKind::Slider,
                                                      JointKind::Spring, JointKind::Rope};

/// Hangs on to where two bodies met, to tell how far they have come apart.
struct Pin {
  BodyId a;
  BodyId b;
  Vec3 in_a;
  Vec3 in_b;
};

/// A scene whose parts pass through each other, so that only joints act on them.
class Rig : public Scene {
 public:
  using Scene::Scene;

  BodyId add_part(BodyDesc desc);
  /// A static part.
  BodyId add_post(const Vec3& position = {}, const Quat& rotation = {});
  /// A ball of `mass`, whose moment of inertia is 0.4 × `mass` × `radius`².
  BodyId add_bob(const Vec3& position, float mass = 1, float radius = 0.5f);

  JointId join(const JointDesc& desc) { return add_joint(desc).value(); }
  JointState joint(JointId id) const { return joint_state(id).value(); }

  Pose pose(BodyId id) const { return {state(id).position, state(id).rotation}; }
  bool sleeps(BodyId id) const { return state(id).sleeping; }
  Pin pin(BodyId a, BodyId b, const Vec3& point) const;
  /// From A's point to B's.
  Vec3 gap(const Pin& pin) const;
  float widest_gap(std::span<const Pin> pins) const;

  /// Runs for `seconds`, and calls `visit()` after each tick.
  template <class Visit>
  void watch(float seconds, const Visit& visit) {
    for (int tick = ticks_in(seconds); tick > 0; --tick) {
      run_ticks(1);
      visit();
    }
  }
};

inline WorldSettings sleepless(WorldSettings settings) {
  settings.sleep = false;
  return settings;
}

/// What a swinging value has done, from one sample in each tick.
class Swings {
 public:
  void add(float value);

  /// In ticks, between the first and the last rise through 0.
  float period() const;
  /// The highest value of each whole swing.
  const std::vector<float>& peaks() const { return peaks_; }

 private:
  float ticks_ = 0;
  float last_ = 0;
  float peak_ = 0;
  std::vector<float> rises_;
  std::vector<float> peaks_;
};

}  // namespace plumb::testing
