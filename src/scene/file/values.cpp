#include "scene/file/values.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "math/scalar.hpp"
#include "scene/file/limits.hpp"
#include "scene/text.hpp"

namespace plumb::scene {
namespace {

std::string shown(const Value& value) {
  if (value.kind() == Kind::Object) return "an object";
  if (value.kind() == Kind::List) return "a list of " + std::to_string(value.size());
  if (value.kind() == Kind::String) return "the text " + in_quotes(value.string());
  return abridged(value.spelling());
}

bool looks_like(std::string_view text, Kind kind) {
  if (kind == Kind::Boolean) return text == "true" || text == "false";
  if (kind == Kind::List) return text.starts_with('[');
  return kind == Kind::Number && text.find_first_of("0123456789") != std::string_view::npos &&
         text.find_first_not_of("0123456789+-.eE ") == std::string_view::npos;
}

void refuse_as_not(const Value& value, std::string_view wanted, std::string_view fix = "") {
  if (value.failed()) return;
  value.refuse("expected " + std::string(wanted) + ", but found " + shown(value) + "." +
               std::string(fix));
}

// Says so if an angle that cannot be in radians would make sense in degrees.
void suspect_degrees(const Value& value) {
  if (value.kind() != Kind::Number) return;
  const double size = std::max(value.number(), -value.number());
  if (size < 4 || size > 180) return;
  value.refuse("expected an angle of at most half a turn, but found " + abridged(value.spelling()) +
               ". Angles are in radians: multiply degrees by 0.01745.");
}

template <class Whole>
Whole as_whole(const Value& value, Whole min, Whole max) {
  const double exact = as_double(value);
  const auto whole = static_cast<Whole>(std::clamp<double>(exact, min, max));
  if (whole != exact) {
    refuse_as_not(value,
                  "a whole number from " + std::to_string(min) + " to " + std::to_string(max));
  }
  return whole;
}

void check_nesting(const Value& value, std::uint32_t depth) {
  if (value.kind() < Kind::List) return;
  if (depth > file_limits::max_nesting) return value.refuse(file_limits::nesting_problem());
  for (const Value item : value) check_nesting(item, depth + 1);
}

void append_json(const Value& value, std::string& json) {
  json += value.spelling();
  if (value.kind() < Kind::List) return;
  std::string_view separator;
  for (const Value item : value) {
    json += separator;
    separator = ",";
    if (value.kind() == Kind::Object) json.append(item.key().spelling()).append(":");
    append_json(item, json);
  }
  json += value.kind() == Kind::Object ? '}' : ']';
}

// A host's objects may have a vector as {x, y, z}. A file's are lists, as its schema says.
bool has_named_parts(const Value& value) {
  return value.kind() == Kind::Object && value.is_packed();
}

/// The components of a vector or a rotation, as they were given.
template <std::size_t Count>
std::array<double, Count> as_components(const Value& value, Range range, std::string_view form) {
  std::array<double, Count> numbers{};
  const auto read = [&](std::size_t index, const Value& item) {
    as_number(item, range);
    // That refuses whatever is wrong with it, but for what rounds to a limit.
    if (!value.failed()) numbers[index] = std::clamp<double>(item.number(), range.min, range.max);
  };
  if (has_named_parts(value)) {
    for (std::size_t index = 0; index < Count; ++index) {
      const std::string_view axis(&"xyzw"[index], 1);
      if (require(value, axis, "0")) read(index, *value.find(axis));
    }
  } else if (expect_list_of(value, Count, form)) {
    std::size_t index = 0;
    for (const Value item : value) read(index++, item);
  }
  return numbers;
}

// A quaternion may have any length, so [0, 1, 0, 1] is a quarter turn. But nobody means one by an
// axis beside an angle, or by degrees beside a 0 or a 1. Returns what it is instead, or null.
const char* mistaken_rotation(const std::array<double, 4>& numbers) {
  constexpr double least_degrees = 5;
  const auto [x, y, z, w] = numbers;
  const double largest = std::max({std::abs(x), std::abs(y), std::abs(z)});
  const double eighth_turns = std::abs(w) / (pi / 4);
  const bool in_radians = largest == 1 && eighth_turns > 0.5 &&
                          std::abs(eighth_turns - std::round(eighth_turns)) < 0.005;
  const bool in_degrees = largest >= 0.5 && largest <= 1 && std::abs(w) >= least_degrees;
  if (in_radians || in_degrees) return "an axis and an angle";
  if (largest >= least_degrees && (w == 0 || w == 1)) return "angles in degrees";
  return nullptr;
}

// More than any object has keys. A longer one has an unknown key among these, to be refused for.
constexpr std::size_t most_members = 64;

}  // namespace

void check_limit(const Value& value, std::uint64_t count, std::uint64_t limit,
                 std::string_view things, std::string_view fix) {
  if (count <= limit) return;
  value.refuse("more " + std::string(things) + " than the limit of " + with_commas(limit) + ". " +
               std::string(fix));
}

bool expect(const Value& value, Kind kind, std::string_view wanted) {
  if (value.kind() == kind) return true;
  std::string_view fix;
  if (value.kind() == Kind::Null) {
    fix = " Give it a value, or leave it out.";
  } else if (value.kind() == Kind::String && looks_like(value.string(), kind)) {
    fix = " Remove the quotes.";
  } else if (kind == Kind::String && value.kind() < Kind::String) {
    fix = " Put it in double quotes.";
  }
  refuse_as_not(value, wanted, fix);
  return false;
}

bool expect_list_of(const Value& value, std::size_t size, std::string_view form) {
  if (!expect(value, Kind::List, form)) return false;
  if (value.size() != size) refuse_as_not(value, form);
  return !value.failed();
}

bool require(const Value& object, std::string_view key, std::string_view example) {
  if (!object.failed() && !object.find(key)) {
    object.refuse(in_quotes(key) + " is missing. Add it, such as " + in_quotes(key) + ": " +
                  std::string(example) + ".");
  }
  return !object.failed();
}

bool as_boolean(const Value& value) {
  return expect(value, Kind::Boolean, "true or false") && value.boolean();
}

std::string as_text(const Value& value) {
  return std::string(expect(value, Kind::String, "text") ? value.string() : "");
}

double as_double(const Value& value) {
  return expect(value, Kind::Number, "a number") ? value.number() : 0;
}

float as_number(const Value& value, Range range) {
  const double exact = as_double(value);
  // Compared after rounding, so that a limit can be written as it is shown.
  constexpr double largest = std::numeric_limits<float>::max();
  const auto number = static_cast<float>(std::clamp(exact, -largest, largest));
  if (number <= range.max && (range.excludes_min ? number > range.min : number >= range.min)) {
    return number;
  }
  if (value.failed()) return range.max;
  const std::string min = number_text(range.min);
  const std::string max = number_text(range.max);
  refuse_as_not(value, range.excludes_min ? "a number above " + min + " and at most " + max
                                          : "a number from " + min + " to " + max);
  return range.max;
}

float as_angle(const Value& value, Range range) {
  suspect_degrees(value);
  return as_number(value, range);
}

std::uint32_t as_whole_number(const Value& value, std::uint32_t min, std::uint32_t max) {
  return as_whole(value, min, max);
}

int as_integer(const Value& value, int min, int max) { return as_whole(value, min, max); }

Vec3 as_vector(const Value& value, Range range) {
  return static_cast<Vec3>(as_position(value, range));
}

Position as_position(const Value& value, Range range) {
  const auto [x, y, z] = as_components<3>(value, range, "3 numbers, [x, y, z]");
  return {x, y, z};
}

Vec3 as_axis(const Value& value) {
  const Vec3 axis = as_vector(value, coordinates);
  if (axis == Vec3{}) value.refuse("an axis cannot be all zeros. Use [0, 1, 0] for y.");
  return axis;
}

Vec3 as_scale(const Value& value) {
  const Vec3 scale = as_vector(value, coordinates);
  if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
    value.refuse("a scale cannot be 0 along any axis. Use 1 for none.");
  }
  return scale;
}

