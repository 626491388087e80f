// Keeps the schema in step with the reader: for each key it makes values on both sides of what
// the schema allows, and expects the reader to agree.

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "scene/support.hpp"

namespace plumb::scene {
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

struct Samples {
  std::vector<Json> good{};
  std::vector<Json> bad{};
};

Samples samples_of(const Json& reference);

Samples number_samples(const Json& rule) {
  if (!rule.contains("maximum")) return {{-1e300, 1e300}, {"1"}};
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
    samples.bad.emplace_back(std::vector<Json>(size + 1, items.good[0]));
  return samples;
}

Samples samples_of(const Json& reference) {
  const Json rule = resolved(reference);
  const std::string type = rule.value("type", "");
  Samples samples{{1, "any", Json::object()}};
  if (rule.contains("const")) samples = {{rule.at("const")}, {2}};
  if (rule.contains("enum")) samples = {rule.at("enum"), {"other"}};
  if (type == "boolean") samples = {{true, false}, {1}};
  if (type == "string") samples = {{"text"}, {1}};
  if (type == "number" || type == "integer") samples = number_samples(rule);
  if (type == "array") samples = list_samples(rule);
  if (type == "object") {
    samples = {{Json::object()}, {1}};
    if (rule.contains("oneOf")) samples.good[0]["sphere"] = 1;
  }
  if (rule.contains("not")) samples.bad.push_back(rule.at("not").at("const"));
  if (rule.contains("default")) samples.good.push_back(rule.at("default"));
  return samples;
}

struct Section {
  std::string rule;   // In the schema.
  std::string place;  // In the scene.
};

const std::vector<Section>& sections() {
  static const std::vector<Section> all{{"", ""},
                                        {"/$defs/settings", "/settings"},
                                        {"/$defs/entity", "/entities/0"},
                                        {"/$defs/rigidBody", "/entities/0/rigidBody"},
                                        {"/$defs/collider", "/entities/0/collider"},
                                        {"/$defs/shape", "/entities/0/collider/shapes/0"}};
  return all;
}

const Json& rule_of(const Section& section) {
  return schema().at(Json::json_pointer(section.rule));
}

Json scene_with(const Section& section, const std::string& key, const Json& value) {
  Json scene = Json::parse(with_entities(R"({"collider": {"shapes": [{"sphere": 1}]}})"));
  Json& object = scene[Json::json_pointer(section.place)];
  for (const Json& kind : rule_of(section).value("oneOf", Json::array())) {
    if (kind.at("required")[0] == key) object.clear();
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
  return last.substr(0, last.find('[')) == key;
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
  const Samples samples = samples_of(rule);
  for (const Json& value : samples.bad) {
    EXPECT_TRUE(is_refused_at(section, key, value)) << key << ": " << value;
  }
  if (key == "collider" || key == "shapes") return;  // Sections of their own.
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

TEST(Schema, HasTheReadersDefaults) {
  for (const Section& section : sections()) {
    Json plain = scene_with(sections()[2], "rigidBody", Json::object());
    const std::string wanted = fingerprint(plain.dump());
    for (const auto& [key, rule] : rule_of(section).at("properties").items()) {
      if (!resolved(rule).contains("default")) continue;
      plain[Json::json_pointer(section.place)][key] = resolved(rule).at("default");
      EXPECT_EQ(fingerprint(plain.dump()), wanted) << key;
    }
  }
}

}  // namespace
}  // namespace plumb::scene
