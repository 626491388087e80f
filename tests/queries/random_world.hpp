#pragma once

#include <map>
#include <optional>
#include <vector>

#include "plumb/plumb.hpp"
#include "support/random.hpp"

namespace plumb::testing {

/// A world of every kind of shape, with a record of what is in it.
struct RandomWorld {
  explicit RandomWorld(std::uint64_t seed);

  void add_body();
  /// Adds, moves, removes, disables and puts to sleep some bodies, and may step.
  void churn();

  Random random;
  World world;
  std::map<BodyId, BodyDesc> bodies;  ///< Their poses are the world's to know.
};

/// The arguments of all four queries.
struct Question {
  explicit Question(Random& random);

  [[nodiscard]] QueryOptions options(const Checkpoint* at = nullptr) const {
    return {mask, exclude, include_sensors, rotation, at};
  }

  Shape shape;
  Vec3 from;
  Vec3 direction;
  float max_distance;
  Quat rotation;
  LayerMask mask = all_layers;
  std::vector<BodyId> exclude;
  bool include_sensors = false;
};

struct Answers {
  std::optional<RayHit> ray;
  std::vector<RayHit> all;
  std::optional<ShapeHit> cast;
  std::vector<BodyId> overlapped;

  friend bool operator==(const Answers&, const Answers&) = default;
};

Answers ask(const World& world, const Question& question, const Checkpoint* at = nullptr);

std::vector<Question> random_questions(Random& random, int count);
std::vector<Answers> ask(const World& world, const std::vector<Question>& questions,
                         const Checkpoint* at = nullptr);

}  // namespace plumb::testing
