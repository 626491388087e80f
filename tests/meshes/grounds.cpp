#include "meshes/grounds.hpp"

#include <cmath>

#include "support/random.hpp"

namespace plumb::testing {
namespace {

int cells_in(float half, float cell) { return static_cast<int>(std::ceil(half / cell)); }

Vec3 sample_of(const HeightField& field, std::uint32_t index) {
  const std::uint32_t row = index / field.columns;
  const auto along = [](std::uint32_t place, std::uint32_t count, float size) {
    const auto cells = static_cast<float>(count - 1);
    return (static_cast<float>(place) - cells / 2) * (size / cells);
  };
  return {along(index % field.columns, field.columns, field.size.x), field.heights[index],
          along(row, field.rows, field.size.z)};
}

/// Unwelded, wound both ways, and with triangles that are repeated, slivers or have no area.
void add_dirty_cell(TriangleMesh& mesh, const Vec3& a, float cell, Random& random) {
  const Vec3 b = a + Vec3{cell, 0, 0};
  const Vec3 c = a + Vec3{cell, 0, cell};
  const Vec3 d = a + Vec3{0, 0, cell};
  const Vec3 off_diagonal = (a + c) * 0.5f + (b - d) * (random.chance(0.5f) ? 1e-5f : 1e-3f);
  const Vec3 triangles[][3] = {
      {a, b, off_diagonal},  {b, c, off_diagonal}, {a, off_diagonal, c}, {a, c, d}, {a, a, b},
      {a, (a + b) * 0.5f, b}};
  for (const auto& [first, second, third] : triangles) {
    for (int copies = random.chance(0.2f) ? 2 : 1; copies > 0; --copies) {
      const bool flip = random.chance(0.5f);
      mesh.vertices.insert(mesh.vertices.end(),
                           {first, flip ? third : second, flip ? second : third});
    }
  }
}

}  // namespace

HeightField field_of(float half_x, float half_z, float cell, const Relief& relief) {
  const auto across = static_cast<std::uint32_t>(2 * cells_in(half_x, cell));
  const auto along = static_cast<std::uint32_t>(2 * cells_in(half_z, cell));
  HeightField field{
      .rows = along + 1,
      .columns = across + 1,
      .size = {cell * static_cast<float>(across), 1, cell * static_cast<float>(along)}};
  field.heights.resize(std::size_t{field.rows} * field.columns);
  for (std::uint32_t index = 0; index < field.heights.size(); ++index) {
    const Vec3 sample = sample_of(field, index);
    field.heights[index] = relief(sample.x, sample.z);
  }
  return field;
}

TriangleMesh grid_of(float half_x, float half_z, float cell, const Relief& relief) {
  const HeightField field = field_of(half_x, half_z, cell, relief);
  TriangleMesh mesh;
  for (std::uint32_t i = 0; i < field.heights.size(); ++i) {
    mesh.vertices.push_back(sample_of(field, i));
    const std::uint32_t below = i + field.columns;
    if (below >= field.heights.size() || (i + 1) % field.columns == 0) continue;
    mesh.indices.insert(mesh.indices.end(), {i, below, i + 1, i + 1, below, below + 1});
  }
  return mesh;
}

TriangleMesh rough_ground(float half, float cell, float roughness, std::uint64_t seed) {
  Random random(seed);
  return grid_of(half, half, cell, [&](float, float) { return random.between(0, roughness); });
}

TriangleMesh extruded(const std::vector<Vec3>& profile, float half_z) {
  TriangleMesh mesh;
  for (std::size_t i = 1; i < profile.size(); ++i) {
    const Vec3 out{0, 0, half_z};
    const Vec3& from = profile[i - 1];
    const Vec3& to = profile[i];
    mesh.vertices.insert(mesh.vertices.end(),
                         {from - out, from + out, to - out, to - out, from + out, to + out});
  }
  return mesh;
}

void add_quad(TriangleMesh& mesh, const Vec3& corner, const Vec3& side, const Vec3& other_side) {
  mesh.vertices.insert(mesh.vertices.end(),
                       {corner, corner + side, corner + other_side, corner + other_side,
                        corner + side, corner + side + other_side});
}

void add_block(TriangleMesh& mesh, const Vec3& lower, const Vec3& upper) {
  const Vec3 size = upper - lower;
  const Vec3 sides[] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
  for (int axis = 0; axis < 3; ++axis) {
    add_quad(mesh, lower, sides[(axis + 2) % 3], sides[(axis + 1) % 3]);
    add_quad(mesh, lower + sides[axis], sides[(axis + 1) % 3], sides[(axis + 2) % 3]);
  }
}

TriangleMesh moved(TriangleMesh mesh, const Pose& pose) {
  for (Vec3& vertex : mesh.vertices) vertex = transform(pose, vertex);
  return mesh;
}

std::vector<Floor> level_floors(float half_x, float half_z, float cell) {
  TriangleMesh dirty;
  TriangleMesh strips;
  TriangleMesh sheets;
  TriangleMesh tiles;
  TriangleMesh blocks;
  Random random(1);
  const int columns = cells_in(half_x, cell);
  const int rows = cells_in(half_z, cell);
  const Vec3 x{cell, 0, 0};
  const Vec3 z{0, 0, cell};
  for (int column = -columns - 1; column <= columns; ++column) {
    for (int row = -rows - 1; row <= rows; ++row) {
      const Vec3 corner = x * static_cast<float>(column) + z * static_cast<float>(row);
      add_dirty_cell(dirty, corner, cell, random);
      add_quad(strips, corner + z * (column % 2 == 0 ? 0.0f : 0.375f), z, x);
      add_quad(sheets, corner, z * 1.3f, x * 1.01f);
      add_quad(tiles, corner, z - Vec3{0, 0, 1e-4f}, x - Vec3{1e-4f, 0, 0});
      add_block(blocks, corner - Vec3{0, 0.5f, 0}, corner + x + z);
    }
  }
  return {{"grid", grid_of(half_x, half_z, cell, level)},
          {"dirty", dirty},
          {"strips", strips},
          {"sheets", sheets},
          {"tiles", tiles},
          {"blocks", blocks}};
}

}  // namespace plumb::testing
