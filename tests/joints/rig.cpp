#include "joints/rig.hpp"

namespace plumb::testing {

BodyId Rig::add_part(BodyDesc desc) {
  desc.mask = LayerMask{};
  return add(desc);
}

BodyId Rig::add_post(const Vec3& position, const Quat& rotation) {
  return add_part({.type = BodyType::Static,
                   .shape = Sphere{0.1f},
                   .position = position,
                   .rotation = rotation});
}

BodyId Rig::add_bob(const Vec3& position, float mass, float radius) {
  return add_part({.shape = Sphere{radius}, .position = position, .mass = mass});
}

Pin Rig::pin(BodyId a, BodyId b, const Vec3& point) const {
  return {a, b, relative_to(pose(a), {point}).position, relative_to(pose(b), {point}).position};
}

Vec3 Rig::gap(const Pin& pin) const {
  return transform(pose(pin.b), pin.in_b) - transform(pose(pin.a), pin.in_a);
}

float Rig::widest_gap(std::span<const Pin> pins) const {
  float widest = 0;
  for (const Pin& one : pins) widest = max(widest, length(gap(one)));
  return widest;
}

void Swings::add(float value) {
  if (last_ < 0 && value >= 0) {
    if (!rises_.empty()) peaks_.push_back(peak_);
    rises_.push_back(ticks_ - value / (value - last_));
    peak_ = 0;
  }
  peak_ = max(peak_, value);
  last_ = value;
  ticks_ += 1;
}

float Swings::period() const {
  return rises_.size() < 2 ? 0
                           : (rises_.back() - rises_[0]) / static_cast<float>(rises_.size() - 1);
}

}  // namespace plumb::testing
