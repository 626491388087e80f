#include "scene/text.hpp"

#include <utf8/unchecked.h>

#include <array>
#include <charconv>
#include <cstdint>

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

std::string listed(std::span<const std::string_view> words) {
  std::string list;
  for (const std::string_view word : words) list += (list.empty() ? "" : ", ") + in_quotes(word);
  return list;
}

}  // namespace plumb::scene
