#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "scene/file/document.hpp"

namespace plumb::scene {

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
