#include "world/snapshot/asset_records.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <string>
#include <utility>

#include "base/sort.hpp"
#include "base/text.hpp"
#include "plumb/limits.hpp"
#include "world/validation.hpp"

namespace plumb::snapshot {
namespace {

using SolidNumbers = std::array<double, sizeof(Solid) / sizeof(double)>;

std::string asset_name(std::uint64_t hash) {
  std::string name = "asset ";
  for (unsigned shift = 64; shift > 0; shift -= 4) {
    name += "0123456789abcdef"[(hash >> (shift - 4)) & 15U];
  }
  return name;
}

bool is_small(const Asset& asset) {
  return asset.form == AssetForm::Scaled || asset.form == AssetForm::Cone;
}

AssetRecord record_of(const Asset& asset) {
  AssetRecord record{.hash = asset.hash, .form = asset.form, .size = asset.size};
  if (asset.base) record.base = asset.base->hash;
  if (is_small(asset)) return record;
  for (const std::vector<Vec3>& cloud : asset.clouds) {
    record.points.insert(record.points.end(), cloud.begin(), cloud.end());
    if (asset.base) record.indices.push_back(static_cast<std::uint32_t>(cloud.size()));
  }
  if (asset.form == AssetForm::Pieces) {
    const auto numbers = std::bit_cast<SolidNumbers>(asset.solid);
    record.solid.assign(numbers.begin(), numbers.end());
  } else if (const PackedMesh* packed = asset.mesh.packed()) {
    record.points = packed->vertices;
    record.triangles = packed->triangles;
    record.indices = packed->bases;
    record.bytes = packed->tree.outline();
    record.closed = packed->closed;
  } else if (const HeightGrid* grid = asset.mesh.grid()) {
    record.rows = grid->rows();
    record.columns = grid->columns();
    record.size = grid->size();
    grid->read(record.heights, record.bytes);
  }
  record.materials = asset.materials;
  if (asset.mesh.material_indices) record.material_indices = *asset.mesh.material_indices;
  return record;
}

Error malformed(const char* fault) { return {ErrorCode::BadArgument, fault}; }

Shape field_in(AssetRecord& record) {
  return HeightField{record.rows, record.columns, std::move(record.heights), record.size};
}

/// `count` is that of the triangles or cells that need a material.
Result<Asset> with_materials(CookedMesh mesh, AssetRecord& record, std::size_t count) {
  Check check;
  check_materials(check, record.materials, record.material_indices, count);
  if (check.failed()) return check.error();
  return surface_asset(std::move(mesh), std::move(record.materials),
                       std::move(record.material_indices));
}

Result<Asset> load_packed(AssetRecord& record) {
  Check check;
  check_points(check, "vertices", record.points, 3 * limits::max_mesh_vertices);
  if (check.failed()) return check.error();
  PackedMesh packed{std::move(record.points), std::move(record.triangles),
                    std::move(record.indices), record.closed};
  if (const Status fitted = packed.fit_tree(record.bytes); !fitted) return fitted.error();
  // Cooking may have dropped the last of the caller's triangles.
  std::size_t sources = record.material_indices.size();
  for (std::uint32_t index = 0; index < packed.triangles.size(); ++index) {
    sources = std::max<std::size_t>(sources, packed.source(index) + 1);
  }
  return with_materials(CookedMesh(std::move(packed)), record, sources);
}

Result<Asset> load_grid(AssetRecord& record) {
  const Shape shape = field_in(record);
  if (const Status valid = validate_shape(shape); !valid) return valid.error();
  const HeightField& field = *std::get_if<HeightField>(&shape);
  if (record.bytes.size() != field.heights.size()) return malformed("its marks are miscounted");
  HeightGrid grid(field, record.bytes);
  const std::size_t cells = grid.cell_count();
  return with_materials(CookedMesh(std::move(grid)), record, cells);
}

Result<Asset> load_pieces(const AssetRecord& record, const AssetReference& base) {
  if (!base || base->kind != ShapeKind::Mesh || base->base) {
    return malformed("its base is not a mesh or a height field");
  }
  Check check;
  check_points(check, "points", record.points, limits::max_hull_points);
  SolidNumbers numbers{};
  check.that(record.solid.size() == numbers.size(), "its mass", "is miscounted")
      .number("the count of pieces", static_cast<double>(record.indices.size()), 1,
              cooking::max_pieces);
  if (check.failed()) return check.error();
  std::ranges::copy(record.solid, numbers.begin());
  cooking::Decomposition pieces{{}, std::bit_cast<Solid>(numbers)};
  std::span<const Vec3> rest = record.points;
  for (const std::uint32_t count : record.indices) {
    if (count > rest.size()) return malformed("its points are miscounted");
    pieces.clouds.emplace_back(rest.data(), rest.data() + count);
    rest = rest.subspan(count);
  }
  return pieces_asset(base, std::move(pieces));
}

Result<Asset> load_instance(const AssetRecord& record, const AssetReference& base) {
  if (!base || base->form == AssetForm::Scaled) return malformed("it has no base to scale");
  Check check;
  check.vector("scale", record.size, limits::min_scale, limits::max_scale);
  return check.failed() ? check.error() : scaled_asset(base, record.size);
}

Result<Asset> load_asset(AssetRecord& record, const AssetReference& base) {
  Check check;
  switch (record.form) {
    case AssetForm::Cloud:
      check_points(check, "convex hull points", record.points, limits::max_hull_points);
      return check.failed() ? check.error() : cloud_asset(std::move(record.points));
    case AssetForm::Cone: {
      const Cone cone{record.size.y, record.size.x};
      return check.adopt(validate_shape(cone)).failed() ? check.error() : cone_asset(cone);
    }
    case AssetForm::Packed: return load_packed(record);
    case AssetForm::Grid: return load_grid(record);
    case AssetForm::Pieces: return load_pieces(record, base);
    case AssetForm::Scaled: return load_instance(record, base);
    default: return malformed("it is of no known kind");
  }
}

/// Before format 4 a record held the caller's arrays, and a dynamic body had a mesh's hull.
template <class Source>
Result<AssetReference> cook_old(const Shape& shape, const AssetRecord& record, AssetCook& cook) {
  if (const Status valid = validate_shape(shape); !valid) return valid.error();
  const Source& source = *std::get_if<Source>(&shape);
  if (record.kind != ShapeKind::Hull && record.kind != ShapeKind::Mesh) {
    return malformed("it is of no known kind");
  }
  if (hash_of_source(source, record.kind) != record.hash) {
    return malformed("its contents have another hash");
  }
  Result<AssetReference> surface = cook.cook(source);
  if (!surface || record.kind == ShapeKind::Mesh) return surface;
  return cook.for_use(surface.value(), MeshUse::Hull);
}

bool is_only_a_hash(const AssetRecord& record) {
  return record.form == AssetForm::Cloud && record.points.empty();
}

/// Of a record's contents, if that can be told without building its hulls.
std::optional<std::uint64_t> quick_hash(const AssetRecord& record, const AssetReference& base) {
  if (record.form == AssetForm::Cloud) return hash_of_cloud(record.points);
  if (record.form == AssetForm::Cone) return hash_of_cone({record.size.y, record.size.x});
  if (record.form == AssetForm::Scaled && base) return hash_of_instance(*base, record.size);
  return std::nullopt;
}

Result<AssetReference> make_asset(AssetRecord& record, const AssetReference& base,
                                  AssetCook& cook) {
  if (record.form == AssetForm::OldField)
    return cook_old<HeightField>(field_in(record), record, cook);
  if (record.form == AssetForm::OldMesh) {
    return cook_old<TriangleMesh>(TriangleMesh{std::move(record.points), std::move(record.indices)},
                                  record, cook);
  }
  const AssetReference known = cook.find(record.hash);
  if (known && is_only_a_hash(record) && known->old_hull_hash == record.hash) {
    return cook.for_use(known, MeshUse::Hull);
  }
  if (known && (is_only_a_hash(record) || quick_hash(record, base) == record.hash)) return known;
  Result<Asset> asset = load_asset(record, base);
  if (!asset) return asset.error();
  if (asset->hash != record.hash) return malformed("its contents have another hash");
  return known ? known : cook.keep(std::move(asset));
}

/// A world forgets a base when a twin that took its place is freed, or a restore brings it back.
AssetReference base_in_use(const Assets& assets, std::uint64_t hash) {
  for (const AssetReference& used : *assets.list()) {
    for (const Asset* asset = used.get(); asset != nullptr; asset = asset->base.get()) {
      if (asset->base && asset->base->hash == hash) return asset->base;
    }
  }
  return nullptr;
}

/// How many bases may lie under it.
int rank_of(const AssetRecord& record) {
  return record.form == AssetForm::Scaled ? 2 : record.form == AssetForm::Pieces ? 1 : 0;
}

}  // namespace

std::vector<AssetRecord> records_of(std::span<const AssetReference> assets, bool contents) {
  std::vector<const Asset*> all;
  for (const AssetReference& used : assets) {
    for (const Asset* asset = used.get(); asset != nullptr; asset = asset->base.get()) {
      all.push_back(asset);
      if (!contents && !is_small(*asset)) break;
    }
  }
  sort_items(all, &Asset::hash);
  std::vector<AssetRecord> records;
  for (const Asset* asset : all) {
    if (!records.empty() && records.back().hash == asset->hash) continue;
    records.push_back(contents || is_small(*asset) ? record_of(*asset) : AssetRecord{asset->hash});
  }
  return records;
}

std::size_t place_of(std::span<const AssetRecord> records, std::uint64_t hash) {
  const auto place = std::ranges::lower_bound(records, hash, {}, &AssetRecord::hash);
  if (place == records.end() || place->hash != hash) return records.size();
  return static_cast<std::size_t>(place - records.begin());
}

Result<std::vector<AssetReference>> assets_of(std::span<AssetRecord> records, const Assets* at_hand,
                                              std::string_view noun) {
  AssetCook cook(at_hand);
  std::vector<AssetReference> assets(records.size() + 1);  // The last is for a missing base.
  for (int rank = 0; rank <= 2; ++rank) {
    for (std::size_t place = 0; place < records.size(); ++place) {
      AssetRecord& record = records[place];
      if (rank_of(record) != rank) continue;
      if (at_hand != nullptr && is_only_a_hash(record) && !cook.find(record.hash)) {
        assets[place] = base_in_use(*at_hand, record.hash);
        if (assets[place]) continue;
        return Error{ErrorCode::BadArgument,
                     fill_in("snapshot was made without assets, and {} is not in use in the world "
                             "that loads it, or in assets_from",
                             {asset_name(record.hash)})};
      }
      Result<AssetReference> asset =
          make_asset(record, assets[place_of(records, record.base)], cook);
      if (!asset) {
        return Error{ErrorCode::BadArgument,
                     fill_in("{} is invalid: {}: {}",
                             {noun, asset_name(record.hash), asset.error().message})};
      }
      assets[place] = std::move(asset).value();
    }
  }
  assets.pop_back();
  return assets;
}

}  // namespace plumb::snapshot
