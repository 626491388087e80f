#pragma once

// The stage for every behaviour test. Gravity is 10, so that right answers can be worked by hand.

#include <gtest/gtest.h>

#include <array>
#include <ostream>
#include <string>
#include <vector>

#include "math/position.hpp"
#include "plumb/plumb.hpp"

namespace plumb {

std::ostream& operator<<(std::ostream& out, const Vec3& v);

}  // namespace plumb

namespace plumb::testing {

inline constexpr float g = 10;
inline constexpr float degree = pi / 180;
inline constexpr Vec3 x_axis{1, 0, 0};
inline constexpr Vec3 y_axis{0, 1, 0};
inline constexpr Vec3 z_axis{0, 0, 1};
inline constexpr std::array<int, 3> tick_rates{30, 60, 240};

inline WorldSettings with_gravity(int tick_rate = 60) {
  return {.tick_rate = tick_rate, .gravity = {0, -g, 0}};
}

inline WorldSettings weightless(int tick_rate = 60) {
  return {.tick_rate = tick_rate, .gravity = {}};
}

/// A world that remembers its events.
class Scene : public World {
 public:
  explicit Scene(const WorldSettings& settings = with_gravity());

  BodyId add(const BodyDesc& desc) { return add_body(desc).value(); }
  /// 100 m square. Its top passes through the origin, however it is turned.
  BodyId add_floor(const StaticBoxOptions& options = {});
  BodyState state(BodyId id) const { return body_state(id).value(); }
  float height(BodyId id) const { return state(id).position.y; }

  int ticks_in(float seconds) const;
  void run_ticks(int ticks);
  void run_seconds(float seconds) { run_ticks(ticks_in(seconds)); }

  const std::vector<Event>& events() const { return events_; }
  int count(EventType type) const;

 private:
  std::vector<Event> events_;
};

struct Form {
  const char* name = "";
  Shape shape;
};

/// The same solid box as a box, as a hull and as a compound of two halves.
std::vector<Form> box_forms(const Vec3& half_extents);

/// One shape of each kind. Each is symmetric, and reaches `size` up and down and no farther across.
std::vector<Form> every_form(float size);

/// The same without the compound.
std::vector<Form> convex_forms(float size);

/// Each of `values` with each of `others`, to keep the loops over a scene's variations flat.
template <class Values, class Others>
auto combinations(const Values& values, const Others& others) {
  std::vector<std::pair<typename Values::value_type, typename Others::value_type>> pairs;
  for (const auto& value : values) {
    for (const auto& other : others) pairs.emplace_back(value, other);
  }
  return pairs;
}

/// The parts with spaces between them, to name a variation in a failure.
template <class... Parts>
std::string label(const Parts&... parts) {
  ::testing::Message message;
  ((message << parts << ' '), ...);
  return message.GetString();
}

::testing::AssertionResult is_near(const Vec3& actual, const Vec3& expected, float tolerance);

/// The angle of the turn from one rotation to the other.
float angle_between(const Quat& a, const Quat& b);

bool is_finite(const Vec3& v);
bool is_finite(const BodyState& state);

}  // namespace plumb::testing
