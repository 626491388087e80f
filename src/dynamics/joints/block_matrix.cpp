#include "dynamics/joints/block_matrix.hpp"

#include <algorithm>

namespace plumb::dynamics {
namespace {

/// As a share of an entry of the diagonal, this is more than the rounding errors in its pivot.
constexpr double pivot_noise = 2e-15;

/// Leaves Lᵀ above the diagonal. A frozen part gets no inverse pivot, and so acts on no other.
void factor_diagonal(BlockMatrices::Node& node) {
  Six* const row = node.diagonal.row;
  const Six floors = node.inverse_pivots;
#pragma GCC unroll 6
  for (int k = 0; k < 6; ++k) {
    const bool frozen = ((node.frozen >> k) & 1U) != 0;
    const double inverse = frozen ? 0 : 1 / std::max(floors.at[k], row[k].at[k]);
    node.inverse_pivots.at[k] = inverse;
    const Six own = row[k];
#pragma GCC unroll 6
    for (int i = k + 1; i < 6; ++i) {
      const double share = own.at[i] * inverse;
      row[k].at[i] = share;
#pragma GCC unroll 6
      for (int j = i; j < 6; ++j) row[i].at[j] -= own.at[j] * share;
    }
  }
}

/// Turns `block` into L⁻¹ × `block`.
void substitute_rows(const Block& factors, Block& block) {
#pragma GCC unroll 6
  for (int i = 1; i < 6; ++i) {
    Six row = block.row[i];
#pragma GCC unroll 6
    for (int k = 0; k < i; ++k) row.add(block.row[k], -factors.row[k].at[i]);
    block.row[i] = row;
  }
}

}  // namespace

void Block::add_products(const Six* left, const Six* right, std::uint32_t count) {
  for (int index = 0; index < 6; index += 2) {
    Six first = row[index];
    Six second = row[index + 1];
    for (std::uint32_t k = 0; k < count; ++k) {
      first.add(right[k], left[k].at[index]);
      second.add(right[k], left[k].at[index + 1]);
    }
    row[index] = first;
    row[index + 1] = second;
  }
}

void Block::add_coupling(const Matrix3<double> (&weights)[2], const Vector3<double>& p,
                         const Vector3<double>& q, double sign) {
  using Wide = Vector3<double>;
  const auto at_q = [&](const Wide& own) { return joined(own * sign, cross(q, own * sign)); };
  const Six linear[3] = {at_q(weights[0].x), at_q(weights[0].y), at_q(weights[0].z)};
  const auto add_angular = [&](Six& to, const Wide& own, int next, double ahead, double behind) {
    Six sum = joined({}, own * sign);
    sum.add(linear[(next + 1) % 3], ahead);
    sum.add(linear[next], -behind);
    to.add(sum, 1);
  };
  for (int index = 0; index < 3; ++index) row[index].add(linear[index], 1);
  add_angular(row[3], weights[1].x, 1, p.y, p.z);
  add_angular(row[4], weights[1].y, 2, p.z, p.x);
  add_angular(row[5], weights[1].z, 0, p.x, p.y);
}

void BlockMatrices::reserve(std::size_t count) {
  graph_.reserve(count);
  ends_.reserve(2 * count);
  order_.reserve(count);
  waiting_.reserve(2 * count);
  entries_.reserve(count);
  targets_.reserve(6 * count);
  nodes_.reserve(count);
  blocks_.reserve(count);
}

void BlockMatrices::clear() {
  graph_.clear();
  ends_.clear();
  order_.clear();
  entries_.clear();
  targets_.clear();
  nodes_.clear();
  blocks_.clear();
}

BlockMatrices::Matrix BlockMatrices::begin_matrix(std::uint32_t node_count) {
  const auto first_node = static_cast<std::uint32_t>(graph_.size());
  const auto first_edge = static_cast<std::uint32_t>(ends_.size() / 2);
  graph_.resize(first_node + node_count, {});
  return {first_node, first_node + node_count, first_edge, first_edge,
          static_cast<std::uint32_t>(targets_.size())};
}

std::uint32_t BlockMatrices::connect(std::uint32_t a, std::uint32_t b) {
  if (graph_[b].end_count < graph_[a].end_count) std::swap(a, b);
  for (Slot end = graph_[a].first_end; end != no_slot; end = ends_[end].next) {
    if (ends_[end].other == b) return end / 2;
  }
  for (const std::uint32_t own : {a, b}) {
    Vertex& vertex = graph_[own];
    ends_.push_back({own == a ? b : a, vertex.first_end});
    vertex.first_end = static_cast<Slot>(ends_.size() - 1);
    ++vertex.end_count;
    ++vertex.degree;
  }
  return static_cast<std::uint32_t>(ends_.size() / 2 - 1);
}

void BlockMatrices::eliminate(std::uint32_t node, std::uint32_t most_degree) {
  Vertex& vertex = graph_[node];
  vertex.rank = static_cast<Slot>(order_.size());
  vertex.first_entry = static_cast<std::uint32_t>(entries_.size());
  order_.push_back(node);
  for (Slot end = vertex.first_end; end != no_slot; end = ends_[end].next) {
    const std::uint32_t other = ends_[end].other;
    if (graph_[other].rank != no_slot) continue;
    --graph_[other].degree;
    entries_.push_back({other, end / 2});
  }
  const std::span<const Entry> entries = entries_of(node);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j)
      targets_.push_back(connect(entries[i].node, entries[j].node));
  }
  for (const Entry& entry : entries) {
    if (graph_[entry.node].degree <= most_degree) waiting_.push_back(entry.node);
  }
}

