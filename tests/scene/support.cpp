#include "scene/support.hpp"

#include <memory>

#include "math/position.hpp"
#include "plumb/scene/scene.hpp"

namespace plumb::scene {
namespace {

class RecordingWorld final : public PhysicsWorld {
 public:
  explicit RecordingWorld(Described& described) : described_(&described) {}

  Result<BodyId> add_body(const BodyDesc& body, std::span<const ColliderDesc> colliders) override {
    described_->bodies.push_back({body, {colliders.begin(), colliders.end()}});
    return static_cast<BodyId>(described_->bodies.size());
  }
  Status set_pose(BodyId /*id*/, const Pose& /*pose*/) override { return {}; }
  Result<StepResult> step(float /*dt*/) override { return StepResult{}; }
  MovedBodies moved_bodies() const override { return {}; }
  bool supports(Feature /*feature*/) const override { return true; }
  Result<JointId> add_joint(const JointDesc& joint) override {
    described_->joints.push_back(joint);
    return static_cast<JointId>(described_->joints.size());
  }
  Status set_pair_ignored(BodyId a, BodyId b, bool /*ignored*/) override {
    described_->ignored_pairs.emplace_back(a, b);
    return {};
  }

 private:
  Described* described_;
};

class RecordingBackend final : public PhysicsBackend {
 public:
  explicit RecordingBackend(Described& described) : described_(&described) {}

  bool supports_soft_body() const override { return false; }
  Result<std::unique_ptr<PhysicsWorld>> create_world(
      const WorldSettings& /*settings*/) const override {
    return {std::make_unique<RecordingWorld>(*described_)};
  }

 private:
  Described* described_;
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
  const RecordingBackend backend(described);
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

Play::Play(std::string_view scene)
    : scene_(parse_scene(scene, "scene.json", registry_).value()),
      runner_(registry_, scene_.settings) {
  runner_.start().value();
}

Play& Play::run(int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    const std::span<const EntityEvent> events = runner_.step().value();
    events_.insert(events_.end(), events.begin(), events.end());
  }
  return *this;
}

Play& Play::press(std::string_view name, const CharacterInput& input) {
  runner_.set_input(entity(name), input).value();
  return *this;
}

CharacterReport Play::report(std::string_view name) const {
  const std::optional<CharacterReport> found = runner_.report_of(entity(name));
  EXPECT_TRUE(found) << name << " has no report";
  return found.value_or(CharacterReport{});
}

Vec3 Play::position(std::string_view name) const {
  return world_pose(registry_, entity(name))->position;
}

std::vector<std::string> Play::events(EventType type) const {
  std::vector<std::string> found;
  for (const EntityEvent& each : events_) {
    if (each.event.type != type) continue;
    std::string& text = found.emplace_back();
    for (const entt::entity party : {each.a, each.b, each.joint}) {
      const Name* name = party != entt::null ? registry_.try_get<Name>(party) : nullptr;
      if (name != nullptr) text += (text.empty() ? "" : "/") + name->text;
    }
  }
  return found;
}

entt::entity Play::entity(std::string_view name) const {
  for (const auto& [entity, own] : registry_.view<Name>().each()) {
    if (own.text == name) return entity;
  }
  ADD_FAILURE() << "no entity is named " << name;
  return entt::null;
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
