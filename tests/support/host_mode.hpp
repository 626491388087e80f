#pragma once

#include <cfenv>

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

namespace plumb::testing {

/// While one exists, this thread is in the worst mode that a game might leave it in: it flushes
/// denormals to zero, and rounds upwards.
class HostileHostMode {
 public:
  HostileHostMode() {
    std::fegetenv(&saved_);
    std::fesetround(FE_UPWARD);
#if defined(__SSE2__)
    constexpr unsigned flush_to_zero = 0x8040;
    _mm_setcsr(_mm_getcsr() | flush_to_zero);
#elif defined(__aarch64__)
    unsigned long mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    asm volatile("msr fpcr, %0" : : "r"(mode | (1UL << 24U)));
#endif
  }
  ~HostileHostMode() { std::fesetenv(&saved_); }
  HostileHostMode(const HostileHostMode&) = delete;
  HostileHostMode& operator=(const HostileHostMode&) = delete;

 private:
  std::fenv_t saved_{};
};

}  // namespace plumb::testing
