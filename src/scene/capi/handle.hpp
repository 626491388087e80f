#pragma once

// What the two kinds of pointer of runner.h point to, and the checks that its calls share.

#include <entt/entity/registry.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "capi/call.hpp"
#include "plumb/scene/runner.h"
#include "plumb/scene/runner.hpp"

namespace plumb::capi {

/// Plumb's engine, with each world inside a `PlumbWorld`, so that plumb.h works on it.
class LendingBackend final : public scene::PhysicsBackend {
 public:
  bool supports_soft_body() const override { return false; }
  Result<std::unique_ptr<scene::PhysicsWorld>> create_world(
      const WorldSettings& settings) const override;

  PlumbWorld* last_world() const { return last_world_.lock().get(); }

 private:
  mutable std::weak_ptr<PlumbWorld> last_world_;
};

}  // namespace plumb::capi

struct PlumbRunner {
  static constexpr std::uint64_t live_tag = 0x9D2C'5680'B10B'0004;

  /// Whether memory ran out in a call on it, or on its world.
  bool is_lost() const;
  void tell(const PlumbHookCall& call) const;

  std::uint64_t tag = live_tag;
  PlumbHook hook = nullptr;
  void* context = nullptr;
  std::uint32_t hook_mask = 0;  ///< Of the hooks of the whole scene that are connected.
  entt::registry registry{};
  plumb::capi::LendingBackend backend{};
  std::optional<plumb::scene::PhysicsRunner> core{};
  std::string message{};

  // Kept so that a frame allocates nothing.
  std::vector<PlumbPlacement> written{};
  std::vector<PlumbEntityEvent> events{};
  std::vector<plumb::scene::ColoredLine> lines{};
};

struct PlumbRunnerCheckpoint {
  static constexpr std::uint64_t live_tag = 0x9D2C'5680'B10B'0005;

  std::uint64_t tag = live_tag;
  plumb::scene::RunnerCheckpoint core{};
};

namespace plumb::capi {

class RunnerCall : public Call {
 public:
  RunnerCall(PlumbRunner* runner, PlumbError* error) : Call(error), runner_(runner) {}

  /// Whether the runner is live. If memory runs out from here on, it is lost.
  bool enter();
  /// The same, and whether it has the entity.
  bool enter(PlumbEntity entity);
  bool has(PlumbEntity entity);

  /// As `Call::accept`, but the runner keeps the whole message.
  template <class Value>
  bool passes(const Result<Value>& result) {
    return result.ok() || refuse(result.error());
  }
  bool refuse(const Error& error);

 private:
  PlumbRunner* runner_;
};

/// A script that hands each of an entity's hooks to the host.
scene::Script host_script(const PlumbRunner& runner);

}  // namespace plumb::capi
