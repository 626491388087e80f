// Protocols with no world, to which any bytes can be given: for the fuzzer and a quick test.
#pragma once

#include <cstdlib>

#include "net/protocol.hpp"

namespace plumb::testing {

/// Three players in a mesh, or a host, a player and a spectator. Each checks its own requests.
class BareMatch {
 public:
  static constexpr int size = 3;

  explicit BareMatch(bool hosted) {
    for (int id = 0; id < size; ++id) {
      peers_.emplace_back(net::Rules{.players = hosted ? 2 : 3,
                                     .local = id,
                                     .host = hosted ? 0 : net::no_host,
                                     .input_bytes = 2,
                                     .input_delay = id,
                                     .max_prediction = 4,
                                     .check_interval = 2,
                                     .drop_after = 3});
    }
  }

  /// Runs a frame of one peer. `edit` may change each packet, which then gets a good checksum.
  template <class Edit>
  void frame(int id, std::byte input, const Edit& edit) {
    net::Protocol& peer = peers_[id];
    const net::Rules& rules = peer.rules();
    peer.advance(std::array{input, input});
    int requests = 0;
    for (net::Request next; (next = peer.next()).action != net::Action::Done;) {
      require(++requests < 1000 && next.slot >= 0 && next.slot < rules.slots());
      require(next.row >= 0 && next.row < rules.rows());
      if (next.action == net::Action::Capture) peer.answer_snapshot(1500, 10);
      if (next.action == net::Action::Load) peer.answer_loaded();
      if (next.action == net::Action::Confirm) require(next.tick > confirmed_[id]);
      if (next.action == net::Action::Confirm) confirmed_[id] = next.tick;
      if (next.action != net::Action::Send || next.peer >= size) continue;
      require(next.bytes.size() <= net::largest_packet(rules));
      std::vector<std::byte> packet(next.bytes.begin(), next.bytes.end());
      edit(packet);
      if (packet.size() >= net::word_size) net::seal_packet(packet);
      // A copy has no spare room in which a read past the end could hide.
      peers_[next.peer].receive(id, std::vector(packet));
    }
    require(peer.tick() >= peer.confirmed());
    require(peer.tick() <= peer.confirmed() + rules.max_prediction);
  }

  const net::Protocol& operator[](int id) const { return peers_[id]; }

 private:
  static void require(bool holds) {
    if (!holds) std::abort();
  }

  std::vector<net::Protocol> peers_;
  std::array<net::Tick, size> confirmed_{-1, -1, -1};
};

}  // namespace plumb::testing
