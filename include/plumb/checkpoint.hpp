#pragma once

#include <cstdint>
#include <memory>

namespace plumb {

/// A past state of one world, kept in that world's memory. It shares all that has not changed with
/// the world's other checkpoints.
///
/// It is freed by `release`, by its destructor or with its world, whichever comes first. Freeing
/// it counts as a call on the world.
class Checkpoint {
 public:
  /// Holds nothing, until `World::save` fills it.
  Checkpoint() = default;
  Checkpoint(Checkpoint&& other) noexcept;
  Checkpoint& operator=(Checkpoint&& other) noexcept;
  ~Checkpoint() { release(); }

  bool empty() const { return store_.expired(); }
  /// The world's tick when it was saved.
  std::uint64_t tick() const { return tick_; }
  void release();

 private:
  friend class CheckpointStore;

  std::weak_ptr<class CheckpointStore> store_;
  std::uint32_t index_ = 0;
  std::uint64_t tick_ = 0;
};

}  // namespace plumb
