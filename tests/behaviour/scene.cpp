#include "behaviour/scene.hpp"

#include <algorithm>
#include <cmath>

#include "support/clouds.hpp"

namespace plumb {

std::ostream& operator<<(std::ostream& out, const Vec3& v) {
  return out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}

}  // namespace plumb

namespace plumb::testing {

Scene::Scene(const WorldSettings& settings) : World(create(settings).value()) {}

BodyId Scene::add_floor(const StaticBoxOptions& options) {
  return add_static_box({50, 0.5f, 50}, rotate(options.rotation, y_axis * -0.5f), options).value();
}

int Scene::ticks_in(float seconds) const {
  return static_cast<int>(std::lround(seconds * static_cast<float>(tick_rate())));
}

void Scene::run_ticks(int ticks) {
  for (int i = 0; i < ticks; ++i) {
    const std::span<const Event> raised = step().events;
    events_.insert(events_.end(), raised.begin(), raised.end());
  }
}

int Scene::count(EventType type) const {
  return static_cast<int>(std::ranges::count(events_, type, &Event::type));
}

std::vector<Form> box_forms(const Vec3& half_extents) {
  const Box half{scaled(half_extents, {0.5f, 1, 1})};
  const Vec3 offset = x_axis * half.half_extents.x;
  return {{"box", Box{half_extents}},
          {"hull", ConvexHull{box_cloud(half_extents)}},
          {"compound",
           Compound{{{.shape = half, .position = offset}, {.shape = half, .position = -offset}}}}};
}

std::vector<Form> every_form(float size) {
  const Box wall{Vec3{0.25f, 1, 1} * size};
  const Compound walls_and_bar{
      {{.shape = wall, .position = x_axis * (0.75f * size)},
       {.shape = wall, .position = x_axis * (-0.75f * size)},
       {.shape = Capsule{size / 2, size / 2}, .rotation = rotation_about(z_axis, pi / 2)}}};
  return {{"box", Box{splat(size)}},
          {"sphere", Sphere{size}},
          {"capsule", Capsule{size / 4, 3 * size / 4}},
          {"hull", ConvexHull{prism_cloud(8, size, size, size)}},
          {"round box", RoundBox{splat(size), size / 4}},
          {"cylinder", Cylinder{size, size}},
          {"compound", walls_and_bar}};
}

std::vector<Form> convex_forms(float size) {
  std::vector<Form> forms = every_form(size);
  forms.pop_back();
  return forms;
}

::testing::AssertionResult is_near(const Vec3& actual, const Vec3& expected, float tolerance) {
  if (length(actual - expected) <= tolerance) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << label(actual, "is not within", tolerance, "of", expected);
}

float angle_between(const Quat& a, const Quat& b) {
  const Quat turn = conjugate(a) * b;
  return 2 * std::atan2(length(vector_part(turn)), abs(turn.w));
}

bool is_finite(const Vec3& v) {
  return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

bool is_finite(const BodyState& state) {
  return is_finite(state.position) && std::isfinite(length_squared(state.rotation)) &&
         is_finite(state.linear_velocity) && is_finite(state.angular_velocity);
}

}  // namespace plumb::testing
