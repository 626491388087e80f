// Writes the snapshots that the fuzzer starts from into the folder that it is given.

#include <filesystem>
#include <fstream>
#include <string>

#include "snapshot/support.hpp"

int main(int argc, char** argv) {
  using namespace plumb::testing;
  if (argc != 2) return 2;
  int count = 0;
  for (const int ticks : {0, 3, 60}) {
    const Bytes plain = sample_world(ticks).snapshot();
    const Bytes rich = gameplay_world(ticks).snapshot();
    for (const Bytes& bytes : {plain, from_other_revision(plain), rich, from_other_revision(rich),
                               character_world(ticks).snapshot()}) {
      const std::string name = "seed-" + std::to_string(count++);
      std::ofstream file(std::filesystem::path(argv[1]) / name, std::ios::binary);
      file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
      if (!file.flush()) return 1;
    }
  }
  return 0;
}
