// The rules of a rollback session, apart from any world, game, socket or clock. Prediction, input
// delay and the sync test are the ideas of Tony Cannon's GGPO; a core that answers each frame with
// requests for its caller to carry out is that of GGRS.
//
// Each player has a log of entries that only grows, and peers copy logs by sending whatever the
// other has not acknowledged. In a mesh each player writes its own log. With a host, the host
// writes them all, and a client's inputs are only offers until they come back from it. A tick is
// confirmed once it has run with what every log holds for it.
#pragma once

#include <vector>

#include "net/input_log.hpp"
#include "net/link.hpp"
#include "net/packet.hpp"
#include "net/rules.hpp"

namespace plumb::net {

enum class Action : std::uint8_t {
  Done,
  Save,      ///< The world and the game, into `slot`.
  Restore,   ///< Both, from `slot`.
  Simulate,  ///< `tick` with the entries in `bytes`. Keep its events in `row`; call `answer_hash`.
  Confirm,   ///< `tick`, with `bytes` and `row` as it last ran, and its result in `slot`.
  Send,      ///< `bytes` to `peer`.
  Desync,    ///< `peer` differs after `tick`. `slot` holds the state after `kept_tick`.
  Mismatch,  ///< The present differs from `slot`, though both are the state after `tick`.
  Capture,   ///< Give `answer_snapshot` the world and the game of `slot`.
  Load,      ///< Replace both with `bytes` and `game`, and call `answer_loaded`.
  Joined,    ///< The state is the host's, as before `tick`.
};

/// Its bytes last until the next request, whatever is received meanwhile.
struct Request {
  Action action = Action::Done;
  Tick tick = 0;
  int slot = 0;
  int row = 0;
  int peer = 0;
  Tick kept_tick = 0;
  Bytes bytes{};
  Bytes game{};
};

struct Counts {
  Tick rollbacks = 0;
  Tick replayed_ticks = 0;
  Tick stalls = 0;
  Tick refused_packets = 0;
};

/// In frames.
struct Contact {
  bool connected = false;
  Tick round_trip = 0;
  Tick silence = 0;
  Tick stalls = 0;
};

/// A frame is `advance` or `poll`, and then `next` until it is done. Asking for a request says that
/// the last was carried out. A frame may be abandoned at any request: the next one repairs that.
/// `receive` and `drop` may come at any time, also between requests.
class Protocol {
 public:
  /// The rules must have no fault.
  explicit Protocol(const Rules& rules);

  /// Takes `rules().local_bytes()` bytes, unless it returns false.
  bool advance(Bytes input);
  void poll();
  Request next();

  void answer_hash(std::uint32_t hash) { answered_hash_ = hash; }
  /// Room for the world's bytes and then the game's. Null if they are too many.
  std::byte* answer_snapshot(std::size_t world_size, std::size_t game_size);
  void answer_loaded();

  /// Both return why they refused, or null.
  const char* receive(int from, Bytes bytes);
  const char* drop(int peer);

  const Rules& rules() const { return rules_; }
  const Counts& counts() const { return counts_; }
  Tick tick() const { return simulated_; }
  Tick confirmed() const { return confirmed_; }
  bool joined() const {
    return !rules_.is_client() || links_[rules_.host].state == LinkState::Live;
  }
  Contact contact(int peer) const;

 private:
  enum class Stage : std::uint8_t {
    Report,
    Load,
    Start,
    Capture,
    Rewind,
    Run,
    Confirm,
    Send,
    Idle
  };

  // protocol.cpp: frames.
  void restart(Tick tick);
  Tick complete() const;
  Tick tick_limit() const;
  bool waits_for_inputs();
  bool waits_for_slower_peer();
  void catch_up();
  void take(Bytes input);
  Bytes entry_for(int player, Tick tick) const;
  std::span<std::byte> row_at(Tick tick);
  bool ran_as_known(Tick tick);
  Request about(Action action, Tick tick, Tick state);
  Request report();
  Request load();
  Request start();
  Request capture();
  Request rewind();
  Request run();
  Request confirm();

  // exchange.cpp: packets, and who is present.
  const char* accept(int from, Bytes bytes);
  const char* fault_in_inputs(const Packet& packet) const;
  const char* take_chunk(const Packet& packet);
  const char* take_from_client(const Packet& packet);
  const char* take_inputs(const Packet& packet);
  void compare_hashes(const Packet& packet, Link& link);
  void drop_from_mesh(std::uint32_t players);
  bool is_absent(int player) const;
  void write_absences();
  void blame_latecomers();
  void review(Link& link) const;
  Request send();
  Bytes write_inputs(int peer);
  Bytes write_chunk(int peer);

  Rules rules_;
  Counts counts_;
  std::vector<InputLog> logs_;
  InputLog offers_;              ///< A client's own inputs.
  std::vector<std::byte> rows_;  ///< The entries that each unconfirmed tick last ran with.
  std::vector<std::uint32_t> hashes_;
  std::vector<Link> links_;  ///< By peer.
  std::uint32_t dropped_ = 0;
  PacketWriter writer_;
  Download download_;
  Download loading_;  ///< Out of the reach of `receive`.

  Tick frame_ = 0;
  Tick last_wait_ = 0;
  Tick first_ = 0;      ///< The tick that this peer started or joined at.
  Tick clock_ = 0;      ///< Ticks that are due: one more for each input taken.
  Tick simulated_ = 0;  ///< The world's tick. Its state is saved.
  Tick furthest_ = 0;   ///< The most that `simulated_` has been.
  Tick confirmed_ = 0;
  Tick announced_ = 0;  ///< As `confirmed_`, but it does not go back on joining again.

  Stage stage_ = Stage::Idle;
  Action last_ = Action::Done;
  int peer_ = 0;    ///< How far a stage has got through the links.
  int chunks_ = 0;  ///< Sent to that peer in this frame.
  std::uint32_t answered_hash_ = 0;
  bool started_ = false;  ///< Whether the first state is saved.
  bool paused_ = false;   ///< Whether this frame is only a `poll`.
  bool just_joined_ = false;
  bool disturbed_ = false;  ///< Whether an abandoned frame may have left the world in mid-tick.
  bool mismatched_ = false;
};

}  // namespace plumb::net
