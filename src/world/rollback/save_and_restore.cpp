#include "world/parts.hpp"

namespace plumb {

Checkpoint World::save() {
  Checkpoint checkpoint;
  save(checkpoint);
  return checkpoint;
}

void World::save(Checkpoint& reuse) { parts_->checkpoints->save(parts_->state, reuse); }

Status World::restore(const Checkpoint& checkpoint) {
  if (Status held = parts_->checkpoints->check_holds(checkpoint); !held) return held;
  parts_->checkpoints->restore(parts_->state, checkpoint, parts_->last_step);
  return {};
}

}  // namespace plumb
