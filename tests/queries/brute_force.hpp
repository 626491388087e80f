#pragma once

// Answers found by trying every collider and every triangle, with none of the queries' own code.

#include <deque>
#include <optional>
#include <vector>

#include "geometry/convex.hpp"
#include "queries/random_world.hpp"

namespace plumb::testing {

class BruteForce {
 public:
  explicit BruteForce(const RandomWorld& source);

  /// The nearest hit on each body, nearest first.
  [[nodiscard]] std::vector<RayHit> ray_hits(const Question& question) const;
  /// How far the shape gets towards each body that it meets.
  std::map<BodyId, float> cast_distances(const Question& question);
  /// The gap from the shape to each body, once it has moved by `offset`. Not above 0 if they meet.
  std::map<BodyId, float> gaps(const Question& question, const Vec3& offset);

 private:
  /// A convex collider, or one triangle of a mesh.
  struct Piece {
    Convex shape;
    Pose pose;
    RayHit name;
    Layer layer = Layer::Prop;
    bool sensor = false;
  };

  std::vector<Piece> pieces_of(const BodyDesc& desc, const Pose& pose, BodyId id);
  std::vector<Convex> convexes_of(const PartShape& shape);
  static bool wanted(const Question& question, const Piece& piece);

  std::deque<CookedHull> hulls_;
  std::deque<Triangle> triangles_;
  std::vector<Piece> pieces_;
};

}  // namespace plumb::testing
