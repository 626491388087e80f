#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/program.hpp"
#include "plumb/plumb.hpp"

namespace plumb::testing::run_test {
namespace {

using Json = nlohmann::json;

constexpr const char* playground = "scenes/playground.json";
constexpr std::array instruction_sets{Simd::Scalar, Simd::Sse2, Simd::Avx2, Simd::Avx512,
                                      Simd::Neon};

Json run_json(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"run", "--json"});
  const Exit exit = run_plumb(arguments);
  EXPECT_EQ(exit.status, 0);
  EXPECT_EQ(exit.err, "");
  return Json::parse(exit.out);
}

void expect_one_hash(const std::string& file, const std::string& ticks) {
  const Json wanted = run_json({file, "--ticks", ticks});
  EXPECT_FALSE(wanted.at("events").empty()) << file;
  for (const Simd simd : instruction_sets) {
    if (!is_supported(simd)) continue;
    const std::string name(simd_name(simd));
    for (const char* threads : {"1", "2", "5"}) {
      const Json found = run_json({file, "--ticks", ticks, "--simd", name, "--threads", threads});
      EXPECT_EQ(found.at("simd"), name);
      for (const char* key : {"hash", "stateHash", "entities", "events"}) {
        EXPECT_TRUE(found.at(key) == wanted.at(key))
            << file << " " << name << " " << threads << key;
      }
    }
  }
}

TEST(Run, GivesOneHashForEachSceneAtEveryWidthAndThreadCount) {
  int scenes = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("scenes"))) {
    if (entry.is_directory()) continue;  // Those that need Jolt.
    expect_one_hash(entry.path(), "400");
    ++scenes;
  }
  EXPECT_GE(scenes, 4);
}

// The scenes that ship are too small for a step to be shared among threads.
TEST(Run, GivesOneHashForACrowd) {
  std::ostringstream scene;
  scene << R"({"entities": [{"collider": {"shapes": [{"box": [50, 0.5, 50]}]}},)";
  for (int index = 0; index < 1200; ++index) {
    const int level = index / 400;
    scene << R"({"rigidBody": {}, "position": [)" << index % 20 + 0.3 * level << "," << 1 + level
          << "," << index / 20 % 20 << R"(], "collider": {"shapes": [)"
          << (index % 3 == 0 ? R"({"sphere": 0.5})" : R"({"box": [0.5, 0.5, 0.5]})") << "]}},";
  }
  const ScratchFolder folder;
  expect_one_hash(folder.write("crowd.json", scene.str() + "]}"), "8");
}

