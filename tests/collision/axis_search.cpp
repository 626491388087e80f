#include "collision/axis_search.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace plumb::testing {
namespace {

struct Peak {
  double place = 0;
  double height = -DBL_MAX;
};

/// By golden section.
template <class Height>
Peak climb(const Height& height_at, double low, double high) {
  constexpr double share = std::numbers::phi - 1;
  Peak inner{low + (high - low) * share, 0};
  inner.height = height_at(inner.place);
  for (int round = 0; round < 34; ++round) {
    const double place = inner.place + (low - inner.place) * (1 - share);
    const Peak other{place, height_at(place)};
    if (other.height > inner.height) {
      high = inner.place;
      inner = other;
    } else {
      low = high;
      high = place;
    }
  }
  return inner;
}

/// Climbs from every sample that is higher than its neighbours.
template <std::size_t Samples, class Height>
Peak highest(const Height& height_at, double low, double high) {
  const double step = (high - low) / (Samples - 1);
  std::array<double, Samples> heights{};
  for (std::size_t i = 0; i < Samples; ++i) heights[i] = height_at(low + step * i);
  Peak best;
  for (std::size_t i = 0; i < Samples; ++i) {
    if (i > 0 && heights[i - 1] >= heights[i]) continue;
    if (i + 1 < Samples && heights[i + 1] > heights[i]) continue;
    const double place = low + step * i;
    const Peak peak = climb(height_at, place - step, place + step);
    if (peak.height > best.height) best = peak;
  }
  return best;
}

}  // namespace

Vec3d search_best_axis(const PlacedShape& a, const PlacedShape& b) {
  const Vec3d pole = (a.rim_radius > b.rim_radius ? a : b).axis;
  const Vec3d east =
      precise_direction(cross(pole, pole.x * pole.x < 0.5 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0}));
  const auto best_on_meridian = [&](double longitude) {
    const Vec3d level = east * std::cos(longitude) + cross(pole, east) * std::sin(longitude);
    // The tangent of half the latitude.
    const auto direction_at = [&](double t) {
      return (level * (1 - t * t) + pole * (2 * t)) * (1 / (1 + t * t));
    };
    const auto gap_at = [&](double t) { return gap_along(a, b, direction_at(t)); };
    return direction_at(highest<13>(gap_at, -1, 1).place);
  };
  const auto gap_at = [&](double longitude) {
    return gap_along(a, b, best_on_meridian(longitude));
  };
  return best_on_meridian(highest<33>(gap_at, 0, 2 * std::numbers::pi).place);
}

}  // namespace plumb::testing
