#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace plumb::scene {

/// The choice that `word` misspells or miscases, if any is close enough.
std::optional<std::string_view> likely_meant(std::string_view word,
                                             std::span<const std::string_view> choices);

/// Such as `"a", "b", "c"`.
std::string listed(std::span<const std::string_view> words);

}  // namespace plumb::scene
