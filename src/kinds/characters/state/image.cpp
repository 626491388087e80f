// The characters' canonical state: its share of an image, of a snapshot and of the hash.

#include "base/hash.hpp"
#include "kinds/characters/state/checks.hpp"
#include "kinds/characters/state/lookup.hpp"
#include "plumb/limits.hpp"
#include "world/snapshot/checks.hpp"

namespace plumb::characters {
namespace {

// Above the seeds of the other tables.
constexpr std::uint64_t record_seed = std::uint64_t{4} << 40U;
constexpr std::uint64_t touches_seed = std::uint64_t{5} << 40U;

bool is_plain_upright_capsule(const BodyImage& body) {
  const BodyPlan& plan = body.plan;
  if (plan.parts.size() != 1) return false;
  const BodyPlan::Part& part = plan.parts[0];
  return plan.info.type == BodyType::Kinematic && !body.status.awake && !plan.info.one_way &&
         plan.velocity == Vec3{} && plan.angular_velocity == Vec3{} && plan.pose.rotation.x == 0 &&
         plan.pose.rotation.z == 0 && part.info.enabled && part.info.part == 0 &&
         part.shape.kind == ShapeKind::Capsule && !part.info.sensor &&
         part.info.position == Vec3{} && part.shape.pose.rotation == Quat{};
}

}  // namespace

CharactersImage CharacterKind::capture(const Characters& characters) {
  CharactersImage image{std::vector<Character>(characters.by_id.size()),
                        {characters.touches.begin(), characters.touches.end()}};
  for (std::uint32_t index = 0; index < characters.by_id.size(); ++index) {
    image.list[index] = characters.records[characters.by_id[index].slot];
  }
  return image;
}

void CharacterKind::build(State& state, const Image& image) {
  Bodies& bodies = state.tables.bodies;
  for (const Character& source : image.list) {
    Character character = source;
    adopt_options(character, source.options);
    characters_of(state).insert(character);
    const Slot body = bodies.find(source.options.id);
    bodies.info.edit(body).owner = owner;
    bodies.carrier.edit(body) = source.state.ground_body;
  }
  for (const BodyPairKey key : image.touches) characters_of(state).touches.push_back(key);
}

Status CharacterKind::check(const Image& image, std::span<const BodyImage> bodies) {
  const BodyImage* body = bodies.data();
  const BodyImage* const end = body + bodies.size();
  for (const Character& character : image.list) {
    const BodyId id = character.options.id;
    while (body != end && body->plan.info.id < id) ++body;
    Check check;
    check.that(body != end && body->plan.info.id == id && is_plain_upright_capsule(*body),
               "a character",
               "must be in order of id, and be an upright kinematic capsule at rest");
    check_options(check, character.options);
    check_fields(check, character.state);
    snapshot::check_unit(check, "ground_rotation", character.state.ground_rotation);
    check.position("trail", character.trail)
        .number("weight", character.weight, 0, limits::max_force);
    if (check.failed()) return snapshot::fault_in(snapshot::body_name(id), check);
    ++body;
  }
  return {};
}

// Each step writes them all, so nothing is kept from one hash to the next.
std::uint64_t CharacterKind::hash(const Characters& characters) {
  const PagedList<BodyPairKey>& touches = characters.touches;
  std::uint64_t sum = 0;
  if (!touches.empty())
    sum = hash_bytes(touches.data(), touches.size() * sizeof(BodyPairKey), touches_seed);
  for (const Character& character : characters.records) {
    // A new member stops this from compiling: unless it is derived, add it to the manifest.
    [[maybe_unused]] const auto& [options, state, trail, weight, derived_slopes] = character;
    Packed packed;
    pack(packed, character);
    sum += packed.hash(record_seed);
  }
  return sum;
}

}  // namespace plumb::characters
