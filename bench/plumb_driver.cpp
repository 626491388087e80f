#include <string>
#include <utility>
#include <vector>

#include "bench/driver.hpp"
#include "plumb/world.hpp"

namespace plumb::bench {
namespace {

template <class Value>
Value accepted(Result<Value>&& result, const std::string& context = "") {
  if (!result) throw Refusal(context + result.error().message);
  return std::move(result).value();
}

World make_world(const Workload& workload, const DriverOptions& options) {
  WorldSettings settings{.tick_rate = Workload::tick_rate,
                         .gravity = Workload::gravity,
                         .sleep = workload.sleep,
                         .threads = options.threads,
                         .tasks = options.tasks,
                         .simd = options.simd,
                         .observer = options.observer};
  settings.substep_rate = options.substep_rate.value_or(settings.substep_rate);
  return accepted(World::create(settings));
}

class PlumbDriver final : public Driver, public RayCaster, public Rollback, public Crowd {
 public:
  PlumbDriver(const Workload& workload, const DriverOptions& options)
      : world_(make_world(workload, options)) {
    ids_.reserve(workload.bodies.size());
    for (const Workload::Body& body : workload.bodies) {
      const BodyDesc desc{.type = body.type,
                          .shape = std::visit([](const auto& shape) { return Shape(shape); },
                                              workload.shapes[body.shape]),
                          .position = body.pose.position,
                          .rotation = body.pose.rotation,
                          .linear_velocity = body.linear_velocity,
                          .angular_velocity = body.angular_velocity,
                          .density = Workload::density,
                          .friction = Workload::friction,
                          .restitution = Workload::restitution,
                          .linear_damping = Workload::damping,
                          .angular_damping = Workload::damping};
      ids_.push_back(accepted(world_.add_body(desc), "body " + std::to_string(ids_.size()) + ": "));
    }
    for (const Workload::Joint& joint : workload.joints) {
      accepted(world_.add_joint({.kind = JointKind::Ball,
                                 .a = ids_[joint.a],
                                 .b = ids_[joint.b],
                                 .anchor_a = joint.anchor_a,
                                 .anchor_b = joint.anchor_b,
                                 .collide = false}));
    }
    for (const Vec3 centre : workload.characters) {
      CharacterDesc desc = Workload::character;
      desc.position = centre;
      commands_.push_back({.id = accepted(world_.add_character(desc))});
    }
  }

  void step() override { world_.step(commands_); }

  void set_velocity(std::size_t body, Vec3 velocity) override {
    accepted(world_.set_linear_velocity(ids_[body], velocity));
  }

  Pose pose(std::size_t body) const override {
    return {world_.position(ids_[body]).value(), world_.rotation(ids_[body]).value()};
  }

  std::uint64_t hash() const override { return world_.state_hash64(); }
  bool hashes_state() const override { return true; }
  std::string_view simd() const override { return simd_name(world_.simd()); }

  RayCaster* ray_caster() override { return this; }
  std::size_t cast(std::span<const Workload::Ray> rays) override {
    std::size_t hits = 0;
    for (const Workload::Ray& ray : rays) {
      if (world_.raycast(ray.origin, ray.direction, ray.max_distance).value()) ++hits;
    }
    return hits;
  }

  Rollback* rollback() override { return this; }
  void save() override { world_.save(checkpoint_); }
  void restore() override { accepted(world_.restore(checkpoint_)); }
  std::size_t snapshot_bytes() const override { return world_.snapshot().size(); }

  Crowd* crowd() override { return this; }
  void steer(std::size_t character, float move_x, float move_z) override {
    commands_[character].input = {.move_x = move_x, .move_z = move_z};
  }
  CharacterStatus status(std::size_t character) const override {
    const CharacterState state = accepted(world_.character_state(commands_[character].id));
    return {state.position, state.grounded};
  }

 private:
  World world_;
  Checkpoint checkpoint_;
  std::vector<BodyId> ids_;
  std::vector<CharacterCommand> commands_;
};

}  // namespace

std::unique_ptr<Driver> make_plumb_driver(const Workload& workload, const DriverOptions& options) {
  return std::make_unique<PlumbDriver>(workload, options);
}

}  // namespace plumb::bench
