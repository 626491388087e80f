#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/HashCombine.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "bench/driver.hpp"
#include "bench/heap.hpp"
#include "bench/jolt/crowd.hpp"
#include "bench/jolt/rollback.hpp"
#include "bench/jolt/scene.hpp"

namespace plumb::bench::jolt {
namespace {

/// Jolt's global set-up, with its allocations counted.
class Library {
 public:
  Library() {
    JPH::Allocate = [](std::size_t bytes) { return heap::allocate(bytes, JPH_VECTOR_ALIGNMENT); };
    JPH::Reallocate = [](void* block, std::size_t old_bytes, std::size_t new_bytes) {
      void* moved = JPH::Allocate(new_bytes);
      if (block != nullptr) std::memcpy(moved, block, std::min(old_bytes, new_bytes));
      heap::release(block);
      return moved;
    };
    JPH::Free = heap::release;
    JPH::AlignedAllocate = heap::allocate;
    JPH::AlignedFree = heap::release;
    factory_ = std::make_unique<JPH::Factory>();
    JPH::Factory::sInstance = factory_.get();
    JPH::RegisterTypes();
  }

  ~Library() {
    JPH::UnregisterTypes();
    JPH::Factory::sInstance = nullptr;
  }

 private:
  std::unique_ptr<JPH::Factory> factory_;
};

/// Whatever moves meets everything, and the level never meets itself.
class Layers final : public JPH::BroadPhaseLayerInterface,
                     public JPH::ObjectVsBroadPhaseLayerFilter,
                     public JPH::ObjectLayerPairFilter {
 public:
  JPH::uint GetNumBroadPhaseLayers() const override { return layer_count; }

  JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
    return JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer));
  }

#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
  const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer tree) const override {
    return tree.GetValue() == moving_layer ? "moving" : "non-moving";
  }
#endif

  bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer tree) const override {
    return layer == moving_layer || tree.GetValue() == moving_layer;
  }

  bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
    return a == moving_layer || b == moving_layer;
  }
};

/// Jolt's buffers are fixed, and it drops the contacts that do not fit. The densest packing of
/// spheres has 6 contacts for each; bounding boxes overlap more often.
struct Capacity {
  JPH::uint bodies;
  JPH::uint body_pairs;
  JPH::uint contacts;
  JPH::uint scratch_bytes;

  explicit Capacity(const Workload& workload) {
    const auto characters = static_cast<JPH::uint>(workload.characters.size());
    const auto moving =
        characters + static_cast<JPH::uint>(std::ranges::count(workload.bodies, BodyType::Dynamic,
                                                               &Workload::Body::type));
    bodies = characters + static_cast<JPH::uint>(workload.bodies.size());
    body_pairs = 1024 + 16 * moving;
    contacts = 1024 + 8 * moving;
    constexpr std::uint64_t kib = 1024;
    scratch_bytes = static_cast<JPH::uint>(std::min((2048 + contacts) * kib, 2 * kib * kib * kib));
  }
};

std::unique_ptr<JPH::JobSystem> make_job_system(int threads) {
  if (threads == 1) return std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
  // The calling thread works too.
  return std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers,
                                                    threads - 1);
}

class JoltDriver final : public Driver, public RayCaster {
 public:
  JoltDriver(const Workload& workload, const Capacity& capacity, int threads)
      : scratch_(capacity.scratch_bytes), jobs_(make_job_system(threads)) {
    system_.Init(capacity.bodies, 0, capacity.body_pairs, capacity.contacts, layers_, layers_,
                 layers_);
    system_.SetGravity(to_jolt(Workload::gravity));
    JPH::PhysicsSettings settings;
    settings.mAllowSleeping = workload.sleep;
    system_.SetPhysicsSettings(settings);
    ids_ = build_scene(workload, system_);
    crowd_.add(workload);
  }

  void step() override {
    crowd_.update(scratch_);
    const JPH::EPhysicsUpdateError error =
        system_.Update(1.0f / Workload::tick_rate, 1, &scratch_, jobs_.get());
    if (error != JPH::EPhysicsUpdateError::None) {
      throw std::runtime_error("Jolt dropped contacts: the workload outgrew its driver's buffers");
    }
  }

  void set_velocity(std::size_t body, Vec3 velocity) override {
    system_.GetBodyInterfaceNoLock().SetLinearVelocity(ids_[body], to_jolt(velocity));
  }

  Pose pose(std::size_t body) const override {
    JPH::RVec3 p;
    JPH::Quat q;
    system_.GetBodyInterfaceNoLock().GetPositionAndRotation(ids_[body], p, q);
    return {{p.GetX(), p.GetY(), p.GetZ()}, {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}};
  }

  /// Jolt has no hash of its state, so this one is of the poses.
  std::uint64_t hash() const override {
    std::uint64_t hash = JPH::HashString("poses");
    for (std::size_t body = 0; body < ids_.size(); ++body) {
      const Pose value = pose(body);
      hash = JPH::HashBytes(&value, sizeof(value), hash);
    }
    for (std::size_t character = 0; character < crowd_.size(); ++character) {
      const Vec3 centre = crowd_.status(character).centre;
      hash = JPH::HashBytes(&centre, sizeof(centre), hash);
    }
    return hash;
  }

  std::string_view simd() const override {
#if defined(JPH_USE_AVX512)
    return "avx512";
#elif defined(JPH_USE_AVX2)
    return "avx2";
#elif defined(JPH_USE_SSE)
    return "sse";
#elif defined(JPH_USE_NEON)
    return "neon";
#else
    return "scalar";
#endif
  }

  std::size_t cast(std::span<const Workload::Ray> rays) override {
    const JPH::NarrowPhaseQuery& query = system_.GetNarrowPhaseQueryNoLock();
    std::size_t hits = 0;
    for (const Workload::Ray& ray : rays) {
      JPH::RayCastResult hit;
      const JPH::RRayCast cast{to_jolt(ray.origin), to_jolt(ray.direction) * ray.max_distance};
      if (query.CastRay(cast, hit)) ++hits;
    }
    return hits;
  }

  RayCaster* ray_caster() override { return this; }
  Rollback* rollback() override { return &rollback_; }
  Crowd* crowd() override { return &crowd_; }

 private:
  Library library_;  // First: everything below allocates through it.
  Layers layers_;
  JPH::TempAllocatorImplWithMallocFallback scratch_;
  std::unique_ptr<JPH::JobSystem> jobs_;
  JPH::PhysicsSystem system_;
  VirtualCrowd crowd_{system_};
  SystemRollback rollback_{system_, crowd_};
  std::vector<JPH::BodyID> ids_;
};

}  // namespace
}  // namespace plumb::bench::jolt

namespace plumb::bench {

std::unique_ptr<Driver> make_jolt_driver(const Workload& workload, const DriverOptions& options) {
  if (options.simd != Simd::Auto) throw Refusal("--simd: Jolt's is fixed when Jolt is built");
  if (options.substep_rate) throw Refusal("--substep-rate: Jolt runs at its default settings");
  return std::make_unique<jolt::JoltDriver>(workload, jolt::Capacity(workload), options.threads);
}

}  // namespace plumb::bench
