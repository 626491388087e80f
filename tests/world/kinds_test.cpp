// The core knows kinds only through src/kinds/kind.hpp and the list.

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>
#include <sstream>
#include <string>

#include "support/files.hpp"
#include "world/parts.hpp"

namespace plumb::testing::kinds_test {
namespace {

namespace fs = std::filesystem;

/// In lower case, and without comments.
std::string code_of(const fs::path& file) {
  std::string code;
  std::istringstream lines(read_file(file));
  for (std::string line; std::getline(lines, line);) code += line.substr(0, line.find("//")) + '\n';
  std::ranges::transform(code, code.begin(), [](unsigned char one) { return std::tolower(one); });
  return code;
}

/// Calls `visit(path within src, code)` for each source of the core that is in no kind's folder.
template <class Visit>
void for_each_core_file(const Visit& visit) {
  const std::set<fs::path> built_on_the_core{"backend", "capi", "net", "scene"};
  int count = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source_path("src"))) {
    const fs::path& file = entry.path();
    const fs::path path = file.lexically_relative(source_path("src"));
    if (file.extension() != ".cpp" && file.extension() != ".hpp") continue;
    if (built_on_the_core.contains(*path.begin())) continue;
    if (*path.begin() == "kinds" && path.parent_path() != "kinds") continue;
    visit(path, code_of(file));
    ++count;
  }
  EXPECT_GT(count, 100);
}

TEST(Kinds, OnlyTheListNamesOne) {
  std::set<std::string> nouns;
  for (const fs::directory_entry& entry : fs::directory_iterator(source_path("src/kinds"))) {
    const std::string plural = entry.path().filename().string();
    if (entry.is_directory()) nouns.insert(plural.substr(0, plural.size() - 1));
  }
  ASSERT_TRUE(nouns.contains("character"));
  for_each_core_file([&](const fs::path& path, const std::string& code) {
    for (const std::string& noun : nouns) {
      EXPECT_EQ(code.find(noun) != std::string::npos, path == "kinds/list.hpp")
          << noun << " in " << path;
    }
  });
}

TEST(Kinds, TheCoreCannotTellOneFromAnother) {
  for_each_core_file([](const fs::path& path, const std::string& code) {
    const auto has = [&](const char* text) { return code.find(text) != std::string::npos; };
    if (*path.begin() == "kinds") return;
    for (const char* way : {"owner.kind", "kinds::number_of", "kinds.get<"}) {
      EXPECT_FALSE(has(way)) << way << " in " << path;
    }
    if (*path.begin() == "world") return;
    EXPECT_FALSE(has("#include \"kinds/") || has("#include \"world/")) << path;
  });
}

/// Where a box ends that is thrown up at a plain kinematic slab, which may ride on it.
float height_after_throw(bool carries_the_slab) {
  World world = World::create({.gravity = {}}).value();
  const BodyId slab =
      world
          .add_body(
              {.type = BodyType::Kinematic, .shape = Box{{2, 0.5f, 2}}, .position = {0, 2, 0}})
          .value();
  const BodyId box = world.add_body({.shape = Box{{0.5f, 0.5f, 0.5f}}}).value();
  Bodies& bodies = WorldInternals::of(world).state.tables.bodies;
  if (carries_the_slab) bodies.carrier.edit(bodies.find(slab)) = box;
  world.set_linear_velocity(box, {0, 5, 0}).value();
  for (int tick = 0; tick < 60; ++tick) world.step();
  return world.position(box)->y;
}

TEST(Kinds, AnyKinematicBodyMayHaveACarrier) {
  EXPECT_NEAR(height_after_throw(false), 1, 0.02f);
  EXPECT_NEAR(height_after_throw(true), 5, 0.02f);
}

}  // namespace
}  // namespace plumb::testing::kinds_test
