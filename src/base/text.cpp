#include "base/text.hpp"

#include <array>
#include <cassert>
#include <charconv>
#include <cstdio>

namespace plumb {

std::string decimal(double value, int digits) {
  assert(digits >= 1 && digits <= 17);
  std::array<char, 32> text{};
#ifdef __EMSCRIPTEN__
  // The tables of `to_chars` are 38 KB more, gzipped, and here no host can change the locale.
  std::snprintf(text.data(), text.size(), "%.*g", digits, value);
#else
  std::to_chars(text.data(), &text.back(), value, std::chars_format::general, digits);
#endif
  return text.data();
}

void TextPiece::append_to(std::string& text) const {
  if (text_ == nullptr) {
    text += std::to_string(count_);
  } else {
    text.append(text_, static_cast<std::size_t>(count_));
  }
}

std::string fill_in(const char* pattern, std::initializer_list<TextPiece> pieces) {
  std::string text;
  const TextPiece* next = pieces.begin();
  for (; *pattern != 0; ++pattern) {
    if (*pattern == '{') {
      assert(next != pieces.end());
      (next++)->append_to(text);
    } else if (*pattern != '}') {
      text.push_back(*pattern);
    }
  }
  return text;
}

}  // namespace plumb
