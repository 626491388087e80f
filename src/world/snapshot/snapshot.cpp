// Between a world and its snapshot's contents.

#include <cstring>
#include <utility>

#include "base/hash.hpp"
#include "simd/float_mode.hpp"
#include "world/parts.hpp"
#include "world/snapshot/contents.hpp"
#include "world/snapshot/fresh_contacts.hpp"

namespace plumb::snapshot {
namespace {

/// A mesh is in pieces just when its body is dynamic.
bool suits(const Asset& asset, BodyType type) {
  if (asset.form == AssetForm::Scaled) return suits(*asset.base, type);
  return type == BodyType::Dynamic ? asset.kind == ShapeKind::Hull
                                   : asset.form != AssetForm::Pieces;
}

/// Fills in what a snapshot leaves to be worked out.
Status complete_bodies(SnapshotContents& contents, const Assets& at_hand) {
  const Result<std::vector<AssetReference>> assets =
      assets_of(contents.assets, &at_hand, snapshot_format.noun);
  if (!assets) return assets.error();
  for (BodyImage& body : contents.image.bodies) {
    BodyPlan& plan = body.plan;
    for (BodyPlan::Part& part : plan.parts) {
      part.info.body_id = plan.info.id;
      if (part.shape.asset == no_slot) continue;
      part.asset = assets.value()[part.shape.asset];
      if (part.shape.kind != part.asset->kind || !suits(*part.asset, plan.info.type)) {
        return invalid_snapshot(body_name(plan.info.id), "a collider's asset is of another kind");
      }
    }
    plan.next_part = body.next_part ? body.next_part->info : implied_next_part(plan);
    plan.next_part.body_id = plan.info.id;
    if (const Status complete = complete_plan(plan, at_hand); !complete) {
      return invalid_snapshot(body_name(plan.info.id), complete.error().message);
    }
  }
  return check_pieces(contents.image);
}

Result<LoadReport> load_into(WorldParts& world, std::span<const std::byte> bytes,
                             const Assets& at_hand) {
  const FloatMode mode;
  Result<SnapshotContents> contents = read_snapshot(bytes);
  if (!contents) return contents.error();
  if (const Status complete = complete_bodies(contents.value(), at_hand); !complete) {
    return complete.error();
  }
  State state = build_state(contents->image);
  if (!contents->exact()) {
    const Status found = find_contacts_afresh(state, contents->touching, bytes.size());
    if (!found) return found.error();
  }
  world.state = std::move(state);
  world.last_step.forget();
  return LoadReport{.exact = contents->exact()};
}

}  // namespace
}  // namespace plumb::snapshot

namespace plumb {

bool is_snapshot(std::span<const std::byte> bytes) {
  const auto& magic = snapshot::snapshot_magic;
  return bytes.size() >= magic.size() && std::memcmp(bytes.data(), magic.data(), magic.size()) == 0;
}

std::uint32_t simulation_revision() { return 4; }

std::vector<std::byte> World::snapshot(const SnapshotOptions& options) const {
  return snapshot::write_snapshot(snapshot::capture_contents(parts_->state, options));
}

std::uint32_t World::snapshot_hash() const {
  const std::vector<std::byte> bytes = snapshot();
  const std::uint64_t hash = hash_bytes(bytes.data(), bytes.size(), 0);
  return static_cast<std::uint32_t>(hash ^ (hash >> 32U));
}

Result<LoadReport> World::load(std::span<const std::byte> bytes) {
  return snapshot::load_into(*parts_, bytes, parts_->state.tables.assets);
}

Result<World> restore_physics(std::span<const std::byte> bytes, const RestoreOptions& options) {
  Result<World> world = World::create({.threads = options.threads,
                                       .tasks = options.tasks,
                                       .simd = options.simd,
                                       .observer = options.observer});
  if (!world) return world;
  const World& lender = options.assets_from != nullptr ? *options.assets_from : world.value();
  const Result<LoadReport> report = snapshot::load_into(
      WorldInternals::of(world.value()), bytes, WorldInternals::of(lender).state.tables.assets);
  if (!report) return report.error();
  if (options.report != nullptr) *options.report = report.value();
  return world;
}

}  // namespace plumb
