#pragma once

// Text for messages. `std::format` would add 127 KB to the gzipped WebAssembly.

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

namespace plumb {

/// What `printf("%.*g", digits, value)` gives in the C locale. `digits` is from 1 to 17.
std::string decimal(double value, int digits = 6);

/// Some text, which it does not own, or a whole number or an id.
class TextPiece {
 public:
  TextPiece(const char* text) : TextPiece(std::string_view(text)) {}
  TextPiece(const std::string& text) : TextPiece(std::string_view(text)) {}
  TextPiece(std::string_view text) : text_(text.empty() ? "" : text.data()), count_(text.size()) {}
  template <class Number>
    requires std::unsigned_integral<Number> || std::is_enum_v<Number>
  TextPiece(Number number) : count_(static_cast<std::uint64_t>(number)) {}

  void append_to(std::string& text) const;

 private:
  const char* text_ = nullptr;
  std::uint64_t count_;  ///< The text's length, or else the number.
};

/// `pattern`, with the next of `pieces` in place of each `{}`. Any left over are ignored.
std::string fill_in(const char* pattern, std::initializer_list<TextPiece> pieces);

}  // namespace plumb
