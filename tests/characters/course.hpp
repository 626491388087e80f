#pragma once

// A level that is described once, with x forward, and built in many ways.

#include <string>
#include <vector>

#include "behaviour/scene.hpp"

namespace plumb::testing {

inline constexpr float skin = 0.02f;
/// How near a runner's centre comes to a wall.
inline constexpr float reach = 0.3f + skin;

/// With `Fields`, what `Course::add_face` makes is a height field, and the rest are meshes.
enum class Stuff { Boxes, Meshes, Fields };

struct Variant {
  int rate = 60;
  float heading = 0;  ///< Degrees by which the whole course is turned about y.
  Stuff stuff = Stuff::Boxes;
  bool motor = true;  ///< Without it, `Course::walk` uses the mover and a gravity of its own.
};

std::ostream& operator<<(std::ostream& out, const Variant& variant);

/// Every tick rate in four headings, on boxes and on meshes.
std::vector<Variant> with_motor();
/// Those, and the same with the mover alone.
std::vector<Variant> with_motor_or_mover();
/// The given ones, and those of them that are meshes once more as height fields.
std::vector<Variant> and_fields(std::vector<Variant> variants);

/// 0.3 in radius and 1.8 tall. On the ground it starts and stops at once.
CharacterDesc runner(float max_speed = 6);

/// The normal of a slope that rises along x.
Vec3 slope_normal(float degrees);

/// Takes and gives vectors in the course's own frame, and names its variant in any failure.
class Course : public Scene {
 public:
  explicit Course(const Variant& variant = {});

  Vec3 to_world(const Vec3& v) const { return rotate(turn_, v); }
  Vec3 to_course(const Vec3& v) const { return unrotate(turn_, v); }

  /// A box or its twelve triangles, on the layer Level. The rest comes from `desc`.
  BodyId add_block(const Vec3& lower, const Vec3& upper,
                   BodyDesc desc = {.type = BodyType::Static});
  /// 100 m square, with its top at y = 0.
  BodyId add_ground() { return add_block({-50, -1, -50}, {50, 0, 50}); }
  /// A square of a plane, solid behind.
  BodyId add_face(const Vec3& centre, const Vec3& normal, float half = 10);
  /// A dynamic box.
  BodyId add_crate(const Vec3& centre, const Vec3& half, BodyDesc desc);

  /// Adds the player with its foot just there.
  void spawn(const Vec3& foot, CharacterDesc desc = runner());
  /// Adds the player a skin above that point of the ground, and lets one tick pass.
  void stand(const Vec3& ground = {}, const CharacterDesc& desc = runner());

  /// One step with this input for the player.
  CharacterReport play(const CharacterInput& input = {});
  /// One tick towards `stick` × `max_speed`, by the motor or the mover.
  CharacterReport walk(const Vec3& stick = {});
  /// Returns the number of ticks that ended in the air.
  int walk_for(float seconds, const Vec3& stick = {});
  /// Returns the greatest height of the foot.
  float play_for(float seconds, const CharacterInput& input = {});

  Vec3 place(BodyId id) const { return to_course(position(id).value()); }
  Vec3 foot() const;
  CharacterState player_state() const { return character_state(player).value(); }
  /// The player's, as its state has it.
  Vec3 own_velocity() const { return to_course(player_state().velocity); }
  /// How many events of this type `play` and `walk` have raised between the player and `other`.
  int seen(EventType type, BodyId other) const;

  BodyId player = BodyId::None;
  /// Input for another character, in the world's frame.
  CharacterCommand rival{};

 private:
  Variant variant_;
  ::testing::ScopedTrace trace_;
  Quat turn_;
  float falling_speed_ = 0;
  std::vector<Event> raised_;
};

}  // namespace plumb::testing
