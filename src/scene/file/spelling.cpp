#include "scene/file/spelling.hpp"

#include <algorithm>
#include <vector>

#include "scene/text.hpp"

namespace plumb::scene {
namespace {

// So that rigid_body, RigidBody and "rigid body" are all the same word.
std::string folded(std::string_view word) {
  std::string result;
  for (const char c : word) {
    if (c == '_' || c == '-' || c == ' ') continue;
    result += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return result;
}

// Counts letters added, dropped, changed, or swapped with a neighbour.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> table((a.size() + 1) * (b.size() + 1));
  const auto at = [&](std::size_t i, std::size_t j) -> std::size_t& {
    return table[i * (b.size() + 1) + j];
  };
  for (std::size_t i = 0; i <= a.size(); ++i) at(i, 0) = i;
  for (std::size_t j = 0; j <= b.size(); ++j) at(0, j) = j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      at(i, j) = std::min({at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        at(i, j) = std::min(at(i, j), at(i - 2, j - 2) + 1);
      }
    }
  }
  return at(a.size(), b.size());
}

}  // namespace

std::optional<std::string_view> likely_meant(std::string_view word,
                                             std::span<const std::string_view> choices) {
  const std::string written = folded(abridged(word));
  std::optional<std::string_view> best;
  std::size_t best_distance = 0;
  for (const std::string_view choice : choices) {
    const std::string candidate = folded(choice);
    std::size_t distance = edit_distance(written, candidate);
    const std::size_t allowed = (candidate.size() + 1) / 3;
    // A part of a name counts too: pos, hull, velocity.
    if (written.size() >= 3 && (candidate.starts_with(written) || candidate.ends_with(written))) {
      distance = std::min(distance, allowed);
    }
    if (distance <= allowed && (!best || distance < best_distance)) {
      best = choice;
      best_distance = distance;
    }
  }
  return best;
}

std::string listed(std::span<const std::string_view> words) {
  std::string list;
  for (const std::string_view word : words) list += (list.empty() ? "" : ", ") + in_quotes(word);
  return list;
}

}  // namespace plumb::scene
