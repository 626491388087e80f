// Random input in random cluttered rooms, against what must hold wherever a character gets to.

#include <algorithm>
#include <cmath>
#include <deque>

#include "gameplay/slabs.hpp"
#include "support/random_characters.hpp"
#include "support/random_shapes.hpp"

namespace plumb::testing::rooms_test {
namespace {

constexpr float half_room = 5;
constexpr float room_height = 7;

Vec3 level_part(const Vec3& v) { return {v.x, 0, v.z}; }

void add_fixed(Scene& scene, const Shape& shape, const Vec3& position, const Quat& rotation = {}) {
  scene.add({.type = BodyType::Static,
             .shape = shape,
             .position = position,
             .rotation = rotation,
             .layer = Layer::Level});
}

Shape random_block(Random& random, const Vec3& half) {
  return slab_forms(half)[random.below(3)].shape;
}

/// Nothing reaches higher than 3.5.
void add_obstacle(Scene& scene, Random& random) {
  const Vec3 spot = level_part(random.vector(-half_room, half_room));
  const Vec3 size = random.vector(0.2f, 1.1f);
  const Vec3 raised = spot + y_axis * random.between(-0.3f, 1.2f);
  const Quat heading = rotation_about(y_axis, random.between(0, 2 * pi));
  const Quat any_turn = random.rotation();
  const float share = random.between(0, 1);
  switch (random.below(10)) {
    case 0: return add_fixed(scene, random_block(random, size), raised, any_turn);
    case 1: return add_fixed(scene, Sphere{size.x}, raised);
    case 2: return add_fixed(scene, Capsule{size.x, size.y / 2}, raised, any_turn);
    case 3:
      return add_fixed(scene, Cylinder{size.x, size.y}, raised, share < 0.5f ? any_turn : heading);
    case 4: return add_fixed(scene, random_shape(random), raised, any_turn);
    case 5: {  // Steps and ledges.
      const Shape block = random_block(random, {size.x, 0.05f + 0.6f * share, size.z});
      return add_fixed(scene, block, spot, heading);
    }
    case 6: {  // Low ceilings, level or closing on the floor.
      const Quat tilt = rotation_about(z_axis, max(share - 0.3f, 0.0f));
      const Shape roof = random_block(random, {1.5f, 0.05f, size.z + 0.5f});
      return add_fixed(scene, roof, spot + y_axis * (1 + size.y), heading * tilt);
    }
    case 7: {  // Ramps of any steepness.
      const ConvexHull wedge{{{0, 0, -1},
                              {0, 0, 1},
                              {2 * size.x, 0, -1},
                              {2 * size.x, 0, 1},
                              {0, 2 * size.y, -1},
                              {0, 2 * size.y, 1}}};
      return add_fixed(scene, wedge, spot, heading);
    }
    case 8:  // Two thin walls that close to a sharp corner.
      for (const float side : {-1.0f, 1.0f}) {
        const Quat turn = heading * rotation_about(y_axis, side * (0.15f + 0.4f * share));
        const Shape wall = random_block(random, {1.2f, 1.2f, 0.02f});
        add_fixed(scene, wall, spot + rotate(turn, Vec3{1.2f, 1.2f, 0}), turn);
      }
      return;
    default: {
      HeightField field{6, 6, std::vector<float>(36), {3, size.y, 3}};
      for (float& height : field.heights) height = random.between(-0.3f, 0.8f);
      return add_fixed(scene, field, spot, heading);
    }
  }
}

struct Walker {
  BodyId id{};
  CharacterInput input{};
  CharacterState before{};
  std::deque<Vec3> trail{};  ///< Its latest places, while it has only walked on the bare floor.
};

class Room {
 public:
  explicit Room(std::uint64_t seed) : random_(seed), scene_(with_gravity(seed % 3 == 0 ? 30 : 60)) {
    const Vec3 half{half_room, room_height / 2, half_room};
    if (seed % 2 == 0) {
      add_fixed(scene_, box_mesh(half), y_axis * half.y);
    } else {
      for (const Vec3& out : {x_axis, -x_axis, y_axis, -y_axis, z_axis, -z_axis}) {
        const Vec3 slab = half + splat(1.0f) - scaled(abs(out), half + splat(0.5f));
        add_fixed(scene_, Box{slab}, y_axis * half.y + scaled(out, half + splat(0.5f)));
      }
    }
    for (int count = 0; count < 22; ++count) add_obstacle(scene_, random_);
    for (const auto& [x, z] : combinations(std::array{-2.f, 2.f}, std::array{-2.f, 2.f})) {
      walkers_.push_back({scene_.add_character(random_character(random_, {x, 5, z})).value()});
    }
  }

