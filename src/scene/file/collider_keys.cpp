// A collider's shapes and their geometry.

#include <string>
#include <utility>

#include "plumb/scene/shapes_2d.hpp"
#include "scene/file/readers.hpp"
#include "scene/file/values.hpp"
#include "scene/text.hpp"
#include "scene/translation/frame.hpp"

namespace plumb::scene {
namespace {

constexpr std::string_view simplify = "Simplify the shape.";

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

/// Each is below `count`, which is that of `things`.
template <class Index>
std::vector<Index> as_places(const Value& value, std::size_t count, std::string_view things) {
  std::vector<Index> places;
  if (!expect(value, Kind::List, "a list of whole numbers")) return places;
  for (const Value item : value) {
    if (item.kind() == Kind::Number && item.number() >= static_cast<double>(count)) {
      item.refuse("the index " + abridged(item.spelling()) + " is out of range for " +
                  with_commas(count) + " " + std::string(things) + ". They count from 0.");
    }
    places.push_back(static_cast<Index>(as_whole_number(item, 0, UINT32_MAX)));
    if (value.failed()) break;
  }
  return places;
}

/// The engine checks that there is an index for each triangle or cell.
template <class Keys, class Surface>
void read_materials(const Keys& keys, Surface& surface) {
  if (keys.materials && expect(*keys.materials, Kind::List, "a list of materials, [{...}]")) {
    check_limit(*keys.materials, keys.materials->size(), limits::max_mesh_materials, "materials",
                "Split the shape.");
    for (const Value item : *keys.materials) surface.materials.push_back(as_material(item));
  }
  if (!keys.material_indices) return;
  surface.material_indices =
      as_places<std::uint8_t>(*keys.material_indices, surface.materials.size(), "materials");
}

CookedShape as_cooked(const Value& value, const std::optional<Value>& scale) {
  const std::string bytes = value.kind() == Kind::String ? as_text(value) : "";
  const Result<CookedShape> shape = load_shape(std::as_bytes(std::span(bytes)));
  if (!shape) {
    value.refuse("expected a shape from cookShape or loadShape. A file cannot hold one.");
    return {};
  }
  if (!scale) return shape.value();
  constexpr Range scales{limits::min_scale, limits::max_scale};
  return shape->scaled(scale->kind() == Kind::Number ? splat(as_number(*scale, scales))
                                                     : as_vector(*scale, scales));
}

TriangleMesh as_mesh(const Value& value) {
  const TrimeshKeys keys = read_trimesh_keys(value);
  const std::optional<Value>& vertices = keys.vertices;
  const std::optional<Value>& indices = keys.indices;
  if (value.failed()) return {};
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
  read_materials(keys, mesh);
  return mesh;
}

HeightField as_height_field(const Value& value) {
  HeightField field;
  const HeightfieldKeys keys = read_heightfield_keys(value, field);
  const std::optional<Value>& heights = keys.heights;
  if (value.failed()) return {};
  check_triangles(value, std::uint64_t{2} * (field.rows - 1) * (field.columns - 1));
  if (!require(value, "heights", "[0, 0, 0, 1]") || !require(value, "size", "[10, 10]")) return {};
  const std::size_t count = count_groups(*heights, 1, 0, "a flat list of heights, row after row");
  const std::size_t wanted = std::size_t{field.rows} * field.columns;
  if (count != wanted) {
    heights->refuse("expected " + with_commas(wanted) + " heights, but found " +
                    with_commas(count) + R"(. "rows" and "columns" count heights, not cells.)");
  }
  if (value.failed()) return {};
  field.heights.reserve(count);
  for (const Value item : *heights) field.heights.push_back(as_number(item, coordinates));
  read_materials(keys, field);
  if (keys.holes) {
    field.holes =
        as_places<std::uint32_t>(*keys.holes, (field.rows - 1) * (field.columns - 1), "cells");
  }
  return field;
}

std::vector<Point2d> as_outline(const Value& value) {
  std::vector<Point2d> outline;
  if (value.kind() == Kind::List && value.size() > 0 && (*value.begin()).kind() == Kind::List) {
    for (const Value item : value) {
      const auto [x, y] = as_numbers<2>(item, coordinates, "2 numbers, [x, y]");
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
  const auto [box, circle, polygon, depth] = read_shape2d_keys(value);
  if (value.failed()) return {};
  if (circle) return {circle_2d(*circle, depth)};
  if (box) return {box_2d(box->front(), box->back(), depth)};
  Result<std::vector<ColliderShape>> pieces = polygon_2d(as_outline(*polygon), depth);
  if (pieces) return std::move(pieces).value();
  polygon->refuse(pieces.error().message);
  return {};
}

// Of a shape that is neither a compound nor in 2D.
ShapeDesc geometry_of(const ShapeKeys& keys) {
  if (keys.box) return Box{*keys.box};
  if (keys.sphere) return Sphere{*keys.sphere};
  if (keys.capsule) return Capsule{keys.capsule->front(), keys.capsule->back()};
  if (keys.cylinder) return Cylinder{keys.cylinder->front(), keys.cylinder->back()};
  if (keys.cone) return Cone{keys.cone->front(), keys.cone->back()};
  if (keys.cooked) return as_cooked(*keys.cooked, keys.scale);
  if (keys.convex_hull) return as_hull(*keys.convex_hull);
  if (keys.trimesh) return as_mesh(*keys.trimesh);
  if (keys.heightfield) return as_height_field(*keys.heightfield);
  const auto [x, y, z, radius] = *keys.round_box;
  return RoundBox{{x, y, z}, radius};
}

class ShapeReader {
 public:
  ShapeReader(Collider& collider, std::vector<std::uint32_t>& tokens)
      : collider_(&collider), tokens_(&tokens) {}

  /// `compound` is the shape whose parts these are, if any.
  void read_list(const Value& list, const ColliderShape* compound) {
    if (!expect(list, Kind::List, "a list of shapes, [{...}]")) return;
    if (list.size() == 0) {
      list.refuse("there must be at least one shape. " + std::string(how_to_write_a_shape));
    }
    for (const Value item : list) {
      if (list.failed()) return;
      read_shape(item, compound);
    }
  }

 private:
  void read_shape(const Value& value, const ColliderShape* compound) {
    // A part starts with its compound's pose and material.
    ColliderShape shape = compound != nullptr ? *compound : ColliderShape{};
    const ShapeKeys keys = read_shape_keys(value, shape);
    if (keys.scale && !keys.cooked) {
      keys.scale->key().refuse(R"(only a cooked shape has a "scale". Move it to the entity.)");
    }
    if (value.failed()) return;
    const Frame outer{as_pose({shape.position, shape.rotation})};
    const LocalPose pose =
        as_local((outer * Transform{static_cast<Position>(keys.position), keys.rotation}).pose);
    shape.position = pose.position;
    shape.rotation = pose.rotation;
    if (keys.shape2d) {
      // A concave polygon is several pieces.
      for (ColliderShape& piece : as_shape_2d(*keys.shape2d)) {
        ColliderShape& added = add(shape, std::move(piece.shape), value);
        if (piece.rotation != Quat{}) added.rotation = shape.rotation * piece.rotation;
      }
    } else if (!keys.compound) {
      add(shape, geometry_of(keys), value);
    } else if (compound == nullptr) {
      read_list(*keys.compound, &shape);
    } else {
      keys.compound->key().refuse(
          "a compound cannot hold another. Move its parts to the outer one.");
    }
  }

  ColliderShape& add(const ColliderShape& options, ShapeDesc geometry, const Value& value) {
    ColliderShape& shape = collider_->shapes.emplace_back(options);
    shape.shape = std::move(geometry);
    check_limit(value, collider_->shapes.size(), limits::max_compound_parts, "shapes in one body",
                "Split the entity.");
    tokens_->push_back(value.index());
    return shape;
  }

  Collider* collider_;
  std::vector<std::uint32_t>* tokens_;
};

}  // namespace

Collider as_collider(const Value& value, std::vector<std::uint32_t>& shape_tokens) {
  Collider collider;
  if (const std::optional<Value> shapes = read_collider_keys(value).shapes) {
    ShapeReader(collider, shape_tokens).read_list(*shapes, nullptr);
  } else {
    value.refuse(R"("shapes" is missing. Add one, such as "shapes": [{"sphere": 0.5}].)");
  }
  return collider;
}

}  // namespace plumb::scene
