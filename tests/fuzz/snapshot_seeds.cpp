// Writes the files that the fuzzer of snapshots, or of shapes, starts from into a folder.

#include <filesystem>
#include <fstream>
#include <string>

#include "snapshot/support.hpp"

int main(int argc, char** argv) {
  using namespace plumb::testing;
  if (argc != 3) return 2;
  std::vector<Bytes> seeds;
  if (std::string(argv[1]) == "shape") {
    seeds.push_back(cooked_sample().bytes());
    for (const plumb::Shape& shape : shapes_to_cook()) {
      seeds.push_back(plumb::cook_shape(shape, {.dynamic = true})->bytes());
    }
  } else {
    for (const int ticks : {0, 3, 60}) {
      const Bytes plain = sample_world(ticks).snapshot();
      const Bytes rich = gameplay_world(ticks).snapshot();
      seeds.insert(seeds.end(), {plain, from_other_revision(plain), rich, from_other_revision(rich),
                                 character_world(ticks).snapshot(), parts_world(ticks).snapshot(),
                                 shape_world(ticks).snapshot()});
    }
  }
  for (int count = 0; const Bytes& bytes : seeds) {
    const std::string name = "seed-" + std::to_string(count++);
    std::ofstream file(std::filesystem::path(argv[2]) / name, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    if (!file.flush()) return 1;
  }
  return 0;
}
