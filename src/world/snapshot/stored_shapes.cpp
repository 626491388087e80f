// The bytes of a cooked shape. They have a snapshot's header, encoding and asset records, so the
// one reader that strangers' bytes reach serves both. docs/meshes.md describes the format.

#include <algorithm>
#include <functional>
#include <utility>

#include "base/text.hpp"
#include "plumb/limits.hpp"
#include "simd/float_mode.hpp"
#include "world/record_functions.hpp"
#include "world/shapes/geometry.hpp"
#include "world/snapshot/field_table.hpp"

namespace plumb::snapshot {
namespace {

constexpr FileFormat shape_format{"cooked shape", {0x89, 'P', 'S', 'H', 'A', 'P', '\r', '\n'}, 1};

struct StoredPart {
  ShapedPart shaped;
  Slot asset = no_slot;  ///< A place among the records.

  struct Fields {
    static constexpr std::size_t least_bytes = 3;

    static void list(auto& field, StoredPart const& part) {
      const auto& [shape, position, rotation, density, friction, restitution, friction_rule,
                   restitution_rule, layer, mask, sensor, rolling_resistance, surface_velocity,
                   enabled, user_data] = part.shaped.options;
      field("kind", ShapeKind::Sphere, part.shaped.geometry.kind);
      field("half_extents", {}, part.shaped.geometry.half_extents);
      field("radius", 0, part.shaped.geometry.radius);
      field("asset", no_slot, part.asset);
      field("position", {}, position);
      field("rotation", {}, rotation);
      field("density", {}, density);
      field("friction", {}, friction);
      field("restitution", {}, restitution);
      field("friction_rule", {}, friction_rule);
      field("restitution_rule", {}, restitution_rule);
      field("layer", {}, layer);
      field("mask", {}, mask);
      field("sensor", {}, sensor);
      field("rolling_resistance", {}, rolling_resistance);
      field("surface_velocity", {}, surface_velocity);
      field("enabled", true, enabled);
      field("user_data", 0, user_data);
    }
  };
};

struct StoredShape {
  std::vector<AssetRecord> assets;
  std::vector<StoredPart> parts;
  bool compound = false;
  Vec3 scale{1, 1, 1};

  struct Fields {
    static void list(auto& field, StoredShape const& shape) {
      field("assets", {}, shape.assets);
      field("parts", {}, shape.parts);
      field("compound", false, shape.compound);
      field("scale", {1, 1, 1}, shape.scale);
    }
  };
};

Error invalid_shape(const Check& check) {
  return {ErrorCode::BadArgument, fill_in("cooked shape is invalid: {}", {check.error().message})};
}

}  // namespace
}  // namespace plumb::snapshot

namespace plumb {

std::vector<std::byte> CookedShape::bytes() const {
  using namespace snapshot;
  if (!parts_) return {};
  std::vector<AssetReference> assets;
  for (const ShapedPart& part : parts_->parts) assets.push_back(part.geometry.asset);
  StoredShape stored{records_of(assets, true), {}, parts_->compound, scale_};
  for (const ShapedPart& part : parts_->parts) {
    const AssetReference& asset = part.geometry.asset;
    stored.parts.push_back(
        {part, asset ? static_cast<Slot>(place_of(stored.assets, asset->hash)) : no_slot});
  }
  return write_file(shape_format, 0, address_of(stored), table_of<StoredShape>(), nullptr);
}

Result<CookedShape> load_shape(std::span<const std::byte> bytes) {
  using namespace snapshot;
  const FloatMode mode;
  const Result<SnapshotHeader> header = read_header(shape_format, bytes);
  if (!header) return header.error();
  StoredShape stored;
  const Status read = read_record(shape_format, header.value(), bytes, sizeof(SnapshotHeader),
                                  bytes.size(), table_of<StoredShape>(), &stored);
  if (!read) return read.error();

  Check check;
  check
      .number("the count of parts", static_cast<double>(stored.parts.size()), 1,
              stored.compound ? limits::max_compound_parts : 1)
      .vector("scale", stored.scale, limits::min_scale, limits::max_scale)
      .that(std::ranges::adjacent_find(stored.assets, std::ranges::greater_equal{},
                                       &AssetRecord::hash) == stored.assets.end(),
            "assets", "must ascend by hash");
  if (check.failed()) return invalid_shape(check);
  const Result<std::vector<AssetReference>> assets =
      assets_of(stored.assets, nullptr, shape_format.noun);
  if (!assets) return assets.error();

  CookedParts cooked{{}, stored.compound};
  for (auto& [part, asset] : stored.parts) {
    Geometry& geometry = part.geometry;
    if (asset < assets->size()) geometry.asset = assets.value()[asset];
    check_geometry(check, geometry);
    check_fields(check, part.options);
    const bool needs_asset = geometry.kind == ShapeKind::Hull || geometry.kind == ShapeKind::Mesh;
    check.that(
        needs_asset ? geometry.asset && geometry.asset->kind == geometry.kind : asset == no_slot,
        "a part's asset", "must be of its kind, and only on a hull or a mesh");
    if (check.failed()) return invalid_shape(check);
    cooked.parts.push_back(std::move(part));
  }
  return CookedParts::share(std::move(cooked)).scaled(stored.scale);
}

}  // namespace plumb
