// Taylor series on a reduced range, using only operations that every machine rounds alike.

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>

#include "math/vector.hpp"
#include "plumb/math.hpp"

namespace plumb {
namespace {

constexpr double half_turn = std::numbers::pi;
constexpr double quarter_turn = half_turn / 2;

/// One fixed pattern: the NaN that arithmetic makes differs between machines.
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// These add up to π/2, after Cody and Waite. The first three have 30 bits each, so their products
/// with the quarter turns in an angle below `max_precise_angle` are exact.
constexpr std::array<double, 4> quarter_turn_parts{0x1.921fb54p+0, 0x1.10b46118p-30,
                                                   0x1.313198ap-61, 0x1.701b839a25205p-92};
constexpr double max_precise_angle = 0x1p23;

/// The arctangents of 0, 1/8, 2/8 and so on to 1.
constexpr std::array<double, 9> arctangents{0,
                                            0.12435499454676144,
                                            0.24497866312686414,
                                            0.35877067027057225,
                                            0.4636476090008061,
                                            0.5585993153435624,
                                            0.6435011087932844,
                                            0.7188299996216245,
                                            0.7853981633974483};

/// The terms of the cosine (`first_power` 0) or of the sine over x (1) that follow the leading 1.
constexpr std::array<double, 8> factorial_terms(int first_power) {
  std::array<double, 8> terms{};
  double factorial = 1;
  int power = first_power;
  for (double& term : terms) {
    power += 2;
    factorial *= -power * (power - 1);
    term = 1 / factorial;
  }
  return terms;
}

constexpr std::array<double, 8> cosine_terms = factorial_terms(0);
constexpr std::array<double, 8> sine_terms = factorial_terms(1);
constexpr std::array<double, 8> arctangent_terms{-1.0 / 3,  1.0 / 5,  -1.0 / 7,  1.0 / 9,
                                                 -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17};

/// terms[0] x² + terms[1] x⁴ + …
double even_series(const std::array<double, 8>& terms, double x) {
  const double square = x * x;
  double sum = 0;
  for (std::size_t i = terms.size(); i-- > 0;) sum = (sum + terms[i]) * square;
  return sum;
}

/// Long division by the double nearest to 2π. Each subtraction is exact, so the error is that of
/// the divisor alone: less than half the gap between `angle` and the next double.
double without_whole_turns(double angle) {
  double turns = 2 * half_turn;
  while (turns <= angle / 2) turns *= 2;
  while (turns >= 2 * half_turn) {
    if (angle >= turns) angle -= turns;
    turns /= 2;
  }
  return angle;
}

/// sin(`angle` + `extra_quarters` × π/2), for a finite angle from 0 up.
double shifted_sine(double angle, std::uint32_t extra_quarters) {
  double rest = angle < max_precise_angle ? angle : without_whole_turns(angle);
  const std::uint32_t quarters = (static_cast<std::uint32_t>(rest * (4 / half_turn)) + 1) / 2;
  for (const double part : quarter_turn_parts) rest -= quarters * part;

  const std::uint32_t quadrant = (quarters + extra_quarters) % 4;
  const double value = quadrant % 2 == 0 ? rest + rest * even_series(sine_terms, rest)
                                         : 1 + even_series(cosine_terms, rest);
  return quadrant < 2 ? value : -value;
}

/// For a slope from 0 to 1: the angle of the eighth below it, plus the small one that is left.
double arctangent(double slope) {
  const auto eighths = static_cast<std::uint32_t>(slope * 8);
  const double below = eighths / 8.0;
  const double rest = (slope - below) / (1 + slope * below);
  return arctangents[eighths] + (rest + rest * even_series(arctangent_terms, rest));
}

}  // namespace

double sin(double radians) {
  if (!std::isfinite(radians)) return not_a_number;
  const double value = shifted_sine(std::abs(radians), 0);
  return std::signbit(radians) ? -value : value;
}

double cos(double radians) {
  return std::isfinite(radians) ? shifted_sine(std::abs(radians), 1) : not_a_number;
}

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return not_a_number;
  const double rise = std::abs(y);
  const double run = std::abs(x);
  double angle = rise == 0 ? 0 : quarter_turn / 2;
  if (rise < run) angle = arctangent(rise / run);
  if (rise > run) angle = quarter_turn - arctangent(run / rise);
  return std::copysign(std::signbit(x) ? half_turn - angle : angle, y);
}

Quat rotation_about(Vec3 axis, float radians) {
  const Vector3<double> wide{axis.x, axis.y, axis.z};
  const double size = std::sqrt(dot(wide, wide));
  if (size == 0) return {};
  const Vector3<double> part = wide * (sin(radians / 2.0) / size);
  return {static_cast<float>(part.x), static_cast<float>(part.y), static_cast<float>(part.z),
          static_cast<float>(cos(radians / 2.0))};
}

}  // namespace plumb
