#include "scene/text.hpp"

#include <utf8/unchecked.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <vector>

namespace plumb::scene {
namespace {

constexpr std::uint32_t replacement_character = 0xFFFD;

struct Character {
  std::uint32_t code = replacement_character;
  std::size_t bytes = 1;
};

/// A byte that starts no valid character stands alone, for the replacement character.
Character first_character(std::string_view text) {
  constexpr std::size_t longest = 4;
  const std::string_view head = text.substr(0, longest);
  const char* next = head.data();
  if (utf8::find_invalid(next, next + head.size()) == next) return {};
  const std::uint32_t code = utf8::unchecked::next(next);
  return {code, static_cast<std::size_t>(next - head.data())};
}

bool needs_escape(std::uint32_t code) {
  const bool is_control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
  // Line and paragraph separators, and the marks that reverse the text after them.
  const bool is_layout = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return is_control || is_layout || code == replacement_character;
}

std::string escaped(std::string_view text, std::string_view take_a_backslash) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string result;
  while (!text.empty()) {
    const Character character = first_character(text);
    if (needs_escape(character.code)) {
      result += "\\u";
      for (const unsigned shift : {12U, 8U, 4U, 0U}) {
        result += digits[(character.code >> shift) & 15U];
      }
    } else {
      if (take_a_backslash.find(text.front()) != std::string_view::npos) result += '\\';
      result += text.substr(0, character.bytes);
    }
    text.remove_prefix(character.bytes);
  }
  return result;
}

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

std::string printable(std::string_view text) { return escaped(text, ""); }

std::string json_string(std::string_view text) { return '"' + escaped(text, "\"\\") + '"'; }

std::string abridged(std::string_view text) {
  constexpr int most_characters = 60;
  std::size_t end = 0;
  for (int count = 0; count < most_characters && end < text.size(); ++count) {
    end += first_character(text.substr(end)).bytes;
  }
  return std::string(text.substr(0, end)) + (end < text.size() ? "..." : "");
}

std::string in_quotes(std::string_view text) { return json_string(abridged(text)); }

std::string number_text(float number) {
  std::array<char, 32> buffer{};
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), number).ptr};
}

std::string with_commas(std::uint64_t count) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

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