bool BlockMatrices::end_matrix(Matrix& matrix, std::uint32_t budget) {
  std::uint32_t work = 0;
  for (std::uint32_t most = 1; order_.size() < matrix.end_node && work <= budget; ++most) {
    waiting_.clear();
    for (std::uint32_t node = matrix.first_node; node < matrix.end_node; ++node) {
      if (graph_[node].rank == no_slot && graph_[node].degree <= most) waiting_.push_back(node);
    }
    // First come, first served: going on from the last one would sweep a wide front over a net.
    for (std::size_t next = 0; next < waiting_.size() && work <= budget; ++next) {
      const Vertex& vertex = graph_[waiting_[next]];
      if (vertex.rank != no_slot || vertex.degree > most) continue;
      work += vertex.degree * (vertex.degree + 1) / 2;
      eliminate(waiting_[next], most);
    }
  }
  room_ = std::max({room_, graph_.size(), ends_.size() / 2, targets_.size() / 6 + 1});
  if (work > budget) {
    graph_.resize(matrix.first_node);
    order_.resize(matrix.first_node);
    ends_.resize(2 * matrix.first_edge);
    entries_.resize(matrix.first_edge);
    targets_.resize(matrix.first_target);
    return false;
  }
  matrix.end_edge = static_cast<std::uint32_t>(ends_.size() / 2);
  nodes_.resize(matrix.end_node);
  blocks_.resize(matrix.end_edge);
  return true;
}

void BlockMatrices::clear_blocks(const Matrix& matrix) {
  std::fill(blocks_.data() + matrix.first_edge, blocks_.data() + matrix.end_edge, Block{});
}

void BlockMatrices::factor(const Matrix& matrix) {
  for (std::uint32_t index = matrix.first_node; index < matrix.end_node; ++index) {
    Node& node = nodes_[index];
    // Until it is factored, a node keeps its least pivots here.
    for (int k = 0; k < 6; ++k) {
      node.inverse_pivots.at[k] = node.diagonal.row[k].at[k] * pivot_noise;
      node.diagonal.row[k].at[k] += node.inverse_pivots.at[k];
    }
  }
  const std::uint32_t* target = targets_.data() + matrix.first_target;
  for (std::uint32_t rank = matrix.first_node; rank < matrix.end_node; ++rank) {
    Node& node = nodes_[order_[rank]];
    factor_diagonal(node);
    const std::span<const Entry> entries = entries_of(order_[rank]);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      Block& own = blocks_[entries[i].edge];
      substitute_rows(node.diagonal, own);
      Block taken{};
      for (int k = 0; k < 6; ++k) taken.row[k].add(own.row[k], -node.inverse_pivots.at[k]);
      nodes_[entries[i].node].diagonal.add_products(taken.row, own.row, 6);
      for (std::size_t j = 0; j < i; ++j) {
        const Six* other = blocks_[entries[j].edge].row;
        const bool first = before(entries[i].node, entries[j].node);
        blocks_[*target++].add_products(first ? taken.row : other, first ? other : taken.row, 6);
      }
    }
  }
}

void BlockMatrices::solve(const Matrix& matrix) {
  for (std::uint32_t rank = matrix.first_node; rank < matrix.end_node; ++rank) {
    Node& node = nodes_[order_[rank]];
    Six value = node.value;
#pragma GCC unroll 6
    for (int k = 0; k < 6; ++k) {
#pragma GCC unroll 6
      for (int i = k + 1; i < 6; ++i) value.at[i] -= node.diagonal.row[k].at[i] * value.at[k];
      value.at[k] *= node.inverse_pivots.at[k];
    }
    node.value = value;
    for (const Entry& entry : entries_of(order_[rank])) {
      Six later = nodes_[entry.node].value;
#pragma GCC unroll 6
      for (int k = 0; k < 6; ++k) later.add(blocks_[entry.edge].row[k], -value.at[k]);
      nodes_[entry.node].value = later;
    }
  }
  for (std::uint32_t rank = matrix.end_node; rank-- > matrix.first_node;) {
    Node& node = nodes_[order_[rank]];
    Six value = node.value;
    for (const Entry& entry : entries_of(order_[rank])) {
#pragma GCC unroll 6
      for (int k = 0; k < 6; ++k) {
        value.at[k] -=
            dot(blocks_[entry.edge].row[k], nodes_[entry.node].value) * node.inverse_pivots.at[k];
      }
    }
#pragma GCC unroll 6
    for (int k = 4; k >= 0; --k) {
#pragma GCC unroll 6
      for (int i = k + 1; i < 6; ++i) value.at[k] -= node.diagonal.row[k].at[i] * value.at[i];
    }
    node.value = value;
  }
}

}  // namespace plumb::dynamics
