#include "base/text.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>

namespace plumb {
namespace {

/// A number without a sign, exactly: `digits` × 10^`exponent`.
struct Decimal {
  std::string digits;  ///< The lowest first, and as values rather than characters.
  int exponent = 0;

  void multiply_add(std::uint64_t factor, std::uint64_t carry) {
    for (std::size_t place = 0; place < digits.size() || carry > 0; ++place) {
      if (place == digits.size()) digits.push_back(0);
      carry += factor * static_cast<std::uint64_t>(digits[place]);
      digits[place] = static_cast<char>(carry % 10);
      carry /= 10;
    }
  }

  /// To the nearest, and a tie to the even digit.
  void round_to(std::size_t count) {
    int dropped = 0;
    bool beyond = false;
    const std::size_t extra = digits.size() - std::min(count, digits.size());
    for (std::size_t place = 0; place < extra; ++place) {
      beyond = beyond || dropped > 0;
      dropped = static_cast<unsigned char>(digits[place]);
    }
    drop(extra);
    if (dropped > 5 || (dropped == 5 && (beyond || digits[0] % 2 == 1))) multiply_add(1, 1);
    while (digits[0] == 0) drop(1);
  }

  void drop(std::size_t count) {
    digits.erase(0, count);
    exponent += static_cast<int>(count);
  }

  /// The power of ten of the first digit.
  int highest() const { return exponent + static_cast<int>(digits.size()) - 1; }

  void append_to(std::string& text) const {
    for (int power = std::max(highest(), 0); power >= std::min(exponent, 0); --power) {
      const auto place = static_cast<std::size_t>(power - exponent);
      if (power == -1) text.push_back('.');
      text.push_back(static_cast<char>('0' + (place < digits.size() ? digits[place] : 0)));
    }
  }
};

/// A finite number other than 0 is a whole number times a power of 2, and 1/2 is 5/10.
Decimal exactly(double value) {
  constexpr std::uint64_t unit = std::uint64_t{1} << 52U;
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const auto biased = static_cast<int>((bits / unit) & 0x7FFU);
  int power = std::max(biased, 1) - 1075;
  Decimal number{.digits = {}, .exponent = std::min(power, 0)};
  number.multiply_add(0, bits % unit + (biased > 0 ? unit : 0));
  for (; power > 0; --power) number.multiply_add(2, 0);
  for (; power < 0; ++power) number.multiply_add(5, 0);
  return number;
}

void append_whole(std::string& text, std::uint64_t number) {
  if (number >= 10) append_whole(text, number / 10);
  text.push_back(static_cast<char>('0' + number % 10));
}

}  // namespace

std::string decimal(double value, int digits) {
  std::string text = std::signbit(value) ? "-" : "";
  if (value == 0 || !std::isfinite(value)) {
    text.append(value == 0 ? "0" : std::isnan(value) ? "nan" : "inf");
    return text;
  }
  Decimal number = exactly(value);
  number.round_to(static_cast<std::size_t>(digits));
  const int highest = number.highest();
  const int shift = highest < -4 || highest >= digits ? highest : 0;
  number.exponent -= shift;
  number.append_to(text);
  if (shift != 0) {
    text.append(shift < 0 ? "e-" : "e+").append(std::abs(shift) < 10 ? "0" : "");
    append_whole(text, static_cast<std::uint64_t>(std::abs(shift)));
  }
  return text;
}

void TextPiece::append_to(std::string& text) const {
  if (text_ == nullptr) return append_whole(text, count_);
  text.append(text_, static_cast<std::size_t>(count_));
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
