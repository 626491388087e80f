#pragma once

// A kind is something that a world simulates beside its rigid bodies and joints. It lives in a
// folder and a namespace of its own, and kinds/list.hpp is the one place where the core names it.
//
// The core meets a kind in three ways:
//
// - It calls the hooks below, on every kind in the order of the list. The kinds are final classes
//   held by value, so these calls are direct, and a hook that is not overridden costs nothing.
// - It stores, hashes, saves and compares the kind's state: see `KindList`.
// - A kind may own a body. Calls on that body then go to its owner's hooks. Collision, the solver
//   and sleep lie below this file and know no kind: they read only what `BodyOwner` and
//   `Bodies::carrier` say of the body.
//
// A new hook is a function here, and one `kinds.for_each` where it is due. For rows in each substep
// or links between islands, that is `Step::solve` or `Step::find_islands`.

#include <cstdint>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "collision/continuous/step_paths.hpp"
#include "world/events/event_report.hpp"

namespace plumb {

struct BodyImage;
struct State;
struct WorldParts;

/// A body that its owner has moved since the last step, and where its centre was.
struct Displacement {
  Slot body;
  Position from;
};

/// A step whose rigid bodies have reached their end poses.
struct SolvedStep {
  collision::StepPaths paths;
  std::span<const Slot> awake_kinematic;
  /// For the kind to add to. Triggers then see these bodies' paths, and the caller their poses.
  Buffer<Displacement>& displaced;
};

/// What the caller may ask of a body, and its owner refuse.
enum class BodyChange : std::uint8_t { SetType, SetShape, SetTarget, SetOptions };

/// An instance holds a kind's scratch and results for one world, and none of its state.
class Kind {
 public:
  // In the order of a step.

  /// As a number of awake bodies that would take as long. It decides whether a step uses threads.
  virtual std::size_t workload(const State& /*state*/) const { return 0; }
  virtual void before_step(WorldParts& /*world*/) {}
  /// Kinematic bodies now have the velocities that take them to their targets.
  virtual void before_solve(WorldParts& /*world*/) {}
  /// The kind's own stage, which an observer knows by its `stage_name`.
  virtual void after_solve(WorldParts& /*world*/, const SolvedStep& /*step*/) {}
  /// In place of those three, for a step in which no time passes.
  virtual void stand_still(WorldParts& /*world*/) {}
  virtual void report_events(WorldParts& /*world*/, EventReport& /*events*/) {}
  /// Bodies may be woken again. Until now, the step's paths have been those of the awake ones.
  virtual void after_events(WorldParts& /*world*/) {}
  virtual void add_results(StepResult& /*result*/) const {}

  // For a call on any body.

  virtual void after_teleport(WorldParts& /*world*/, Slot /*body*/, const BodyPose& /*from*/) {}
  /// Adds those that the solver does not know.
  virtual void list_contacts(const State& /*state*/, Slot /*body*/,
                             std::vector<BodyContact>& /*contacts*/) const {}

  // For a call on a body that the kind owns. The arguments are valid.

  virtual Status allow(BodyId /*id*/, BodyChange /*change*/) const { return {}; }
  virtual Quat allowed_rotation(const Quat& wanted) const { return wanted; }
  /// It is about to be enabled or disabled.
  virtual void before_toggle(WorldParts& /*world*/, Slot /*body*/) {}
  virtual void before_removal(WorldParts& /*world*/, Slot /*body*/) {}

  // In place of the body's own records, if `BodyOwner::moves_body` is set.

  virtual float mass(const State& /*state*/, Slot /*body*/) const { return 0; }
  virtual Vec3 velocity(const State& /*state*/, Slot /*body*/) const { return {}; }
  virtual void set_velocity(WorldParts& /*world*/, Slot /*body*/, const Vec3& /*velocity*/) {}

 protected:
  ~Kind() = default;
};

/// The kinds of one world. Beside its hooks, each declares the following. None has a default, so
/// no kind can be left out of the hash or of snapshots.
///
///     stage_name                    of `after_solve`
///     OwnTables                     its state, with `for_each_table`, which checkpoints copy
///     Image                         the canonical part of that, with no slots
///     hash(own_tables)              0 while it is empty, so that a new kind changes no hash
///     capture(own_tables)           gives an image whose lists ascend
///     build(state, image)           after the bodies, and before any pair is made
///     check(image, bodies)          of an untrusted image; the bodies are sound, and ascend by id
///     list_fields(field, image...)  for snapshots and their diff: see world/snapshot/fields.hpp
template <class... Each>
class KindList {
 public:
  using OwnTables = std::tuple<typename Each::OwnTables...>;
  using Images = std::tuple<typename Each::Image...>;

  /// For `BodyOwner::kind`. They count from 1.
  template <class One>
  static constexpr std::uint8_t number_of = [] {
    std::uint8_t number = 0;
    return ((++number, std::is_same_v<One, Each>) || ...) ? number : std::uint8_t{0};
  }();

  template <class One>
  One& get() {
    return std::get<One>(kinds_);
  }

  void for_each(const auto& visit) { (visit(std::get<Each>(kinds_)), ...); }
  void for_each(const auto& visit) const { (visit(std::get<Each>(kinds_)), ...); }

  /// The body must have one.
  Kind& owner_of(const BodyInfo& body) { return *numbered<Kind>(kinds_, body.owner.kind); }
  const Kind& owner_of(const BodyInfo& body) const {
    return *numbered<const Kind>(kinds_, body.owner.kind);
  }

  static void for_each_table(const auto& visit, OwnTables& tables) {
    visit_tables(visit, std::get<typename Each::OwnTables>(tables)...);
  }

  static std::uint64_t hash(const OwnTables& tables) {
    return (Each::hash(std::get<typename Each::OwnTables>(tables)) + ...);
  }

  static Images capture(const OwnTables& tables) {
    return {Each::capture(std::get<typename Each::OwnTables>(tables))...};
  }

  static void build(State& state, const Images& images) {
    (Each::build(state, std::get<typename Each::Image>(images)), ...);
  }

  /// Stops at the first fault.
  static Status check(const Images& images, std::span<const BodyImage> bodies) {
    Status status;
    ((status = status ? Each::check(std::get<typename Each::Image>(images), bodies) : status), ...);
    return status;
  }

  static void list_fields(auto& field, const auto&... images) {
    (list_fields_of<Each>(field, images...), ...);
  }

 private:
  template <class Base>
  static Base* numbered(auto& kinds, std::uint8_t number) {
    Base* const all[] = {&std::get<Each>(kinds)...};
    assert(number >= 1 && number <= sizeof...(Each));
    return all[number - 1];
  }

  template <class One>
  static void list_fields_of(auto& field, const auto&... images) {
    One::list_fields(field, std::get<typename One::Image>(images)...);
  }

  std::tuple<Each...> kinds_;
};

}  // namespace plumb
