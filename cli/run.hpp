#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "plumb/backend/backend.hpp"
#include "plumb/events.hpp"
#include "plumb/execution.hpp"
#include "plumb/result.hpp"

namespace plumb::cli {

struct RunOptions {
  std::string file{};
  std::optional<std::string> save{};  ///< Where the last state goes, as a snapshot.
  std::uint32_t ticks = 600;
  int threads = 1;
  Simd simd = Simd::Auto;
  bool keeps_all_events = false;                   ///< Or else only as many as a summary shows.
  const scene::PhysicsBackend* backend = nullptr;  ///< Jolt's, or null for Plumb's own.
};

struct FinalPose {
  std::string name{};
  Pose pose{};  ///< In world space.
};

struct LoggedEvent {
  std::uint64_t tick = 0;
  EventType type = EventType::ContactStart;
  std::uint32_t a = 0;  ///< An index into a scene's entities, or the id of a snapshot's body.
  std::uint32_t b = 0;
  JointId joint = JointId::None;
};

struct Outcome {
  bool from_snapshot = false;
  bool exact = true;  ///< As in `LoadReport`.
  std::uint64_t first_tick = 0;
  int tick_rate = 0;
  std::uint32_t bodies = 0;
  Simd simd = Simd::Auto;
  std::uint64_t hash = 0;  ///< Of the state; on a backend that has none, of the final poses.
  std::uint32_t state_hash = 0;
  double ms_per_tick = 0;
  std::vector<FinalPose> entities{};
  std::vector<LoggedEvent> events{};
  /// The contacts of tick 1, if they were left out: a big scene's resting contacts are no news.
  std::uint64_t opening_contacts = 0;
  std::uint64_t other_events = 0;  ///< The rest of those left out.
  std::map<JointId, std::string> joint_names{};

  /// Of an event's `a` or `b`.
  std::string name_of(std::uint32_t party) const;
};

/// The file may be a scene or a snapshot.
Result<Outcome> run_file(const RunOptions& options);

}  // namespace plumb::cli
