#pragma once

// What a cloth and a height field share: points in rows, numbered row after row.

#include <cstdint>
#include <vector>

namespace plumb::scene {

/// Of a row or a column among `count`: from −0.5 for the first to 0.5 for the last.
inline float grid_place(std::uint32_t index, std::uint32_t count) {
  return static_cast<float>(index) / static_cast<float>(count - 1) - 0.5f;
}

/// Three points for each triangle, in the order that `HeightField` gives them.
inline std::vector<std::uint32_t> grid_triangles(std::uint32_t rows, std::uint32_t columns) {
  std::vector<std::uint32_t> corners;
  corners.reserve(std::size_t{6} * rows * columns);
  for (std::uint32_t row = 0; row + 1 < rows; ++row) {
    for (std::uint32_t column = 0; column + 1 < columns; ++column) {
      const std::uint32_t here = row * columns + column;
      const std::uint32_t below = here + columns;
      corners.insert(corners.end(), {here, below, below + 1, here, below + 1, here + 1});
    }
  }
  return corners;
}

}  // namespace plumb::scene
