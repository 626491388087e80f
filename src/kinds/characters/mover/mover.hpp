#pragma once

// One move of one character, by collide and slide: cast the capsule along what is left of the way,
// stop at the hit, and turn the rest along the planes that it touches. It reads the world and
// changes nothing in it.
//
// The capsule keeps a thin skin between itself and the world, so that a cast never starts in
// penetration. `arrive` first restores that gap, since the world has moved since the last move.
//
// The move is cut into strides no longer than the radius. Each rises, goes horizontally, and then
// falls or snaps to the ground. Keeping these apart is why gravity never drags it down a slope that
// it can stand on, and why a steep face never lifts it.

#include <optional>
#include <span>

#include "kinds/characters/mover/surroundings.hpp"
#include "kinds/characters/tuning.hpp"
#include "math/vector.hpp"

namespace plumb::characters {

/// The unit normals of what is touched at one place.
class Planes {
 public:
  void clear() { count_ = 0; }
  void add(const Vec3& normal) {
    if (count_ < tuning::max_slides) normals_[count_++] = normal;
  }

  /// The nearest vector to `wish` that goes into none of them. It never goes against the wish,
  /// which is why nothing shakes in a corner.
  Vec3 slide(const Vec3& wish) const { return count_ == 0 ? wish : project(wish); }

 private:
  Vec3 project(const Vec3& wish) const;

  Vec3 normals_[tuning::max_slides];
  int count_ = 0;
};

/// What it stands on.
struct Footing {
  Touch touch;
  Vec3 normal;  ///< Of the ground, and always fit to walk on. The touch's may not be, on a step.
};

class Mover {
 public:
  struct Scratch {
    Surroundings::Scratch surroundings;
    Buffer<Touch> touches;
    Buffer<Touch> hits;
  };

  /// `travel` is a guess at the displacement.
  Mover(const Arena& arena, Scratch& scratch, Slot body, const Character& character,
        const Ride& ride, const Vec3& travel);

  /// In the air, moves with the platform that it left, whose floor and walls would otherwise seem
  /// to have caught up with it. Returns false, and stays, if something is in the way.
  bool keep_up(Vec3 platform_shift);
  /// Gets out of the way of kinematic bodies, and out of overlap. `rises` is of the move to come.
  void give_way(bool rises);
  /// Catches up with what the world has done since its last move: rides its ground, gives way, and
  /// finds its footing.
  void arrive(bool rises);
  void move(Vec3 displacement);

  /// Whether a capsule of this size would fit, with its foot where the character's is.
  bool has_room_for(float half_height, float radius);

  const Position& origin() const { return surroundings_.origin(); }
  Outlook outlook() const { return surroundings_.outlook(); }
  const Vec3& moved() const { return position_; }
  const Ride& ride() const { return ride_; }
  const std::optional<Footing>& footing() const { return footing_; }
  bool hit_ceiling() const { return hit_ceiling_; }
  /// Its fall was stopped, by ground or not.
  bool held() const { return held_; }
  bool is_dropping() {
    return character_.state.dropping && surroundings_.is_over_dropped(position_);
  }
  /// Those of the last stride, made upright.
  const Planes& walls() const { return walls_; }
  /// In the order met.
  std::span<const Touch> hits() const { return hits_; }
  /// All within the slop of its skin, where it is now.
  std::span<const Touch> touches();
  bool is_touching(const Touch& touch) const {
    return touch.distance <= surroundings_.touch_distance();
  }
  bool is_walkable(const Vec3& normal) const { return normal.y >= character_.slopes.walk; }

 private:
  enum class StopAt : std::uint8_t { Nothing, Floor, Ceiling };

  /// The far side of a step.
  struct Tread {
    float height;  ///< That the foot must clear.
    Vec3 normal;
  };

  // Sliding
  std::optional<CastHit> advance(const Vec3& travel, unsigned ignored = 0);
  bool glide(Vec3 wish, StopAt stop, unsigned ignored = 0);
  void walk(const Vec3& wish);
  void note(const Touch& hit);

  // Standing
  float foot() const;
  std::optional<Footing> find_footing();
  std::optional<Footing> footing_on_step(const Touch& riser, const Footing& from, bool descending);
  void settle(const Vec3& stride_start, float stride, float fall);
  std::optional<CastHit> drop_pebble(const Vec3& from, float depth);
  std::optional<Tread> find_tread(const Touch& riser, const Footing& from);
  bool has_headroom_over(const Vec3& edge);
  float step_up(const Touch& riser, const Vec3& way);

  // Arriving
  void ride_ground();
  bool must_leave(const Touch& touch, bool rises) const;
  void get_out_of_overlap(bool rises);
  void dig_out(const Touch& burial);

  const Character& character_;
  const CharacterDesc& options_;
  Ride ride_;
  Surroundings surroundings_;
  const UprightCapsule& capsule_;
  Buffer<Touch>& touches_;
  Buffer<Touch>& hits_;
  Vec3 position_;
  std::optional<Vec3> touches_at_;
  std::optional<Footing> footing_;
  Planes walls_;
  bool hit_ceiling_ = false;
  bool hit_floor_ = false;
  bool held_ = false;
};

}  // namespace plumb::characters
