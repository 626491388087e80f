#include "state/asset.hpp"

#include <numbers>
#include <utility>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "geometry/cooking/hull_builder.hpp"
#include "plumb/limits.hpp"

namespace plumb {
namespace {

/// A cone is a hull. With this many sides, it is nowhere off by more than 0.12% of its radius.
constexpr int cone_sides = 64;

template <class Value>
std::uint64_t hash_value(const Value& value, std::uint64_t seed) {
  return hash_bytes(&value, sizeof(value), seed);
}

std::uint64_t seed_for(AssetForm form) { return 100 + static_cast<std::uint64_t>(form); }

Status add_hull(Asset& asset, std::span<const Vec3> points) {
  Result<Hull> hull = cooking::build_hull(points);
  if (!hull) return hull.error();
  asset.hulls.push_back(cook_hull(std::move(hull).value()));
  return {};
}

}  // namespace

Material changed(Material usual, const MaterialChange& change) {
  const auto& [density, friction, restitution, friction_rule, restitution_rule, rolling_resistance,
               surface_velocity] = change;
  return {density.value_or(usual.density),
          flushed(friction.value_or(usual.friction)),
          flushed(restitution.value_or(usual.restitution)),
          friction_rule.value_or(usual.friction_rule),
          restitution_rule.value_or(usual.restitution_rule),
          flushed(rolling_resistance.value_or(usual.rolling_resistance)),
          flushed(surface_velocity.value_or(usual.surface_velocity))};
}

std::uint64_t hash_materials(const std::vector<MaterialChange>& materials,
                             const std::vector<std::uint8_t>& indices, std::uint64_t hash) {
  const auto add = [&](const auto&... fields) {
    ((hash = fields ? hash_value(*fields, hash) : hash_value(false, ~hash)), ...);
  };
  for (const auto& [density, friction, restitution, friction_rule, restitution_rule,
                    rolling_resistance, surface_velocity] : materials) {
    add(density, friction, restitution, friction_rule, restitution_rule, rolling_resistance,
        surface_velocity);
  }
  return indices.empty() ? hash : hash_list(indices, hash);
}

std::uint64_t hash_of_cloud(const std::vector<Vec3>& points) { return hash_list(points, 0); }

std::uint64_t hash_of_cone(const Cone& cone) { return hash_value(cone, seed_for(AssetForm::Cone)); }

std::uint64_t hash_of_instance(const Asset& base, const Vec3& scale) {
  return hash_value(scale, hash_value(base.hash, seed_for(AssetForm::Scaled)));
}

std::uint64_t hash_of_source(const TriangleMesh& mesh, ShapeKind kind) {
  const std::uint64_t vertices = hash_list(mesh.vertices, static_cast<std::uint64_t>(kind));
  return hash_materials(mesh.materials, mesh.material_indices, hash_list(mesh.indices, vertices));
}

std::uint64_t hash_of_source(const HeightField& field, ShapeKind kind) {
  const std::uint64_t grid =
      static_cast<std::uint64_t>(kind) + (std::uint64_t{field.columns} << 8U);
  std::uint64_t hash = hash_list(field.heights, hash_value(field.size, grid));
  if (!field.holes.empty()) hash = hash_list(field.holes, hash);
  return hash_materials(field.materials, field.material_indices, hash);
}

Result<Asset> cloud_asset(std::vector<Vec3> points) {
  Asset asset{.hash = hash_of_cloud(points)};
  if (const Status added = add_hull(asset, points); !added) return added.error();
  asset.solid = solid_of(asset.hulls[0].hull);
  asset.clouds.push_back(std::move(points));
  return asset;
}

Result<Asset> cone_asset(const Cone& cone) {
  const double height = 2.0 * cone.half_height;
  const double radius = cone.radius;
  std::vector<Vec3> points{{0, cone.half_height, 0}};
  for (int side = 0; side < cone_sides; ++side) {
    const double angle = 2 * std::numbers::pi * side / cone_sides;
    points.push_back(
        converted<float>(Vec3d{radius * cos(angle), -height / 2, radius * sin(angle)}));
  }
  const double volume = std::numbers::pi * radius * radius * height / 3;
  const double along = 0.3 * volume * radius * radius;
  const double across = along / 2 + 3 * volume * height * height / 80;
  Asset asset{.form = AssetForm::Cone,
              .hash = hash_of_cone(cone),
              .solid = {volume, {0, -height / 4, 0}, {{across, along, across}, {}}},
              .size = {cone.radius, cone.half_height, cone.radius}};
  if (!add_hull(asset, points)) {
    return Error{.message = "cone is too flat or too slender to have a volume"};
  }
  return asset;
}

Asset surface_asset(CookedMesh mesh, std::vector<MaterialChange> materials,
                    std::vector<std::uint8_t> indices) {
  const bool is_grid = mesh.grid() != nullptr;
  Asset asset{.form = is_grid ? AssetForm::Grid : AssetForm::Packed, .kind = ShapeKind::Mesh};
  asset.materials_hash = hash_materials(materials, indices, seed_for(asset.form));
  asset.hash =
      hash_value(is_grid ? mesh.grid()->hash() : mesh.packed()->hash(), asset.materials_hash);
  for (const MaterialChange& change : materials) {
    const Material material = changed({}, change);
    asset.may_bounce = asset.may_bounce || material.restitution > 0;
    asset.may_have_traits = asset.may_have_traits || has_traits(material);
  }
  asset.mesh = std::move(mesh);
  asset.materials = std::move(materials);
  if (!indices.empty()) {
    asset.mesh.material_indices = std::make_shared<std::vector<std::uint8_t>>(std::move(indices));
  }
  return asset;
}

Asset with_grid(const Asset& field, HeightGrid grid) {
  Asset asset = field;
  asset.hash = hash_value(grid.hash(), asset.materials_hash);
  asset.old_hull_hash = 0;
  asset.mesh = CookedMesh(std::move(grid));
  asset.mesh.material_indices = field.mesh.material_indices;
  return asset;
}

Result<Asset> pieces_asset(AssetReference surface, cooking::Decomposition pieces) {
  if (pieces.clouds.empty() || !is_possible(pieces.solid, 2.0 * limits::max_coordinate)) {
    return Error{.message = "the mesh of a dynamic body has too little surface to give it a mass"};
  }
  Asset asset{.form = AssetForm::Pieces, .solid = pieces.solid};
  asset.hash = hash_value(pieces.solid, hash_value(surface->hash, seed_for(asset.form)));
  for (const std::vector<Vec3>& cloud : pieces.clouds) {
    if (const Status added = add_hull(asset, cloud); !added) return added.error();
    asset.hash = hash_list(cloud, asset.hash);
  }
  asset.clouds = std::move(pieces.clouds);
  asset.base = std::move(surface);
  return asset;
}

Result<Asset> hull_asset(AssetReference surface) {
  const CookedMesh& mesh = surface->mesh;
  std::vector<Vec3> points;
  mesh.for_each_triangle_near(mesh.bounds, [&](std::uint32_t index) {
    for (const Vec3& corner : mesh.triangle(index).corners) points.push_back(corner);
  });
  const Result<Hull> hull = cooking::build_hull(points);
  if (!hull) {
    return Error{.message = fill_in("here a mesh stands for its hull: {}", {hull.error().message})};
  }
  return pieces_asset(std::move(surface), {{hull->vertices}, solid_of(hull.value())});
}

Result<Asset> scaled_asset(AssetReference base, const Vec3& scale) {
  Asset asset{.form = AssetForm::Scaled,
              .kind = base->kind,
              .hash = hash_of_instance(*base, scale),
              .solid = scaled_solid(base->solid, scale),
              .size = scale};
  Bounds bounds;
  if (base->kind == ShapeKind::Mesh) {
    asset.mesh = base->mesh.at_scale(scale);
    asset.materials = base->materials;
    asset.may_bounce = base->may_bounce;
    asset.may_have_traits = base->may_have_traits;
    bounds = asset.mesh.bounds;
  }
  for (const CookedHull& hull : base->hulls) {
    std::vector<Vec3> points = hull.hull.vertices;
    for (Vec3& point : points) {
      point = scaled(point, scale);
      bounds = merged(bounds, {point, point});
    }
    if (const Status added = add_hull(asset, points); !added) {
      return Error{.message = fill_in("at this scale, a {}", {added.error().message})};
    }
  }
  if (max_component(max(-bounds.lower, bounds.upper)) > limits::max_coordinate) {
    return Error{.message = "at this scale, the shape reaches over 1e6 m from its origin"};
  }
  asset.base = std::move(base);
  return asset;
}

}  // namespace plumb
