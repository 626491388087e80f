#include "bench/heap.hpp"
#include "net/network.hpp"

namespace plumb::testing::mesh_test {
namespace {

/// What the players gave, worked out with no session.
std::vector<Record> taken_inputs(int players, std::uint64_t ticks, std::uint64_t delay = 2) {
  std::vector<Record> records(ticks);
  for (std::uint64_t tick = 0; tick < ticks; ++tick) {
    for (int player = 0; player < players; ++player) {
      const Input input = tick < delay ? Input{} : input_of(player, tick - delay);
      for (std::byte byte : {std::byte{1}, input[0], input[1]})
        records[tick].entries.push_back(byte);
    }
  }
  return records;
}

class LongMatch : public ::testing::TestWithParam<int> {};

TEST_P(LongMatch, EveryPeerConfirmsTheStraightRun) {
  const int players = GetParam();
  const int latency = std::array{15, 12, 9, 6, 3, 0, 15}[players - 2];  // Up to 250 ms.
  const std::uint64_t ticks = sanitized ? 400 : 10'000;
  Network network(
      players, {.latency = latency, .jitter = 3, .loss = 0.2f, .repeats = 0.1f},
      [&](net::SessionOptions& options) { options.max_prediction = players < 4 ? 20 : 8; },
      players);
  network.add_players();
  // For five seconds nothing arrives, and later one peer hears nothing for as long.
  network.is_cut = [&](int /*from*/, int to) {
    const int period = network.frame / 300;
    return period == 1 || (period == 9 && to == 1);
  };
  const auto is_done = [&](const auto& peer) { return peer->confirmed.size() >= ticks; };
  while (!std::ranges::all_of(network.peers, is_done)) {
    ASSERT_LT(network.frame, 3 * ticks + 600);
    network.run(10);
  }
  network.expect_straight(taken_inputs(players, ticks));
  for (const auto& peer : network.peers) {
    const net::SessionStats stats = peer->session->stats();
    EXPECT_GT(stats.rollbacks, ticks / 50);
    EXPECT_GT(stats.stalls, 250U);
    EXPECT_EQ(stats.refused_packets + peer->desyncs.size(), 0U);
    EXPECT_GT(static_cast<std::uint64_t>(peer->game.state.crate), ticks / 50);
  }
}

INSTANTIATE_TEST_SUITE_P(Session, LongMatch, ::testing::Range(2, 9));

TEST(Session, PredictsTheLastInputAsFarAsItsWindowAndRollsBackToTheFirstWrongTick) {
  Network network(2, {});
  Peer& ahead = network.add(0);
  std::vector<std::pair<std::uint64_t, std::byte>> runs;
  Peer& watched = network.add(1, [&](net::SessionOptions& options) {
    options.simulate = [&, play = options.simulate](const net::Inputs& inputs, std::uint64_t tick) {
      runs.emplace_back(tick, inputs[0][0]);
      return play(inputs, tick);
    };
  });
  const auto give = [&](std::initializer_list<int> pushes) {
    for (int push : pushes) ASSERT_TRUE(ahead.session->advance(Input{std::byte(push)}).value());
    watched.session->receive(0, std::prev(network.flying.end())->second.bytes);
  };
  give({7});
  while (watched.advance()) ASSERT_LT(runs.size(), 20U);
  ASSERT_EQ(runs.size(), 3U + 8U);
  EXPECT_EQ(runs[1].second, std::byte{0});
  EXPECT_EQ(runs[10].second, std::byte{7});

  give({7, 7, 9});
  runs.clear();
  watched.session->poll().value();
  EXPECT_EQ(runs.front(), std::pair(std::uint64_t{5}, std::byte{9}));
  EXPECT_EQ(runs.back(), std::pair(std::uint64_t{10}, std::byte{9}));
  const net::SessionStats stats = watched.session->stats();
  EXPECT_EQ((std::array{stats.rollbacks, stats.replayed_ticks, stats.stalls}),
            (std::array<std::uint64_t, 3>{1, 6, 1}));
  EXPECT_EQ(watched.session->confirmed_ticks(), 6U);
}

TEST(Session, PlaysAloneInLockstepAndWithNoDelay) {
  for (const auto [players, delay, window] : {std::array{1, 2, 8}, {2, 3, 0}, {3, 0, 1}}) {
    Network network(players, {.jitter = 2, .loss = 0.2f}, [&](net::SessionOptions& options) {
      options.input_delay = delay;
      options.max_prediction = window;
    });
    network.add_players();
    network.run(300);
    ASSERT_GT(network[0].confirmed.size(), 80U);
    network.expect_straight(taken_inputs(players, 300, delay));
    EXPECT_EQ(network[0].session->stats().rollbacks > 0, window == 1);
  }
}

TEST(Pacing, APeerThatStartedEarlyWaitsAndEqualPeersDoNot) {
  Network network(2, bad_network,
                  [](net::SessionOptions& options) { options.max_prediction = 40; });
  const Peer& early = network.add(0);
  network.run(20);
  const Peer& late = network.add(1);
  network.run(200);
  EXPECT_NEAR(early.session->tick(), late.session->tick(), 2);
  EXPECT_EQ(late.session->stats().stalls, 0U);
  const std::uint64_t stalls = early.session->stats().stalls;
  network.run(500);
  EXPECT_LE(early.session->stats().stalls + late.session->stats().stalls, stalls + 1);
  EXPECT_NEAR(early.session->peer(1).round_trip, 9, 2);
}

TEST(Pacing, AFastClockKeepsToASlowOne) {
  Network network(2, {.latency = 3},
                  [](net::SessionOptions& options) { options.max_prediction = 40; });
  network.add_players();
  for (int round = 0; round < 40; ++round) {
    network.run(20);
    network[0].advance();
    EXPECT_NEAR(network[0].session->tick(), network[1].session->tick(), 4);
  }
  EXPECT_EQ(network[1].session->tick(), 800U);
}

TEST(Desync, IsReportedOnBothSidesWithItsFirstTickWithinTwoIntervals) {
  for (const std::uint64_t tick : {0, 59, 60, 77}) {
    Network network(3, {.latency = 15, .jitter = 3, .loss = 0.2f}, {}, tick);
    network.add_players();
    network[2].nudged_at = tick;
    network.run(450);
    ASSERT_EQ(network[2].desyncs.size(), 2U);
    for (const int id : {0, 1}) {
      ASSERT_EQ(network[id].desyncs.size(), 1U);
      EXPECT_EQ(network[id].desyncs[0].player, 2);
    }
    for (const auto& peer : network.peers) {
      const Report& report = peer->desyncs.back();
      EXPECT_EQ(std::pair(report.tick, report.snapshot_tick), std::pair(tick, tick));
      EXPECT_LE(report.reported_at, tick + 60);
      EXPECT_EQ(restore_physics(report.snapshot)->state_hash(), peer->confirmed[tick].hash);
    }
    const auto found =
        diff_snapshots(network[0].desyncs[0].snapshot, network[2].desyncs[0].snapshot);
    EXPECT_EQ(found->at(0).body, network[0].game.ball);
    network.expect_straight(taken_inputs(3, 450), &network[2]);
  }
}

TEST(Desync, InTheLastTicksOfAGameIsFoundWhileItPolls) {
  Network network(2, {.latency = 1});
  network.add_players();
  network[1].nudged_at = 95;
  network.run(100);
  for (const auto& peer : network.peers) peer->paused = true;
  network.run(5);
  for (const auto& peer : network.peers) {
    ASSERT_EQ(peer->desyncs.size(), 1U);
    EXPECT_EQ(peer->desyncs[0].tick, 95U);
    EXPECT_EQ(peer->session->tick(), 100U);
  }
}

TEST(Desync, OfTheGameAloneIsFoundByItsHashUnlessChecksAreOff) {
  for (const int interval : {1, 1000, 0}) {
    Network network(2, bad_network);
    for (const int id : {0, 1}) {
      network.add(id, [&, id](net::SessionOptions& options) {
        options.check_interval = interval;
        options.hash_game = [id, world = options.world] { return world->tick() > 40 ? id : 0; };
      });
    }
    network.run(120);
    ASSERT_EQ(network[0].desyncs.size(), interval == 0 ? 0U : 1U);
    for (const Report& report : network[0].desyncs) EXPECT_EQ(report.tick, 40U);
  }
}

TEST(Leaving, ThoseWhoRemainAgreeOnTheTickThoughEachHeardADifferentAmount) {
  for (std::uint64_t seed = 0; seed < (sanitized ? 5 : 40); ++seed) {
    SCOPED_TRACE(seed);
    Network network(4, bad_network, {}, seed);
    network.add_players();
    network.run(30);
    network.is_cut = [](int from, int to) { return from == 3 && to != 2; };
    network.run(10);
    network[3].running = false;
    network[0].session->drop(3).value();
    // The only one who heard the last of it may go too, before or after passing that on.
    network.run(static_cast<int>(seed % 20));
    network[2].running = seed % 2 == 0;
    if (!network[2].running) network[1].session->drop(2).value();
    network.run(100);

    const std::vector<Record>& agreed = network[0].confirmed;
    ASSERT_GT(agreed.size(), 90U);
    EXPECT_TRUE(agreed[20].present(3) && !agreed.back().present(3));
    EXPECT_EQ(agreed.back().present(2), network[2].running);
    EXPECT_EQ(network[1].session->stats().refused_packets, 0U);
    std::erase_if(network.peers, [](const auto& peer) { return !peer->running; });
    network.expect_straight(agreed);
  }
}

TEST(SyncTest, PassesASoundGameAndNamesTheTickOfAnUnsoundOne) {
  for (const bool sound : {true, false}) {
    Game game;
    auto options = game.options<net::SyncTestOptions>(1);
    int runs_of_fifty = 0;
    options.simulate = [&](const net::Inputs& inputs, std::uint64_t tick) {
      if (!sound && tick == 50 && ++runs_of_fifty == 8)
        game.world.apply_impulse(game.ball, {0, 1, 0});
      return game.simulate(inputs);
    };
    std::uint64_t confirmed = 0;
    options.on_confirmed = [&](const net::ConfirmedTick& tick) {
      EXPECT_EQ(tick.tick, confirmed++);
    };
    std::vector<std::pair<std::uint64_t, BodyId>> found;
    options.on_mismatch = [&](const net::Mismatch& mismatch) {
      found.emplace_back(mismatch.tick,
                         diff_snapshots(mismatch.first, mismatch.replayed)->at(0).body);
    };
    net::Session session = net::create_sync_test(options).value();
    for (int tick = 0; tick < 100; ++tick) ASSERT_TRUE(session.advance(input_of(0, tick)).value());
    EXPECT_EQ(found, decltype(found)(sound ? 0 : 1, {50, game.ball}));
    EXPECT_EQ(confirmed, 100U);
    EXPECT_EQ(session.stats().replayed_ticks, 28U + 92 * 8);
  }
}

TEST(Session, AWarmFrameAllocatesNothingThoughPacketsAreAnsweredAtOnce) {
  std::array<Game, 2> games;
  std::vector<net::Session> sessions;
  for (const int id : {0, 1}) {
    net::SessionOptions options = games[id].options(2);
    options.local_player = id;
    options.input_delay = 0;
    options.on_confirmed = [](const net::ConfirmedTick&) {};
    options.send = [&, id](int to, std::span<const std::byte> bytes) {
      sessions[to].receive(id, bytes);
      if (id == 0) sessions[1].advance(Input{input_of(1, sessions[1].tick() % 150)[0]}).value();
    };
    sessions.push_back(net::create_session(options).value());
  }
  std::size_t warm = 0;
  for (int tick = 0; tick < 900; ++tick) {
    if (tick == 300) warm = bench::heap::allocation_count();
    sessions[0].advance(Input{input_of(0, tick % 150)[0]}).value();
  }
  EXPECT_GT(warm, 0U) << "allocations are not being counted";
  EXPECT_EQ(bench::heap::allocation_count(), warm);
  EXPECT_GT(sessions[0].stats().rollbacks, 200U);
  EXPECT_EQ(sessions[0].confirmed_ticks(), 899U);
}

TEST(Session, NamesABadOptionOrCall) {
  Game game;
  net::SessionOptions good = game.options(2);
  std::optional<net::Session> session;
  std::string nested;
  good.send = [&](int, std::span<const std::byte>) { nested = session->poll().error().message; };
  const auto fault = [&](auto field, auto value) {
    net::SessionOptions options = good;
    options.*field = value;
    return net::create_session(options).error().message;
  };
  using Options = net::SessionOptions;
  EXPECT_EQ(fault(&Options::world, nullptr), "world must not be null");
  EXPECT_EQ(fault(&Options::players, 0), "players must be from 1 to 32");
  EXPECT_EQ(fault(&Options::host, -1), "host must be from 0 to 255");
  EXPECT_EQ(fault(&Options::load_game, nullptr), "save_game and load_game go together");
  session = net::create_session(good).value();
  EXPECT_EQ(session->advance().error().message, "input must have 2 bytes, but has 0");
  EXPECT_TRUE(session->advance(Input{}).value());
  EXPECT_EQ(nested, "a session's callback must not call its advance or poll");
}

}  // namespace
}  // namespace plumb::testing::mesh_test
