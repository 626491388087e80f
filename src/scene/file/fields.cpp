#include "scene/file/fields.hpp"

#include <algorithm>
#include <string>

#include "scene/file/spelling.hpp"
#include "scene/file/values.hpp"
#include "scene/text.hpp"

namespace plumb::scene {
namespace {

// More than any object has keys. A longer one has an unknown key among these, to be refused for.
constexpr std::size_t most_members = 64;

bool mentions(std::string_view keys, std::string_view key) {
  const auto padded = [](std::string_view text) { return " " + std::string(text) + " "; };
  return padded(keys).find(padded(key)) != std::string::npos;
}

}  // namespace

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
