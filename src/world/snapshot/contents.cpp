#include "world/snapshot/contents.hpp"

#include <algorithm>

namespace plumb {
namespace {

std::string collider_name(ColliderKey key) {
  const std::string body = std::to_string(key >> 16U);
  return part_of(key) == 0 ? body : body + "." + std::to_string(part_of(key));
}

}  // namespace

SnapshotContents capture_contents(const Tables& tables, const SnapshotOptions& options) {
  SnapshotContents contents;
  contents.image = capture_image(tables);
  contents.touching = touching_bodies(contents.image.contacts);
  contents.revision = simulation_revision();

  std::vector<HullRecord>& hulls = contents.hulls;
  for (const HullReference& hull : *tables.hulls.assets()) {
    if (hull) hulls.push_back({hull->hash, options.assets ? hull->points : std::vector<Vec3>{}});
  }
  std::ranges::sort(hulls, {}, &HullRecord::hash);
  for (BodyImage& body : contents.image.bodies) {
    for (BodyPlan::Part& part : body.plan.parts) {
      if (!part.hull) continue;
      const auto place = std::ranges::lower_bound(hulls, part.hull->hash, {}, &HullRecord::hash);
      part.shape.hull = static_cast<Slot>(place - hulls.begin());
    }
  }
  return contents;
}

std::vector<BodyPairKey> touching_bodies(std::span<const ContactImage> contacts) {
  std::vector<BodyPairKey> keys;
  for (const ContactImage& contact : contacts) {
    if (!contact.touching) continue;
    const auto a = static_cast<BodyPairKey>(body_of(contact.key.first));
    const auto b = static_cast<BodyPairKey>(body_of(contact.key.second));
    keys.push_back((std::min(a, b) << 32U) | std::max(a, b));
  }
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

std::string body_name(BodyId id) {
  return "body " + std::to_string(static_cast<std::uint32_t>(id));
}

std::string contact_name(const PairKey& key) {
  return "contact " + collider_name(key.first) + "-" + collider_name(key.second);
}

Error invalid_snapshot(const std::string& fault) {
  return {ErrorCode::BadArgument, "snapshot is invalid: " + fault};
}

}  // namespace plumb
