#include <filesystem>
#include <string>

#include "plumb/scene/scene.hpp"
#include "scene/support.hpp"

namespace plumb::scene::limits_test {
namespace {

std::string repeated(std::string_view text, std::size_t count) {
  std::string result;
  result.reserve(text.size() * count);
  while (count-- > 0) result += text;
  return result;
}

std::string nested(std::string_view open, std::string_view inner, std::string_view close,
                   std::size_t depth) {
  return repeated(open, depth) + std::string(inner) + repeated(close, depth);
}

constexpr std::string_view too_deep = "nesting is deeper than the limit of 256";

TEST(FileLimits, EntitiesAndDataEachNest256Deep) {
  const auto scene = [](std::size_t entities, std::size_t data) {
    const std::string leaf = R"({"data": )" + nested("[", "", "]", data) + "}";
    return with_entities(nested(R"({"children": [)", leaf, "]}", entities - 1));
  };
  EXPECT_EQ(refusal_of(scene(256, 256)), "");
  EXPECT_TRUE(contains(refusal_of(scene(257, 1)), too_deep));
  EXPECT_TRUE(contains(refusal_of(scene(1, 257)), too_deep));
}

TEST(FileLimits, EndlessNestingGetsAShortMessage) {
  for (const char* open : {"[", R"({"a":)"}) {
    const std::string message = refusal_of(repeated(open, 100'000));
    EXPECT_TRUE(contains(message, too_deep));
    EXPECT_LT(message.size(), 300U);
  }
}

TEST(FileLimits, TheBodyAfterTheMillionthIsRefused) {
  EXPECT_TRUE(contains(refusal_of(with_entities(repeated(R"({"rigidBody":{}},)", 1'000'001))),
                       "entities[1000000]: more bodies than the limit of 1,000,000"));
}

TEST(FileLimits, MoreEntitiesThanARegistryHoldsAreRefused) {
  entt::registry registry;
  for (int count = 0; count < 1'048'574; ++count) static_cast<void>(registry.create());
  EXPECT_TRUE(
      contains(parse_scene(with_entities("{}, {}"), "s", registry).error().message, "no room"));
  EXPECT_TRUE(parse_scene(with_entities("{}"), "s", registry));
  EXPECT_TRUE(contains(refusal_of(with_entities(repeated("{},", 1'048'576))),
                       "more entities than the limit of 1,048,575"));
}

TEST(FileLimits, AFileOver256MegabytesIsRefusedUnread) {
  const testing::ScratchFolder folder;
  const std::filesystem::path file = folder.write("big.json", with_entities(""));
  std::filesystem::resize_file(file, 256 * 1024 * 1024 + 1);
  entt::registry registry;
  EXPECT_TRUE(contains(load_scene(file, registry).error().message,
                       "big.json: the file is larger than the limit of 256 MB"));
}

TEST(FileLimits, AWideObjectIsCheckedToItsEnd) {
  std::string keys;
  for (int key = 0; key < 100'000; ++key) keys += "\"" + std::to_string(key) + "\": 0,";
  EXPECT_EQ(refusal_of(with_entities(R"({"data": {)" + keys + "}}")), "");
  EXPECT_TRUE(contains(refusal_of(with_entities(R"({"data": {)" + keys + R"("5": 0}})")),
                       R"(duplicate key "5")"));
  EXPECT_TRUE(contains(refusal_of(with_entities("{" + keys + "}")), R"(unknown key "0")"));
}

}  // namespace
}  // namespace plumb::scene::limits_test
