#include "world/shapes/geometry.hpp"

#include <utility>
#include <variant>

#include "plumb/limits.hpp"
#include "simd/float_mode.hpp"
#include "world/packed.hpp"

namespace plumb {
namespace {

Error needs_even_scale(const char* what) {
  return {.message = std::string("scale must be the same ").append(what)};
}

/// Of a geometry that has no asset.
Result<Geometry> scaled_sizes(Geometry geometry, const Vec3& scale) {
  const float least = min_component(scale);
  if (geometry.kind == ShapeKind::Cylinder && scale.x != scale.z) {
    return needs_even_scale("along x and z for a cylinder");
  }
  if (geometry.kind <= ShapeKind::Capsule && least != max_component(scale)) {
    return needs_even_scale("along every axis for a sphere or a capsule");
  }
  // A round box's outside follows each axis, and its rounding the least of them.
  geometry.half_extents =
      scaled(geometry.half_extents, scale) + (scale - splat(least)) * geometry.radius;
  geometry.radius *= least;
  Check check;
  check_geometry(check, geometry);
  if (check.failed()) return Error{.message = "at this scale, " + check.error().message};
  return geometry;
}

/// Each call gives the geometry of one kind of shape.
struct Shaper {
  MeshUse use;
  AssetCook& cook;

  Result<Geometry> of_asset(Result<AssetReference> asset, const Vec3& scale = {1, 1, 1}) const {
    if (asset) asset = cook.for_use(asset.value(), use);
    if (asset) asset = cook.at_scale(asset.value(), scale);
    if (!asset) return asset.error();
    return Geometry{.kind = asset.value()->kind, .asset = asset.value()};
  }
  Result<Geometry> of_cooked(const Geometry& geometry, const Vec3& scale) const {
    if (geometry.asset) return of_asset(geometry.asset, scale);
    return scale == splat(1.0f) ? geometry : scaled_sizes(geometry, scale);
  }

