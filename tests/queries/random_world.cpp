#include "queries/random_world.hpp"

#include <iterator>
#include <limits>

#include "support/random_shapes.hpp"
#include "support/test_meshes.hpp"

namespace plumb::testing {
namespace {

template <class Variant>
Variant any_convex(Random& random) {
  switch (random.below(6)) {
    case 0: return RoundBox{random.vector(0.2f, 0.8f), random.between(0.02f, 0.2f)};
    case 1: return Cylinder{random.between(0.1f, 0.8f), random.between(0.1f, 0.8f)};
    case 2: return Box{random.vector(0.05f, 0.8f)};
    case 3: return Sphere{random.between(0.05f, 0.6f)};
    case 4: return Capsule{random.between(0.05f, 0.6f), random.between(0.05f, 0.4f)};
    default: return random_rock(random);
  }
}

template <class Variant>
Variant any_single(Random& random, bool meshes) {
  if (!meshes || random.chance(0.6f)) return any_convex<Variant>(random);
  if (random.chance(0.5f))
    return soup_of(random.chance(0.5f) ? cube_shell(1) : sheet(4, 0.6f, 0.3f));
  HeightField field{4, 5, {}, {3, 0.5f, 2}};
  for (int sample = 0; sample < 20; ++sample) field.heights.push_back(random.between(-1, 1));
  return field;
}

Shape any_shape(Random& random, bool meshes) {
  if (random.chance(0.8f)) return any_single<Shape>(random, meshes);
  Compound compound;
  for (std::uint32_t left = 2 + random.below(2); left > 0; --left) {
    CompoundPart& part = compound.parts.emplace_back();
    part.shape = any_single<PartShape>(random, meshes);
    part.position = random.vector(-0.7f, 0.7f);
    part.rotation = random.rotation();
    if (random.chance(0.2f)) part.layer = Layer::Enemy;
    if (random.chance(0.1f)) part.sensor = true;
  }
  return compound;
}

}  // namespace

RandomWorld::RandomWorld(std::uint64_t seed)
    : random(seed), world(World::create({.gravity = {}}).value()) {
  for (int count = 0; count < 40; ++count) add_body();
}

void RandomWorld::add_body() {
  BodyDesc desc{.type = static_cast<BodyType>(random.below(3))};
  desc.shape = any_shape(random, desc.type != BodyType::Dynamic);
  desc.position = random.vector(-4, 4);
  desc.rotation = random.rotation();
  if (random.chance(0.5f)) desc.linear_velocity = random.vector(-5, 5);
  if (random.chance(0.5f)) desc.angular_velocity = random.vector(-5, 5);
  if (random.chance(0.2f)) desc.center_of_mass = random.vector(-0.2f, 0.2f);
  if (random.chance(0.3f)) desc.layer = Layer::Enemy;
  if (random.chance(0.2f)) desc.mask = 0;
  desc.sensor = random.chance(0.1f);
  desc.one_way = random.chance(0.1f);
  bodies[world.add_body(desc).value()] = desc;
}

void RandomWorld::churn() {
  for (int change = 0; change < 10; ++change) {
    auto& [id, desc] = *std::next(bodies.begin(), random.below(bodies.size()));
    switch (random.below(7)) {
      case 0: add_body(); break;
      case 1:
        world.remove_body(id).value();
        bodies.erase(BodyId{id});
        break;
      case 2: world.set_position(id, random.vector(-4, 4)).value(); break;
      case 3: world.set_rotation(id, random.rotation()).value(); break;
      case 4: world.sleep(id); break;
      case 5:
        desc.enabled = !desc.enabled;
        world.set_enabled(id, desc.enabled).value();
        break;
      default: world.step();
    }
  }
}

Question::Question(Random& random)
    : shape(any_shape(random, false)),
      from(random.vector(-5, 5)),
      direction(random.vector(-2, 2) - from),
      max_distance(random.between(0, 10)),
      rotation(random.rotation()) {
  if (random.chance(0.3f)) max_distance = std::numeric_limits<float>::infinity();
  if (random.chance(0.2f)) mask = layer_mask(random.chance(0.5f) ? Layer::Prop : Layer::Enemy);
  for (std::uint32_t left = random.below(4); left > 0; --left) {
    exclude.push_back(static_cast<BodyId>(random.below(60)));
  }
  include_sensors = random.chance(0.3f);
}

Answers ask(const World& world, const Question& question, const Checkpoint* at) {
  const QueryOptions options = question.options(at);
  const Vec3& from = question.from;
  return {world.raycast(from, question.direction, question.max_distance, options).value(),
          world.raycast_all(from, question.direction, question.max_distance, options).value(),
          world.shape_cast(question.shape, from, question.direction, question.max_distance, options)
              .value(),
          world.overlap(question.shape, from, options).value()};
}

std::vector<Question> random_questions(Random& random, int count) {
  std::vector<Question> questions;
  for (; count > 0; --count) questions.emplace_back(random);
  return questions;
}

std::vector<Answers> ask(const World& world, const std::vector<Question>& questions,
                         const Checkpoint* at) {
  std::vector<Answers> answers;
  answers.reserve(questions.size());
  for (const Question& question : questions) answers.push_back(ask(world, question, at));
  return answers;
}

}  // namespace plumb::testing
