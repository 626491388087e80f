#include <string>
#include <variant>

#include "plumb/scene/scene.hpp"
#include "scene/support.hpp"
#include "scene/text.hpp"
#include "support/random.hpp"

namespace plumb::scene::format_test {
namespace {

using plumb::testing::Random;

constexpr const char* gameplay = "version-1-gameplay.json";

std::string sample(const std::string& name = "version-1.json") {
  return testing::read_file(testing::source_path("tests/scene/samples/" + name));
}

TEST(Version1, GivesItsSettingsAndEntities) {
  entt::registry registry;
  const Scene scene = parse_scene(sample(), "sample", registry).value();
  const RunnerSettings& settings = scene.settings;
  EXPECT_TRUE(settings.fixed_clock && !settings.two_d && !settings.sleep);
  EXPECT_EQ(settings.fixed_rate, 30);
  EXPECT_EQ(settings.max_steps_per_frame, 3);
  EXPECT_EQ(settings.substep_rate, 120);
  EXPECT_EQ(settings.gravity, (Vec3{0, -20, 0}));
  ASSERT_EQ(scene.entities.size(), 3U);
  EXPECT_EQ(registry.get<Name>(scene.entities[0]).text, "床");
  EXPECT_TRUE(registry.all_of<Static>(scene.entities[0]));
  EXPECT_EQ(
      registry.get<Data>(scene.entities[0]).json,
      R"({"note":"Every release must read this file, so never edit it.","tags":[1.50,null]})");
  EXPECT_EQ(registry.get<Transform>(scene.entities[1]),
            (Transform{{0, 2, 0}, {0, 1, 0, 0}, {2, 2, 2}}));
  EXPECT_EQ(registry.get<Name>(scene.entities[2]).text, R"(a "lamp" // not a comment, ])");
  EXPECT_TRUE(registry.get<Parent>(scene.entities[2]).entity == scene.entities[1]);
}

TEST(Version1, GivesItsBody) {
  const BodyDesc body = describe(sample()).bodies.at(0).desc;
  EXPECT_EQ(body.id, BodyId{70});
  EXPECT_EQ(body.linear_velocity, (Vec3{1, 0, 0}));
  EXPECT_EQ(body.angular_velocity, (Vec3{0, 2, 0}));
  EXPECT_EQ(body.mass, 8.0f);
  EXPECT_EQ(body.center_of_mass, (Vec3{0, -0.5f, 0}));
  EXPECT_EQ(body.inertia, (Vec3{1, 2, 3}));
  EXPECT_EQ((Vec3{body.linear_damping, body.angular_damping, body.gravity_scale}),
            (Vec3{0.5f, 0.75f, 2}));
  EXPECT_EQ(body.lock_translation, AxisLocks{.x = true});
  EXPECT_EQ(body.lock_rotation, (AxisLocks{true, true, true}));
  EXPECT_TRUE(body.ccd && !body.can_sleep);
  EXPECT_EQ(body.user_data, 9007199254740991.0);
}

TEST(Version1, GivesItsShapes) {
  const std::vector<ColliderDesc> shapes = describe(sample()).bodies.at(0).colliders;
  ASSERT_EQ(shapes.size(), 3U);
  const auto material = [](const ColliderDesc& shape) {
    return std::tuple{shape.density,       shape.friction,         shape.restitution,
                      shape.friction_rule, shape.restitution_rule, shape.layer,
                      shape.mask};
  };
  EXPECT_EQ(material(shapes[0]),
            std::tuple(5, 1, 0.5f, CombineRule::Min, CombineRule::Average, Layer::Debris, 0));
  EXPECT_EQ(material(shapes[1]), std::tuple(3, 2, 0.125f, CombineRule::Multiply, CombineRule::Max,
                                            Layer::Enemy, 0x8001));
  EXPECT_EQ(shapes[2].friction, 3);
  EXPECT_EQ(shapes[0].pose.position, (Vec3{0, 1, 0}));
  EXPECT_EQ(shapes[1].pose, (Pose{{1.5f, 0, 0}, {0, 0, 1, 0}}));
  EXPECT_EQ(std::get<Capsule>(shapes[1].shape).radius, 0.25f);
  EXPECT_EQ(std::get<ConvexHull>(shapes[2].shape).points.at(3), (Vec3{0, 0, 2}));
}

TEST(Version1, GivesItsMeshesAndSurfaces) {
  const std::vector<DescribedBody> bodies = describe(sample(gameplay)).bodies;
  const std::vector<ColliderDesc>& level = bodies.at(0).colliders;
  const auto& mesh = std::get<TriangleMesh>(level.at(0).shape);
  EXPECT_EQ(mesh.vertices.at(3), (Vec3{4, 1, 4}));
  EXPECT_EQ(mesh.indices, (std::vector<std::uint32_t>{0, 1, 2, 2, 1, 3}));
  const auto& field = std::get<HeightField>(level.at(1).shape);
  EXPECT_EQ(std::tuple(field.rows, field.columns, field.heights.at(4), field.size),
            std::tuple(2U, 3U, 4, Vec3{8, 0.5f, 6}));
  EXPECT_EQ(level[1].surface_velocity, (Vec3{0, 0, 2}));
  EXPECT_EQ(level[1].rolling_resistance, 0.25f);
  EXPECT_TRUE(level.at(2).sensor && !level[1].sensor);
  const ColliderDesc& cart = bodies.at(1).colliders.at(0);
  EXPECT_EQ(std::get<RoundBox>(cart.shape).radius, 0.125f);
  EXPECT_EQ(cart.rolling_resistance, 0.5f);
  EXPECT_TRUE(bodies[1].desc.one_way && bodies[1].desc.enabled && !bodies.at(3).desc.enabled);
}

TEST(Version1, GivesItsJoints) {
  const Described found = describe(sample(gameplay));
  ASSERT_EQ(found.joints.size(), 4U);
  const JointDesc& ball = found.joints[0];
  EXPECT_EQ(ball.frame_b.position, (Vec3{0, 1, 0}));
  EXPECT_EQ(
      ball.motor,
      (JointMotor{.stiffness = 1, .angular_velocity = {1, 2, 3}, .rotation = Quat{0, 0, 1, 0}}));
  const JointDesc& axle = found.joints[1];
  EXPECT_EQ(axle.frame_a, (Pose{{2, 0, 0}, {0, 1, 0, 0}}));
  EXPECT_EQ(axle.motor, (JointMotor{2, 30, 1, 40, 5}));
  EXPECT_EQ(axle.limits, (JointLimits{-7, 8}));
  EXPECT_EQ(found.joints[2].length, 3.0f);
  EXPECT_EQ(found.joints[3].length, 4.0f);
  EXPECT_EQ(found.ignored_pairs.at(0), std::pair(BodyId{1}, BodyId{3}));
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  EXPECT_TRUE(contains(text, from));
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

TEST(Leniency, AFileAsPeopleSaveItLoadsLikeACleanOne) {
  const std::string clean = sample();
  const std::string wanted = fingerprint(clean);
  ASSERT_TRUE(wanted.starts_with("床 "));
  const std::string commented = replaced(clean, "\n", " // it's \"odd\", ] /*\n");
  for (const std::string& variant : {
           "\xEF\xBB\xBF" + clean,
           commented,
           replaced(commented, "\n", "\r\n"),
           replaced(commented, "\n", "\r"),
           replaced(clean, "\":", "\" /* ü, \" // \n */ :\t"),
           replaced(replaced(clean, " }", ", }"), "0]", "0 , /* , */ ]"),
           replaced(clean, "null]", "null, // last\n]"),
           replaced(clean, "\"fixedRate\": 30", "\"fixed\\u0052ate\": 3.0e1"),
           replaced(clean, "🛒", "\\ud83d\\uded2"),
           clean + "// no line break after this",
       }) {
    EXPECT_EQ(fingerprint(variant), wanted) << variant;
  }
}

std::string utf16_bytes(std::u16string_view units, unsigned first_shift) {
  std::string bytes;
  for (const unsigned unit : units) {
    bytes += {static_cast<char>(unit >> first_shift), static_cast<char>(unit >> (8 - first_shift))};
  }
  return bytes;
}

TEST(Leniency, AQuaternionOfAnyLengthOpens) {
  for (const std::string rotation :
       {"0, 1, 0, 1", "0, 0.7, 0, 0.7", "0, 1, 0, 2", "1, 1, 1, 1", "0, 3, 0, 4", "0, 707, 0, 707",
        "0, 0, 0, 90", "0, 2, 0, 0", "0, 0.1, 0, 9", "0, 0.62, 0, 0.785", "0, 1e-3, 0, 1e-3"}) {
    entt::registry registry;
    const std::string text = R"({"entities": [{"rotation": [)" + rotation + "]}]}";
    EXPECT_TRUE(parse_scene(text, "scene", registry).ok()) << rotation;
  }
}

TEST(Leniency, Utf16LoadsInEitherOrderIfItIsMarkedAndWhole) {
  const std::string wanted = fingerprint(with_entities(R"({"name": "aé床🛒"})"));
  const std::u16string marked = u"\uFEFF{\"entities\": [{\"name\": \"aé床🛒\"}]}\r\n";
  for (const unsigned first_shift : {0U, 8U}) {
    const std::string bytes = utf16_bytes(marked, first_shift);
    EXPECT_EQ(fingerprint(bytes), wanted);
    EXPECT_TRUE(contains(refusal_of(bytes.substr(2)), "UTF-16 with no byte-order mark"));
    EXPECT_TRUE(contains(refusal_of(bytes.substr(0, bytes.size() - 1)), "its length is odd"));
    for (std::size_t at = 1; at <= marked.size(); ++at) {
      for (const char16_t half : {char16_t{0xD800}, char16_t{0xDBFF}, char16_t{0xDC00}}) {
        const std::string broken =
            utf16_bytes(std::u16string(marked).insert(at, 1, half), first_shift);
        EXPECT_TRUE(contains(refusal_of(broken), "half a surrogate pair")) << at;
      }
    }
  }
}

void mutate(std::string& text, Random& random) {
  static constexpr std::array splices{"{",        "}",
                                      "[",        "]",
                                      ",",        ":",
                                      "\"",       "\\",
                                      "/*",       "//",
                                      "\n",       "-",
                                      "0",        "1e39",
                                      "1e-46",    "e9",
                                      "e-7",      "99999",
                                      "null",     "true",
                                      "[]",       "{}",
                                      "\xFF",     "\x1B[2J",
                                      "\xC2\x9B", "\"\\u001b\":1,"};
  const std::size_t at = random.below(text.size());
  const std::size_t digit = text.find_first_of("0123456789", at);
  const char* splice = splices.at(random.below(splices.size()));
  switch (random.below(8)) {
    case 0: text[at] = static_cast<char>(random.bits()); break;
    case 1: text.erase(at + 1, random.below(40)); break;
    case 2: text.insert(at, splice); break;
    case 3: text.insert(at, text.substr(random.below(text.size()), 30)); break;
    case 4: text.insert(std::min(digit, text.size() - 1) + 1, splice); break;
    case 5: text.replace(std::min(digit, text.size()), 1, splice); break;
    default: {
      // Still a number, so that damage also reaches the baking and the engine.
      const int exponent = static_cast<int>(random.below(17)) - 8;
      const std::size_t end = std::min(text.find_first_of(",] ", digit), text.size());
      text.insert(end, "e" + std::to_string(exponent));
    }
  }
}

// `error_of` itself expects that what loads runs, and that a refusal changes nothing.
void expect_damage_to_be_handled(const std::string& clean) {
  Random random(2);
  int loaded = 0;
  for (int round = 0; round < 6000; ++round) {
    std::string text = clean;
    for (std::uint32_t count = 1 + random.below(2); count > 0; --count) mutate(text, random);
    const std::string message = refusal_of(text);
    loaded += message.empty() ? 1 : 0;
    ASSERT_TRUE(message.empty() || message.starts_with("scene.json:")) << text;
    ASSERT_EQ(message, printable(message)) << text;
  }
  EXPECT_GT(loaded, 200);
  EXPECT_LT(loaded, 3000);
}

TEST(Mutation, ADamagedFileRunsOrIsRefusedInPrintableWords) {
  expect_damage_to_be_handled(sample());
  expect_damage_to_be_handled(sample(gameplay));
}

TEST(Mutation, EveryTruncationIsRefused) {
  const std::string clean = sample();
  for (std::size_t size = 0; size <= clean.rfind('}'); ++size) {
    ASSERT_NE(refusal_of(clean.substr(0, size)), "") << size;
  }
}

}  // namespace
}  // namespace plumb::scene::format_test
