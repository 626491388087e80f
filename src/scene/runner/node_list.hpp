#pragma once

#include <cstdint>
#include <vector>

#include "scene/runner/tracks.hpp"
#include "scene/translation/translation.hpp"

namespace plumb::scene {

struct RunnerState;

/// Tracks as a list of nodes, for as long as it lives.
class NodeList {
 public:
  explicit NodeList(RunnerState& state) : state_(&state) {}
  NodeList(const NodeList&) = delete;
  NodeList& operator=(const NodeList&) = delete;
  ~NodeList();

  /// Adds the track and its ancestors, if they are new. `no_index` if they lead to no root.
  std::uint32_t node_of(TrackId id);

  std::vector<Node> nodes{};
  std::vector<TrackId> tracks{};  ///< One for each node.

 private:
  RunnerState* state_;
  std::vector<TrackId> chain_;
};

}  // namespace plumb::scene
