#include "characters/course.hpp"

#include <algorithm>
#include <cmath>

#include "gameplay/slabs.hpp"

namespace plumb::testing {
namespace {

Shape block_of(Stuff stuff, const Vec3& half) {
  return stuff == Stuff::Boxes ? Shape(Box{half}) : Shape(box_mesh(half));
}

/// As long along x as a square of that size is when it is tilted about z.
HeightField plane_field(const Vec3& normal, float half) {
  constexpr int samples = 21;
  HeightField field{samples, samples, {}, {2 * half * normal.y, 1, 2 * half}};
  const auto share = [](int index) { return static_cast<float>(index) / (samples - 1) - 0.5f; };
  for (int row = 0; row < samples; ++row) {
    for (int column = 0; column < samples; ++column) {
      const Vec3 point = scaled(field.size, {share(column), 0, share(row)});
      field.heights.push_back(-dot(point, normal) / normal.y);
    }
  }
  return field;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Variant& variant) {
  constexpr std::array stuffs{"boxes", "meshes", "height fields"};
  return out << variant.rate << " Hz, heading " << variant.heading << ", on "
             << stuffs[static_cast<std::size_t>(variant.stuff)]
             << (variant.motor ? ", by the motor" : ", by the mover");
}

std::vector<Variant> with_motor() {
  std::vector<Variant> variants;
  for (const auto& [rate, heading] :
       combinations(tick_rates, std::array{0.f, 90.f, 225.f, 163.f})) {
    variants.push_back({rate, heading, Stuff::Boxes});
    variants.push_back({rate, heading, Stuff::Meshes});
  }
  return variants;
}

std::vector<Variant> with_motor_or_mover() {
  std::vector<Variant> variants = with_motor();
  for (Variant variant : with_motor()) {
    variant.motor = false;
    variants.push_back(variant);
  }
  return variants;
}

std::vector<Variant> and_fields(std::vector<Variant> variants) {
  for (std::size_t index = variants.size(); index-- > 0;) {
    if (variants[index].stuff != Stuff::Meshes) continue;
    variants.push_back(variants[index]);
    variants.back().stuff = Stuff::Fields;
  }
  return variants;
}

CharacterDesc runner(float max_speed) {
  return {.radius = 0.3f,
          .half_height = 0.6f,
          .max_speed = max_speed,
          .ground_accel = 1e6f,
          .ground_decel = 1e6f};
}

Vec3 slope_normal(float degrees) {
  return {-std::sin(degrees * degree), std::cos(degrees * degree), 0};
}

Course::Course(const Variant& variant)
    : Scene(with_gravity(variant.rate)),
      variant_(variant),
      trace_(__FILE__, __LINE__, label(variant)),
      turn_(rotation_about(y_axis, variant.heading * degree)) {}

BodyId Course::add_block(const Vec3& lower, const Vec3& upper, BodyDesc desc) {
  desc.shape = block_of(variant_.stuff, (upper - lower) * 0.5f);
  desc.position = to_world((lower + upper) * 0.5f);
  desc.rotation = turn_;
  desc.layer = Layer::Level;
  return add(desc);
}

BodyId Course::add_face(const Vec3& centre, const Vec3& normal, float half) {
  BodyDesc desc{.type = BodyType::Static, .layer = Layer::Level};
  if (variant_.stuff == Stuff::Fields) {
    desc.shape = plane_field(normal, half);
    desc.position = to_world(centre);
    desc.rotation = turn_;
  } else {
    desc.shape = block_of(variant_.stuff, {half, 0.5f, half});
    desc.position = to_world(centre - normal * 0.5f);
    desc.rotation = turn_ * rotation_about(cross(y_axis, normal), std::acos(normal.y));
  }
  return add(desc);
}

BodyId Course::add_crate(const Vec3& centre, const Vec3& half, BodyDesc desc) {
  desc.shape = Box{half};
  desc.position = to_world(centre);
  desc.rotation = turn_;
  return add(desc);
}

void Course::spawn(const Vec3& foot, CharacterDesc desc) {
  desc.position = to_world(foot) + y_axis * (desc.half_height + desc.radius);
  desc.motor = variant_.motor;
  player = add_character(desc).value();
}

void Course::stand(const Vec3& ground, const CharacterDesc& desc) {
  spawn(ground + y_axis * skin, desc);
  EXPECT_TRUE(walk().grounded) << "after its first tick, at " << foot();
}

CharacterReport Course::play(const CharacterInput& input) {
  const Vec3 stick = to_world({input.move_x, 0, input.move_z});
  const std::array<CharacterCommand, 2> commands{
      {rival, {player, {stick.x, stick.z, input.jump, input.dash, input.drop}}}};
  const StepResult result = step(commands);
  raised_.insert(raised_.end(), result.events.begin(), result.events.end());
  for (const CharacterReport& report : result.characters) {
    if (report.id == player) return report;
  }
  return {};
}

CharacterReport Course::walk(const Vec3& stick) {
  if (variant_.motor) return play({stick.x, stick.z});
  falling_speed_ += g * dt();
  const Vec3 wanted = stick * character_options(player)->max_speed - y_axis * falling_speed_;
  const CharacterMove move = move_and_slide(player, to_world(wanted * dt())).value();
  if (move.grounded) falling_speed_ = 0;
  play();
  return {.id = player, .grounded = move.grounded, .ground_normal = move.ground_normal};
}

int Course::walk_for(float seconds, const Vec3& stick) {
  int airborne = 0;
  for (int left = ticks_in(seconds); left > 0; --left) airborne += walk(stick).grounded ? 0 : 1;
  return airborne;
}

float Course::play_for(float seconds, const CharacterInput& input) {
  float highest = foot().y;
  for (int left = ticks_in(seconds); left > 0; --left) {
    play(input);
    highest = std::max(highest, foot().y);
  }
  return highest;
}

Vec3 Course::foot() const {
  const CharacterDesc options = character_options(player).value();
  return place(player) - y_axis * (options.half_height + options.radius);
}

int Course::seen(EventType type, BodyId other) const {
  return static_cast<int>(std::ranges::count_if(raised_, [&](const Event& event) {
    return event.type == type && event.a == std::min(player, other) &&
           event.b == std::max(player, other);
  }));
}

}  // namespace plumb::testing
