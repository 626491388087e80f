#include "capi/shape_reader.hpp"
#include "base/text.hpp"

#include <cmath>
#include <cstring>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace plumb::capi {
namespace {

constexpr uint32_t max_indices = 3 * limits::max_mesh_triangles;

template <class Item, class Given>
std::vector<Item> copy_of(const Given* items, uint32_t count) {
  static_assert(sizeof(Item) == sizeof(Given));
  std::vector<Item> copy(count);
  if (count > 0) std::memcpy(static_cast<void*>(copy.data()), items, count * sizeof(Item));
  return copy;
}

bool is_finite(float number) { return std::isfinite(number); }
bool is_finite(const PlumbVec3& vector) {
  return is_finite(vector.x) && is_finite(vector.y) && is_finite(vector.z);
}

template <class Item>
bool all_finite(Call& call, const Item* items, uint32_t count, const char* name) {
  for (uint32_t index = 0; index < count; ++index) {
    if (is_finite(items[index])) continue;
    const std::string item = fill_in("{}[{}]", {name, index});
    return call.fail(PLUMB_BAD_ARGUMENT, item.c_str(), "must be finite, but is NaN or infinite");
  }
  return true;
}

}  // namespace

/// Parts may point to one list, but each gets a copy, so the sum is bounded as well.
bool ShapeReader::count_items(uint32_t count) {
  items_ += count;
  return call_.at_most(items_, limits::max_mesh_vertices + max_indices,
                       "the count of points, indices and heights in all parts");
}

bool ShapeReader::check_points(const PlumbShape& from, uint32_t most) {
  return call_.has_list(from.points, "shape points", from.count, "shape count", most) &&
         count_items(from.count) && all_finite(call_, from.points, from.count, "shape points");
}

bool ShapeReader::check_mesh(const PlumbShape& from) {
  const bool indexed = from.index_count > 0;
  if (!call_.has_list(from.indices, "shape indices", from.index_count, "shape index_count",
                      max_indices) ||
      !call_.at_most(from.count, limits::max_mesh_vertices, "shape count")) {
    return false;
  }
  if ((indexed ? from.index_count : from.count) % 3 != 0) {
    return call_.fail(PLUMB_BAD_ARGUMENT, indexed ? "shape index_count" : "shape count",
                      "must be a multiple of 3");
  }
  if (!count_items(from.index_count) || !check_points(from, limits::max_mesh_vertices))
    return false;
  for (uint32_t index = 0; index < from.index_count; ++index) {
    if (from.indices[index] < from.count) continue;
    return call_.fail(PLUMB_BAD_ARGUMENT, "shape indices",
                      fill_in("has {} at {}, out of range for {} vertices",
                              {from.indices[index], index, from.count}));
  }
  return true;
}

bool ShapeReader::check_height_field(const PlumbShape& from) {
  const double rows = from.rows;
  const double columns = from.columns;
  Check check("shape ");
  check.that(rows >= 2 && columns >= 2, "rows and columns", "must each be at least 2")
      .number("triangle count", 2 * (rows - 1) * (columns - 1), 2, limits::max_mesh_triangles)
      .that(from.count == rows * columns, "count", "must be rows × columns")
      .vector("field_size", from_c(from.field_size), limits::min_size, limits::max_coordinate);
  if (check.failed()) return call_.fail(check.error());
  return call_.given(from.heights, "shape heights") && count_items(from.count) &&
         all_finite(call_, from.heights, from.count, "shape heights");
}

bool ShapeReader::check_extras(const PlumbShape& from) {
  constexpr uint32_t most = limits::max_mesh_triangles;
  const uint32_t holes = from.kind == PLUMB_SHAPE_HEIGHT_FIELD ? from.hole_count : 0;
  return call_.has_list(from.materials, "shape materials", from.material_count,
                        "shape material_count", limits::max_mesh_materials) &&
         call_.has_list(from.material_indices, "shape material_indices", from.material_index_count,
                        "shape material_index_count", most) &&
         call_.has_list(from.holes, "shape holes", holes, "shape hole_count", most) &&
         count_items(from.material_count + from.material_index_count / 4 + holes);
}

