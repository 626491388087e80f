#pragma once

// Users' text and numbers, made fit to show.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace plumb::scene {

/// Whether the byte is the second or later of a UTF-8 character.
inline bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80;
}

/// With `\u` escapes for all that could steer a terminal, and for bytes that are not UTF-8.
std::string printable(std::string_view text);

/// A JSON string, which is printable too.
std::string json_string(std::string_view text);

/// The start of a long text and "...", or all of a short one.
std::string abridged(std::string_view text);

/// For messages: abridged, printable and in quotes.
std::string in_quotes(std::string_view text);

/// The fewest digits that read back as the same number, in any locale.
std::string number_text(float number);

/// Such as 1,000,000.
std::string with_commas(std::uint64_t count);

/// Such as `"a", "b", "c"`.
std::string listed(std::span<const std::string_view> words);

}  // namespace plumb::scene
