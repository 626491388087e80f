#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "plumb/body.hpp"
#include "plumb/execution.hpp"
#include "plumb/result.hpp"

namespace plumb {

class World;

/// Rises whenever a release changes any result. Worlds agree bit for bit only within one.
std::uint32_t simulation_revision();

struct SnapshotOptions {
  /// Without them, hulls and meshes must come from the world that loads it or from `assets_from`.
  bool assets = true;
};

/// What loading a snapshot had to tell.
struct LoadReport {
  /// False if another simulation revision wrote it. The world is whole, but its contacts were
  /// found afresh, so it does not go on with the bits of the one that was saved.
  bool exact = true;
};

struct RestoreOptions {
  const World* assets_from = nullptr;  ///< Lends the assets that the snapshot leaves out.
  LoadReport* report = nullptr;        ///< Filled in on success.

  // As in `WorldSettings`.
  int threads = 1;
  TaskSystem* tasks = nullptr;
  Simd simd = Simd::Auto;
  StageObserver* observer = nullptr;
};

/// A new world from `World::snapshot`'s bytes, which may come from anywhere.
Result<World> restore_physics(std::span<const std::byte> bytes, const RestoreOptions& options = {});

/// Whether the bytes start as a snapshot's do. It says nothing of the rest.
bool is_snapshot(std::span<const std::byte> bytes);

/// One field in which two snapshots differ.
struct SnapshotDifference {
  BodyId body = BodyId::None;  ///< `None` for the world's own fields.
  std::string subject{};       ///< Such as "world", "body 7" or "contact 3-7".
  std::string field{};
  std::string first{};
  std::string second{};
};

/// The first `most` differences: the world's own, then those of bodies, joints, characters and
/// contacts. None if the two hold the same state. Neither needs its assets. An error starts with
/// "first: " or "second: ".
Result<std::vector<SnapshotDifference>> diff_snapshots(std::span<const std::byte> first,
                                                       std::span<const std::byte> second,
                                                       std::size_t most = 20);

}  // namespace plumb