TEST(Run, ReportsWorldPosesEventsAndTheWorldsOwnHash) {
  const ScratchFolder folder;
  const Json found = run_json({"--ticks", "060", folder.write("drop.json", R"({
    "settings": {"fixedRate": 30}, "entities": [
      {"name": "floor", "collider": {"shapes": [{"box": [5, 0.5, 5]}]}},
      {"position": [1, 0, 0], "scale": [2, 2, 2], "children": [
        {"name": "ball", "position": [0, 1, 1], "rigidBody": {},
         "collider": {"shapes": [{"sphere": 0.25}]}}]}]})")});

  World world = World::create({.tick_rate = 30}).value();
  world.add_static_box({5, 0.5f, 5}, {}).value();
  const BodyId ball = world.add_body({.shape = Sphere{0.5f}, .position = {1, 2, 2}}).value();
  Json events = Json::array();
  while (world.tick() < 60) {
    if (world.step().events.empty()) continue;
    events.push_back(
        {{"tick", world.tick()}, {"type", "contact.start"}, {"a", "floor"}, {"b", "ball"}});
  }
  EXPECT_EQ(found.size(), 7U);
  EXPECT_EQ(found.at("ticks"), 60);
  EXPECT_EQ(found.at("simd"), simd_name(widest_simd()));
  EXPECT_EQ(std::stoull(found.at("hash").get<std::string>(), nullptr, 16), world.state_hash64());
  EXPECT_EQ(found.at("stateHash"), world.state_hash());
  EXPECT_TRUE(found.at("msPerTick").is_number());
  EXPECT_EQ(found.at("events"), events);
  EXPECT_EQ(found.at("entities").at(1),
            Json::parse(R"({"name": "#1", "position": [1, 0, 0], "rotation": [0, 0, 0, 1]})"));
  const Vec3 rest = world.position(ball).value();
  EXPECT_EQ((found.at("entities").at(2).at("position").get<std::array<float, 3>>()),
            (std::array{rest.x, rest.y, rest.z}));
}

TEST(Run, PrintsASummaryThatFitsAScreenOrTwo) {
  const Exit exit = run_plumb({"run", playground});
  EXPECT_EQ(exit.status, 0);
  EXPECT_EQ(exit.err, "");
  EXPECT_LT(std::ranges::count(exit.out, '\n'), 50);
  for (const char* part : {"600 ticks", "contact.start", "crate 10", "ms per tick"}) {
    EXPECT_TRUE(contains(exit.out, part));
  }
  EXPECT_TRUE(contains(exit.out, run_json({playground}).at("hash").get<std::string>()));
}

TEST(Run, PrintsTriggersAndBreaksHoweverManyContactsThereAre) {
  std::ostringstream scene;
  scene << R"({"joints": [{"name": "cord", "kind": "rope", "a": "hook", "b": "lamp", "length": 2,
                           "breakForce": 0.1, "id": 7}], "entities": [
    {"name": "hook", "position": [0, 9, 0], "collider": {"shapes": [{"sphere": 0.1}]}},
    {"name": "lamp", "position": [0, 8, 0], "rigidBody": {}, "collider": {"shapes": [{"sphere": 0.5}]}},
    {"name": "zone", "position": [0, 8, 0], "collider": {"shapes": [{"sphere": 0.1, "sensor": true}]}},
    {"collider": {"shapes": [{"box": [99, 0.5, 1]}]}},)";
  for (int index = 1; index <= 40; ++index) {
    scene << R"({"rigidBody": {}, "collider": {"shapes": [{"sphere": 0.5}]}, "position": [)"
          << 2 * index << "," << (index <= 20 ? 0.999 : 1.1) << ", 0]},";
  }
  const ScratchFolder folder;
  const std::string file = folder.write("lamp.json", scene.str() + "]}");
  const std::string snapshot = folder.path() / "lamp.plumb";
  const std::string summary = run_plumb({"run", file}).out;
  for (const char* part : {"20 pairs start in contact", "trigger.enter  lamp and zone",
                           "trigger.exit   lamp and zone", "joint.break    hook and lamp (cord)"}) {
    EXPECT_TRUE(contains(summary, part));
  }
  run_json({file, "--ticks", "5", "--save", snapshot});
  const std::string resumed = run_plumb({"run", snapshot}).out;
  EXPECT_TRUE(contains(resumed, "trigger.exit   body 2 and body 3"));
  EXPECT_TRUE(contains(resumed, "joint.break    body 1 and body 2 (joint 7)"));
  for (const std::string& input : {file, snapshot}) {
    std::vector<Json> breaks;
    const Json found = run_json({input});
    for (const Json& event : found.at("events")) {
      if (event.contains("joint")) breaks.push_back({event.at("type"), event.at("joint")});
    }
    EXPECT_EQ(Json(breaks).dump(), R"([["joint.break",7]])");
  }
}

TEST(Run, NamesStayText) {
  const std::string name = "床 \"%s\\ \x1B[2J\n\u009B\xE2\x80\xAE\x7F";
  const ScratchFolder folder;
  const std::string file =
      folder.write("a b\x1B.json", R"({"entities": [{"name": )" + Json(name).dump() + "}]}");
  EXPECT_EQ(run_json({file}).at("entities").at(0).at("name"), name);
  const std::string shown = run_plumb({"run", file}).out + run_plumb({"run", file, "--json"}).out +
                            run_plumb({"run", name}).err + run_plumb({"run", file, name}).err;
  EXPECT_TRUE(contains(shown, "床"));
  for (const char* control : {"\x1B", "\u009B", "\xE2\x80\xAE", "\x7F"}) {
    EXPECT_EQ(shown.find(control), std::string::npos);
  }
}

TEST(Run, RefusesBadArguments) {
  expect_bad_input({}, "plumb run");
  expect_bad_input({"walk"}, "walk");
  expect_bad_input({"run"}, "FILE");
  expect_bad_input({"run", playground, "--tick", "3"}, "--tick");
  expect_bad_input({"run", playground, "--ticks"}, "--ticks");
  for (const char* count : {"-1", "1.5", "1e3", "ten", "", "4294967296"}) {
    expect_bad_input({"run", playground, "--ticks", count}, "--ticks takes a whole number");
  }
  expect_bad_input({"run", playground, "--threads", "0"}, "from 1 to 64");
  expect_bad_input({"run", playground, "--threads", "65"}, "from 1 to 64");
  expect_bad_input({"run", playground, "--simd", "mmx"}, "--simd takes auto");
  expect_bad_input({"run", playground, "--simd", is_supported(Simd::Neon) ? "sse2" : "neon"},
                   "not supported on this machine");
  expect_bad_input({"run", "scenes/jolt/soft-bodies.json"}, "hammock");
  expect_bad_input({"run", "scenes/jolt/soft-bodies.json"}, "soft body");
  expect_bad_input({"run", playground, "--backend", "other"}, "--backend takes");
}

TEST(Run, RefusesBadFiles) {
  const ScratchFolder folder;
  expect_bad_input({"run", "missing.json"}, "missing.json: there is no such file");
  expect_bad_input({"run", "scenes"}, "scenes: this is a directory");
  expect_bad_input({"run", folder.write("empty.json", "")}, "empty.json:1:1: the file is empty");
  expect_bad_input({"run", PLUMB_PROGRAM}, PLUMB_PROGRAM ": ");
  expect_bad_input({"run", folder.write("typo.json", "{\n\"entites\": []}"), "--json"},
                   R"(typo.json:2:1: entites: unknown key "entites". Did you mean "entities"?)");
}

TEST(Run, EndsQuietlyOnAClosedPipe) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  close(ends[0]);
  const Exit exit = run_plumb({"run", playground, "--json"}, ends[1]);
  close(ends[1]);
  EXPECT_EQ(exit.status, 0);
  EXPECT_EQ(exit.err, "");
}

