#include "bench/workload.hpp"

#include <gtest/gtest.h>

#include <sstream>
#include <string>

namespace plumb::bench::workload_test {
namespace {

const std::string valid = R"({"ticks": 5, "sleep": true, "bodies": [
  {"type": "static", "shape": {"sphere": 1}, "position": [0, 0, 0]},
  {"type": "dynamic", "shape": {"capsule": [2, 3]}, "position": [4, 5, 6], "rotation": [0, 2, 0, 0]},
  {"type": "dynamic", "shape": {"sphere": 1}, "position": [7, 8, 9]}],
  "kicks": [{"tick": 3, "body": 1, "velocity": [0, 0, 0]}, {"tick": 1, "body": 2, "velocity": [0, 0, 0]}]})";

Workload read(const std::string& text) {
  std::istringstream stream(text);
  return read_workload(stream);
}

/// Why the valid workload is refused after one edit.
std::string refusal(const std::string& from, const std::string& to) {
  try {
    read(std::string(valid).replace(valid.find(from), from.size(), to));
  } catch (const Refusal& error) {
    return error.what();
  }
  return "accepted";
}

TEST(BenchWorkload, SharesEqualShapesNormalisesRotationsAndOrdersKicks) {
  const Workload workload = read(valid);
  ASSERT_EQ(workload.shapes.size(), 2U);
  EXPECT_EQ(workload.bodies[0].shape, workload.bodies[2].shape);
  const auto capsule = std::get<Capsule>(workload.shapes[workload.bodies[1].shape]);
  EXPECT_EQ(capsule.half_height, 2);
  EXPECT_EQ(capsule.radius, 3);
  EXPECT_EQ(workload.bodies[1].pose, (Pose{{4, 5, 6}, {0, 1, 0, 0}}));
  EXPECT_EQ(workload.kicks[0].body, 2U);
}

TEST(BenchWorkload, TakesSticksOnlyForItsCharactersAndWithinReach) {
  const auto with_stick = [](const std::string& stick) {
    return refusal("{", R"({"characters": [{"position": [0, 1, 0]}], "sticks": [{"tick": 0, )" +
                            stick + "}],");
  };
  EXPECT_EQ(with_stick(R"("character": 0, "move": [0.6, 0.8])"), "accepted");
  EXPECT_EQ(with_stick(R"("character": 1, "move": [0, 0])"),
            "/sticks/0/character: expected a whole number from 0, below 1");
  EXPECT_EQ(with_stick(R"("character": 0, "move": [1, 1])"),
            "/sticks/0/move: expected a length of 1 at most");
}

TEST(BenchWorkload, NamesThePlaceOfAMistake) {
  EXPECT_EQ(refusal("[2, 3]", "[2, -3]"),
            "/bodies/1/shape/capsule/1: expected a size of at least 0.0001");
  EXPECT_EQ(refusal("[7, 8, 9]", "[7, 8]"), "/bodies/2/position: expected 3 numbers");
  EXPECT_EQ(refusal("rotation", "Rotation"), "/bodies/1/Rotation: unknown key");
  EXPECT_EQ(refusal("[0, 2, 0, 0]", "[0, 0, 0, 0]"),
            "/bodies/1/rotation: expected a length above 0");
  EXPECT_EQ(refusal(R"("body": 2)", R"("body": 3)"),
            "/kicks/1/body: expected a whole number from 0, below 3");
  EXPECT_EQ(refusal(R"("ticks": 5,)", ""), R"(top level: expected the key "ticks")");
  EXPECT_NE(refusal("[4, 5, 6]", "[4, 5 6]").find("line 3"), std::string::npos);
}

}  // namespace
}  // namespace plumb::bench::workload_test
