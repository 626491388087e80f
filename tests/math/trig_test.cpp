#include <gtest/gtest.h>

#include <bit>
#include <cfloat>
#include <cmath>
#include <limits>
#include <numbers>

#include "plumb/math.hpp"
#include "support/random.hpp"

namespace plumb::testing::trig_test {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double quiet_nan = std::numeric_limits<double>::quiet_NaN();

/// The C library's own error, up to 1, is included.
constexpr double max_ulps = 3;

double ulp_of(double value) { return std::nextafter(std::abs(value), infinity) - std::abs(value); }

double ulps(double actual, double expected) {
  return std::abs(actual - expected) / ulp_of(expected);
}

/// Of either sign and with all 53 bits, from 2^`low` up to 2^`high`.
double any_double(Random& random, int low, int high) {
  const double fraction = 1 + static_cast<double>(random.bits() >> 12U) * 0x1p-52;
  const double size = std::ldexp(fraction, low + static_cast<int>(random.below(high - low)));
  return random.chance(0.5f) ? size : -size;
}

std::uint64_t bits_of(double value) { return std::bit_cast<std::uint64_t>(value); }

TEST(Trigonometry, SineAndCosineMatchTheCLibrary) {
  Random random(1);
  for (int round = 0; round < 300'000; ++round) {
    const double angle = any_double(random, round % 10 == 0 ? -1070 : -8, 23);
    ASSERT_LE(ulps(sin(angle), std::sin(angle)), max_ulps) << angle;
    ASSERT_LE(ulps(cos(angle), std::cos(angle)), max_ulps) << angle;
  }
}

TEST(Trigonometry, SineAndCosineStayPreciseAtTheirZeros) {
  for (int quarters = 0; quarters < 5'000'000; quarters += 1 + quarters / 2000) {
    const double angle = quarters * std::numbers::pi / 2;
    ASSERT_LE(ulps(sin(angle), std::sin(angle)), max_ulps) << quarters;
    ASSERT_LE(ulps(cos(angle), std::cos(angle)), max_ulps) << quarters;
  }
}

TEST(Trigonometry, AHugeAngleIsAsPreciseAsItsOwnRoundingAllows) {
  Random random(2);
  for (int round = 0; round < 20'000; ++round) {
    const double angle = round == 0 ? DBL_MAX : any_double(random, 23, round % 2 == 0 ? 50 : 1024);
    ASSERT_NEAR(sin(angle), std::sin(angle), ulp_of(angle) / 2) << angle;
    ASSERT_NEAR(sin(angle) * sin(angle) + cos(angle) * cos(angle), 1, 1e-15) << angle;
  }
}

TEST(Trigonometry, ArctangentMatchesTheCLibraryInEveryQuadrant) {
  Random random(3);
  for (int round = 0; round < 300'000; ++round) {
    const int range = round % 10 == 0 ? 1000 : 4;
    const double y = any_double(random, -range, range);
    const double x = any_double(random, -range, range);
    ASSERT_LE(ulps(atan2(y, x), std::atan2(y, x)), max_ulps) << y << ", " << x;
  }
}

TEST(Trigonometry, ZerosAndInfinitiesFollowTheCLibrary) {
  const auto specials = {0.0, -0.0, 1.0, -1.0, infinity, -infinity};
  for (const double y : specials) {
    for (const double x : specials) {
      EXPECT_EQ(bits_of(atan2(y, x)), bits_of(std::atan2(y, x))) << y << ", " << x;
    }
  }
  EXPECT_EQ(bits_of(sin(0.0)), bits_of(0.0));
  EXPECT_EQ(bits_of(sin(-0.0)), bits_of(-0.0));
  EXPECT_EQ(cos(0.0), 1);
}

TEST(Trigonometry, WhatHasNoAnswerGivesOneFixedNaN) {
  for (const double result : {sin(infinity), sin(-infinity), sin(-quiet_nan), cos(infinity),
                              cos(quiet_nan), atan2(-quiet_nan, 1), atan2(1, quiet_nan)}) {
    EXPECT_EQ(bits_of(result), 0x7FF8'0000'0000'0000ULL);
  }
}

TEST(RotationAbout, TurnsCounterClockwiseAboutAnAxisOfAnyLength) {
  Random random(4);
  for (int round = 0; round < 1000; ++round) {
    const Vec3 axis = random.direction();
    const float angle = random.between(-20, 20);
    const auto size = static_cast<float>(std::abs(any_double(random, -100, 120)));
    const Quat rotation = rotation_about(axis * size, angle);
    const Vec3 across = perpendicular(axis);
    const Vec3 expected = across * std::cos(angle) + cross(axis, across) * std::sin(angle);
    ASSERT_NEAR(length_squared(rotation), 1, 3e-7f);
    ASSERT_LT(length(rotate(rotation, across) - expected), 1e-6f);
    ASSERT_LT(length(rotate(rotation, axis) - axis), 1e-6f);
  }
}

TEST(RotationAbout, AZeroAxisGivesNoRotation) { EXPECT_EQ(rotation_about({}, 1), Quat{}); }

}  // namespace
}  // namespace plumb::testing::trig_test
