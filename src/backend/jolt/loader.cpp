// Jolt is built for one instruction set, and runs it even in its static initialisers. So all code
// with its flags lives in a module that is loaded on demand. This file has none of them.

#include <dlfcn.h>

#include <string>

#include "backend/jolt/module.hpp"
#include "plumb/backend/jolt.hpp"

namespace plumb::scene {
namespace {

bool cpu_can_run_jolt() {
#ifdef __x86_64__
  // Every CPU with these has F16C and LZCNT too, which some compilers cannot ask about.
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("fma");
#else
  return true;
#endif
}

Result<jolt::CreateWorld> load_module() {
  if (!cpu_can_run_jolt()) {
    return Error{ErrorCode::Unsupported,
                 "the Jolt backend needs a CPU with AVX2, and this one has none. Use Plumb's own "
                 "backend."};
  }
  // Local, so that nothing else is ever bound to its copy of an inline function. Never closed.
  void* module = dlopen(PLUMB_JOLT_MODULE, RTLD_NOW | RTLD_LOCAL);
  void* entry = module != nullptr ? dlsym(module, jolt::create_world_symbol) : nullptr;
  if (entry != nullptr) return reinterpret_cast<jolt::CreateWorld>(entry);
  const char* reason = dlerror();  // NOLINT(concurrency-mt-unsafe): it is kept for each thread.
  return Error{ErrorCode::Unsupported, std::string("the Jolt backend cannot be loaded (") + reason +
                                           "). Put " PLUMB_JOLT_MODULE
                                           " and Jolt's library on the program's library path."};
}

class JoltBackend final : public PhysicsBackend {
 public:
  bool supports_soft_body() const override { return true; }

  jolt::MadeWorld create_world(const WorldSettings& settings) const override {
    static const Result<jolt::CreateWorld> create = load_module();
    if (!create) return create.error();
    jolt::MadeWorld world = Error{};
    create.value()(settings, world);
    return world;
  }
};

}  // namespace

const PhysicsBackend& jolt_backend() {
  static const JoltBackend backend;
  return backend;
}

}  // namespace plumb::scene
