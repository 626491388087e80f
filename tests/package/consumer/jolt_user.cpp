#include <plumb/backend/jolt.hpp>

#if defined(__AVX2__) || defined(JPH_USE_AVX2)
#error "Jolt's flags have reached a user of plumb::jolt"
#endif

int main() {
  const auto world = plumb::scene::jolt_backend().create_world({}).value();
  return world->step(0.01f).ok() ? 0 : 1;
}
