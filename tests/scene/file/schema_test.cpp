// Keeps the schema in step with the reader: for each key it makes values on both sides of what
// the schema allows, and expects the reader to agree.

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "scene/support.hpp"

namespace plumb::scene::schema_test {
namespace {

using Json = nlohmann::json;

const Json& schema() {
  static const Json parsed =
      Json::parse(testing::read_file(testing::source_path("schema/scene.schema.json")));
  return parsed;
}

Json resolved(const Json& rule) {
  if (!rule.contains("$ref")) return rule;
  return schema().at(Json::json_pointer(rule.at("$ref").get<std::string>().substr(1)));
}

struct Section {
  std::string rule;   // In the schema.
  std::string place;  // In the scene.
};

const std::vector<Section>& sections() {
  static const std::vector<Section> all{
      {"", ""},
      {"/$defs/settings", "/settings"},
      {"/$defs/entity", "/entities/0"},
      {"/$defs/rigidBody", "/entities/0/rigidBody"},
      {"/$defs/collider", "/entities/0/collider"},
      {"/$defs/shape", "/entities/0/collider/shapes/0"},
      {"/$defs/trimesh", "/entities/1/collider/shapes/0/trimesh"},
      {"/$defs/heightfield", "/entities/1/collider/shapes/1/heightfield"},
      {"/$defs/shape2d", "/entities/1/collider/shapes/2/shape2d"},
      {"/$defs/character", "/entities/3/character"},
      {"/$defs/ragdoll", "/entities/3/ragdoll"},
      {"/$defs/bone", "/entities/3/ragdoll/bones/0"},
      {"/$defs/softBody", "/prefabs/sheet/softBody"},
      {"/$defs/cloth", "/prefabs/sheet/softBody/cloth"},
      {"/$defs/softBall", "/prefabs/bladder/softBody/ball"},
      {"/$defs/joint", "/joints/0"},
      {"/$defs/motor", "/joints/0/motor"}};
  return all;
}

const Json& rule_of(const Section& section) {
  return schema().at(Json::json_pointer(section.rule));
}

// It has an object for each section.
Json plain_scene() {
  return Json::parse(R"({"settings": {}, "entities": [
    {"rigidBody": {}, "collider": {"shapes": [{"sphere": 1}]}},
    {"name": "other", "position": [9, 0, 0], "collider": {"shapes": [
      {"trimesh": {"vertices": [0, 0, 0, 0, 0, 1, 1, 0, 0]}},
      {"heightfield": {"rows": 2, "columns": 2, "heights": [0, 0, 0, 0], "size": [1, 1]}},
      {"shape2d": {"circle": 1}}]}},
    {"name": "bob", "position": [0, 9, 0], "rigidBody": {}, "collider": {"shapes": [{"sphere": 1}]}},
    {"position": [0, 0, 9], "character": {}, "ragdoll": {"bones": [{"bone": "hips"}]},
     "children": [{"name": "hips"}]}],
    "prefabs": {"sheet": {"softBody": {"cloth": {}}}, "bladder": {"softBody": {"ball": {}}}},
    "joints": [{"kind": "hinge", "a": "other", "b": "bob", "motor": {}}]})");
}

struct Samples {
  std::vector<Json> good{};
  std::vector<Json> bad{};
};

Samples samples_of(const Json& reference);

Samples number_samples(const Json& rule) {
  if (!rule.contains("maximum")) {
    return rule.contains("minimum") ? Samples{{0}, {-1, 0.5}} : Samples{{-1e300, 1e300}, {"1"}};
  }
  const bool is_whole = rule.at("type") == "integer";
  const auto margin = [&](double limit) { return is_whole ? 1 : std::abs(limit) * 1e-4 + 1e-30; };
  const double max = rule.at("maximum");
  Samples samples{{max}, {max + margin(max), "1"}};
  if (is_whole) samples.bad.emplace_back(1.5);
  if (rule.contains("minimum")) {
    const double min = rule.at("minimum");
    samples.good.emplace_back(min);
    samples.bad.emplace_back(min - margin(min));
  } else {
    samples.bad.push_back(rule.at("exclusiveMinimum"));
  }
  return samples;
}

Samples list_samples(const Json& rule) {
  const Samples items = samples_of(rule.at("items"));
  const std::size_t size = rule.value("minItems", 1);
  Samples samples{.bad = {1}};
  for (const Json& item : items.good) samples.good.emplace_back(std::vector<Json>(size, item));
  for (const Json& item : items.bad) samples.bad.emplace_back(std::vector<Json>(size, item));
  if (rule.contains("minItems"))
    samples.bad.emplace_back(std::vector<Json>(size - 1, items.good[0]));
  if (rule.contains("maxItems"))
    samples.bad.emplace_back(std::vector<Json>(rule.value("maxItems", size) + 1, items.good[0]));
  return samples;
}

