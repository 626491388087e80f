#include "net/network.hpp"

namespace plumb::testing::host_test {
namespace {

int absences(const Peer& host, int player, std::size_t from = 0) {
  const auto is_absent = [&](const Record& record) { return !record.present(player); };
  return static_cast<int>(
      std::ranges::count_if(std::span(host.confirmed).subspan(from), is_absent));
}

TEST(Host, EightClientsConfirmTheStraightRunThroughAnOutage) {
  Network network(8, {.latency = 3, .jitter = 2, .loss = 0.2f, .repeats = 0.1f}, on_server);
  const Peer& host = network.add(server);
  network.add_players();
  network.is_cut = [&](int from, int to) {
    return network.frame / 300 == 1 && (from == 5 || to == 5);
  };
  network.run(sanitized ? 800 : 10'100);
  // The others waited for it only until it counted as absent.
  EXPECT_GT(host.confirmed.size(), network.frame - 100U);
  EXPECT_EQ(host.session->stats().replayed_ticks, 0U);
  network.expect_straight(host.confirmed);
  // It missed the outage less that wait, and then took under a second and a half to catch up.
  EXPECT_GT(absences(host, 5, 100), 240);
  EXPECT_LT(absences(host, 5, 100), 240 + 90);
  for (int player = 0; player < 8; ++player) {
    const Peer& peer = network[player];
    EXPECT_EQ(absences(host, player, player == 5 ? 700 : 100), 0);
    EXPECT_EQ(peer.joins.size(), 1U);
    EXPECT_EQ(peer.session->stats().refused_packets + peer.desyncs.size(), 0U);
    EXPECT_NEAR(peer.session->tick(), network[0].session->tick(), 4);
    for (const Record& record : std::span(host.confirmed).subspan(700)) {
      ASSERT_EQ(record.input(player), input_of(player, record.tick - 2));
    }
  }
}

TEST(Host, SendsALargeWorldAndTheGamesStateToALatePlayerAndASpectator) {
  Network network(2, {.latency = 15, .jitter = 5, .loss = 0.2f, .repeats = 0.1f},
                  [](net::SessionOptions& options) {
                    options.host = 0;
                    options.max_prediction = 40;
                  });
  Peer& host = network.add(0);
  for (int index = 0; index < 3500; ++index) {
    host.game.world.add_static_box({1, 1, 1}, {3.f * static_cast<float>(index), 9, 9}).value();
  }
  ASSERT_GT(host.game.world.snapshot().size(), 100'000U);
  network.run(100);
  const std::array late{&network.add(1), &network.add(7)};
  network.run(600);
  EXPECT_TRUE(host.confirmed.back().present(1));
  EXPECT_LT(host.session->stats().stalls, 20U);
  for (const Peer* peer : late) {
    ASSERT_EQ(peer->joins.size(), 1U);
    EXPECT_NEAR(peer->session->tick(), host.session->tick(), 4);
    ASSERT_GT(peer->confirmed.size(), 500U);
    for (const Record& record : peer->confirmed) ASSERT_TRUE(record == host.confirmed[record.tick]);
  }
}

TEST(Host, KeepsTheInputsSinceASnapshotThatTakesLongerThanItsUsualHistory) {
  Network network(2, {.latency = 15, .jitter = 5, .loss = 0.2f}, [](net::SessionOptions& options) {
    options.host = 0;
    options.max_prediction = 40;
  });
  std::size_t padding = 0;
  const Peer& host = network.add(0, [&](net::SessionOptions& options) {
    options.save_game = [&, save = options.save_game](ByteList& bytes) {
      save(bytes);
      bytes.resize(bytes.size() + padding);
    };
  });
  network.run(1100);  // Its logs have wrapped.
  const Peer& client = network.add(1);
  network.run(12);
  padding = 1'000'000;  // For as long as its request may take to come.
  network.run(12);
  padding = 0;
  network.run(1200);
  ASSERT_TRUE(client.joins.empty()) << "the snapshot is too small to show anything";
  network.run(1400);
  ASSERT_EQ(client.joins.size(), 1U);
  EXPECT_LT(client.joins[0], 1150U);
  EXPECT_TRUE(host.confirmed.back().present(1));
  EXPECT_TRUE(host.desyncs.empty());
  network.expect_straight(host.confirmed);
}

TEST(Host, RepairsAClientThatDiffersAfterBothHaveReportedIt) {
  Network network(2, bad_network, on_server);
  const Peer& host = network.add(server);
  network.add_players();
  Peer& odd = network[1];
  odd.nudged_at = 100;
  network.run(300);
  for (const Peer* peer : {&host, &std::as_const(odd)}) {
    ASSERT_EQ(peer->desyncs.size(), 1U);
    EXPECT_EQ(peer->desyncs[0].tick, 100U);
    EXPECT_EQ(restore_physics(peer->desyncs[0].snapshot)->state_hash() == host.confirmed[100].hash,
              peer == &host);
  }
  ASSERT_EQ(odd.joins.size(), 2U);
  EXPECT_TRUE(network[0].desyncs.empty());
  EXPECT_TRUE(host.confirmed.back().present(1));
  std::erase_if(odd.confirmed, [&](const Record& record) { return record.tick < odd.joins[1]; });
  EXPECT_GT(odd.confirmed.size(), 100U);
  network.expect_straight(host.confirmed);
}

TEST(Host, SendsASnapshotToAClientThatWasAwayForLongerThanItsHistory) {
  Network network(1, bad_network, on_server);
  const Peer& host = network.add(server);
  Peer& client = network.add(0);
  for (const int frames : {100, 1200, 100}) {
    network.run(frames);
    client.running = !client.running;
  }
  EXPECT_EQ(client.joins.size(), 2U);
  EXPECT_TRUE(host.confirmed.back().present(0));
  network.expect_straight(host.confirmed);
}

TEST(Host, WaitsOnlyOnceForAClientThatTalksButGivesNoInput) {
  Network network(2, {.latency = 2}, on_server);
  const Peer& host = network.add(server);
  network.add_players();
  network.run(100);
  const std::size_t before = host.confirmed.size();
  network[1].paused = true;
  network.run(300);
  EXPECT_GT(host.confirmed.size(), before + 230);
  EXPECT_EQ(absences(host, 0, before), 0);
}

TEST(Host, DropsAtOnceWhenTheGameSaysSoAndOtherwiseNeverIfAskedNotTo) {
  Network network(2, bad_network, on_server);
  Peer& host = network.add(server, [](net::SessionOptions& options) { options.drop_after = 0; });
  network.add_players();
  network.run(100);
  network[1].running = false;
  network.run(200);
  EXPECT_LT(host.confirmed.size(), 110U);
  EXPECT_NEAR(host.session->peer(1).silence, 195, 5);
  EXPECT_NEAR(host.session->peer(1).stalls, 180, 10);
  EXPECT_LT(host.session->peer(0).stalls, 10U);
  EXPECT_EQ(network[0].session->drop(1).error().message, "only the host may drop a peer");
  host.session->drop(1).value();
  network.run(50);
  EXPECT_GT(network[0].confirmed.back().tick, 130U);
  EXPECT_FALSE(network[0].confirmed.back().present(1));
}

TEST(Host, AllAgreeAndAllReturnWhateverComesAndGoes) {
  for (std::uint64_t seed = 0; seed < (sanitized ? 3 : 20); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto below = [&](int count) { return static_cast<int>(random.below(count)); };
    const int host_id = seed % 2 == 0 ? server : 0;
    const Tweak settings = [&](net::SessionOptions& options) {
      options.host = host_id;
      options.input_delay = 1 + below(4);
      options.max_prediction = below(16);
      options.check_interval = below(40);
    };
    Network network(3, {below(10), below(8), 0.2f, 0.2f}, settings, seed);
    Peer& host = network.add(host_id);
    for (const int id : {1, 2, 3}) network.add(id);
    int cut = -1;
    network.is_cut = [&](int from, int to) { return 2 * from == cut || 2 * to + 1 == cut; };
    for (int round = 0; round < 20; ++round) {
      const int id = 1 + below(3);
      switch (below(4)) {
        case 0: network.add(id); break;
        case 1: network[id].running = !network[id].running; break;
        case 2: host.session->drop(id).value(); break;
        default: cut = 2 * id + below(2);
      }
      network.run(below(60));
    }
    cut = -1;
    for (const int id : {1, 2, 3}) network[id].running = true;
    network.run(300);
    ASSERT_FALSE(host.confirmed.empty());
    EXPECT_TRUE(host.confirmed.back().present(1) && host.confirmed.back().present(2));
    EXPECT_NEAR(network[3].session->confirmed_ticks(), host.session->confirmed_ticks(), 30);
    EXPECT_EQ(host.session->stats().refused_packets + host.desyncs.size(), 0U);
    network.expect_straight(host.confirmed);
  }
}

}  // namespace
}  // namespace plumb::testing::host_test