Vec3 as_field_size(const Value& value) {
  constexpr Range sizes{0, limits::max_coordinate, true};
  if (has_named_parts(value) || (value.kind() == Kind::List && value.size() == 3)) {
    return as_vector(value, sizes);
  }
  const auto [x, z] = as_numbers<2>(value, sizes, "2 or 3 numbers, [x, z] or [x, y, z]");
  return {x, 1, z};
}

Quat as_rotation(const Value& value) {
  constexpr std::string_view form = "a quaternion, [x, y, z, w]";
  const std::string advice = "a turn by a about y is [0, sin(a/2), 0, cos(a/2)].";
  if (value.kind() == Kind::List && value.size() == 3) {
    refuse_as_not(value, form, " Euler angles will not do: " + advice);
  }
  const std::array<double, 4> numbers = as_components<4>(value, coordinates, form);
  if (const char* mistake = mistaken_rotation(numbers)) {
    value.refuse(fill_in("expected {}, but this looks like {}, which will not do: {}",
                         {form, mistake, advice}));
  }
  const Quat rotation{static_cast<float>(numbers[0]), static_cast<float>(numbers[1]),
                      static_cast<float>(numbers[2]), static_cast<float>(numbers[3])};
  if (rotation == Quat{0, 0, 0, 0}) {
    value.refuse("a rotation cannot be all zeros. Use [0, 0, 0, 1] for none.");
  }
  return value.failed() ? Quat{} : rotation;
}

