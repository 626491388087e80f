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

/// Reads an object. A key is known because it was asked for, so adding one takes one line where
/// its object is read, and one in the schema.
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

  /// Refuses the object if it lacks the key. `example` is a value for it. Call after `finish`, so
  /// that a misspelt key is called that.
  bool require(std::string_view key, std::string_view example) const;

  /// Refuses any key that was not asked for. Returns whether all is well so far.
  bool finish(std::initializer_list<Hint> hints = {}) const;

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