  void tick() {
    std::vector<CharacterCommand> commands;
    for (Walker& walker : walkers_) {
      if (random_.chance(3 * scene_.dt())) walker.input = random_input(random_);
      if (random_.chance(0.004f)) {
        scene_.resize_character(walker.id, {.half_height = random_.between(0.1f, 0.6f)}).value();
        walker.trail.clear();
      }
      walker.before = scene_.character_state(walker.id).value();
      commands.push_back({walker.id, walker.input});
    }
    const std::span<const CharacterReport> reports = scene_.step(commands).characters;
    const std::vector<CharacterReport> kept(reports.begin(), reports.end());
    ASSERT_EQ(kept.size(), walkers_.size());
    for (std::size_t index = 0; index < kept.size(); ++index) check(walkers_[index], kept[index]);
  }

  int character_ticks = 0;
  int grounded_ticks = 0;
  int retraced_trails = 0;

 private:
  void check(Walker& walker, const CharacterReport& report) {
    const CharacterDesc desc = scene_.character_options(walker.id).value();
    const auto story = [&] {
      return label("tick", scene_.tick(), "body", static_cast<int>(walker.id), "radius",
                   desc.radius, "half height", desc.half_height, "from", walker.before.position,
                   "at", walker.before.velocity, "to", desc.position);
    };
    ++character_ticks;
    grounded_ticks += report.grounded ? 1 : 0;
    ASSERT_TRUE(is_clear_and_indoors(desc)) << story();
    ASSERT_TRUE(speed_explains(walker.before, desc, report)) << story();

    const float foot = desc.position.y - desc.half_height - desc.radius;
    const float stride = length(desc.position - walker.before.position);
    if (abs(foot - desc.offset) > 0.002f || stride > desc.radius / 2) walker.trail.clear();
    if (abs(foot - desc.offset) <= 0.002f) walker.trail.push_front(desc.position);
    if (walker.trail.size() > 40) walker.trail.pop_back();
    if (scene_.tick() % 50 != 0) return;

    // These are tried aside, and with the other characters out of the way.
    const Checkpoint present = scene_.save();
    for (const Walker& other : walkers_) scene_.set_enabled(other.id, &other == &walker).value();
    EXPECT_TRUE(can_get_away(desc)) << story();
    EXPECT_TRUE(can_walk_back(walker.trail, desc)) << story();
    scene_.restore(present).value();
  }

