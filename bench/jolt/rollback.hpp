#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorder.h>

#include <cstring>
#include <stdexcept>
#include <vector>

#include "bench/driver.hpp"
#include "bench/jolt/crowd.hpp"

namespace plumb::bench::jolt {

/// A flat buffer that keeps its memory. Jolt's own recorder goes through a string stream, which
/// would cost it more than the saving itself.
class FlatRecorder final : public JPH::StateRecorder {
 public:
  void clear() { size_ = 0; }
  void rewind() { read_ = 0; }
  std::size_t size() const { return size_; }

  void WriteBytes(const void* data, std::size_t count) override {
    if (size_ + count > bytes_.size()) bytes_.resize(2 * (size_ + count));
    std::memcpy(bytes_.data() + size_, data, count);
    size_ += count;
  }

  void ReadBytes(void* data, std::size_t count) override {
    if (read_ + count <= size_) std::memcpy(data, bytes_.data() + read_, count);
    read_ += count;
  }

  bool IsEOF() const override { return read_ > size_; }
  bool IsFailed() const override { return read_ > size_; }

 private:
  std::vector<std::byte> bytes_;
  std::size_t size_ = 0;
  std::size_t read_ = 0;
};

class SkipStaticBodies final : public JPH::StateRecorderFilter {
 public:
  bool ShouldSaveBody(const JPH::Body& body) const override { return !body.IsStatic(); }
};

class SystemRollback final : public Rollback {
 public:
  SystemRollback(JPH::PhysicsSystem& system, VirtualCrowd& crowd)
      : system_(system), crowd_(crowd) {}

  void save() override {
    recorder_.clear();
    system_.SaveState(recorder_, JPH::EStateRecorderState::All, &filter_);
    crowd_.save(recorder_);
  }

  void restore() override {
    recorder_.rewind();
    const bool restored = system_.RestoreState(recorder_);
    if (restored) crowd_.restore(recorder_);
    if (!restored || recorder_.IsFailed()) {
      throw std::runtime_error("Jolt could not restore its state");
    }
  }

  std::size_t snapshot_bytes() const override { return recorder_.size(); }

 private:
  JPH::PhysicsSystem& system_;
  VirtualCrowd& crowd_;
  FlatRecorder recorder_;
  SkipStaticBodies filter_;
};

}  // namespace plumb::bench::jolt
