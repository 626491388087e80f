#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scene/file/contents.hpp"

namespace plumb::scene {

/// Finds a file's entities by name. The contents must outlive it.
class EntityNames {
 public:
  explicit EntityNames(const Contents& contents);

  /// The node that the value names. A name that no entity has, or several, is refused.
  std::uint32_t find(const Value& name) const;

 private:
  using Entry = std::pair<std::string_view, std::uint32_t>;  // With its node.

  std::string advice_on_missing(std::string_view name) const;

  const Contents* contents_;
  std::vector<Entry> entries_;  // Sorted.
};

}  // namespace plumb::scene
