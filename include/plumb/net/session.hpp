// Rollback multiplayer. See docs/session.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "plumb/events.hpp"
#include "plumb/result.hpp"

namespace plumb {
class World;
}

namespace plumb::net {

/// Every player's input for one tick. Like each span that a callback gets, it lasts for that call.
class Inputs {
 public:
  Inputs(std::span<const std::byte> entries, int players)
      : entries_(entries), entry_size_(entries.size() / players) {}

  int size() const { return static_cast<int>(entries_.size() / entry_size_); }
  /// Zeros for a player who is absent.
  std::span<const std::byte> operator[](int player) const {
    return entries_.subspan(player * entry_size_ + 1, entry_size_ - 1);
  }
  /// Predicted and rolled back as the inputs are.
  bool present(int player) const { return entries_[player * entry_size_] != std::byte{0}; }

 private:
  std::span<const std::byte> entries_;
  std::size_t entry_size_;
};

/// A tick that has run with every player's real input.
struct ConfirmedTick {
  std::uint64_t tick;
  Inputs inputs;
  std::span<const Event> events;    ///< What `simulate` returned the last time that it ran it.
  std::uint32_t hash;               ///< `state_hash()` after it.
  std::span<const std::byte> game;  ///< What `save_game` wrote after it.
};

struct Desync {
  std::uint64_t tick = 0;                 ///< The first after which the hashes differ.
  int player = 0;                         ///< The peer that disagrees.
  std::span<const std::byte> snapshot{};  ///< This world after `snapshot_tick`, for `plumb diff`.
  /// `tick`, unless the news took so long that only later ticks were still kept.
  std::uint64_t snapshot_tick = 0;
};

/// A tick that gave two results from the same state and inputs.
struct Mismatch {
  std::uint64_t tick = 0;
  /// The world after its first run, and after the replay. Equal if only the game differs.
  std::span<const std::byte> first{};
  std::span<const std::byte> replayed{};
};

/// The game's tick: applies the inputs, steps the world once and returns its events. It may run
/// many times for one tick.
using SimulateTick =
    std::function<std::span<const Event>(const Inputs& inputs, std::uint64_t tick)>;
/// Appends, to an empty vector, all that `simulate` changes outside the world.
using SaveGame = std::function<void(std::vector<std::byte>& state)>;
/// On a client, the bytes may be whatever its host sent.
using LoadGame = std::function<void(std::span<const std::byte> state)>;

struct SessionOptions {
  /// It must outlive the session. Change it only inside `simulate`, or a rollback undoes that.
  World* world = nullptr;
  int players = 0;  ///< From 1 to 32. With a host, these are seats, which may be empty.
  /// With a host it may be from `players` to 255, for a server or a spectator, who give no input.
  int local_player = 0;
  int input_bytes = 0;  ///< Of one player for one tick, from 0 to 1,024.
  SimulateTick simulate{};
  /// The transport may lose, repeat and reorder.
  std::function<void(int to_player, std::span<const std::byte> bytes)> send{};
  int input_delay = 2;      ///< Ticks from taking an input to applying it, from 0 to 64.
  int max_prediction = 8;   ///< Ticks to run past the last with all its inputs, from 0 to 128.
  int check_interval = 30;  ///< Hashes are exchanged at least once in this many ticks; 0 is never.
  SaveGame save_game{};
  LoadGame load_game{};
  /// Once for each tick, in order. The world may be some ticks further on by then.
  std::function<void(const ConfirmedTick&)> on_confirmed{};
  /// Once for each peer that differs, on both sides. A host then sends that peer its own state.
  std::function<void(const Desync&)> on_desync{};
  /// Of the game's state, so that a difference in it alone counts as a desync too.
  std::function<std::uint32_t()> hash_game{};

  /// The peer that has the last word, the same on all. The others then talk to it alone, and get
  /// their state from it. Without one, all talk to each other, and start from equal worlds.
  std::optional<int> host{};
  /// A host counts a player as absent after this many calls of `advance` with no new input from it,
  /// or never if 0. It is back when its inputs are.
  int drop_after = 60;
  bool send_assets = true;  ///< If not, every client must have the host's meshes and hulls.
  /// The world and the game are now the host's, as before `tick`. `on_confirmed` goes on from it,
  /// but never repeats a tick.
  std::function<void(std::uint64_t tick)> on_joined{};
};

/// The fields that a session also has mean the same.
struct SyncTestOptions {
  World* world = nullptr;
  int players = 0;
  int input_bytes = 0;
  SimulateTick simulate{};
  int depth = 8;  ///< How many ticks each `advance` replays, from 1 to 128.
  SaveGame save_game{};
  LoadGame load_game{};
  std::function<void(const ConfirmedTick&)> on_confirmed{};
  /// Comes for the first mismatch alone. Without it, `advance` returns an error.
  std::function<void(const Mismatch&)> on_mismatch{};
  std::function<std::uint32_t()> hash_game{};
};

struct SessionStats {
  std::uint64_t rollbacks = 0;
  std::uint64_t replayed_ticks = 0;
  std::uint64_t stalls = 0;  ///< Calls of `advance` that did not take their input.
  std::uint64_t refused_packets = 0;
};

/// The figures count calls of `advance` and `poll`.
struct PeerStatus {
  bool connected = false;  ///< Whether this peer exchanges inputs with it.
  std::uint64_t round_trip = 0;
  std::uint64_t silence = 0;  ///< Since its last packet.
  std::uint64_t stalls = 0;   ///< Those that have waited for it.
};

/// It owns no socket and reads no clock. Its callbacks run only inside `advance` and `poll`, and
/// may call anything on it but those two. Once warm, a frame allocates nothing.
class Session {
 public:
  Session(Session&& other) noexcept;
  Session& operator=(Session&& other) noexcept;
  ~Session();

  /// Call it once per tick of your own clock. It rolls back and replays if it must, and then runs
  /// one new tick, unless it is `max_prediction` ahead, is letting a slower peer catch up or has
  /// yet to join. The value is whether it took the input, which a peer that is no player leaves
  /// out.
  Result<bool> advance(std::span<const std::byte> input = {});
  /// `advance` without the new tick, for a game that is paused or over.
  Status poll();
  /// Takes any bytes, at any time. Returns why it refused them, or null.
  const char* receive(int from_player, std::span<const std::byte> bytes);
  /// Stops waiting for a peer that has left. All agree on the tick from which it is absent. With a
  /// host, only the host may call it, and the peer joins again if more of its packets are received.
  /// Without one, any player may, and it is for good.
  Status drop(int player);

  /// The next that the world will run.
  std::uint64_t tick() const;
  /// The next that will be confirmed.
  std::uint64_t confirmed_ticks() const;
  /// False until a host's snapshot has arrived.
  bool joined() const;
  SessionStats stats() const;
  PeerStatus peer(int player) const;

 private:
  class Driver;
  explicit Session(std::unique_ptr<Driver> driver);
  friend Result<Session> create_session(SessionOptions options);
  friend Result<Session> create_sync_test(SyncTestOptions options);

  std::unique_ptr<Driver> driver_;
};

Result<Session> create_session(SessionOptions options);

/// A session with no network that rolls back on every tick, to find what a game fails to save or to
/// repeat. Its `advance` takes all the players' inputs, one after another.
Result<Session> create_sync_test(SyncTestOptions options);

}  // namespace plumb::net
