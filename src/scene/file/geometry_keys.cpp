#include "scene/file/geometry_keys.hpp"

#include <array>
#include <utility>

#include "plumb/scene/shapes_2d.hpp"
#include "scene/file/values.hpp"
#include "scene/text.hpp"

namespace plumb::scene {
namespace {

constexpr std::string_view simplify = "Simplify the shape.";

std::array<float, 2> as_two(const Value& value, Range range, std::string_view form) {
  std::array<float, 2> numbers{};
  read_numbers(value, range, form, numbers);
  return numbers;
}

template <class Upright>
Upright as_upright(const Value& value) {
  const auto [half_height, radius] = as_two(value, sizes, "2 numbers, [halfHeight, radius]");
  return {half_height, radius};
}

RoundBox as_round_box(const Value& value) {
  std::array<float, 4> numbers{};
  read_numbers(value, sizes, "4 numbers, [hx, hy, hz, radius]", numbers);
  return {{numbers[0], numbers[1], numbers[2]}, numbers[3]};
}

ConvexHull as_hull(const Value& value) {
  const std::size_t count =
      count_groups(value, 3, 4, "a flat list of 4 or more points, [x, y, z, x, y, z, ...]");
  check_limit(value, count, limits::max_hull_points, "points", simplify);
  return {as_points(value, count)};
}

void check_triangles(const Value& value, std::uint64_t count) {
  check_limit(value, count, limits::max_mesh_triangles, "triangles in one mesh", "Split it.");
}

std::vector<std::uint32_t> as_indices(const Value& value, std::size_t vertices) {
  const std::size_t triangles =
      count_groups(value, 3, 1, "a flat list of 1 or more triangles, [i, j, k, i, j, k, ...]");
  check_triangles(value, triangles);
  if (value.failed()) return {};
  std::vector<std::uint32_t> indices;
  indices.reserve(3 * triangles);
  for (const Value item : value) {
    if (item.kind() == Kind::Number && item.number() >= static_cast<double>(vertices)) {
      item.refuse("the index " + abridged(item.spelling()) + " is out of range for " +
                  with_commas(vertices) + " vertices. Indices count whole vertices, from 0.");
    }
    indices.push_back(as_whole_number(item, 0, static_cast<std::uint32_t>(vertices - 1)));
    if (value.failed()) break;
  }
  return indices;
}

TriangleMesh as_mesh(const Value& value) {
  Fields fields(value, "a trimesh");
  const std::optional<Value> vertices = fields.take("vertices");
  const std::optional<Value> indices = fields.take("indices");
  fields.finish({{"points positions", R"(Did you mean "vertices"?)"},
                 {"triangles faces", R"(Did you mean "indices"?)"}});
  if (!fields.require("vertices", "[0, 0, 0, 0, 0, 1, 1, 0, 0]")) return {};
  const std::size_t count =
      count_groups(*vertices, 3, 3, "a flat list of 3 or more vertices, [x, y, z, x, y, z, ...]");
  TriangleMesh mesh;
  if (indices) {
    check_limit(*vertices, count, limits::max_mesh_vertices, "vertices in one mesh", simplify);
    mesh.indices = as_indices(*indices, count);
  } else if (count % 3 == 0) {
    check_triangles(*vertices, count / 3);
  } else {
    vertices->refuse("without indices each 3 vertices are a triangle, but there are " +
                     with_commas(count) + R"(. Add "indices".)");
  }
  mesh.vertices = as_points(*vertices, count);
  return mesh;
}

Vec3 as_field_size(const Value& value) {
  constexpr std::string_view form = "2 or 3 numbers, [x, z] or [x, y, z]";
  if (value.kind() == Kind::List && value.size() == 3) return as_vector(value, sizes);
  const auto [x, z] = as_two(value, sizes, form);
  return {x, 1, z};
}

HeightField as_height_field(const Value& value) {
  HeightField field;
  Fields fields(value, "a heightfield");
  fields.read("rows", field.rows, as_whole_number, 2U, limits::max_mesh_triangles);
  fields.read("columns", field.columns, as_whole_number, 2U, limits::max_mesh_triangles);
  const std::optional<Value> heights = fields.take("heights");
  fields.read("size", field.size, as_field_size);
  fields.finish(
      {{"cols ncols", R"(Did you mean "columns"?)"}, {"scale", R"(Did you mean "size"?)"}});
  if (!fields.require("rows", "2") || !fields.require("columns", "2")) return {};
  check_triangles(value, std::uint64_t{2} * (field.rows - 1) * (field.columns - 1));
  if (!fields.require("heights", "[0, 0, 0, 1]") || !fields.require("size", "[10, 10]")) return {};
  const std::size_t count = count_groups(*heights, 1, 0, "a flat list of heights, row after row");
  const std::size_t wanted = std::size_t{field.rows} * field.columns;
  if (count != wanted) {
    heights->refuse("expected " + with_commas(wanted) + " heights, but found " +
                    with_commas(count) + R"(. "rows" and "columns" count heights, not cells.)");
  }
  if (value.failed()) return {};
  field.heights.reserve(count);
  for (const Value item : *heights) field.heights.push_back(as_number(item, coordinates));
  return field;
}

std::vector<Point2d> as_outline(const Value& value) {
  std::vector<Point2d> outline;
  if (value.kind() == Kind::List && value.size() > 0 && (*value.begin()).kind() == Kind::List) {
    for (const Value item : value) {
      const auto [x, y] = as_two(item, coordinates, "2 numbers, [x, y]");
      outline.push_back({x, y});
    }
    return outline;
  }
  outline.resize(count_groups(value, 2, 3, "3 or more points, [x, y, x, y, ...]"));
  Value::Iterator item = value.begin();
  for (Point2d& point : outline) {
    for (float* coordinate : {&point.x, &point.y}) {
      *coordinate = as_number(*item, coordinates);
      ++item;
    }
  }
  return outline;
}

std::vector<ColliderShape> as_shape_2d(const Value& value) {
  float depth = 1;
  Fields fields(value, "a shape2d");
  const std::optional<Value> box = fields.take("box");
  const std::optional<Value> circle = fields.take("circle");
  const std::optional<Value> polygon = fields.take("polygon");
  fields.read("depth", depth, as_number, sizes);
  if (!fields.finish({{"position rotation density friction restitution sensor oneWay layer mask",
                       R"(Move it out, beside "shape2d".)"}})) {
    return {};
  }
  if ((box ? 1 : 0) + (circle ? 1 : 0) + (polygon ? 1 : 0) != 1) {
    value.refuse(R"(a shape2d must be of exactly one kind. Write {"box": [hx, hy]}, )"
                 R"({"circle": radius} or {"polygon": [x, y, x, y, ...]}.)");
    return {};
  }
  if (circle) return {circle_2d(as_number(*circle, sizes), depth)};
  if (box) {
    const auto [half_width, half_height] = as_two(*box, sizes, "2 numbers, [hx, hy]");
    return {box_2d(half_width, half_height, depth)};
  }
  Result<std::vector<ColliderShape>> pieces = polygon_2d(as_outline(*polygon), depth);
  if (pieces) return std::move(pieces).value();
  polygon->refuse(pieces.error().message);
  return {};
}

}  // namespace

int read_geometry(Fields& fields, std::vector<ColliderShape>& pieces) {
  int count = 0;
  pieces.resize(1);
  pieces.front().rotation = {};
  const auto read = [&](std::string_view key, auto as) {
    if (const std::optional<Value> value = fields.take(key)) {
      pieces.front().shape = as(*value);
      ++count;
    }
  };
  read("box", [](const Value& value) { return Box{as_vector(value, sizes)}; });
  read("roundBox", as_round_box);
  read("sphere", [](const Value& value) { return Sphere{as_number(value, sizes)}; });
  read("capsule", as_upright<Capsule>);
  read("cylinder", as_upright<Cylinder>);
  read("convexHull", as_hull);
  read("trimesh", as_mesh);
  read("heightfield", as_height_field);
  if (const std::optional<Value> flat = fields.take("shape2d")) {
    pieces = as_shape_2d(*flat);
    ++count;
  }
  return count;
}

}  // namespace plumb::scene
