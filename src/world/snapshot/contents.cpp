#include "world/snapshot/contents.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/sort.hpp"
#include "base/text.hpp"
#include "world/validation.hpp"

namespace plumb::snapshot {
namespace {

std::string asset_name(std::uint64_t hash) {
  std::string name = "asset ";
  for (unsigned shift = 64; shift > 0; shift -= 4) {
    name += "0123456789abcdef"[(hash >> (shift - 4)) & 15U];
  }
  return name;
}

template <class Source>
Result<AssetReference> cook(Source source, ShapeKind kind, const Assets& at_hand) {
  const Shape shape(std::move(source));
  if (const Status valid = validate_shape(shape); !valid) return valid.error();
  return at_hand.find_or_cook(std::get_if<Source>(&shape), kind, {});
}

Result<AssetReference> cook(AssetRecord& record, const Assets& at_hand) {
  using enum AssetRecord::Source;
  const ShapeKind kind = record.kind;
  if (record.source == Cloud && kind == ShapeKind::Hull) {
    return cook(ConvexHull{std::move(record.points)}, kind, at_hand);
  }
  if (record.source == Cloud || record.source > HeightField ||
      (kind != ShapeKind::Hull && kind != ShapeKind::Mesh)) {
    return Error{ErrorCode::BadArgument, "it is of no known kind"};
  }
  if (record.source == Mesh) {
    return cook(TriangleMesh{std::move(record.points), std::move(record.indices)}, kind, at_hand);
  }
  return cook(
      plumb::HeightField{record.rows, record.columns, std::move(record.heights), record.size}, kind,
      at_hand);
}

std::string collider_name(ColliderKey key) {
  return fill_in(part_of(key) == 0 ? "{}" : "{}.{}", {body_of(key), part_of(key)});
}

}  // namespace

AssetRecord record_of(const Asset& asset) {
  AssetRecord record{.hash = asset.hash, .kind = asset.kind};
  if (const auto* cloud = std::get_if<ConvexHull>(&asset.source)) {
    record.points = cloud->points;
  } else if (const auto* mesh = std::get_if<TriangleMesh>(&asset.source)) {
    record.source = AssetRecord::Source::Mesh;
    record.points = mesh->vertices;
    record.indices = mesh->indices;
  } else if (const auto* field = std::get_if<HeightField>(&asset.source)) {
    record.source = AssetRecord::Source::HeightField;
    record.rows = field->rows;
    record.columns = field->columns;
    record.heights = field->heights;
    record.size = field->size;
  }
  return record;
}

Result<AssetReference> find_asset(AssetRecord record, const Assets& at_hand) {
  const std::string name = asset_name(record.hash);
  if (record.points.empty() && record.heights.empty()) {
    if (AssetReference known = at_hand.find(record.hash)) return known;
    return Error{ErrorCode::BadArgument,
                 fill_in("snapshot was made without assets, and {} is not in use in the world that "
                         "loads it, or in assets_from",
                         {name})};
  }
  Result<AssetReference> asset = cook(record, at_hand);
  if (!asset) return invalid_snapshot(name, asset.error().message);
  if (asset.value()->hash != record.hash) {
    return invalid_snapshot(name, "its contents have another hash");
  }
  return asset;
}

SnapshotContents capture_contents(const State& state, const SnapshotOptions& options) {
  SnapshotContents contents;
  contents.image = capture_image(state);
  contents.touching = touching_bodies(contents.image.contacts);
  contents.revision = simulation_revision();

  std::vector<AssetRecord>& assets = contents.assets;
  for (const AssetReference& asset : *state.tables.assets.list()) {
    if (asset) assets.push_back(options.assets ? record_of(*asset) : AssetRecord{asset->hash});
  }
  sort_items(assets, &AssetRecord::hash);
  for (BodyImage& body : contents.image.bodies) {
    for (BodyPlan::Part& part : body.plan.parts) {
      if (!part.asset) continue;
      const auto place = std::ranges::lower_bound(assets, part.asset->hash, {}, &AssetRecord::hash);
      part.shape.asset = static_cast<Slot>(place - assets.begin());
    }
  }
  return contents;
}

std::vector<BodyPairKey> touching_bodies(std::span<const ContactImage> contacts) {
  std::vector<BodyPairKey> keys;
  for (const ContactImage& contact : contacts) {
    if (!contact.touching) continue;
    keys.push_back(body_pair_key(body_of(contact.key.first), body_of(contact.key.second)));
  }
  sort_items(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

std::string body_name(BodyId id) { return fill_in("body {}", {id}); }

std::string contact_name(const PairKey& key) {
  return fill_in(patch_of(key) == 0 ? "contact {}-{}" : "contact {}-{} patch {}",
                 {collider_name(key.first), collider_name(key.second), patch_of(key)});
}

Error invalid_snapshot(const std::string& fault) {
  return {ErrorCode::BadArgument, fill_in("snapshot is invalid: {}", {fault})};
}

Error invalid_snapshot(std::string_view subject, std::string_view fault) {
  return invalid_snapshot(fill_in("{}: {}", {subject, fault}));
}

}  // namespace plumb::snapshot
