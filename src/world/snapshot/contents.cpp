#include "world/snapshot/contents.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/sort.hpp"
#include "base/text.hpp"

namespace plumb::snapshot {
namespace {

std::string collider_name(ColliderKey key) {
  const char* pattern = piece_of(key) > 0 ? "{}.{}.{}" : part_of(key) > 0 ? "{}.{}" : "{}";
  return fill_in(pattern, {body_of(key), part_of(key), std::uint32_t{piece_of(key)}});
}

}  // namespace

SnapshotContents capture_contents(const State& state, const SnapshotOptions& options) {
  SnapshotContents contents;
  contents.image = capture_image(state);
  contents.touching = touching_bodies(contents.image.contacts);
  contents.revision = simulation_revision();

  contents.assets = records_of(*state.tables.assets.list(), options.assets);
  for (BodyImage& body : contents.image.bodies) {
    std::erase_if(body.plan.parts, [](const BodyPlan::Part& part) { return part.info.piece > 0; });
    const BodyPlan& plan = body.plan;
    if (plan.parts.empty() || plan.next_part != implied_next_part(plan)) {
      body.next_part = {plan.next_part, {.radius = 1}, {}};
    }
    for (BodyPlan::Part& part : body.plan.parts) {
      if (part.asset)
        part.shape.asset = static_cast<Slot>(place_of(contents.assets, part.asset->hash));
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