  ::testing::AssertionResult is_clear_and_indoors(const CharacterDesc& desc) const {
    const Capsule shrunk{desc.half_height, desc.radius - 0.001f};
    const std::vector<BodyId> met = scene_.overlap(shrunk, desc.position).value();
    for (const BodyId id : met) {
      if (id == desc.id) continue;
      return ::testing::AssertionFailure() << "inside body " << static_cast<int>(id);
    }
    const Vec3& at = desc.position;
    if (abs(at.x) < half_room && abs(at.z) < half_room && at.y > 0 && at.y < room_height) {
      return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << "outside the room";
  }

  /// How far another character, on whose head it stood, can have carried it.
  float ride_of(const CharacterState& before) const {
    for (const Walker& other : walkers_) {
      if (other.id != before.ground_body) continue;
      return max(length(other.before.position - before.ground_position),
                 length(scene_.position(other.id).value() - before.ground_position));
    }
    return 0;
  }

  ::testing::AssertionResult speed_explains(const CharacterState& before, const CharacterDesc& desc,
                                            const CharacterReport& report) const {
    const float dt = scene_.dt();
    const bool dashing = report.dashed || before.dash_ticks > 0;
    const float level_speed =
        max(length(level_part(before.velocity)), dashing ? desc.dash_speed : desc.max_speed);
    const float upright_speed =
        max(abs(before.velocity.y), report.jumped ? desc.jump_velocity : 0) + g * dt;
    // A slanted face can turn a fall or a jump aside, and a slope adds a rise to a level move.
    const float most_level = (level_speed + upright_speed) * dt + desc.offset + ride_of(before);
    const float most_upright = most_level * max(std::tan(desc.max_slope_climb * degree), 1.0f) +
                               max(desc.step_height, desc.snap_to_ground);
    const Vec3 moved = desc.position - before.position;
    // Nor may it gather speed: a dash and a jump that falls through the whole room are the most.
    const float top_speed =
        desc.dash_speed + std::sqrt(desc.jump_velocity * desc.jump_velocity + 2 * g * room_height);
    if (length(level_part(moved)) <= most_level && abs(moved.y) <= most_upright &&
        length(before.velocity) <= top_speed) {
      return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure()
           << label("moved by", moved, "where", most_level, "across and", most_upright,
                    "up or down are explained, at up to", top_speed, "m/s");
  }

  /// Some heading, with or without jumps, must take it a radius away. In a pit of steep faces there
  /// is no ground to jump from, so there it is enough that the mover can lift it out.
  ::testing::AssertionResult can_get_away(const CharacterDesc& desc) {
    const CharacterState start = scene_.character_state(desc.id).value();
    const auto is_away = [&] {
      return length(scene_.position(desc.id).value() - start.position) > desc.radius;
    };
    const auto reset = [&] { scene_.set_character_state(desc.id, start).value(); };
    bool away = false;
    for (int attempt = 0; attempt < 32 && !away; ++attempt) {
      const Vec3 way = rotate(rotation_about(y_axis, static_cast<float>(attempt) * pi / 8), x_axis);
      bool found_ground = false;
      for (int step = 0; step < scene_.ticks_in(1) && !away; ++step) {
        const CharacterInput input{way.x, way.z, attempt >= 16 && step % 20 != 0};
        found_ground = scene_.step_character(desc.id, input)->grounded || found_ground;
        away = is_away();
      }
      reset();
      if (away || found_ground) continue;
      scene_.move_and_slide(desc.id, y_axis + way * (attempt < 16 ? 0.2f : 1.0f)).value();
      away = is_away();
      reset();
    }
    return away ? ::testing::AssertionSuccess() : ::testing::AssertionFailure() << "wedged";
  }

  /// Where it has walked on the level, it can walk the other way.
  ::testing::AssertionResult can_walk_back(const std::deque<Vec3>& trail,
                                           const CharacterDesc& desc) {
    if (trail.empty() || length(trail.back() - desc.position) < 2 * desc.radius) {
      return ::testing::AssertionSuccess();
    }
    ++retraced_trails;
    const auto way_to = [&](const Vec3& place) {
      return level_part(place - scene_.position(desc.id).value());
    };
    for (const Vec3& place : trail) {
      scene_.move_and_slide(desc.id, way_to(place) - y_axis * 0.01f).value();
    }
    if (length(way_to(trail.back())) < desc.radius / 2) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << label("on its way back to", trail.back(), "it stuck at",
                                                  scene_.position(desc.id).value());
  }

  Random random_;
  Scene scene_;
  std::vector<Walker> walkers_;
};

TEST(RandomRooms, CharactersStayClearAndIndoorsKeepToTheirSpeedAndAreNeverWedged) {
  int character_ticks = 0;
  int grounded_ticks = 0;
  int retraced_trails = 0;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    SCOPED_TRACE(label("seed", seed));
    Room room(seed);
    for (int tick = 0; tick < 500; ++tick) ASSERT_NO_FATAL_FAILURE(room.tick());
    character_ticks += room.character_ticks;
    grounded_ticks += room.grounded_ticks;
    retraced_trails += room.retraced_trails;
  }
  EXPECT_EQ(character_ticks, 100'000);
  EXPECT_GT(grounded_ticks, 20'000);
  EXPECT_GT(retraced_trails, 20);
}

}  // namespace
}  // namespace plumb::testing::rooms_test
