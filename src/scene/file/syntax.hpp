#pragma once

// Between JSON as people write it and JSON as the parser takes it.

#include <cstddef>
#include <string>
#include <string_view>

namespace plumb::scene {

inline bool is_json_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

/// With spaces in place of comments and trailing commas, so that all else keeps its offset.
std::string strict_json(std::string text);

/// What the parser was ready for when it stopped.
enum class Expecting : unsigned char { Value, Key, Colon, Comma, End };

struct SyntaxError {
  std::string_view rest{};  ///< The text, from the token that the parser could not take.
  Expecting expecting = Expecting::Value;
  char closer = 0;  ///< The bracket that would close the innermost open list or object.
  std::string_view parser_message{};
};

/// What is wrong, and the likely fix.
std::string explain(const SyntaxError& error);

inline std::string not_finite(const std::string& found) {
  return found + " is not a number that a scene can hold. Write a finite one.";
}

}  // namespace plumb::scene
