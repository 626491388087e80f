// One cell of the determinism matrix. It needs no test framework, so it runs on every target.
//
//   plumb_scene_hashes                            each scene's hash; fails unless all are golden
//   plumb_scene_hashes play SIMD THREADS          a record of each scene, with a snapshot halfway
//   plumb_scene_hashes resume SIMD THREADS        the same, going on from the records on stdin
//   plumb_scene_hashes save SIMD THREADS SCENE N  the scene's snapshot after N ticks
//
// A record is a line: the name, the snapshot in hex, the golden hash, the hash, and each tick's.

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "base/thread_pool.hpp"
#include "determinism/library.hpp"

namespace plumb::testing {
namespace {

using Bytes = std::vector<std::byte>;

constexpr int cannot_run_here = 77;
constexpr std::string_view digits = "0123456789abcdef";

std::string hex_of(const Bytes& bytes) {
  std::string text;
  for (const std::byte byte : bytes) {
    text += digits[std::to_integer<unsigned>(byte) >> 4U];
    text += digits[std::to_integer<unsigned>(byte) & 15U];
  }
  return text;
}

Bytes bytes_of(std::string_view hex) {
  Bytes bytes(hex.size() / 2);
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    bytes[index] =
        static_cast<std::byte>(16 * digits.find(hex[2 * index]) + digits.find(hex[2 * index + 1]));
  }
  return bytes;
}

std::string read_until(char end) {
  std::string text;
  for (int next = std::getchar(); next != end && next != EOF; next = std::getchar()) {
    text += static_cast<char>(next);
  }
  return text;
}

/// Plays from the world's present tick to the scene's end.
void print_record(const LibraryScene& scene, World& world) {
  Bytes halfway;
  std::vector<std::uint64_t> ticks;
  std::uint64_t hash = 0;
  for (auto tick = static_cast<int>(world.tick()); tick < scene.ticks; ++tick) {
    if (tick == scene.ticks / 2) halfway = world.snapshot();
    ticks.push_back(play_tick(scene, world));
    hash = hash_bytes(&ticks.back(), sizeof(std::uint64_t), hash);
  }
  std::printf("%s %s %016" PRIX64 " %016" PRIX64, std::string(scene.name).c_str(),
              hex_of(halfway).c_str(), scene.golden_hash, hash);
  for (const std::uint64_t tick : ticks) std::printf(" %016" PRIX64, tick);
  std::printf("\n");
}

void play(const WorldSettings& how) {
  for (const LibraryScene& scene : library_scenes()) {
    World world = start_scene(scene, how);
    print_record(scene, world);
  }
}

void resume(const WorldSettings& how) {
  for (std::string name = read_until(' '); !name.empty(); name = read_until(' ')) {
    const Bytes snapshot = bytes_of(read_until(' '));
    read_until('\n');
    World world =
        restore_physics(snapshot, {.threads = how.threads, .tasks = how.tasks, .simd = how.simd})
            .value();
    print_record(library_scene(name), world);
  }
}

void save(const WorldSettings& how, const LibraryScene& scene, int ticks) {
  World world = start_scene(scene, how);
  for (int tick = 0; tick < ticks; ++tick) play_tick(scene, world);
  const Bytes snapshot = world.snapshot();
  std::fwrite(snapshot.data(), 1, snapshot.size(), stdout);
}

bool check_golden_hashes() {
  bool all_right = true;
  for (const LibraryScene& scene : library_scenes()) {
    const std::uint64_t hash = run_scene(scene);
    const bool right = hash == scene.golden_hash;
    std::printf("%-10s 0x%016" PRIX64 "%s\n", std::string(scene.name).c_str(), hash,
                right ? "" : " is not the golden hash");
    all_right = all_right && right;
  }
  return all_right;
}

int usage() {
  std::fprintf(stderr, "usage: plumb_scene_hashes [play|resume|save SIMD THREADS [SCENE TICKS]]\n");
  return 2;
}

int number_of(const char* text) { return static_cast<int>(std::strtol(text, nullptr, 10)); }

int run(std::span<char*> arguments) {
  if (arguments.empty()) return check_golden_hashes() ? 0 : 1;
  if (arguments.size() < 3) return usage();
  const std::string_view task = arguments[0];
  const std::optional<Simd> simd = simd_named(arguments[1]);
  if (!simd) return usage();

  WorldSettings how{.threads = number_of(arguments[2]), .simd = *simd};
  if (const Result<World> trial = World::create(how); !trial) {
    std::fprintf(stderr, "%s\n", trial.error().message.c_str());
    return trial.error().code == ErrorCode::Unsupported ? cannot_run_here : 2;
  }
#ifndef __wasm__
  ThreadPool pool(how.threads);  // A world's own would stop at the count of cores.
  how.tasks = &pool;
#endif

  if (task == "play") {
    play(how);
  } else if (task == "resume") {
    resume(how);
  } else if (task == "save" && arguments.size() == 5) {
    save(how, library_scene(arguments[3]), number_of(arguments[4]));
  } else {
    return usage();
  }
  return 0;
}

}  // namespace
}  // namespace plumb::testing

int main(int count, char** arguments) {
  return plumb::testing::run({arguments + 1, arguments + count});
}
