#pragma once

// A workload's characters as Jolt's `CharacterVirtual`.

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorder.h>

#include <vector>

#include "bench/driver.hpp"

namespace plumb::bench::jolt {

class VirtualCrowd final : public Crowd {
 public:
  explicit VirtualCrowd(JPH::PhysicsSystem& system) : system_(system) {}

  void add(const Workload& workload);

  void steer(std::size_t character, float move_x, float move_z) override;
  CharacterStatus status(std::size_t character) const override;
  std::size_t size() const { return walkers_.size(); }

  /// Moves each character by one tick.
  void update(JPH::TempAllocator& scratch);

  // The system's own state leaves characters out.
  void save(JPH::StateRecorder& recorder) const;
  void restore(JPH::StateRecorder& recorder);

 private:
  struct Walker {
    JPH::Ref<JPH::CharacterVirtual> character;
    JPH::Vec3 stick = JPH::Vec3::sZero();
  };

  JPH::PhysicsSystem& system_;
  std::vector<Walker> walkers_;
};

}  // namespace plumb::bench::jolt
