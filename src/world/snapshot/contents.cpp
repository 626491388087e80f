#include "world/snapshot/contents.hpp"

#include <algorithm>

#include "base/sort.hpp"

namespace plumb {
namespace {

std::string collider_name(ColliderKey key) {
  const std::string body = std::to_string(static_cast<std::uint32_t>(body_of(key)));
  return part_of(key) == 0 ? body : body + "." + std::to_string(part_of(key));
}

}  // namespace

SnapshotContents capture_contents(const Tables& tables, const SnapshotOptions& options) {
  SnapshotContents contents;
  contents.image = capture_image(tables);
  contents.touching = touching_bodies(contents.image.contacts);
  contents.revision = simulation_revision();

  std::vector<AssetRecord>& assets = contents.assets;
  for (const AssetReference& asset : *tables.assets.list()) {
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

std::string body_name(BodyId id) {
  return "body " + std::to_string(static_cast<std::uint32_t>(id));
}

std::string contact_name(const PairKey& key) {
  const std::string name = "contact " + collider_name(key.first) + "-" + collider_name(key.second);
  return patch_of(key) == 0 ? name : name + " patch " + std::to_string(patch_of(key));
}

Error invalid_snapshot(const std::string& fault) {
  return {ErrorCode::BadArgument, "snapshot is invalid: " + fault};
}

}  // namespace plumb
