#pragma once

// The convex shapes and triangles near one character. The trees are searched once, and all the
// casts of a move go against that list. Places are measured from where the move began, so precision
// does not depend on where that is.
//
// A cast is conservative advancement. The distance to a convex shape is a convex function of the
// capsule's place, so Newton's method never steps past a hit, and finds one on a face in one round.
// Each measurement also leaves a separating plane, the fence, which rejects most later casts.
//
// Only what would come more than a graze into the skin is hit. The edge of a flush floor tile never
// does, so there are no ghost collisions at seams.

#include <cstdint>
#include <optional>
#include <span>

#include "collision/continuous/step_paths.hpp"
#include "kinds/characters/mover/gaps.hpp"
#include "kinds/characters/mover/riding.hpp"
#include "kinds/characters/tuning.hpp"

namespace plumb::characters {

/// What an obstacle is to the character. A cast can be told to pass through any of these.
namespace trait {
inline constexpr unsigned dynamic = 1;
inline constexpr unsigned character = 2;
inline constexpr unsigned moving = 4;   ///< Kinematic and under way, or the ground that it rides.
inline constexpr unsigned dropped = 8;  ///< One-way, and the character is falling through it.
inline constexpr unsigned overlapped = 16;  ///< At the start of the cast.
inline constexpr unsigned one_way = 32;
inline constexpr unsigned yielding = dynamic | character;
}  // namespace trait

struct Touch : Gap {
  Slot body = no_slot;
  Slot collider = no_slot;
  std::uint32_t triangle = 0;
  unsigned traits = 0;
  /// It is a join in the surface of a nearer touch, and its normal is not that surface's.
  bool on_seam = false;
};

struct CastHit {
  Touch touch;
  float fraction = 0;  ///< Of the travel, at which the skin meets it.
};

/// The world in which characters move.
struct Arena {
  Arena(const State& state, float step_time, const collision::StepPaths* step_paths = nullptr);

  const State& world;
  const Tables& tables;
  float dt;
  const collision::StepPaths* paths;  ///< Only within a step do other bodies have paths.
  Slot reposed = no_slot;             ///< A body that a call has just moved, and from where.
  BodyPose reposed_from{};
  /// If set, these colliders stand in for the trees of those that move.
  std::optional<std::span<const Slot>> movers{};
};

/// How far a move has looked, in the world.
struct Outlook {
  Bounds searched;  ///< Nothing outside it has had any effect.
  Bounds probed;    ///< Nor has a dynamic body or a character whose obstacle lies outside this.
};

class Surroundings {
 public:
  struct Scratch;

  /// `travel` is a guess at the move, which saves gathering twice.
  Surroundings(const Arena& arena, Scratch& scratch, Slot body, const Character& character,
               const Ride& ride, const Vec3& travel);

  const Position& origin() const { return origin_; }
  const UprightCapsule& capsule() const { return capsule_; }
  Outlook outlook() const { return {searched_, in_world(probed_, origin_)}; }
  float graze() const { return graze_; }
  /// The greatest distance at which something is touched.
  float touch_distance() const { return capsule_.skin + tuning::grazes_per_touch * graze_; }

  /// The first thing that the skin would more than graze. What is inside the skin already is hit
  /// only by coming nearer. Ties go to the lower id, part and triangle.
  std::optional<CastHit> cast(const UprightCapsule& capsule, const Vec3& from, const Vec3& travel,
                              unsigned ignored = 0);

  /// All within the slop of the skin, nearest first.
  void find_touches(const UprightCapsule& capsule, const Vec3& center, Buffer<Touch>& touches);

  /// What it takes to stay ahead of the kinematic bodies that swept over this place.
  Vec3 shove_at(const Vec3& center);

  /// Whether a platform that it is falling through is still under its foot.
  bool is_over_dropped(const Vec3& center);

 private:
  struct Neighbour {
    Slot body;
    Slot collider;
    Convex convex;
    LocalPose pose;
    Vec3 shift;  ///< Where the character would be, had it moved with this body.
    bool is_mesh;
    bool closed;
  };

  struct Obstacle {
    Bounds box;
    Plane face;   ///< Of a triangle.
    Plane fence;  ///< From the last gap that was measured.
    Triangle corners;
    std::uint32_t triangle;
    std::uint32_t neighbour;
    unsigned traits;
  };

  struct Approach {
    Gap gap;
    float fraction;
    float order;  ///< When it is more than grazed.
  };

  void fit_graze();
  void cover(const Bounds& needed);
  void gather();
  void add_collider(Slot collider);
  void add_triangles(const CookedMesh& mesh, const Bounds& region, unsigned traits);

  Gap measure(Obstacle& obstacle, const UprightCapsule& capsule, const Vec3& center) const;
  bool is_on_top(const Obstacle& obstacle, const Gap& gap) const;
  bool is_solid(const Obstacle& obstacle, const Gap& gap) const;
  std::optional<Approach> approach(Obstacle& obstacle, const UprightCapsule& capsule,
                                   const Vec3& from, const Vec3& travel, unsigned ignored) const;
  std::optional<Touch> touch_of(const Obstacle& obstacle, const Gap& gap) const;

  const Arena& arena_;
  Buffer<Slot>& found_;
  Buffer<Neighbour>& neighbours_;
  Buffer<Obstacle>& obstacles_;
  const Character& character_;
  const Ride& ride_;
  Slot collider_;
  Position origin_;
  float graze_ = tuning::graze;
  UprightCapsule capsule_;
  Bounds region_;
  Bounds probed_;
  Bounds searched_;  ///< In the world.
};

struct Surroundings::Scratch {
  Buffer<Slot> found;
  Buffer<Neighbour> neighbours;
  Buffer<Obstacle> obstacles;  ///< By collider key, and then in the order of the mesh.
};

}  // namespace plumb::characters
