#pragma once

// A cooked height field: about 6 bytes a sample, with no triangle and no AABB stored.
//
// Its tree is a quadtree of the cells. A node of level n is a square of 2ⁿ cells a side, so only
// the range of its heights need be kept, and the two lowest levels read theirs from the samples.
//
// The samples lie in tiles that never change. An edit copies the tiles that it touches and shares
// the rest, so it costs by its patch, and so does each checkpoint that holds another version.

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "geometry/mesh_tree.hpp"
#include "plumb/shapes.hpp"

namespace plumb {

/// Some rows and columns of samples.
struct GridRegion {
  std::uint32_t row = 0;
  std::uint32_t column = 0;
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
};

class HeightGrid {
 public:
  /// A byte for each sample. Bits 0 to 2 are the ridges, seen from above, of its edges along x,
  /// along z and across its cell; bits 3 to 5, seen from below. Bit 6 makes its cell a hole.
  using Marks = std::vector<std::uint8_t>;

  /// The field must be valid.
  static HeightGrid cooked(const HeightField& field);
  /// The same from what `read` gave.
  HeightGrid(const HeightField& field, const Marks& marks);

  /// The region must be within the field, and have a valid height for each sample.
  [[nodiscard]] HeightGrid edited(const GridRegion& region, std::span<const float> heights) const;
  void read(std::vector<float>& heights, Marks& marks) const;

  [[nodiscard]] std::uint32_t rows() const { return static_cast<std::uint32_t>(zs_.size()); }
  [[nodiscard]] std::uint32_t columns() const { return static_cast<std::uint32_t>(xs_.size()); }
  [[nodiscard]] const Vec3& size() const { return size_; }
  [[nodiscard]] std::uint32_t cell_count() const { return (rows() - 1) * (columns() - 1); }
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] Vec3 vertex(std::uint32_t row, std::uint32_t column) const;

  [[nodiscard]] Triangle triangle(std::uint32_t index) const;
  [[nodiscard]] unsigned ridges(std::uint32_t index) const;
  void open(std::uint32_t branch, MeshBranches& branches) const;

 private:
  /// Of the heights in a node's four children, row by row.
  struct Ranges {
    float low[4];
    float high[4];
  };
  struct Tile;

  /// The tile that has the cell, or for a last row or column the one before, and the place in it.
  [[nodiscard]] std::pair<const Tile*, std::uint32_t> find(std::uint32_t row,
                                                           std::uint32_t column) const;
  [[nodiscard]] bool has_cell(std::uint32_t row, std::uint32_t column) const;
  [[nodiscard]] std::uint8_t ridges_at(std::uint32_t row, std::uint32_t column) const;
  [[nodiscard]] Ranges ranges_of(unsigned level, std::uint32_t row, std::uint32_t column) const;

  /// Calls `write(height, marks, row, column)` for each copy of each sample of the region, in tiles
  /// that it first makes this grid's own.
  void change(
      const GridRegion& region,
      const std::function<void(float&, std::uint8_t&, std::uint32_t, std::uint32_t)>& write);
  void mark_ridges(const GridRegion& region);
  /// Brings ranges and hashes up to date with the changes.
  void finish();

  Vec3 size_;
  std::vector<float> xs_;
  std::vector<float> zs_;
  std::uint32_t tile_columns_;
  unsigned root_level_;
  unsigned column_bits_;
  std::vector<std::shared_ptr<Tile>> tiles_;
  std::vector<std::vector<Ranges>> levels_;  ///< Those above the tiles, from the lowest.
};

}  // namespace plumb
