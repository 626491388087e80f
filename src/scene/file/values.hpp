#pragma once

// One function for each kind of value. Each refuses what it cannot take, and then returns a
// harmless default.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plumb/body.hpp"
#include "scene/file/document.hpp"

namespace plumb::scene {

struct Range {
  float min = 0;
  float max = 0;
  bool excludes_min = false;
};

constexpr Range within(float limit) { return {-limit, limit}; }
constexpr Range positive_up_to(float limit) { return {0, limit, true}; }

/// Refuses a value of another kind. `wanted` completes "expected ...".
bool expect(const Value& value, Kind kind, std::string_view wanted);

bool as_boolean(const Value& value);
std::string as_text(const Value& value);
double as_double(const Value& value);
float as_number(const Value& value, Range range);
std::uint32_t as_whole_number(const Value& value, std::uint32_t min, std::uint32_t max);
/// A list of exactly as many numbers as `numbers` holds. `form` is such as "[x, y, z]".
void read_numbers(const Value& value, Range range, std::string_view form, std::span<float> numbers);
Vec3 as_vector(const Value& value, Range range);
Quat as_rotation(const Value& value);
/// From a flat list.
std::vector<Vec3> as_points(const Value& value);
AxisLocks as_locks(const Value& value);
/// The index of the choice.
std::size_t as_choice(const Value& value, std::span<const std::string_view> choices);
/// Any value, without comments or white space.
std::string as_json(const Value& value);

}  // namespace plumb::scene
