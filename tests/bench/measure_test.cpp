#include "bench/measure.hpp"

#include <gtest/gtest.h>

#include <array>
#include <memory>

#include "bench/serial_timer.hpp"

namespace plumb::bench::measure_test {
namespace {

/// Body 1 swings out along x for four ticks and comes back. Each step allocates twice.
class ScriptedDriver final : public Driver {
 public:
  explicit ScriptedDriver(StageObserver& observer) : observer_(observer) {}

  void step() override {
    ++tick_;
    plain_ = std::make_unique<int>();
    aligned_ = std::make_unique<Aligned>();
    for (const char* stage : {"collide", "solve", "collide"}) observer_.stage_finished(stage);
  }

  void set_velocity(std::size_t /*body*/, Vec3 /*velocity*/) override {}

  Pose pose(std::size_t body) const override {
    if (body == 0) return {};
    return {.position = {static_cast<float>(tick_ <= 4 ? tick_ : 8 - tick_), -2, 0}};
  }

  std::uint64_t hash() const override { return tick_; }
  std::string_view simd() const override { return "scalar"; }

 private:
  struct alignas(64) Aligned {
    std::array<std::byte, 100'032> bytes;
  };

  StageObserver& observer_;
  unsigned tick_ = 0;
  std::unique_ptr<int> plain_;
  std::unique_ptr<Aligned> aligned_;
};

Figures measure_script() {
  Workload workload;
  workload.ticks = 8;
  workload.bodies = {{}, {BodyType::Dynamic, 0, {.position = {0, 1, 4}}}};
  workload.joints = {{0, 1, {}, {0, 2, 0}}};
  workload.rays = {{}};
  const auto make = [](const Workload& /*workload*/, const DriverOptions& options) {
    return std::make_unique<ScriptedDriver>(*options.observer);
  };
  return measure(workload, make, {});
}

TEST(BenchMeasure, CountsAllocationsAndThePeakOfTheHeap) {
  const Figures figures = measure_script();
  EXPECT_EQ(figures.allocations_per_step, 2);
  // The new block is made before the old one goes.
  EXPECT_NEAR(static_cast<double>(figures.peak_bytes), 2 * 100'032, 1000);
}

TEST(BenchMeasure, TakesTheJointGapFromAnyTickAndTheRestFromTheLast) {
  const Figures figures = measure_script();
  EXPECT_EQ(figures.joint_gap, 4);
  EXPECT_EQ(figures.quality.drift, 5);
  EXPECT_EQ(figures.quality.mean_height, -2);
  EXPECT_EQ(figures.quality.lost, 1U);
  EXPECT_EQ(figures.hash, 8U);
}

/// Two characters 0.5 m apart on the ground, and one that has fallen 5 m away.
class StandingCrowd final : public Crowd {
 public:
  void steer(std::size_t /*character*/, float /*move_x*/, float /*move_z*/) override {}
  CharacterStatus status(std::size_t character) const override {
    if (character == 2) return {{3, -9, 4}, false};
    return {{0, 0.75f * static_cast<float>(character), 0.5f * static_cast<float>(character)}, true};
  }
};

TEST(BenchMeasure, ShowsCharactersThatFallOrOverlap) {
  Workload workload;
  workload.characters.resize(3);
  CrowdWatch watch(workload);
  for (int tick = 0; tick < 2; ++tick) watch.tick_finished(StandingCrowd());
  const CrowdQuality crowd = watch.quality();
  EXPECT_EQ(crowd.lost, 1U);
  EXPECT_DOUBLE_EQ(crowd.grounded, 2.0 / 3);
  EXPECT_DOUBLE_EQ(crowd.walked, 5.5 / 3);
  EXPECT_NEAR(crowd.overlap, 0.3, 1e-6);
}

TEST(BenchMeasure, ListsEachStageOnce) {
  const Figures figures = measure_script();
  ASSERT_EQ(figures.stages.size(), 2U);
  EXPECT_EQ(figures.stages[0].name, "collide");
  EXPECT_EQ(figures.stages[1].name, "solve");
}

TEST(BenchMeasure, CountsSharedWorkAsNotSerial) {
  const auto work = [] {
    for (volatile int turn = 0; turn < 100'000;) turn = turn + 1;
  };
  SerialTimer timer(8);
  timer.step_begins();
  work();
  timer.stage_finished("alone");
  EXPECT_EQ(timer.share(), 1);
  timer.sharing_began();
  work();
  timer.sharing_ended();
  timer.stage_finished("shared");
  EXPECT_LT(timer.share(), 1);
  ASSERT_EQ(timer.stages().size(), 2U);
  EXPECT_GT(timer.stages()[0].ms, 0);
}

TEST(BenchMeasure, LeavesOutWhatTheEngineCannotDo) {
  const Figures figures = measure_script();
  EXPECT_FALSE(figures.ray_micros);
  EXPECT_FALSE(figures.save_micros);
  EXPECT_FALSE(figures.hash_micros);
  EXPECT_FALSE(figures.snapshot_bytes);
  EXPECT_FALSE(figures.crowd);
}

}  // namespace
}  // namespace plumb::bench::measure_test