JointLimits as_limits(const Value& value, Range range) {
  if (range.max == pi && value.kind() == Kind::List) {
    for (const Value item : value) suspect_degrees(item);
  }
  const auto [min, max] = as_numbers<2>(value, range, "2 numbers, [min, max]");
  if (min > max) value.refuse("the first limit is above the second. Write [min, max].");
  return {min, max};
}

std::size_t count_groups(const Value& value, std::size_t size, std::size_t least,
                         std::string_view form) {
  if (value.failed() || !expect(value, Kind::List, form)) return 0;
  const std::size_t count = value.size();
  if (count > 0 && (*value.begin()).kind() == Kind::List) {
    value.refuse("expected " + std::string(form) + ". Remove the inner brackets.");
  } else if (count % size != 0) {
    refuse_as_not(value, form, " Give each " + std::to_string(size) + " numbers.");
  } else if (count < least * size) {
    refuse_as_not(value, form);
  }
  return value.failed() ? 0 : count / size;
}

std::vector<Vec3> as_points(const Value& value, std::size_t count) {
  if (value.failed()) return {};
  std::vector<Vec3> points(count);
  Value::Iterator item = value.begin();
  for (Vec3& point : points) {
    for (float* coordinate : {&point.x, &point.y, &point.z}) {
      *coordinate = as_number(*item, coordinates);
      ++item;
    }
  }
  return points;
}

AxisLocks as_locks(const Value& value) {
  if (!expect_list_of(value, 3, "3 of true or false, for [x, y, z]")) return {};
  std::array<bool, 3> locks{};
  std::size_t index = 0;
  for (const Value item : value) locks[index++] = as_boolean(item);
  return {locks[0], locks[1], locks[2]};
}

std::size_t as_choice(const Value& value, std::span<const std::string_view> choices) {
  std::optional<std::string_view> meant;
  if (value.kind() == Kind::String) {
    const auto found = std::ranges::find(choices, value.string());
    if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
    if (!value.failed()) meant = likely_meant(value.string(), choices);
  }
  if (value.failed()) return 0;
  refuse_as_not(value, "one of " + listed(choices),
                meant ? " Did you mean " + in_quotes(*meant) + "?" : "");
  return 0;
}

Layer as_layer(const Value& value) {
  // <generated layers>
  const Names names{"Level",   "Player", "Enemy", "Projectile", "Pickup", "Prop",
                    "Trigger", "Debris", "User1", "User2",      "User3",  "User4",
                    "User5",   "User6",  "User7", "User8"};
  // </generated>
  return static_cast<Layer>(1U << as_choice(value, names));
}

LayerMask as_mask(const Value& value) {
  LayerMask mask = 0;
  if (!expect(value, Kind::List, R"(a list of layers, such as ["Level", "Prop"])")) return mask;
  for (const Value item : value) mask |= layer_mask(as_layer(item));
  return mask;
}

std::string as_json(const Value& value) {
  check_nesting(value, 1);
  std::string json;
  if (!value.is_packed() && !value.failed()) append_json(value, json);
  return json;
}

Fields::Fields(const Value& value, std::string_view what) : object_(value), what_(what) {
  if (value.kind() != Kind::Object) {
    expect(value, Kind::Object, std::string(what) + " in braces, {...}");
    return;
  }
  supported_.reserve(most_members / 2);
  for (const Value member : value) {
    members_.push_back({member.key().string(), member});
    if (members_.size() == most_members) break;
  }
}

std::optional<Value> Fields::find(std::string_view key) {
  for (Member& member : members_) {
    if (member.key != key) continue;
    member.is_taken = true;
    return member.value;
  }
  return std::nullopt;
}

std::optional<Value> Fields::take(std::string_view key) {
  supported_.push_back(key);
  return find(key);
}

bool Fields::finish(std::initializer_list<Hint> hints) const {
  for (const Member& member : members_) {
    if (member.is_taken || object_.failed()) continue;
    const std::optional<std::string_view> meant = likely_meant(member.key, supported_);
    std::string advice =
        meant ? "Did you mean " + in_quotes(*meant) + "?"
              : "The keys of " + std::string(what_) + " are " + listed(supported_) + ".";
    for (const Hint& hint : hints) {
      if (mentions(hint.keys, member.key)) advice = hint.advice;
    }
    member.value.key().refuse("unknown key " + in_quotes(member.key) + ". " + advice);
  }
  return !object_.failed();
}

void Fields::require_one_of(Names keys, std::string_view problem) const {
  const auto is_one = [&](const Member& member) {
    return std::ranges::count(keys, member.key) > 0;
  };
  if (std::ranges::count_if(members_, is_one) != 1) object_.refuse(std::string(problem));
}

}  // namespace plumb::scene
