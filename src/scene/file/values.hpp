#pragma once

// One function for each kind of value. Each refuses what it cannot take, and then returns a
// harmless default.

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plumb/body.hpp"
#include "plumb/limits.hpp"
#include "scene/file/document.hpp"

namespace plumb::scene {

struct Range {
  float min = 0;
  float max = 0;
  bool excludes_min = false;
};

constexpr Range within(float limit) { return {-limit, limit}; }
constexpr Range positive_up_to(float limit) { return {0, limit, true}; }

inline constexpr Range coordinates = within(limits::max_coordinate);
inline constexpr Range sizes = positive_up_to(limits::max_coordinate);
inline constexpr Range lengths{0, limits::max_coordinate};
inline constexpr Range masses{limits::min_mass, limits::max_mass};
inline constexpr Range coefficients{0, limits::max_coefficient};
/// Forces, and whatever else is bounded only to stay finite.
inline constexpr Range amounts{0, limits::max_force};

using Names = std::initializer_list<std::string_view>;

/// Refuses the value if the count of `things` is over their limit.
void check_limit(const Value& value, std::uint64_t count, std::uint64_t limit,
                 std::string_view things, std::string_view fix);

/// Refuses a value of another kind. `wanted` completes "expected ...".
bool expect(const Value& value, Kind kind, std::string_view wanted);
bool expect_list_of(const Value& value, std::size_t size, std::string_view form);

bool as_boolean(const Value& value);
std::string as_text(const Value& value);
double as_double(const Value& value);
float as_number(const Value& value, Range range);
std::uint32_t as_whole_number(const Value& value, std::uint32_t min, std::uint32_t max);
/// A list of exactly as many numbers as `numbers` holds. `form` is such as "[x, y, z]".
void read_numbers(const Value& value, Range range, std::string_view form, std::span<float> numbers);
Vec3 as_vector(const Value& value, Range range);
Quat as_rotation(const Value& value);
/// How many groups of `size` items a flat list has, which must be `least` or more. 0 if refused.
std::size_t count_groups(const Value& value, std::size_t size, std::size_t least,
                         std::string_view form);
/// From a flat list of `count` points.
std::vector<Vec3> as_points(const Value& value, std::size_t count);
std::uint32_t as_id_number(const Value& value);
AxisLocks as_locks(const Value& value);
/// The index of the choice.
std::size_t as_choice(const Value& value, std::span<const std::string_view> choices);
/// Any value, without comments or white space.
std::string as_json(const Value& value);

}  // namespace plumb::scene
