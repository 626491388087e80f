#include "geometry/height_grid.hpp"

#include <algorithm>
#include <bit>

#include "base/hash.hpp"
#include "geometry/cooking/mesh_edges.hpp"

namespace plumb {
namespace {

constexpr unsigned tile_level = 5;
constexpr std::uint32_t tile_cells = 1U << tile_level;
constexpr std::uint32_t tile_stride = tile_cells + 1;
constexpr unsigned lowest_kept_level = 3;
constexpr std::uint8_t hole_mark = 1U << 6U;
/// A branch has its depth above this many bits of row and column.
constexpr unsigned depth_shift = 24;

/// How many nodes of a level cover this many samples.
std::uint32_t nodes_across(std::uint32_t samples, unsigned level) {
  return ((samples - 2) >> level) + 1;
}

/// Of a node within its tile, whose levels are listed from the top.
std::uint32_t place_in_tile(unsigned level, std::uint32_t row, std::uint32_t column) {
  const std::uint32_t side = tile_cells >> level;
  return (side * side - 1) / 3 + (row & (side - 1)) * side + (column & (side - 1));
}

std::vector<float> places_along(std::uint32_t samples, double size) {
  std::vector<float> places(samples);
  for (std::uint32_t sample = 0; sample < samples; ++sample) {
    places[sample] =
        flushed(static_cast<float>(size * (2.0 * sample - (samples - 1)) / (2.0 * (samples - 1))));
  }
  return places;
}

}  // namespace

/// It repeats its neighbours' first row and column, so a cell lies in one tile. Beyond the field it
/// repeats the last.
struct HeightGrid::Tile {
  float heights[tile_stride * tile_stride];
  std::uint8_t marks[tile_stride * tile_stride];
  bool finished;  ///< From then on it may be shared.
  Ranges ranges[1 + 4 + 16];
  std::uint64_t hash;
};

HeightGrid HeightGrid::cooked(const HeightField& field) {
  Marks marks(field.heights.size());
  for (const std::uint32_t cell : field.holes) marks[cell + cell / (field.columns - 1)] = hole_mark;
  HeightGrid grid(field, marks);
  grid.mark_ridges({0, 0, field.rows, field.columns});
  grid.finish();
  return grid;
}

HeightGrid::HeightGrid(const HeightField& field, const Marks& marks)
    : size_(field.size),
      xs_(places_along(field.columns, field.size.x)),
      zs_(places_along(field.rows, field.size.z)),
      tile_columns_(nodes_across(field.columns, tile_level)),
      root_level_(static_cast<unsigned>(std::bit_width((std::max(rows(), columns()) - 2) | 1U))),
      column_bits_(static_cast<unsigned>(std::bit_width(field.columns - 2))),
      tiles_(tile_columns_ * nodes_across(field.rows, tile_level)) {
  change({0, 0, rows(), columns()},
         [&](float& height, std::uint8_t& mark, std::uint32_t row, std::uint32_t column) {
           height = flushed(field.heights[row * columns() + column]);
           mark = marks[row * columns() + column];
         });
  finish();
}

HeightGrid HeightGrid::edited(const GridRegion& region, std::span<const float> heights) const {
  HeightGrid grid = *this;
  grid.change(region, [&](float& height, std::uint8_t&, std::uint32_t row, std::uint32_t column) {
    height = flushed(heights[(row - region.row) * region.columns + (column - region.column)]);
  });
  const std::uint32_t row = region.row - std::min(region.row, 1U);
  const std::uint32_t column = region.column - std::min(region.column, 1U);
  grid.mark_ridges({row, column, std::min(region.row + region.rows + 1, rows()) - row,
                    std::min(region.column + region.columns + 1, columns()) - column});
  grid.finish();
  return grid;
}

void HeightGrid::read(std::vector<float>& heights, Marks& marks) const {
  heights.reserve(rows() * columns());
  marks.reserve(rows() * columns());
  for (std::uint32_t row = 0; row < rows(); ++row) {
    for (std::uint32_t column = 0; column < columns(); ++column) {
      const auto [tile, place] = find(row, column);
      heights.push_back(tile->heights[place]);
      marks.push_back(tile->marks[place]);
    }
  }
}

std::pair<const HeightGrid::Tile*, std::uint32_t> HeightGrid::find(std::uint32_t row,
                                                                   std::uint32_t column) const {
  const std::uint32_t tile_row = std::min(row, rows() - 2) / tile_cells;
  const std::uint32_t tile_column = std::min(column, columns() - 2) / tile_cells;
  return {tiles_[tile_row * tile_columns_ + tile_column].get(),
          (row - tile_row * tile_cells) * tile_stride + (column - tile_column * tile_cells)};
}

Vec3 HeightGrid::vertex(std::uint32_t row, std::uint32_t column) const {
  const auto [tile, place] = find(row, column);
  return {xs_[column], tile->heights[place] * size_.y, zs_[row]};
}

// A row or column of -1 wraps round, and so is out of range too.
bool HeightGrid::has_cell(std::uint32_t row, std::uint32_t column) const {
  if (row >= rows() - 1 || column >= columns() - 1) return false;
  const auto [tile, place] = find(row, column);
  return (tile->marks[place] & hole_mark) == 0;
}

std::uint8_t HeightGrid::ridges_at(std::uint32_t row, std::uint32_t column) const {
  unsigned along_x = cooking::lone_edge_ridges;
  unsigned along_z = along_x;
  unsigned across = along_x;
  if (has_cell(row, column)) {
    const Vec3 here = vertex(row, column);
    const Vec3 next = vertex(row, column + 1);
    const Vec3 below = vertex(row + 1, column);
    const Vec3 far = vertex(row + 1, column + 1);
    across = cooking::ridges_beside({{here, far, next}}, below);
    if (has_cell(row - 1, column)) {
      along_x = cooking::ridges_beside({{next, here, far}}, vertex(row - 1, column));
    }
    if (has_cell(row, column - 1)) {
      along_z = cooking::ridges_beside({{here, below, far}}, vertex(row, column - 1));
    }
  }
  return static_cast<std::uint8_t>(along_x | along_z << 1U | across << 2U);
}

void HeightGrid::change(
    const GridRegion& region,
    const std::function<void(float&, std::uint8_t&, std::uint32_t, std::uint32_t)>& write) {
  for (std::uint32_t index = 0; index < tiles_.size(); ++index) {
    const std::uint32_t top = index / tile_columns_ * tile_cells;
    const std::uint32_t left = index % tile_columns_ * tile_cells;
    if (top + tile_cells < region.row || top >= region.row + region.rows ||
        left + tile_cells < region.column || left >= region.column + region.columns) {
      continue;
    }
    std::shared_ptr<Tile>& tile = tiles_[index];
    if (!tile || tile->finished) tile = std::make_shared<Tile>(tile ? *tile : Tile{});
    tile->finished = false;
    for (std::uint32_t place = 0; place < tile_stride * tile_stride; ++place) {
      const std::uint32_t row = std::min(top + place / tile_stride, rows() - 1);
      const std::uint32_t column = std::min(left + place % tile_stride, columns() - 1);
      if (row - region.row < region.rows && column - region.column < region.columns) {
        write(tile->heights[place], tile->marks[place], row, column);
      }
    }
  }
}

void HeightGrid::mark_ridges(const GridRegion& region) {
  change(region, [&](float&, std::uint8_t& mark, std::uint32_t row, std::uint32_t column) {
    mark = (mark & hole_mark) | ridges_at(row, column);
  });
}

HeightGrid::Ranges HeightGrid::ranges_of(unsigned level, std::uint32_t row,
                                         std::uint32_t column) const {
  if (level > tile_level) {
    return levels_[level - tile_level - 1][row * nodes_across(columns(), level) + column];
  }
  const auto [tile, place] = find(row << level, column << level);
  if (level >= lowest_kept_level) return tile->ranges[place_in_tile(level, row, column)];

  const std::uint32_t side = level;  // Of a child, in cells.
  Float4 low = FLT_MAX;
  Float4 high = -FLT_MAX;
  for (std::uint32_t down = 0; down <= side; ++down) {
    const float* near = &tile->heights[place + down * tile_stride];
    const float* far = near + side * tile_stride;
    for (std::uint32_t step = 0; step <= side; ++step) {
      const Float4 heights = quad(near[step], near[step + side], far[step], far[step + side]);
      low = min(heights, low);
      high = max(heights, high);
    }
  }
  Ranges ranges;
  low.store(ranges.low);
  high.store(ranges.high);
  return ranges;
}

void HeightGrid::finish() {
  // A child beyond the field stands for the last one within it.
  const auto gathered = [&](unsigned level, std::uint32_t row, std::uint32_t column) {
    Ranges ranges;
    for (std::uint32_t lane = 0; lane < 4; ++lane) {
      const Ranges child =
          ranges_of(level - 1, std::min(2 * row + lane / 2, nodes_across(rows(), level - 1) - 1),
                    std::min(2 * column + lane % 2, nodes_across(columns(), level - 1) - 1));
      ranges.low[lane] = min_lane(Float4::load(child.low));
      ranges.high[lane] = max_lane(Float4::load(child.high));
    }
    return ranges;
  };
  for (std::uint32_t index = 0; index < tiles_.size(); ++index) {
    Tile& tile = *tiles_[index];
    if (tile.finished) continue;
    for (unsigned level = lowest_kept_level; level <= tile_level; ++level) {
      const std::uint32_t side = tile_cells >> level;
      for (std::uint32_t node = 0; node < side * side; ++node) {
        const std::uint32_t row = index / tile_columns_ * side + node / side;
        const std::uint32_t column = index % tile_columns_ * side + node % side;
        tile.ranges[place_in_tile(level, row, column)] = gathered(level, row, column);
      }
    }
    tile.hash = hash_bytes(tile.heights, sizeof(tile.heights),
                           hash_bytes(tile.marks, sizeof(tile.marks), 0));
    tile.finished = true;
  }
  levels_.clear();
  for (unsigned level = tile_level + 1; level <= root_level_; ++level) {
    const std::uint32_t across = nodes_across(columns(), level);
    std::vector<Ranges> nodes(across * nodes_across(rows(), level));
    for (std::uint32_t node = 0; node < nodes.size(); ++node) {
      nodes[node] = gathered(level, node / across, node % across);
    }
    levels_.push_back(std::move(nodes));
  }
}

Bounds HeightGrid::bounds() const {
  const Ranges root = ranges_of(root_level_, 0, 0);
  return {{xs_.front(), min_lane(Float4::load(root.low)) * size_.y, zs_.front()},
          {xs_.back(), max_lane(Float4::load(root.high)) * size_.y, zs_.back()}};
}

std::uint64_t HeightGrid::hash() const {
  std::vector<std::uint64_t> words{rows(), columns()};
  for (const std::shared_ptr<Tile>& tile : tiles_) words.push_back(tile->hash);
  return hash_list(words, hash_bytes(&size_, sizeof(size_), 0));
}

Triangle HeightGrid::triangle(std::uint32_t index) const {
  const std::uint32_t row = index / 2 / (columns() - 1);
  const std::uint32_t column = index / 2 % (columns() - 1);
  const auto [tile, place] = find(row, column);
  const float* heights = &tile->heights[place];
  const auto at = [&](std::uint32_t down, std::uint32_t step) {
    return Vec3{xs_[column + step], heights[down * tile_stride + step] * size_.y, zs_[row + down]};
  };
  const std::uint32_t second = index % 2;
  return {{at(0, 0), at(1, second), at(1 - second, 1)}};
}

unsigned HeightGrid::ridges(std::uint32_t index) const {
  const auto [tile, place] = find(index / 2 / (columns() - 1), index / 2 % (columns() - 1));
  const std::uint8_t* marks = &tile->marks[place];
  const auto edge = [&](std::uint32_t sample, unsigned which) {
    return unsigned{marks[sample]} >> which & cooking::lone_edge_ridges;
  };
  return index % 2 == 0 ? edge(0, 1) | edge(tile_stride, 0) << 1U | edge(0, 2) << 2U
                        : edge(0, 2) | edge(1, 1) << 1U | edge(0, 0) << 2U;
}

void HeightGrid::open(std::uint32_t branch, MeshBranches& branches) const {
  const std::uint32_t depth = branch >> depth_shift;
  const std::uint32_t top = (branch & ((1U << depth_shift) - 1)) >> column_bits_;
  const std::uint32_t left = branch & ((1U << column_bits_) - 1);
  const unsigned level = root_level_ - depth - 1;  // Of the children.
  const Ranges ranges = ranges_of(level + 1, top, left);

  const auto sides = [&](const std::vector<float>& places, std::uint32_t node) {
    const auto at = [&](std::uint32_t child) {
      return places[std::min<std::size_t>((2 * node + child) << level, places.size() - 1)];
    };
    return quad(at(0), at(1), at(2), 0);
  };
  const Float4 xs = sides(xs_, left);
  const Float4 zs = sides(zs_, top);
  store({shuffled<0, 1, 0, 1>(xs), Float4::load(ranges.low) * size_.y, shuffled<0, 0, 1, 1>(zs)},
        branches.boxes.lower);
  store({shuffled<1, 2, 1, 2>(xs), Float4::load(ranges.high) * size_.y, shuffled<1, 1, 2, 2>(zs)},
        branches.boxes.upper);

  for (std::uint32_t lane = 0; lane < 4; ++lane) {
    const std::uint32_t row = 2 * top + lane / 2;
    const std::uint32_t column = 2 * left + lane % 2;
    std::uint32_t child = leaf_of(0, 0);
    if (level == 0) {
      if (has_cell(row, column)) child = leaf_of(2 * (row * (columns() - 1) + column), 2);
    } else if (row << level < rows() - 1 && column << level < columns() - 1) {
      child = (depth + 1) << depth_shift | row << column_bits_ | column;
    }
    branches.children[lane] = child;
  }
}

}  // namespace plumb
