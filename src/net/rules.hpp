#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace plumb::net {

/// A tick, or a count of frames. Signed and wide, so that no sum of a packet's numbers wraps.
using Tick = std::int64_t;
using Bytes = std::span<const std::byte>;

constexpr int most_players = 32;
constexpr int most_peers = 256;
constexpr int most_input_bytes = 1024;
constexpr int most_delay = 64;
constexpr int most_prediction = 128;

/// Ticks of hashes that are kept, and of inputs unless `history_for` asks for more. A host sends a
/// peer that is further behind a snapshot.
constexpr Tick history_ticks = 1024;
/// No honest player's input is further ahead of any peer: a window and two delays, with one spare.
constexpr Tick horizon = most_prediction + 3 * most_delay;
/// The most inputs of one player, and the most hashes, in a packet.
constexpr Tick longest_run = 128;
/// Hashes wait no longer, so that the state which they speak of is still kept when they arrive.
constexpr int longest_hash_batch = 30;
/// Extra ticks in a frame, for a spectator or an absent player that is behind its host.
constexpr Tick catch_up_ticks = 8;
/// After this many silent frames, a peer is sent little, and a request to join is taken as a new
/// session's rather than as a straggler.
constexpr Tick quiet_frames = 30;

constexpr std::size_t chunk_bytes = 1024;
constexpr std::size_t most_snapshot_bytes = std::size_t{64} << 20U;

constexpr int no_host = -1;

/// One peer's settings. WebAssembly's host writes these words in this order.
struct Rules {
  int players = 0;
  int local = 0;
  int host = no_host;
  int input_bytes = 0;
  int input_delay = 0;
  int max_prediction = 0;
  int check_interval = 0;
  int drop_after = 0;
  int sync_test =
      0;  ///< If 1, all inputs are local, and each frame replays `max_prediction` ticks.
  std::uint32_t revision = 0;  ///< Of the simulation.

  bool is_mesh() const { return host == no_host; }
  bool is_host() const { return host == local; }
  bool is_client() const { return !is_mesh() && !is_host(); }
  bool is_player() const { return local < players; }

  /// An entry is one player's part in one tick: a byte that is 1 if it is present, then its input.
  std::size_t entry_size() const { return static_cast<std::size_t>(input_bytes) + 1; }
  std::size_t row_size() const { return entry_size() * players; }
  /// What a frame takes from the game.
  std::size_t local_bytes() const {
    return is_player() ? (entry_size() - 1) * (sync_test != 0 ? players : 1) : 0;
  }

  int hash_batch() const { return std::min(check_interval, longest_hash_batch); }
  /// The most ticks that may be unconfirmed within a frame.
  int rows() const { return max_prediction + static_cast<int>(catch_up_ticks) + 1; }
  /// Saved states: those to roll back to, and those that a peer's hashes may yet find fault with.
  int slots() const {
    const bool checked = check_interval > 0 && sync_test == 0;
    return rows() + 1 + (checked ? hash_batch() + 2 * (max_prediction + input_delay) + 8 : 0);
  }

  /// What is wrong with these, or null.
  const char* fault() const {
    const auto outside = [](int value, int least, int most) {
      return value < least || value > most;
    };
    if (outside(players, 1, most_players)) return "players must be from 1 to 32";
    if (outside(input_bytes, 0, most_input_bytes)) return "input_bytes must be from 0 to 1024";
    if (sync_test != 0) {
      return outside(max_prediction, 1, most_prediction) ? "depth must be from 1 to 128" : nullptr;
    }
    if (outside(host, no_host, most_peers - 1)) return "host must be from 0 to 255";
    if (outside(local, 0, most_peers - 1)) return "local_player must be from 0 to 255";
    if (is_mesh() && !is_player()) return "local_player must be less than players, without a host";
    if (outside(input_delay, 0, most_delay)) return "input_delay must be from 0 to 64";
    if (outside(max_prediction, 0, most_prediction)) return "max_prediction must be from 0 to 128";
    if (input_delay + max_prediction == 0) return "input_delay and max_prediction cannot both be 0";
    if (check_interval < 0) return "check_interval must be at least 0";
    return drop_after < 0 ? "drop_after must be at least 0" : nullptr;
  }
};

constexpr std::uint32_t bit_of(int player) { return 1U << static_cast<unsigned>(player); }
constexpr bool holds(std::uint32_t players, int player) { return (players & bit_of(player)) != 0; }

}  // namespace plumb::net