  Result<Geometry> operator()(const Box& box) const {
    return Geometry{ShapeKind::Box, box.half_extents};
  }
  Result<Geometry> operator()(const Sphere& ball) const {
    return Geometry{ShapeKind::Sphere, {}, ball.radius};
  }
  Result<Geometry> operator()(const Capsule& capsule) const {
    return Geometry{ShapeKind::Capsule, {0, capsule.half_height, 0}, capsule.radius};
  }
  Result<Geometry> operator()(const RoundBox& box) const {
    return Geometry{ShapeKind::RoundBox, box.half_extents - splat(box.radius), box.radius};
  }
  Result<Geometry> operator()(const Cylinder& drum) const {
    return Geometry{ShapeKind::Cylinder, {drum.radius, drum.half_height, drum.radius}};
  }
  Result<Geometry> operator()(const Cone& cone) const { return of_asset(cook.cook(cone)); }
  Result<Geometry> operator()(const ConvexHull& hull) const { return of_asset(cook.cook(hull)); }
  Result<Geometry> operator()(const TriangleMesh& mesh) const { return of_asset(cook.cook(mesh)); }
  Result<Geometry> operator()(const HeightField& field) const { return of_asset(cook.cook(field)); }
  Result<Geometry> operator()(const CookedShape& shape) const {
    const CookedParts& cooked = *CookedParts::of(shape);
    if (cooked.compound) return Error{.message = "a cooked compound cannot be a part"};
    return of_cooked(cooked.parts[0].geometry, shape.scale());
  }
  Result<Geometry> operator()(const NoShape& /*none*/) const { return Geometry{}; }
  Result<Geometry> operator()(const Compound& /*compound*/) const { return Geometry{}; }
};

CompoundPart options_of(const CompoundPart& part) {
  const auto& [shape, position, rotation, density, friction, restitution, friction_rule,
               restitution_rule, layer, mask, sensor, rolling_resistance, surface_velocity, enabled,
               user_data] = part;
  return {{},          position,           rotation,         density, friction,
          restitution, friction_rule,      restitution_rule, layer,   mask,
          sensor,      rolling_resistance, surface_velocity, enabled, user_data};
}

Error in_part(std::size_t number, const Error& error) {
  return {error.code, part_prefix(number).append(error.message)};
}

Result<std::vector<ShapedPart>> scaled_parts(std::vector<ShapedPart> parts, const Vec3& scale,
                                             const Shaper& shaper) {
  for (std::size_t number = 0; number < parts.size(); ++number) {
    auto& [options, geometry] = parts[number];
    if (vector_part(options.rotation) != Vec3{} && min_component(scale) != max_component(scale)) {
      return in_part(number, needs_even_scale("along every axis for a part that is rotated"));
    }
    options.position = scaled(options.position, scale);
    Check check("at this scale, ");
    if (check.vector("position", options.position, limits::max_coordinate).failed())
      return in_part(number, check.error());
    Result<Geometry> instance = shaper.of_cooked(geometry, scale);
    if (!instance) return in_part(number, instance.error());
    geometry = std::move(instance).value();
  }
  return parts;
}

const CookedParts* cooked_compound_in(const Shape& shape) {
  const auto* cooked = std::get_if<CookedShape>(&shape);
  return cooked != nullptr && CookedParts::of(*cooked)->compound ? CookedParts::of(*cooked)
                                                                 : nullptr;
}

}  // namespace

CookedShape CookedParts::share(CookedParts parts) {
  CookedShape shape;
  shape.parts_ = std::make_shared<CookedParts>(std::move(parts));
  return shape;
}

CookedShape CookedShape::scaled(const Vec3& scale) const {
  const FloatMode mode;
  CookedShape instance = *this;
  instance.scale_ = plumb::scaled(scale_, scale);
  return instance;
}

Result<std::vector<ShapedPart>> parts_of(const Shape& shape, MeshUse use, AssetCook& cook) {
  if (Status valid = validate_shape(shape); !valid) return valid.error();
  const Shaper shaper{use, cook};
  if (const CookedParts* cooked = cooked_compound_in(shape)) {
    return scaled_parts(cooked->parts, std::get_if<CookedShape>(&shape)->scale(), shaper);
  }
  std::vector<ShapedPart> parts;
  if (const auto* compound = std::get_if<Compound>(&shape)) {
    parts.reserve(compound->parts.size());
    for (const CompoundPart& part : compound->parts) {
      Result<Geometry> geometry = std::visit(shaper, part.shape);
      if (!geometry) return in_part(parts.size(), geometry.error());
      parts.push_back({options_of(part), std::move(geometry).value()});
    }
  } else if (!std::holds_alternative<NoShape>(shape)) {
    Result<Geometry> geometry = std::visit(shaper, shape);
    if (!geometry) return geometry.error();
    parts.push_back({{}, std::move(geometry).value()});
  }
  return parts;
}

Result<ShapedPart> part_of(const CompoundPart& part, MeshUse use, AssetCook& cook) {
  Check check;
  check_part(check, part);
  if (check.failed()) return check.error();
  Result<Geometry> geometry = std::visit(Shaper{use, cook}, part.shape);
  if (!geometry) return geometry.error();
  return ShapedPart{options_of(part), std::move(geometry).value()};
}

Result<CookedShape> cook_shape(const Shape& shape, const CookOptions& options) {
  const FloatMode mode;
  AssetCook cook(nullptr);
  Result<std::vector<ShapedPart>> parts =
      parts_of(shape, options.dynamic ? MeshUse::Pieces : MeshUse::Surface, cook);
  if (!parts) return parts.error();
  if (parts->empty()) return Error{.message = "there is no shape to cook"};
  for (ShapedPart& part : parts.value()) {
    // A hull is built again when it is loaded, which is quick once its cloud is down to its
    // corners.
    AssetReference& asset = part.geometry.asset;
    if (!asset || asset->form != AssetForm::Cloud) continue;
    if (asset->clouds[0].size() <= limits::max_hull_vertices) continue;
    const Result<AssetReference> pruned = cook.cook(ConvexHull{asset->hulls[0].hull.vertices});
    if (pruned) asset = pruned.value();
  }
  const bool compound = std::holds_alternative<Compound>(shape) || cooked_compound_in(shape);
  return CookedParts::share({std::move(parts).value(), compound});
}

PartShape shape_of(const Geometry& geometry) {
  const auto& [kind, size, radius, asset] = geometry;
  if (kind == ShapeKind::Sphere) return Sphere{radius};
  if (kind == ShapeKind::Capsule) return Capsule{size.y, radius};
  if (kind == ShapeKind::Box) return Box{size};
  if (kind == ShapeKind::RoundBox) return RoundBox{size + splat(radius), radius};
  if (kind == ShapeKind::Cylinder) return Cylinder{size.y, size.x};
  if (asset->form == AssetForm::Cloud) return ConvexHull{asset->clouds[0]};
  if (asset->form == AssetForm::Cone) return Cone{asset->size.y, asset->size.x};
  const bool is_instance = asset->form == AssetForm::Scaled;
  const CookedShape cooked =
      CookedParts::share({{{{}, {.kind = kind, .asset = is_instance ? asset->base : asset}}}});
  return is_instance ? cooked.scaled(asset->size) : cooked;
}

void check_geometry(Check& check, const Geometry& geometry) {
  const auto& [kind, size, radius, asset] = geometry;
  Shape source = ConvexHull{};
  bool rest_is_zero = true;
  if (kind == ShapeKind::Sphere) {
    source = Sphere{radius};
    rest_is_zero = same_bits(size, {});
  } else if (kind == ShapeKind::Capsule) {
    source = Capsule{size.y, radius};
    rest_is_zero = same_bits(size, {0, size.y, 0});
  } else if (kind == ShapeKind::Box) {
    source = Box{size};
    rest_is_zero = same_bits(radius, 0.0f);
  } else if (kind == ShapeKind::RoundBox) {
    source = Sphere{radius};
    check.vector("round box half_extents", size, 0, limits::max_coordinate);
  } else if (kind == ShapeKind::Cylinder) {
    source = Cylinder{size.y, size.x};
    rest_is_zero = same_bits(size.x, size.z) && same_bits(radius, 0.0f);
  } else {
    rest_is_zero = same_bits(size, {}) && same_bits(radius, 0.0f);
  }
  check.that(kind <= ShapeKind::Mesh, "kind", "is not a kind of shape")
      .that(rest_is_zero, "a collider", "has a size that its kind lacks")
      .adopt(validate_shape(source));
}

}  // namespace plumb
