#include "world/parts.hpp"

namespace plumb {
namespace {

BodyPlace place_of(const Bodies& bodies, Slot body) {
  if (body >= bodies.size()) return {};
  return {bodies.info[body].id, bodies.origin_pose(body)};
}

template <class Visit>
void for_each_slot(const Buffer<std::uint32_t>& pages, const Visit& visit) {
  for (const std::uint32_t page : pages) {
    for (Slot slot = page * page_records; slot < (page + 1) * page_records; ++slot) visit(slot);
  }
}

}  // namespace

Checkpoint World::save() {
  Checkpoint checkpoint;
  save(checkpoint);
  return checkpoint;
}

void World::save(Checkpoint& reuse) { parts_->checkpoints->save(parts_->state, reuse); }

Status World::restore(const Checkpoint& checkpoint) {
  if (Status held = parts_->checkpoints->check_holds(checkpoint); !held) return held;
  State& state = parts_->state;
  Scratch& scratch = parts_->scratch;
  const Bodies& bodies = state.tables.bodies;

  // Whatever moves, makes or removes a body writes to its motion record.
  scratch.restored_pages.clear();
  parts_->checkpoints->list_changed_pages(bodies.motion, checkpoint, scratch.restored_pages);
  scratch.places_before.clear();
  for_each_slot(scratch.restored_pages,
                [&](Slot body) { scratch.places_before.push_back(place_of(bodies, body)); });

  parts_->checkpoints->restore(state, checkpoint);

  scratch.forget_step();
  const BodyPlace* before = scratch.places_before.data();
  for_each_slot(scratch.restored_pages, [&](Slot body) {
    const BodyPlace now = place_of(bodies, body);
    if (now == *before++ || now.id == BodyId::None) return;
    scratch.moved_ids.push_back(now.id);
    scratch.moved_poses.push_back(now.pose);
  });
  return {};
}

}  // namespace plumb
