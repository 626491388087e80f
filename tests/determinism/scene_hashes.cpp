// Prints each library scene's hash at every instruction set, and fails unless all are the golden
// ones. It needs no test framework, so it runs on every target.

#include <cinttypes>
#include <cstdio>

#include "determinism/library.hpp"

int main() {
  using plumb::Simd;
  int wrong = 0;
  for (const plumb::testing::LibraryScene& scene : plumb::testing::library_scenes()) {
    for (const Simd simd : {Simd::Scalar, Simd::Sse2, Simd::Avx2, Simd::Avx512, Simd::Neon}) {
      std::printf("%-10s %-7s ", scene.name.data(), plumb::simd_name(simd).data());
      if (!plumb::is_supported(simd)) {
        std::printf("skipped: not on this CPU\n");
        continue;
      }
      const int threads = simd == Simd::Scalar ? 1 : 2;
      const std::uint64_t hash = run_scene(scene, {.threads = threads, .simd = simd});
      const bool right = hash == scene.golden_hash;
      std::printf("0x%016" PRIX64 "%s\n", hash, right ? "" : " is not the golden hash");
      wrong += right ? 0 : 1;
    }
  }
  return wrong == 0 ? 0 : 1;
}
