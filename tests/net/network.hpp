// Peers that play the game over a seeded, bad network. Its times are frames, at 60 Hz.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <utility>

#include "net/game.hpp"
#include "support/random.hpp"

namespace plumb::testing {

#ifdef __SANITIZE_ADDRESS__
constexpr bool sanitized = true;
#else
constexpr bool sanitized = false;
#endif

using ByteList = std::vector<std::byte>;
using Tweak = std::function<void(net::SessionOptions&)>;

struct Record {
  std::uint64_t tick = 0;
  ByteList entries{};  ///< As `net::Inputs` takes them.
  std::vector<Event> events{};
  std::uint32_t hash = 0;

  bool present(int player) const { return entries[3 * player] != std::byte{0}; }
  Input input(int player) const { return {entries[3 * player + 1], entries[3 * player + 2]}; }
  friend bool operator==(const Record&, const Record&) = default;
};

struct Report {
  std::uint64_t tick;
  int player;
  ByteList snapshot;
  std::uint64_t snapshot_tick;
  std::uint64_t reported_at;
};

struct Peer {
  int id = 0;
  Game game;
  std::optional<net::Session> session;
  std::vector<Record> confirmed;
  std::vector<Report> desyncs;
  std::vector<std::uint64_t> joins;
  bool running = true;
  bool paused = false;                   ///< It polls instead of advancing.
  std::uint64_t nudged_at = UINT64_MAX;  ///< On this tick, its game alone pushes the ball.

  bool advance() { return session->advance(input_of(id, session->tick())).value(); }
};

struct Faults {
  int latency = 0;
  int jitter = 0;
  float loss = 0;
  float repeats = 0;
};

class Network {
 public:
  struct Flight {
    int from;
    int to;
    ByteList bytes;
  };

  Network(int player_count, Faults bad, Tweak for_all = {}, std::uint64_t seed = 1)
      : players(player_count), faults(bad), random(seed), for_all_(std::move(for_all)) {}

  /// It takes the place of any peer with that number, whose record stays.
  Peer& add(int id, const Tweak& tweak = {}) {
    Peer& peer = *peers.emplace_back(std::make_unique<Peer>());
    peer.id = id;
    if (seats_[id] != nullptr) seats_[id]->running = false;
    seats_[id] = &peer;
    net::SessionOptions options = peer.game.options(players);
    options.local_player = id;
    options.simulate = [&peer](const net::Inputs& inputs, std::uint64_t tick) {
      if (tick == peer.nudged_at) peer.game.world.apply_impulse(peer.game.ball, {0, 0, 1e-3f});
      return peer.game.simulate(inputs);
    };
    options.send = [this, id](int to, std::span<const std::byte> bytes) { send(id, to, bytes); };
    options.on_confirmed = [&peer](const net::ConfirmedTick& tick) {
      Record record{tick.tick, {}, {tick.events.begin(), tick.events.end()}, tick.hash};
      for (int player = 0; player < tick.inputs.size(); ++player) {
        const auto present = static_cast<std::byte>(tick.inputs.present(player));
        for (std::byte byte : {present, tick.inputs[player][0], tick.inputs[player][1]}) {
          record.entries.push_back(byte);
        }
      }
      peer.confirmed.push_back(std::move(record));
    };
    options.on_desync = [&peer](const net::Desync& desync) {
      peer.desyncs.push_back({desync.tick, desync.player,
                              ByteList(desync.snapshot.begin(), desync.snapshot.end()),
                              desync.snapshot_tick, peer.session->tick()});
    };
    options.on_joined = [&peer](std::uint64_t tick) { peer.joins.push_back(tick); };
    if (for_all_) for_all_(options);
    if (tweak) tweak(options);
    peer.session = net::create_session(std::move(options)).value();
    return peer;
  }

  void add_players() {
    for (int id = 0; id < players; ++id) add(id);
  }

  Peer& operator[](int id) { return *seats_[id]; }

  void run(int frames) {
    for (const int end = frame + frames; frame < end; ++frame) {
      while (!flying.empty() && flying.begin()->first <= frame) {
        const Flight flight = std::move(flying.extract(flying.begin()).mapped());
        Peer* const peer = seats_[flight.to];
        if (peer != nullptr && peer->running) peer->session->receive(flight.from, flight.bytes);
      }
      for (const auto& peer : peers) {
        if (!peer->running) continue;
        if (peer->paused) {
          peer->session->poll().value();
        } else {
          peer->advance();
        }
      }
    }
  }

  /// Every peer must have confirmed, once, what one straight run makes of these inputs.
  void expect_straight(const std::vector<Record>& inputs, const Peer* except = nullptr) const {
    Game game;
    std::vector<Record> straight;
    for (const Record& record : inputs) {
      const std::span<const Event> events = game.simulate({record.entries, players});
      straight.push_back({straight.size(),
                          record.entries,
                          {events.begin(), events.end()},
                          game.world.state_hash()});
    }
    for (const auto& peer : peers) {
      if (peer.get() == except) continue;
      std::uint64_t next = 0;
      for (const Record& record : peer->confirmed) {
        const bool joined_here = std::ranges::count(peer->joins, record.tick) > 0;
        ASSERT_TRUE(record.tick == next || (joined_here && record.tick > next)) << record.tick;
        next = record.tick + 1;
        if (record.tick >= straight.size()) break;
        ASSERT_TRUE(record == straight[record.tick]) << "peer " << peer->id << ", " << record.tick;
      }
    }
  }

  int players;
  Faults faults;
  Random random;
  int frame = 0;
  std::function<bool(int from, int to)> is_cut;
  std::multimap<int, Flight> flying;  ///< By the frame in which each arrives.
  std::vector<std::unique_ptr<Peer>> peers;

 private:
  void send(int from, int to, std::span<const std::byte> bytes) {
    if ((is_cut && is_cut(from, to)) || random.chance(faults.loss)) return;
    do {
      const int due = frame + faults.latency + static_cast<int>(random.below(faults.jitter + 1));
      flying.emplace(due, Flight{from, to, {bytes.begin(), bytes.end()}});
    } while (random.chance(faults.repeats));
  }

  Tweak for_all_;
  std::array<Peer*, 256> seats_{};
};

constexpr Faults bad_network{.latency = 4, .jitter = 3, .loss = 0.2f, .repeats = 0.1f};
constexpr int server = 100;

inline void on_server(net::SessionOptions& options) {
  options.host = server;
  options.max_prediction = 20;
}

}  // namespace plumb::testing
