#include "scene/file/fields.hpp"

#include <string>

#include "scene/file/spelling.hpp"
#include "scene/file/values.hpp"
#include "scene/text.hpp"

namespace plumb::scene {
namespace {

// More than any object has keys. A longer one has an unknown key among these, to be refused for.
constexpr std::size_t most_members = 64;

// Any spelling of zero or one is as harmless as the plainest.
std::string plain_token(const Value& value) {
  if (value.kind() == Kind::Number && (value.number() == 0 || value.number() == 1)) {
    return value.number() == 0 ? "0" : "1";
  }
  return std::string(value.spelling());
}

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

bool Fields::require(std::string_view key, std::string_view example) const {
  if (!object_.failed() && !object_.find(key)) {
    object_.refuse(in_quotes(key) + " is missing. Add it, such as " + in_quotes(key) + ": " +
                   std::string(example) + ".");
  }
  return !object_.failed();
}

void Fields::unsupported(std::string_view key, std::string_view harmless) {
  unsupported_.push_back(key);
  const std::optional<Value> value = find(key);
  if (!value || plain_token(*value) == harmless) return;
  const std::string other_fix = harmless.empty() ? "" : ", or set it to " + std::string(harmless);
  value->key().refuse(
      in_quotes(key) + " is not supported by this version of Plumb. Remove it" + other_fix + ".",
      ErrorCode::Unsupported);
}

bool Fields::finish(std::initializer_list<Hint> hints) const {
  for (const Member& member : members_) {
    if (member.is_taken || object_.failed()) continue;
    std::vector<std::string_view> known = supported_;
    known.insert(known.end(), unsupported_.begin(), unsupported_.end());
    const std::optional<std::string_view> meant = likely_meant(member.key, known);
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

}  // namespace plumb::scene
