#include "scene/support.hpp"

#include <memory>

#include "math/vector.hpp"
#include "plumb/scene/scene.hpp"

namespace plumb::scene {
namespace {

class RecordingWorld final : public PhysicsWorld {
 public:
  explicit RecordingWorld(std::vector<DescribedBody>& bodies) : bodies_(&bodies) {}

  Result<BodyId> add_body(const BodyDesc& body, std::span<const ColliderDesc> colliders) override {
    bodies_->push_back({body, {colliders.begin(), colliders.end()}});
    return static_cast<BodyId>(bodies_->size());
  }
  Status set_pose(BodyId /*id*/, const Pose& /*pose*/) override { return {}; }
  Result<StepResult> step(float /*dt*/) override { return StepResult{}; }
  MovedBodies moved_bodies() const override { return {}; }

 private:
  std::vector<DescribedBody>* bodies_;
};

class RecordingBackend final : public PhysicsBackend {
 public:
  explicit RecordingBackend(std::vector<DescribedBody>& bodies) : bodies_(&bodies) {}

  bool supports_soft_body() const override { return false; }
  Result<std::unique_ptr<PhysicsWorld>> create_world(
      const WorldSettings& /*settings*/) const override {
    return {std::make_unique<RecordingWorld>(*bodies_)};
  }

 private:
  std::vector<DescribedBody>* bodies_;
};

std::uint64_t hash_after(int ticks, entt::registry& registry, RunnerSettings settings) {
  settings.on_error = [](entt::entity, const Error& error) { ADD_FAILURE() << error.message; };
  PhysicsRunner runner(registry, settings);
  runner.start().value();
  for (int tick = 0; tick < ticks; ++tick) runner.step().value();
  return runner.world()->state_hash64();
}

}  // namespace

Described describe(entt::registry& registry, RunnerSettings settings) {
  Described described;
  const RecordingBackend backend(described.bodies);
  settings.backend = &backend;
  settings.on_error = [&](entt::entity, const Error& error) {
    described.errors.push_back(error.message);
  };
  PhysicsRunner runner(registry, settings);
  runner.start().value();
  EXPECT_EQ(runner.world(), nullptr);
  return described;
}

Described describe(std::string_view scene) {
  entt::registry registry;
  return describe(registry, parse_scene(scene, "scene.json", registry).value().settings);
}

std::optional<Error> error_of(std::string_view scene) {
  entt::registry registry;
  const Result<Scene> loaded = parse_scene(scene, "scene.json", registry);
  if (!loaded) {
    EXPECT_TRUE(registry.storage<entt::entity>().empty());
    return loaded.error();
  }
  hash_after(1, registry, loaded->settings);
  return std::nullopt;
}

std::string refusal_of(std::string_view scene) { return error_of(scene).value_or(Error{}).message; }

std::string fingerprint(std::string_view scene) {
  entt::registry registry;
  const Result<Scene> loaded = parse_scene(scene, "scene.json", registry);
  if (!loaded) return loaded.error().message;
  std::string text;
  for (const entt::entity entity : loaded->entities) {
    if (const auto* name = registry.try_get<Name>(entity)) text += name->text + " ";
    if (const auto* data = registry.try_get<Data>(entity)) text += data->json + " ";
  }
  return text + std::to_string(hash_after(5, registry, loaded->settings));
}

std::string with_entities(std::string_view entities) {
  return R"({"entities": [)" + std::string(entities) + "]}";
}

::testing::AssertionResult near(const Vec3& found, const Vec3& wanted, float tolerance) {
  if (length(found - wanted) <= tolerance) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure()
         << "found " << found.x << ", " << found.y << ", " << found.z << " but wanted " << wanted.x
         << ", " << wanted.y << ", " << wanted.z;
}

}  // namespace plumb::scene
