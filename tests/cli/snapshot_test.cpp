#include <sys/resource.h>
#include <sys/stat.h>

#include <iterator>

#include "cli/program.hpp"
#include "snapshot/support.hpp"

namespace plumb::testing::snapshot_test {
namespace {

namespace fs = std::filesystem;

constexpr const char* playground = "scenes/playground.json";

class SnapshotFiles : public ::testing::Test {
 protected:
  std::string path(std::string_view name) const { return folder.path() / name; }

  std::string write(std::string_view name, const Bytes& bytes) const {
    return folder.write(name, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }

  /// Returns the line that gives the hash.
  static std::string run_and_save(const std::string& file, const char* ticks,
                                  const std::string& to) {
    const Exit exit = run_plumb({"run", file, "--ticks", ticks, "--save", to});
    EXPECT_EQ(exit.status, 0);
    EXPECT_EQ(exit.err, "");
    return exit.out.substr(exit.out.find("\nhash "), 22);
  }

  std::ptrdiff_t file_count() const {
    return std::distance(fs::directory_iterator(folder.path()), {});
  }

  const ScratchFolder folder;
};

TEST_F(SnapshotFiles, TwoHalvesOfEachSceneEqualTheWhole) {
  const std::string whole = path("whole");
  const std::string halves = path("it's $(half) *");
  for (const auto& entry : fs::directory_iterator(source_path("scenes"))) {
    if (entry.is_directory()) continue;  // Those that need Jolt.
    const std::string wanted = run_and_save(entry.path(), "600", whole);
    EXPECT_NE(run_and_save(entry.path(), "300", halves), wanted);
    EXPECT_EQ(run_and_save(halves, "300", halves), wanted);
    const Exit diff = run_plumb({"diff", whole, halves});
    EXPECT_EQ(diff.status, 0);
    EXPECT_TRUE(contains(diff.out, "hold the same state"));
  }
  EXPECT_EQ(file_count(), 2);
}

TEST_F(SnapshotFiles, ARunNamesBodiesByIdAndCountsTheWorldsTicks) {
  const std::string file = write("sample", sample_world(60).snapshot());
  const Exit json = run_plumb({"run", file, "--ticks", "1", "--json"});
  EXPECT_TRUE(contains(json.out, R"({"name": "body 7", "position": [6, 1.0099999904632568, 0])"));
  EXPECT_TRUE(
      contains(json.out, R"({"tick": 61, "type": "contact.end", "a": "body 1", "b": "body 300"})"));
  const Exit summary = run_plumb({"run", file, "--ticks", "1"});
  EXPECT_TRUE(contains(summary.out, "from tick 60"));
  EXPECT_TRUE(contains(summary.out, "body 1 and body 300"));
}

TEST_F(SnapshotFiles, ARunTellsOfAnotherRevision) {
  const Exit exit = run_plumb({"run", write("old", from_other_revision(World().snapshot()))});
  EXPECT_EQ(exit.status, 0);
  EXPECT_TRUE(contains(exit.err, "another simulation revision"));
}

TEST_F(SnapshotFiles, BadOnesAreRefusedByName) {
  Bytes bytes = sample_world(1).snapshot();
  const std::string good = write("good", bytes);
  bytes.pop_back();
  const std::string cut = write("cut", bytes);
  expect_bad_input({"run", cut}, "cut: snapshot is truncated");
  expect_bad_input({"run", write("bare", sample_world(1).snapshot({.assets = false}))},
                   "bare: snapshot was made without assets");
  expect_bad_input({"diff", good, cut}, "cut: snapshot is truncated");
  expect_bad_input({"diff", playground, good}, "playground.json: not a snapshot");
  expect_bad_input({"diff", good, path("absent")}, "absent: there is no such file");
  expect_bad_input({"diff", good}, "plumb diff --help");
}

TEST_F(SnapshotFiles, DiffNamesTheFirstBodiesAndFields) {
  const Exit exit = run_plumb(
      {"diff", write("a", sample_world(2).snapshot()), write("b", sample_world(3).snapshot())});
  EXPECT_EQ(exit.status, 1);
  EXPECT_TRUE(contains(exit.out, "differ\n  world: tick is 2, against 3\n  body 2: "));
  EXPECT_TRUE(exit.out.ends_with("  and more\n"));
}

// With so many ticks, a refusal that came after them would never come.
TEST_F(SnapshotFiles, AnUnwritablePathIsRefusedBeforeSimulating) {
  ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
  for (const std::string& to :
       {path("no/folder"), path(""), path("pipe"), path(std::string(300, 'x')), std::string()}) {
    expect_bad_input({"run", playground, "--ticks", "4000000000", "--save", to}, "cannot save to");
  }
  EXPECT_EQ(file_count(), 1);
}

TEST_F(SnapshotFiles, SavingNeverReplacesTheSceneItself) {
  const std::string text = read_file(source_path(playground));
  const std::string scene = folder.write("scene.json", text);
  expect_bad_input({"run", scene, "--save", path("./scene.json")}, "the scene itself");
  EXPECT_EQ(read_file(scene), text);
}

TEST_F(SnapshotFiles, AWriteThatFailsHalfWayLeavesTheOldFile) {
  const std::string file = folder.write("kept", "old");
  rlimit usual{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit small{500, usual.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small), 0);
  const Exit exit = run_plumb({"run", playground, "--ticks", "5", "--save", file});
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &usual), 0);
  EXPECT_EQ(exit.status, 2);
  EXPECT_TRUE(contains(exit.err, "cannot save to"));
  EXPECT_EQ(read_file(file), "old");
  EXPECT_EQ(file_count(), 1);
}

TEST_F(SnapshotFiles, SavingKeepsALinkAndTheFilesMode) {
  const fs::path file = folder.write("file", "old");
  const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
  fs::permissions(file, mode);
  fs::create_symlink(file, path("link"));
  run_and_save(playground, "0", path("link"));
  EXPECT_TRUE(fs::is_symlink(path("link")));
  EXPECT_EQ(fs::status(file).permissions(), mode);
  EXPECT_EQ(run_plumb({"diff", file, path("link")}).status, 0);
}

}  // namespace
}  // namespace plumb::testing::snapshot_test
