#pragma once

// Sparse, symmetric, positive definite matrices of 6 × 6 blocks, solved by L D Lᵀ.
//
// A matrix is a graph, with a node for each block on the diagonal and an edge for each beside it.
// Eliminating a node joins all its neighbours to each other (fill-in), so nodes with few neighbours
// go first. A tree is then eaten from its leaves with no fill-in at all, and a loop adds one block
// for each of its nodes. The order follows from that in which nodes and edges were added, alone.

#include <cstdint>

#include "base/buffer.hpp"
#include "base/paged_table.hpp"
#include "math/rotation.hpp"

namespace plumb::dynamics {

/// A body's motion, or what acts on it: three linear parts, and three angular.
struct alignas(16) Six {
  double at[6];

  PLUMB_INLINE void add(const Six& other, double factor) {
#pragma GCC unroll 6
    for (int index = 0; index < 6; ++index) at[index] += other.at[index] * factor;
  }

  PLUMB_INLINE friend double dot(const Six& a, const Six& b) {
    return (a.at[0] * b.at[0] + a.at[2] * b.at[2] + a.at[4] * b.at[4]) +
           (a.at[1] * b.at[1] + a.at[3] * b.at[3] + a.at[5] * b.at[5]);
  }
};

PLUMB_INLINE Six joined(const Vector3<double>& linear, const Vector3<double>& angular) {
  return {{linear.x, linear.y, linear.z, angular.x, angular.y, angular.z}};
}
PLUMB_INLINE Vector3<double> linear_part(const Six& six) {
  return {six.at[0], six.at[1], six.at[2]};
}
PLUMB_INLINE Vector3<double> angular_part(const Six& six) {
  return {six.at[3], six.at[4], six.at[5]};
}

struct Block {
  Six row[6];

  /// Adds the sum of `left[k]` × `right[k]`ᵀ.
  void add_products(const Six* left, const Six* right, std::uint32_t count);
  /// Adds `sign` times what ties the velocity of a body at arm `q` to the impulse on one at arm
  /// `p`. `weights` are the sums of weight × direction × directionᵀ over the linear and the angular
  /// rows.
  void add_coupling(const Matrix3<double> (&weights)[2], const Vector3<double>& p,
                    const Vector3<double>& q, double sign);
};

/// Any number of matrices. Different ones may be worked on at once.
class BlockMatrices {
 public:
  struct Node {
    Block diagonal;
    Six value;            ///< The right-hand side, and then the solution.
    std::uint8_t frozen;  ///< A bit for each part of the solution that must be 0.
    Six inverse_pivots;
  };

  struct Matrix {
    std::uint32_t first_node, end_node;
    std::uint32_t first_edge, end_edge;
    std::uint32_t first_target;
  };

  /// `count` bounds the nodes, the edges and a sixth of the targets.
  void reserve(std::size_t count);
  /// The `count` that would have held all matrices so far.
  std::size_t room() const { return room_; }
  void clear();

  Matrix begin_matrix(std::uint32_t node_count);
  /// Of the newest matrix. The same two nodes give the same edge.
  std::uint32_t connect(std::uint32_t a, std::uint32_t b);
  /// Orders the newest matrix. If factoring it would take more products of blocks than `budget`,
  /// this drops it and returns false.
  bool end_matrix(Matrix& matrix, std::uint32_t budget);

  Node& node(std::uint32_t index) { return nodes_[index]; }
  /// Its rows are those of whichever of its nodes comes `before` the other.
  Block& block(std::uint32_t edge) { return blocks_[edge]; }
  bool before(std::uint32_t a, std::uint32_t b) const { return graph_[a].rank < graph_[b].rank; }

  void clear_blocks(const Matrix& matrix);
  void factor(const Matrix& matrix);
  void solve(const Matrix& matrix);

 private:
  struct Vertex {
    Slot first_end = no_slot;
    std::uint32_t end_count = 0;
    std::uint32_t degree = 0;  ///< Its neighbours that are left, or were when it was eliminated.
    Slot rank = no_slot;
    std::uint32_t first_entry = 0;
  };

  /// Edge e has the ends 2 e and 2 e + 1. Each is in the list of one node, and names the other.
  struct End {
    std::uint32_t other;
    Slot next;
  };

  /// A neighbour that is eliminated later.
  struct Entry {
    std::uint32_t node;
    std::uint32_t edge;
  };

  void eliminate(std::uint32_t node, std::uint32_t most_degree);
  std::span<const Entry> entries_of(std::uint32_t node) const {
    return {entries_.data() + graph_[node].first_entry, graph_[node].degree};
  }

  Buffer<Vertex> graph_;
  Buffer<End> ends_;
  Buffer<std::uint32_t> order_;
  Buffer<std::uint32_t> waiting_;
  Buffer<Entry> entries_;
  Buffer<std::uint32_t> targets_;  ///< For each node in order, the edge of each two of its entries.
  Buffer<Node> nodes_;
  Buffer<Block> blocks_;
  std::size_t room_ = 0;
};

}  // namespace plumb::dynamics