bool ShapeReader::check_lists(const PlumbShape& from) {
  switch (from.kind) {
    case PLUMB_SHAPE_CONVEX_HULL: return check_points(from, limits::max_hull_points);
    case PLUMB_SHAPE_TRIANGLE_MESH: return check_mesh(from) && check_extras(from);
    case PLUMB_SHAPE_HEIGHT_FIELD: return check_height_field(from) && check_extras(from);
    case PLUMB_SHAPE_COMPOUND:
      return call_.fail(PLUMB_BAD_ARGUMENT, "part shape", "cannot be a compound");
    default: return call_.fail(PLUMB_BAD_ARGUMENT, "shape kind", "is not a kind of shape");
  }
}

template <class Variant>
bool ShapeReader::read_single(const PlumbShape& from, Variant& to) {
  switch (from.kind) {
    case PLUMB_SHAPE_BOX: to = Box{from_c(from.half_extents)}; return true;
    case PLUMB_SHAPE_SPHERE: to = Sphere{from.radius}; return true;
    case PLUMB_SHAPE_CAPSULE: to = Capsule{from.half_height, from.radius}; return true;
    case PLUMB_SHAPE_ROUND_BOX: to = RoundBox{from_c(from.half_extents), from.radius}; return true;
    case PLUMB_SHAPE_CYLINDER: to = Cylinder{from.half_height, from.radius}; return true;
    case PLUMB_SHAPE_CONE: to = Cone{from.half_height, from.radius}; return true;
    case PLUMB_SHAPE_COOKED:
      if (!call_.is_live(from.cooked)) return false;
      to = from.cooked->core.scaled(from.scale != nullptr ? from_c(*from.scale) : Vec3{1, 1, 1});
      return true;
    default: break;
  }
  if (!filling_) {
    to = Sphere{1};
    has_stand_ins_ = true;
    return check_lists(from);
  }
  if (from.kind == PLUMB_SHAPE_CONVEX_HULL) {
    to = ConvexHull{copy_of<Vec3>(from.points, from.count)};
    return true;
  }
  std::vector<MaterialChange> materials(from.material_count);
  for (uint32_t index = 0; index < from.material_count; ++index) {
    if (!read(call_, from.materials + index, materials[index], "shape material")) return false;
  }
  auto material_indices = copy_of<uint8_t>(from.material_indices, from.material_index_count);
  if (from.kind == PLUMB_SHAPE_TRIANGLE_MESH) {
    to = TriangleMesh{copy_of<Vec3>(from.points, from.count),
                      copy_of<uint32_t>(from.indices, from.index_count), std::move(materials),
                      std::move(material_indices)};
  } else {
    to = HeightField{from.rows,
                     from.columns,
                     copy_of<float>(from.heights, from.count),
                     from_c(from.field_size),
                     std::move(materials),
                     std::move(material_indices),
                     copy_of<uint32_t>(from.holes, from.hole_count)};
  }
  return true;
}

bool ShapeReader::read_shape() {
  PlumbShape from;
  if (!call_.read(given_, from, "shape")) return false;
  if (from.kind == PLUMB_SHAPE_NONE) {
    to_ = NoShape{};
    return true;
  }
  if (from.kind != PLUMB_SHAPE_COMPOUND) return read_single(from, to_);
  if (!call_.has_list(from.parts, "shape parts", from.count, "shape count",
                      limits::max_compound_parts)) {
    return false;
  }
  if (!filling_) to_ = Compound{std::vector<CompoundPart>(from.count)};
  const PlumbPart* given = from.parts;
  for (CompoundPart& part : std::get_if<Compound>(&to_)->parts) {
    if (!read(call_, given, part, "part") || !call_.has_size(given->shape, "part shape") ||
        !read_single(*given->shape, part.shape)) {
      return false;
    }
    ++given;
  }
  return true;
}

bool ShapeReader::read_part_shape(Call& call, const PlumbShape* given, PartShape& to) {
  Shape unused;
  ShapeReader reader(call, given, unused);
  if (!call.has_size(given, "part shape") || !reader.read_single(*given, to)) return false;
  reader.filling_ = true;
  return !reader.has_stand_ins_ || reader.read_single(*given, to);
}

bool ShapeReader::fill() {
  filling_ = true;
  return !has_stand_ins_ || read_shape();
}

}  // namespace plumb::capi
