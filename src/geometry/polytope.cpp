#include "geometry/polytope.hpp"

namespace plumb {
namespace {

// Bits 0, 1 and 2 of a box's vertex say whether x, y and z are positive. Its faces look along -x,
// +x, -y, +y, -z and +z, and its edges run along +x, +y and +z, four each.
constexpr HullFace box_faces[] = {{0, 4}, {4, 4}, {8, 4}, {12, 4}, {16, 4}, {20, 4}};
constexpr std::uint8_t box_corners[] = {0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4,
                                        2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6};
constexpr HullEdge box_edges[] = {{0, 1, 2, 4}, {2, 3, 4, 3}, {4, 5, 5, 2}, {6, 7, 3, 5},
                                  {0, 2, 4, 0}, {1, 3, 1, 4}, {4, 6, 0, 5}, {5, 7, 5, 1},
                                  {0, 4, 0, 2}, {1, 5, 2, 1}, {2, 6, 3, 0}, {3, 7, 1, 3}};
constexpr std::uint16_t box_fan_starts[] = {0, 3, 6, 9, 12, 15, 18, 21, 24};
constexpr std::uint8_t box_fan_faces[] = {0, 2, 4, 1, 2, 4, 0, 3, 4, 1, 3, 4,
                                          0, 2, 5, 1, 2, 5, 0, 3, 5, 1, 3, 5};

}  // namespace

int Polytope::face_towards(Vec3 direction, int vertex) const {
  int best = 0;
  float best_alignment = -FLT_MAX;
  for (int i = fan_starts[vertex]; i < fan_starts[vertex + 1]; ++i) {
    const int face = fan_faces[i];
    const float alignment = dot(planes[face].normal, direction);
    best = alignment > best_alignment ? face : best;
    best_alignment = max(alignment, best_alignment);
  }
  return best;
}

BoxTables::BoxTables(Vec3 half_extents) {
  const auto [x, y, z] = half_extents;
  vertices_ = {{{-x, -y, -z},
                {x, -y, -z},
                {-x, y, -z},
                {x, y, -z},
                {-x, -y, z},
                {x, -y, z},
                {-x, y, z},
                {x, y, z}}};
  planes_ = {{{{-1, 0, 0}, x},
              {{1, 0, 0}, x},
              {{0, -1, 0}, y},
              {{0, 1, 0}, y},
              {{0, 0, -1}, z},
              {{0, 0, 1}, z}}};
  for (std::size_t i = 0; i < 4; ++i) {
    edge_lines_[i] = {{1, 0, 0}, x + x};
    edge_lines_[i + 4] = {{0, 1, 0}, y + y};
    edge_lines_[i + 8] = {{0, 0, 1}, z + z};
  }
  fill_blocks(vertices_, vertex_blocks_);
  fill_blocks(planes_, plane_blocks_);
}

Polytope BoxTables::polytope() const {
  const Vec3 half_extents = vertices_.back();
  return {.vertex_blocks = vertex_blocks_,
          .plane_blocks = plane_blocks_,
          .faces = box_faces,
          .edges = box_edges,
          .vertices = vertices_.data(),
          .planes = planes_.data(),
          .edge_lines = edge_lines_.data(),
          .corners = box_corners,
          .fan_starts = box_fan_starts,
          .fan_faces = box_fan_faces,
          .centroid = {},
          .inner_radius = min_component(half_extents),
          .outer_radius = length(half_extents)};
}

}  // namespace plumb