Samples samples_of(const Json& reference) {
  const Json rule = resolved(reference);
  const std::string type = rule.value("type", "");
  Samples samples{{1, "any", Json::object()}};
  if (rule.contains("const")) samples = {{rule.at("const")}, {2}};
  if (rule.contains("enum")) samples = {rule.at("enum"), {"unheard of"}};
  if (rule.contains("anyOf"))
    samples = {{{0, 0, 1, 0, 0, 1}, {{0, 0}, {1, 0}, {0, 1}}}, {1, {0, 0, 1, 0}}};
  if (type == "boolean") samples = {{true, false}, {1}};
  if (type == "string") samples = {{"other"}, {1}};
  if (type == "number" || type == "integer") samples = number_samples(rule);
  if (type == "array") samples = list_samples(rule);
  if (type == "object") {
    samples = {{Json::object()}, {1}};
    for (const Section& section : sections()) {
      if (rule_of(section) == rule)
        samples.good[0] = plain_scene().at(Json::json_pointer(section.place));
    }
  }
  if (rule.contains("not")) samples.bad.push_back(rule.at("not").at("const"));
  if (rule.contains("default")) samples.good.push_back(rule.at("default"));
  return samples;
}

// The kinds of joint that the schema lets have the key, or none if all may.
Json kinds_taking(const std::string& key) {
  const std::string path = "/$defs/joint/dependentSchemas/" + key + "/properties/kind/enum";
  return schema().value(Json::json_pointer(path), Json::array());
}

Json scene_with(const Section& section, const std::string& key, const Json& value) {
  Json scene = plain_scene();
  Json& object = scene[Json::json_pointer(section.place)];
  for (const Json& kind : rule_of(section).value("oneOf", Json::array())) {
    if (kind.at("required")[0] == key) object.clear();
  }
  Json& joint = scene["joints"][0];
  if (&object == &joint && !kinds_taking(key).empty()) {
    joint.erase("motor");
    joint["kind"] = kinds_taking(key).back();
  }
  if (section.rule == "/$defs/motor" && (key == "angularVelocity" || key == "rotation")) {
    joint["kind"] = "ball";
  }
  object[key] = value;
  return scene;
}

// A value at a limit may still make a body that the engine refuses, but the fault is then the
// body's or the shape's, and the message's path does not lead to the key.
bool is_refused_at(const Section& section, const std::string& key, const Json& value) {
  const std::string message = refusal_of(scene_with(section, key, value).dump());
  const std::size_t start = message.find(' ') + 1;
  const std::string path = message.substr(start, message.find(": ", start) - start);
  const std::string last = path.substr(path.rfind('.') + 1);
  return last.substr(0, last.find_first_of("[ ")) == key;
}

TEST(Schema, HasTheReadersKeysAndNoOthers) {
  for (const Section& section : sections()) {
    const std::string message = refusal_of(scene_with(section, "zzzzzzzz", 1).dump());
    const std::size_t list = message.find(" are ") + 5;
    const std::set<std::string> known =
        Json::parse("[" + message.substr(list, message.size() - list - 1) + "]");
    std::set<std::string> described;
    for (const auto& [key, rule] : rule_of(section).at("properties").items()) {
      if (!rule.contains("const")) described.insert(key);
    }
    EXPECT_EQ(known, described) << section.rule;
    EXPECT_EQ(rule_of(section).at("additionalProperties"), false);
  }
}

void expect_agreement(const Section& section, const std::string& key, const Json& rule) {
  Samples samples = samples_of(rule);
  if (key == "ignoredPairs") samples.good[0][0][0] = "bob";  // A pair is of two.
  for (const Json& value : samples.bad) {
    EXPECT_TRUE(is_refused_at(section, key, value)) << key << ": " << value;
  }
  for (const Json& value : samples.good) {
    EXPECT_FALSE(is_refused_at(section, key, value)) << key << ": " << value;
  }
}

TEST(Schema, HasTheReadersTypesLengthsRangesAndChoices) {
  for (const Section& section : sections()) {
    for (const auto& [key, rule] : rule_of(section).at("properties").items()) {
      expect_agreement(section, key, rule);
    }
  }
}

TEST(Schema, HasTheKindsOfJointThatTakeEachKey) {
  const Json& rules = schema().at("$defs").at("joint").at("properties");
  for (const auto& [key, rule] : rules.items()) {
    if (key == "kind") continue;
    const Json takers = kinds_taking(key);
    for (const Json& kind : rules.at("kind").at("enum")) {
      Json scene = plain_scene();
      scene["joints"][0].erase("motor");
      scene["joints"][0].update({{"kind", kind}, {key, samples_of(rule).good[0]}});
      const bool is_refused = refusal_of(scene.dump()).find("takes no") != std::string::npos;
      EXPECT_EQ(is_refused, !takers.empty() && std::ranges::count(takers, kind) == 0)
          << key << kind;
    }
  }
}

TEST(Schema, HasTheReadersDefaults) {
  for (const Section& section : sections()) {
    Json plain = plain_scene();
    if (section.rule.empty()) plain.erase("joints");
    const std::string wanted = fingerprint(plain.dump());
    for (const auto& [key, rule] : rule_of(section).at("properties").items()) {
      if (!resolved(rule).contains("default")) continue;
      plain[Json::json_pointer(section.place)][key] = resolved(rule).at("default");
      EXPECT_EQ(fingerprint(plain.dump()), wanted) << key;
    }
  }
}

}  // namespace
}  // namespace plumb::scene::schema_test
