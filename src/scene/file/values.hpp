#pragma once

// One function for each kind of value. Each refuses what it cannot take, and then returns a
// harmless default.

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plumb/joints.hpp"
#include "plumb/limits.hpp"
#include "scene/file/document.hpp"

namespace plumb::scene {

struct Range {
  float min = 0;
  float max = 0;
  bool excludes_min = false;
};

constexpr Range within(float limit) { return {-limit, limit}; }

inline constexpr Range coordinates = within(limits::max_coordinate);

using Names = std::initializer_list<std::string_view>;

/// Refuses the value if the count of `things` is over their limit.
void check_limit(const Value& value, std::uint64_t count, std::uint64_t limit,
                 std::string_view things, std::string_view fix);

/// Refuses a value of another kind. `wanted` completes "expected ...".
bool expect(const Value& value, Kind kind, std::string_view wanted);
bool expect_list_of(const Value& value, std::size_t size, std::string_view form);
/// Refuses an object that lacks the key. `example` is a value for it. Call after the object's keys
/// have been read, so that a misspelt one is called that.
bool require(const Value& object, std::string_view key, std::string_view example);

bool as_boolean(const Value& value);
std::string as_text(const Value& value);
double as_double(const Value& value);
float as_number(const Value& value, Range range);
/// In radians, within half a turn.
float as_angle(const Value& value, Range range);
std::uint32_t as_whole_number(const Value& value, std::uint32_t min, std::uint32_t max);
int as_integer(const Value& value, int min, int max);

template <class Id>
Id as_id(const Value& value) {
  return Id{as_whole_number(value, 1, UINT32_MAX)};
}

/// `form` is such as "2 numbers, [x, y]".
template <std::size_t Count>
std::array<float, Count> as_numbers(const Value& value, Range range, std::string_view form) {
  std::array<float, Count> numbers{};
  if (!expect_list_of(value, Count, form)) return numbers;
  std::size_t index = 0;
  for (const Value item : value) numbers[index++] = as_number(item, range);
  return numbers;
}

Vec3 as_vector(const Value& value, Range range);
Position as_position(const Value& value, Range range);
Vec3 as_axis(const Value& value);
Vec3 as_scale(const Value& value);
/// Of a height field.
Vec3 as_field_size(const Value& value);
Quat as_rotation(const Value& value);
JointLimits as_limits(const Value& value, Range range);
/// How many groups of `size` items a flat list has, which must be `least` or more. 0 if refused.
std::size_t count_groups(const Value& value, std::size_t size, std::size_t least,
                         std::string_view form);
/// From a flat list of `count` points.
std::vector<Vec3> as_points(const Value& value, std::size_t count);
AxisLocks as_locks(const Value& value);
/// The index of the choice.
std::size_t as_choice(const Value& value, std::span<const std::string_view> choices);

/// There is a name for each of `Values`.
template <auto... Values>
auto as_one_of(const Value& value, Names names) {
  return std::array{Values...}[as_choice(value, names)];
}

Layer as_layer(const Value& value);
LayerMask as_mask(const Value& value);
/// Any value, without comments or white space. Empty for a packed one, whose host keeps it.
std::string as_json(const Value& value);

/// Advice for keys that people often write in an object where they do not belong.
struct Hint {
  std::string_view keys;  ///< Separated by spaces.
  std::string_view advice;
};

/// Reads an object. A key is known because it was asked for.
class Fields {
 public:
  /// `what` is such as "an entity".
  Fields(const Value& value, std::string_view what);

  std::optional<Value> take(std::string_view key);

  /// Sets `target` to `as(value, arguments...)`, if the key is there.
  template <class Target, class As, class... Arguments>
  void read(std::string_view key, Target& target, As as, Arguments... arguments) {
    if (const std::optional<Value> value = take(key)) target = as(*value, arguments...);
  }

  /// Refuses any key that was not asked for. Returns whether all is well so far.
  bool finish(std::initializer_list<Hint> hints = {}) const;
  /// Refuses the object unless it has exactly one of the keys. Call after `finish`.
  void require_one_of(std::initializer_list<std::string_view> keys, std::string_view problem) const;

 private:
  struct Member {
    std::string_view key;
    Value value;
    bool is_taken = false;
  };

  std::optional<Value> find(std::string_view key);

  Value object_;
  std::string_view what_;
  std::vector<Member> members_;
  std::vector<std::string_view> supported_;
};

}  // namespace plumb::scene
