#include "simd/float_mode.hpp"

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

namespace plumb {
namespace {

#if defined(__SSE2__)

constexpr std::uint64_t standard_mode = 0x1F80;
constexpr unsigned status_flags = 0x3F;

std::uint64_t read_mode() { return _mm_getcsr() & ~status_flags; }
void write_mode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }

#elif defined(__aarch64__)

constexpr std::uint64_t standard_mode = 0;

std::uint64_t read_mode() {
  std::uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void write_mode(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }

#elif defined(__wasm__)

// WebAssembly has the standard mode and no other.
constexpr std::uint64_t standard_mode = 0;

std::uint64_t read_mode() { return standard_mode; }
void write_mode(std::uint64_t /*mode*/) {}

#else
#error "Plumb does not know this target's floating-point mode."
#endif

}  // namespace

// Never inlined, so that no arithmetic is moved across them.
[[gnu::noinline]] FloatMode::FloatMode() : host_mode_(read_mode()) {
  if (host_mode_ != standard_mode) write_mode(standard_mode);
}

[[gnu::noinline]] FloatMode::~FloatMode() {
  if (host_mode_ != standard_mode) write_mode(host_mode_);
}

void pause_briefly() {
#if defined(__SSE2__)
  _mm_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

}  // namespace plumb
