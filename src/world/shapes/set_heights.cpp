// An edit of a height field gives its collider a new asset, which shares with the old one every
// tile that the edit misses. So rollback needs to know nothing of it. Triangles keep their numbers,
// so contacts stay too.

#include <algorithm>

#include "base/text.hpp"
#include "collision/broad/collider_bounds.hpp"
#include "state/pair_edits.hpp"
#include "world/bodies/body_call.hpp"
#include "world/bodies/table_edits.hpp"
#include "world/headroom.hpp"

namespace plumb {
namespace {

const HeightGrid* grid_of(const BodyPlan::Part& part) {
  return part.asset ? part.asset->mesh.grid() : nullptr;
}

void check_patch(Check& check, const HeightGrid& grid, const HeightPatch& patch) {
  check.number("row", patch.row, 0, grid.rows() - 1)
      .number("column", patch.column, 0, grid.columns() - 1);
  if (check.failed()) return;
  check.number("rows", patch.rows, 1, grid.rows() - patch.row)
      .number("columns", patch.columns, 1, grid.columns() - patch.column);
  check_heights(check, "heights", patch.heights, patch.rows, patch.columns, grid.size().y);
}

/// In the unscaled field's frame: around each cell that the edit moves, as it was and as it is.
std::vector<Bounds> moved_cells(const HeightGrid& before, const HeightGrid& after,
                                const HeightPatch& patch) {
  std::vector<Bounds> boxes;
  const std::uint32_t end_row = std::min(patch.row + patch.rows, before.rows() - 1);
  const std::uint32_t end_column = std::min(patch.column + patch.columns, before.columns() - 1);
  for (std::uint32_t row = std::max(patch.row, 1U) - 1; row < end_row; ++row) {
    for (std::uint32_t column = std::max(patch.column, 1U) - 1; column < end_column; ++column) {
      Bounds box;
      bool moved = false;
      for (std::uint32_t corner = 0; corner < 4; ++corner) {
        const Vec3 was = before.vertex(row + corner / 2, column + corner % 2);
        const Vec3 is = after.vertex(row + corner / 2, column + corner % 2);
        box = merged(box, {min(was, is), max(was, is)});
        moved = moved || was != is;
      }
      if (moved) boxes.push_back(box);
    }
  }
  return boxes;
}

Bounds placed_box(const Bounds& box, const Pose& pose) {
  const Mat3 axes = to_matrix(pose.rotation);
  const Vec3 middle = axes * ((box.lower + box.upper) * 0.5f);
  const Vec3 half = abs(axes) * ((box.upper - box.lower) * 0.5f);
  return in_world(padded({middle - half, middle + half}, tuning::speculative_margin),
                  pose.position);
}

/// Wakes the dynamic bodies whose AABBs overlap one of the collider's `cells`.
void wake_over(WorldParts& world, Slot collider, std::span<const Bounds> cells, const Vec3& scale) {
  const Tables& tables = world.state.tables;
  const Slot body = tables.colliders.proxy[collider].body;
  if (body == no_slot) return;
  const Pose pose = collider_pose(tables.colliders.shape[collider], tables.bodies.pose[body]);
  Buffer<Slot>& found = world.waking.neighbours;
  for (const Bounds& cell : cells) {
    const Bounds box = placed_box({scaled(cell.lower, scale), scaled(cell.upper, scale)}, pose);
    found.clear();
    world.state.broad_phase.find(tables, collision::Among::Movers, box, found);
    for (const Slot other : found) {
      if (may_collide(tables, collider, other) &&
          overlap(box, collision::tight_box(tables, other))) {
        wake_island(world, tables.colliders.proxy[other].body);
      }
    }
  }
}

}  // namespace

Status World::set_heights(BodyId id, const HeightPatch& patch,
                          std::optional<std::uint32_t> collider) {
  BodyCall call(*parts_, id);
  if (call.refused()) return call.error();
  BodyPlan plan = plan_of(call.tables, call.body);
  const auto part = std::ranges::find_if(plan.parts, [&](const BodyPlan::Part& each) {
    return grid_of(each) != nullptr && each.info.part == collider.value_or(each.info.part);
  });
  call.check.that(part != plan.parts.end(),
                  collider ? fill_in("collider {}", {*collider}) : fill_in("body {}", {id}),
                  "has no height field, or is dynamic");
  if (!call.refused()) check_patch(call.check, *grid_of(*part), patch);
  if (call.refused()) return call.error();

  const AssetReference old = part->asset;
  const Vec3 scale = old->base ? old->size : splat(1.0f);
  const Asset& unscaled = old->base ? *old->base : *old;
  HeightGrid grid =
      old->mesh.grid()->edited({patch.row, patch.column, patch.rows, patch.columns}, patch.heights);
  const std::vector<Bounds> cells = moved_cells(*old->mesh.grid(), grid, patch);
  if (cells.empty()) return {};
  AssetCook cook(&call.tables.assets);
  Result<AssetReference> asset = cook.keep(with_grid(unscaled, std::move(grid)));
  asset = cook.at_scale(asset.value(), scale);
  if (!asset) return asset.error();
  part->asset = asset.value();
  // A compound that moves may have a tree of its parts, which is made with the body.
  if (call.type() != BodyType::Static && !plan.runs.empty()) return remake_body(call, plan);

  const auto place = static_cast<std::size_t>(part - plan.parts.begin());
  if (Status complete = complete_plan(plan, call.tables.assets); !complete) return complete;
  make_room_to_add(parts_->state, 1);
  Slot slot = call.bodies.info[call.body].first_collider;
  for (std::size_t left = place; left > 0; --left) slot = call.tables.colliders.shape[slot].next;
  ColliderShape& shape = call.tables.colliders.shape.edit(slot);
  const Slot old_slot = std::exchange(shape.asset, call.tables.assets.acquire(asset.value()));
  call.tables.assets.release(old_slot);
  shape.core_reach = plan.parts[place].shape.core_reach;
  if (call.type() != BodyType::Static) call.bodies.mass.edit(call.body).reach = plan.mass.reach;
  teleport_body(parts_->state, call.body, call.pose());
  wake_over(*parts_, slot, cells, scale);
  return {};
}

}  // namespace plumb
