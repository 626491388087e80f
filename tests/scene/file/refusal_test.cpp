#include <string>
#include <utility>
#include <vector>

#include "plumb/scene/runner.h"
#include "scene/file/contents.hpp"
#include "scene/support.hpp"
#include "support/random.hpp"

namespace plumb::scene::refusal_test {
namespace {

using namespace std::string_view_literals;

// Pairs of a piece of a file and a part of the message that it must get.
using Cases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string whole(std::string_view file) { return std::string(file); }

std::string in_entity(std::string_view keys) { return with_entities("{" + whole(keys) + "}"); }

std::string in_shape(std::string_view keys) {
  return in_entity(R"("collider": {"shapes": [{)" + whole(keys) + "}]}");
}

std::string in_body(std::string_view keys) {
  return in_entity(R"("collider": {"shapes": [{"sphere": 1}]}, "rigidBody": {)" + whole(keys) +
                   "}");
}

using PackedScene = std::vector<std::uint8_t>;

// Empty if the text does not parse.
PackedScene packed_form_of(std::string_view text) {
  Document document = parse_file(text, "scene.json");
  PackedScene packed(document.error ? 0 : pack({document, 0}, nullptr));
  if (!packed.empty()) pack({document, 0}, packed.data());
  return packed;
}

std::string refusal_of_packed(const PackedScene& packed) {
  Document document{.name = "scene.json"};
  unpack(packed, document);
  entt::registry registry;
  const Result<Scene> loaded = load_document(document, registry);
  if (loaded) return "";
  EXPECT_TRUE(registry.storage<entt::entity>().empty());
  return loaded.error().message;
}

// Each is refused in the same words when it is packed, but for the line and column.
void expect_refusals(std::string (*file)(std::string_view), Cases cases) {
  for (const auto& [piece, part] : cases) {
    const std::string message = refusal_of(file(piece));
    EXPECT_TRUE(contains(message, part));
    const PackedScene packed = packed_form_of(file(piece));
    if (packed.empty()) continue;
    EXPECT_EQ(refusal_of_packed(packed), "scene.json" + message.substr(message.find(": ")));
  }
}

TEST(Refusal, GivesTheFileLineColumnPathEntityAndFix) {
  for (const std::string line_end : {"\n", "\r\n", "\r"}) {
    std::string text = "\xEF\xBB\xBF{\"entities\": [{}, // one";
    text.append(line_end).append(R"({"name": "cart", "children": [)").append(line_end);
    text.append(R"(/* é床 */ {"position": [1, "2", 3]}]}]})");
    EXPECT_EQ(refusal_of(text),
              R"(scene.json:3:27: entities[1].children[0].position[1] (in "cart"): expected a )"
              R"(number, but found the text "2". Remove the quotes.)");
  }
}

TEST(Refusal, OfBrokenSyntax) {
  expect_refusals(whole,
                  {
                      {"", "scene.json:1:1: the file is empty"},
                      {" // nothing\n", "the file is empty"},
                      {"entities: []", "this is not JSON"},
                      {"\x89PNG\r\n\x1A\n\0\0"sv, "scene.json: this is not text"},
                      {"{\"entities\": []}\0 hidden"sv, "this is not text"},
                      {R"({"entities": [{})",
                       "1:17: entities: the file ends too soon. It was cut short, or lacks a ']'"},
                      {R"({"entities": []}})", "1:17: '}' follows the end"},
                      {R"({"entities": []} /* oops)", "1:18: this comment is never closed"},
                      {R"({"entities": [{} {}]})", "1:18: entities: expected a comma or ']'"},
                      {R"({"entities": [,]})", "1:15: entities: a value is missing"},
                      {R"({"entities": [{},,]})", "1:18: entities: a value is missing"},
                      {R"({"entities" []})", "1:13: expected a colon"},
                      {R"({entities: []})", "1:2: expected a key, but found 'entities'"},
                      {"{'entities': []}", "straight double quotes"},
                      {"{“entities”: []}", "Replace “ with \""},
                      {"{\u00A0\"entities\": []}", "invisible"},
                      {"```json\n{}\n```", "Markdown fence"},
                      {"# scene\n{}", "a comment starts with //"},
                  });
  expect_refusals(
      in_entity,
      {
          {R"("static": True)", "entities[0].static: 'True' is not a value"},
          {R"("position": [NaN, 0, 0])", "'NaN' is not a number"},
          {R"("position": [.5, 0, 0])", "'.5' is not a JSON number"},
          {R"("position": [0, 1.5f, 0])",
           "1:32: entities[0].position: '1.5f' is not a JSON number"},
          {R"("position": [01, 0, 0])", "'01' is not a JSON number"},
          {R"("position": [1e999, 0, 0])", "'1e999' is not a JSON number, or is too large"},
          {R"("position": [−1, 0, 0])", "not a minus sign"},
          {"\"name\": \"caf\xE9\"", "entities[0].name: this text is not UTF-8"},
          {R"("name": "C:\work")", "bad escape"},
          {"\"name\": \"open,\n\"static\": true",
           "1:24: entities[0].name: this text has no closing quote"},
      });
}

TEST(Refusal, OfDuplicateKeysAnywhere) {
  expect_refusals(in_entity, {
                                 {R"("static": true, "static": true)",
                                  R"(1:32: entities[0].static: duplicate key "static")"},
                                 {R"("data": {"a b": 1, "c": 2, "\u0061 b": 3})",
                                  R"(entities[0].data["a b"]: duplicate key)"},
                             });
}

TEST(Refusal, OfUnknownMiscasedAndMisplacedKeys) {
  expect_refusals(
      whole,
      {
          {R"({"Entities": []})", R"(Did you mean "entities"?)"},
          {R"({"entities": [], "gravity": [0, 0, 0]})", R"(Move it into "settings")"},
          {R"({"entities": [], "prefabs": {"a": {"nmae": ""}}})", "prefabs.a.nmae: unknown key"},
          {"{}", R"("entities" is missing)"},
      });
  expect_refusals(in_entity, {
                                 {R"("postion": [0, 0, 0])",
                                  R"(unknown key "postion". Did you mean "position"?)"},
                                 {R"("rigid_body": {})", R"(Did you mean "rigidBody"?)"},
                                 {R"("mass": 1)", R"(Move it into "rigidBody")"},
                                 {R"("zzz": 1)", R"(The keys of an entity are "name", "position")"},
                                 {R"("\u001b[2J": 1)", R"(unknown key "\u001b[2J")"},
                                 {R"("collider": {"box": [1, 1, 1]})", "Move it into a shape"},
                             });
  expect_refusals(in_body, {{R"("velocity": [0, 0, 0])", R"(Did you mean "linearVelocity"?)"}});
  expect_refusals(in_shape, {{R"("Sphere": 1)", R"(Did you mean "sphere"?)"}});
}

TEST(Refusal, OfBadValues) {
  expect_refusals(
      whole,
      {
          {"[]", "expected a scene in braces"},
          {R"({"entities": {}})", "expected a list of entities"},
          {R"({"novelty": 1, "version": 2})", "version 2, which is newer"},
          {R"({"entities": [], "settings": {"fixedRate": 3.0000000000000004}})", "found 3.00000"},
          {R"({"entities": [], "settings": {"fixedRate": 59.94}})", "a whole number from 1 to 240"},
      });
  expect_refusals(
      in_entity,
      {
          {R"("position": [1, 2])", "expected 3 numbers, [x, y, z], but found a list of 2"},
          {R"("position": [0, 1e+39, 0])", "position[1]: expected a number from"},
          {R"("rotation": [0, 90, 0])", "Euler angles"},
          {R"("rotation": [0, 0, 0, 0])", "cannot be all zeros"},
          {R"("rotation": [0, 1, 0, 90])", "looks like an axis and an angle"},
          {R"("rotation": [0.707, 0, -0.707, -15])", "looks like an axis and an angle"},
          {R"("rotation": [1, 0, 0, 1.57])", "looks like an axis and an angle"},
          {R"("rotation": [0, 45, 0, 1])", "looks like angles in degrees"},
          {R"("rotation": [90, 0, 1, 0])", "looks like angles in degrees"},
          {R"("scale": [1, 0, 1])", "a scale cannot be 0"},
          {R"("static": "true")", "Remove the quotes"},
          {R"("name": 7)", "Put it in double quotes"},
          {R"("rigidBody": null)", "leave it out"},
          {R"("collider": {})", R"("shapes" is missing)"},
          {R"("collider": {"shapes": []})", "at least one shape"},
      });
  expect_refusals(in_body,
                  {
                      {R"("type": "Dynamic")", R"(Did you mean "dynamic"?)"},
                      {R"("mask": ["Level", "prop"])", R"(Did you mean "Prop"?)"},
                      {R"("layer": 2)", R"(expected one of "Level")"},
                      {R"("restitution": 1.5)", "expected a number from 0 to 1, but found 1.5"},
                  });
  expect_refusals(in_shape,
                  {
                      {"", "exactly one kind"},
                      {R"("sphere": 1, "box": [1, 1, 1])", "exactly one kind"},
                      {R"("sphere": -1)", "expected a number above 0"},
                      {R"("convexHull": [[0, 0, 0]])", "Remove the inner brackets"},
                      {R"("convexHull": [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1])", "a list of 13"},
                      {R"("compound": [{"compound": []}])", "a compound cannot hold another"},
                  });
}

TEST(Refusal, OfBadMeshesFieldsAndFigures) {
  const std::string mesh = R"("trimesh": {"vertices": [0, 0, 0, 0, 0, 1, 1, 0, 0)";
  const std::string field = R"("heightfield": {"rows": 2, "columns": 2, )";
  expect_refusals(
      in_shape,
      {
          {R"("trimesh": {})", R"(trimesh: "vertices" is missing)"},
          {R"("trimesh": {"faces": []})", R"(Did you mean "indices"?)"},
          {mesh + ", 1]}", "a list of 10. Give each 3 numbers"},
          {mesh + ", 1, 1, 1]}", R"(there are 4. Add "indices")"},
          {mesh + R"(], "indices": [1, 2, 3]})",
           "indices[2]: the index 3 is out of range for 3 vertices"},
          {mesh + R"(], "indices": [0, 1.5, 2]})",
           "indices[1]: expected a whole number from 0 to 2"},
          {mesh + R"(], "indices": [0, 1]})", "a list of 2. Give each 3 numbers"},
          {mesh + R"(], "indices": [[0, 1, 2]]})", "Remove the inner brackets"},
          {field + R"("heights": [0, 0, 0, 0]})", R"("size" is missing)"},
          {field + R"("heights": [0], "size": [1, 1]})", "expected 4 heights, but found 1"},
          {field + R"("size": [1]})", "[x, z] or [x, y, z]"},
          {R"("heightfield": {"rows": 2502, "columns": 2001})",
           "more triangles in one mesh than the limit of 10,000,000"},
          {R"("roundBox": [1, 0.1, 1, 0.2])", "shapes[0]: round box radius"},
          {R"("shape2d": {"box": [1, 1], "circle": 1})", "a shape2d must be of exactly one kind"},
          {R"("shape2d": {"box": [1, 1, 1]})", "expected 2 numbers, [hx, hy]"},
          {R"("shape2d": {"polygon": [0, 0, 1, 0, 0, 1, 1, 1]})",
           "polygon: a polygon must not cross"},
          {R"("shape2d": {"circle": 1, "friction": 1})", R"(beside "shape2d")"},
      });
}

std::string among_entities(std::string_view keys) {
  const std::string ball = R"("collider": {"shapes": [{"sphere": 1}]})";
  return R"({"prefabs": {"p": {"name": "spare"}}, "entities": [{"name": "post", )" + ball +
         R"(}, {"name": "door", "rigidBody": {}, "children": [{"name": "knob", )" + ball +
         R"(}, {"name": "twin"}]}, {"name": "twin"}, {"name": "air"}], )" + whole(keys) + "}";
}

std::string in_joint(std::string_view keys) {
  return among_entities(R"("joints": [{)" + whole(keys) + "}]");
}

std::string of_kind(std::string_view keys) {
  return in_joint(R"("a": "post", "b": "door", "kind": )" + whole(keys));
}

TEST(Refusal, OfEntitiesThatCannotBeJoined) {
  expect_refusals(
      in_joint,
      {
          {R"("kind": "ball", "a": "post", "b": "Door")",
           R"(joints[0].b: no entity is named "Door". Did you mean "door"?)"},
          {R"("kind": "ball", "a": "twin", "b": "door")",
           R"(joints[0].a: 2 entities are named "twin", such as entities[1].children[1] and entities[2].)"},
          {R"("kind": "ball", "a": "post", "b": "spare")", "in a prefab"},
          {R"("kind": "ball", "a": "post", "b": "air")",
           "joints[0]: its second entity, b, has no body"},
          {R"("kind": "ball", "a": "knob", "b": "door")", "of the same body"},
          {R"("kind": "ball", "a": "door")", "name a fixed collider as the other"},
          {R"("kind": "ball", "a": 1, "b": 2)", "expected the name of an entity"},
          {R"("type": "ball", "a": "post", "b": "door")", R"(Did you mean "kind"?)"},
          {R"("a": "post", "b": "door")", R"("kind" is missing)"},
      });
  expect_refusals(among_entities,
                  {
                      {R"("ignoredPairs": [["post", "dor"]])",
                       R"(ignoredPairs[0][1]: no entity is named "dor")"},
                      {R"("ignoredPairs": ["post", "door"])", "expected 2 names of entities"},
                      {R"("ignoredPairs": [["knob", "door"]])",
                       "ignoredPairs[0]: its two entities are of the same"},
                  });
}

TEST(Refusal, OfOptionsThatAJointCannotUse) {
  expect_refusals(
      of_kind,
      {
          {R"("Hinge")", R"(Did you mean "hinge"?)"},
          {R"("rope", "limits": [0, 1])",
           R"(joints[0].limits: a rope joint takes no "limits", which is for a ball or a hinge or a)"},
          {R"("hinge", "stiffness": 0)", R"(in its "motor")"},
          {R"("hinge", "limits": [1, 0])", "Write [min, max]"},
          {R"("hinge", "axis": [0, 0, 0])", "cannot be all zeros"},
          {R"("hinge", "at": [0, 0, 0], "anchorB": [0, 0, 0])", R"("at" already gives "anchorB")"},
          {R"("hinge", "motor": {"position": 1})", R"(motor: "stiffness" is missing)"},
          {R"("hinge", "motor": {"stiffness": 1})", R"(motor: "position" is missing)"},
          {R"("hinge", "motor": {"position": 1, "stiffness": 0})", "nothing would pull"},
          {R"("hinge", "motor": {"maxTorque": 1})", R"(Write "maxForce")"},
          {R"("hinge", "motor": {"rotation": [0, 0, 0, 1]})", R"(takes "velocity" or "position")"},
          {R"("ball", "motor": {"velocity": 1})", R"(takes "angularVelocity" or "rotation")"},
          {R"("ball", "coneLimit": 45)", "Angles are in radians"},
          {R"("ball", "twistLimits": [-30, 30])", "Angles are in radians"},
          {R"("spring")", R"("stiffness" is missing)"},
          {R"("rope", "length": 1, "maxLength": 1)", "Remove one of the two"},
          {R"("rope", "id": 3}, {"kind": "rope", "a": "post", "b": "door", "id": 3)",
           "joints[1]: joint 3 exists"},
          {R"("rope", "id": 4294967295}, {"kind": "rope", "a": "post", "b": "door")",
           "joints[1]: id must be given"},
      });
}

TEST(Refusal, OfARagdollThatDoesNotFitItsSkeleton) {
  EXPECT_TRUE(contains(refusal_of(in_entity(R"("ragdoll": {})")), R"(no bone like "hips")"));
  EXPECT_TRUE(contains(refusal_of(in_entity(R"("ragdoll": {"bones": [{"bone": "tail"}]})")),
                       R"(bone "tail" is not the name of any of its descendants)"));
}

TEST(Refusal, OfWhatOnlyBakingOrTheEngineFinds) {
  const std::string flat = R"({"convexHull": [0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0]})";
  const std::string ball = R"("collider": {"shapes": [{"sphere": 1}]})";
  const std::string seven = R"("rigidBody": {"id": 7}, )" + ball;
  expect_refusals(
      in_entity,
      {
          {R"("rigidBody": {}, )" + ball +
               R"(, "children": [{"name": "fin", "collider": {"shapes": [)" + "{\"sphere\": 1},\n" +
               flat + "]}}]",
           R"(2:1: entities[0].children[0].collider.shapes[1] (in "fin"): )"},
          {R"("name": "egg", "scale": [1, 2, 1], )" + ball,
           R"(shapes[0] (in "egg"): a sphere needs)"},
          {R"("scale": [1e-5, 1e-5, 1e-5], )" + ball, "entities[0].collider.shapes[0]: "},
          {R"("rigidBody": {})", "entities[0]: a rigid body needs a shape"},
          {R"("scale": [1e4, 1, 1], "children": [{"position": [1e4, 0, 0]}])",
           "children[0]: its position"},
          {R"("character": {"id": 7}, "children": [{)" + seven + "}]", "id 7 is in use"},
          {R"("character": {"radius": 0.001}, "scale": [0.01, 0.01, 0.01])",
           "entities[0].character: radius"},
          {R"("character": {"id": 4294967295}, "children": [{)" + ball + "}]", "id must be given"},
          {seven + R"(, "children": [{)" + seven + "}]", "entities[0].children[0].rigidBody: "},
      });
  expect_refusals(
      whole, {
                 {R"({"entities": [], "prefabs": {"p": {"collider": {"shapes": [)" + flat + "]}}}}",
                  "prefabs.p.collider.shapes[0]: "},
                 {R"({"joints": [{"kind": "rope", "a": "a", "b": "b"}], "entities": [)"
                  R"({"name": "a", "position": [-9e5, 0, 0], )" +
                      ball + R"(}, {"name": "b", "position": [9e5, 0, 0], )" + ball + "}]}",
                  "joints[0]: length"},
                 {R"({"entities": [], "prefabs": {"p": {)" + seven + "}}}", "copies of a prefab"},
             });
}

TEST(Refusal, OfPackedBytesThatAreMalformed) {
  const PackedScene whole =
      packed_form_of(of_kind(R"("hinge", "limits": [0, 1], "collide": true)"));
  ASSERT_EQ(refusal_of_packed(whole), "");
  for (auto end = whole.begin(); end != whole.end(); ++end) {
    EXPECT_TRUE(contains(refusal_of_packed({whole.begin(), end}), "the packed value is cut short"));
  }
  const std::pair<PackedScene, std::string_view> cases[] = {
      {{PLUMB_PACKED_BYTES + 1}, "scene.json: the packed value has an unknown tag, at byte 0."},
      {{PLUMB_PACKED_NULL, 0}, "goes on after its end, at byte 1"},
      {{PLUMB_PACKED_FLOATS, 3, 0, 0, 0, 0, 0, 0}, "is cut short, at byte 5"},
      {{PLUMB_PACKED_FLOATS, 4, 0, 0, 0, 0, 0, 0x80, 0xFF}, "[0]: '-Infinity' is not a number"},
      {{PLUMB_PACKED_OBJECT, 2, 0, 0, 0, PLUMB_PACKED_TRUE, 0}, "a key that is not text"},
      {{PLUMB_PACKED_OBJECT, 5, 0, 0, 0, PLUMB_PACKED_TEXT, 0, 0, 0, 0}, "cut short, at byte 10"},
  };
  for (const auto& [bytes, part] : cases) EXPECT_TRUE(contains(refusal_of_packed(bytes), part));

  // Whatever the damage, it loads or is refused. The sanitizers see the rest.
  testing::Random random(1);
  for (int round = 0; round < 2000; ++round) {
    PackedScene damaged = whole;
    damaged[random.below(static_cast<std::uint32_t>(whole.size()))] =
        static_cast<std::uint8_t>(random.below(round % 2 == 0 ? 12 : 256));
    const std::string message = refusal_of_packed(damaged);
    EXPECT_TRUE(message.empty() || message.starts_with("scene.json: ")) << message;
  }
}

}  // namespace
}  // namespace plumb::scene::refusal_test