TEST(Run, SaysWhenItCannotWrite) {
  const int read_only = open(PLUMB_PROGRAM, O_RDONLY);
  const Exit exit = run_plumb({"run", playground, "--ticks", "0"}, read_only);
  close(read_only);
  EXPECT_EQ(exit.status, 2);
  EXPECT_TRUE(contains(exit.err, "cannot write the output"));
}

TEST(CommandLineManual, ItsCommandsRun) {
  std::istringstream lines(code_blocks("docs/command-line.md", "sh").at(0));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream stream(line);
    const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
    ASSERT_EQ(words.at(0), "build/plumb");
    const Exit exit = run_plumb({words.begin() + 1, words.end()});
    EXPECT_EQ(exit.status, 0) << line;
    EXPECT_NE(exit.out, "") << line;
  }
}

#ifdef PLUMB_HAS_JOLT

Json on_jolt(const std::string& file, const char* ticks) {
  return run_json({file, "--backend", "jolt", "--ticks", ticks});
}

TEST(RunOnJolt, TakesEveryScene) {
  int count = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(source_path("scenes"))) {
    if (file.is_directory()) continue;
    const Json result = on_jolt(file.path().string(), "60");
    EXPECT_EQ(result.at("hashOf"), "poses") << file;
    for (const Json& entity : result.at("entities"))
      EXPECT_GT(entity.at("position")[1], -10) << file << entity;
    ++count;
  }
  EXPECT_GT(count, 10);
}

TEST(RunOnJolt, PrintsASoftBodysCentre) {
  const Json result = on_jolt("scenes/jolt/soft-bodies.json", "480");
  const auto height = [&](std::size_t index) -> double {
    return result.at("entities")[index].at("position")[1];
  };
  EXPECT_LT(height(1), 1.99);          // The hammock sags,
  EXPECT_GT(height(2), 1.5);           // and holds the melon.
  EXPECT_NEAR(height(3), 2, 0.1);      // The curtain is 2 m long, and hangs from 3 m.
  EXPECT_NEAR(height(4), 0.45, 0.05);  // The ball's radius is 0.5 m.
  EXPECT_EQ(result.at("hash"), on_jolt("scenes/jolt/soft-bodies.json", "480").at("hash"));
  EXPECT_NE(result.at("hash"), on_jolt("scenes/jolt/soft-bodies.json", "1").at("hash"));
}

TEST(RunOnJolt, RefusesWhatOnlyPlumbDoes) {
  expect_bad_input({"run", playground, "--backend", "jolt", "--save", "unused.plumb"},
                   "--save needs");
  expect_bad_input({"run", playground, "--backend", "jolt", "--simd", "scalar"}, "--simd needs");
  expect_bad_input({"run", "tests/snapshot/samples/version-3.plumb", "--backend", "jolt"},
                   "a snapshot runs only");
}

#else

TEST(RunOnJolt, NeedsABuildThatHasIt) {
  expect_bad_input({"run", playground, "--backend", "jolt"}, "this build has no jolt backend");
}

#endif

}  // namespace
}  // namespace plumb::testing::run_test
