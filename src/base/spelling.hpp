#pragma once

// What a caller may have meant by a name that nothing has. Scene files and JavaScript both ask
// here.

#include <optional>
#include <span>
#include <string_view>

namespace plumb {

/// The choice that `word` misspells or miscases, or that another engine calls so, if there is one.
std::optional<std::string_view> likely_meant(std::string_view word,
                                             std::span<const std::string_view> choices);

/// Whether it is one of `words`, which have spaces between them.
bool mentions(std::string_view words, std::string_view word);

}  // namespace plumb
