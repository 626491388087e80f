#include "bench/heap.hpp"
#include "net/hostile.hpp"
#include "net/network.hpp"

namespace plumb::testing::packet_test {
namespace {

using net::Tick;

/// A well-formed packet for player 0 of three, which may lie.
struct Forgery {
  int from = 1;
  int to = 0;
  int input_bytes = 2;
  Tick tick = 20;
  Tick dropped = 0;
  Tick acknowledged = 0;
  int owner = 1;  ///< Of its inputs.
  Tick first = 0;
  Tick count = 1;
  bool present = true;

  ByteList bytes() const {
    const net::Rules rules{
        .players = 3, .local = from, .input_bytes = input_bytes, .revision = simulation_revision()};
    net::InputLog log(rules.entry_size());
    log.restart(first, present);
    net::PacketWriter writer(rules);
    writer.begin(net::PacketKind::Inputs, to, 0, 1, 0, tick);
    writer.number(dropped);
    for (int player = 0; player < rules.players; ++player) {
      writer.number(acknowledged);
      writer.run(log, first, player == owner ? first + count : first);
    }
    writer.number(0);
    writer.number(0);
    const net::Bytes packet = writer.finish();
    return {packet.begin(), packet.end()};
  }
};

class Packets : public ::testing::Test {
 protected:
  Packets() {
    network.add_players();
    network.run(20);
  }

  /// Whatever was refused was counted, and did no harm.
  void TearDown() override {
    EXPECT_EQ(network[0].session->stats().refused_packets, refusals);
    network.run(100);
    EXPECT_EQ(network[0].session->tick(), 120U);
    network.expect_straight(network[1].confirmed);
  }

  std::string refusal(std::span<const std::byte> bytes, int from = 1) {
    const char* const reason = network[0].session->receive(from, bytes);
    refusals += reason != nullptr ? 1 : 0;
    return reason != nullptr ? reason : "";
  }

  std::string refusal(const Forgery& forgery) { return refusal(forgery.bytes(), forgery.from); }

  Network network{3, {}};
  std::uint64_t refusals = 0;
};

TEST_F(Packets, EachKindOfLieIsRefusedByName) {
  EXPECT_EQ(refusal(Forgery{}), "");
  EXPECT_EQ(refusal(Forgery{}.bytes(), 2), "another peer wrote it");
  EXPECT_EQ(refusal({.from = 0}), "another peer wrote it");
  EXPECT_EQ(refusal({.from = 3}), "its sender has no part in that");
  EXPECT_EQ(refusal({.to = 2}), "it is for another peer");
  EXPECT_TRUE(refusal({.input_bytes = 3}).starts_with("its sender has another release"));
  EXPECT_EQ(refusal({.owner = 0, .first = 22}), "it has input for another player");
  EXPECT_EQ(refusal({.owner = 2, .first = 20, .count = 9}), "it has input for another player");
  EXPECT_EQ(refusal({.dropped = 1, .owner = 0}), "it drops a player that its sender may not");
  EXPECT_EQ(refusal({.dropped = 8}), "it is malformed");
  EXPECT_EQ(refusal({.present = false}), "it is malformed");
  EXPECT_EQ(refusal({.count = 129}), "it is malformed");
  for (const Forgery& early : {Forgery{.tick = 1000}, Forgery{.acknowledged = 23},
                               Forgery{.first = 23}, Forgery{.first = UINT32_MAX}}) {
    EXPECT_EQ(refusal(early), "it is from too far in the future");
  }
  EXPECT_EQ(refusal(ByteList(100'000)), "it is too large");
}

TEST_F(Packets, EveryChangedBitAndEveryOtherLengthIsRefused) {
  const ByteList good = Forgery{}.bytes();
  for (std::size_t bit = 0; bit < 8 * good.size(); ++bit) {
    ByteList bytes = good;
    bytes[bit / 8] ^= std::byte{1} << (bit % 8);
    EXPECT_EQ(refusal(bytes), "it is damaged, or is no packet");
  }
  for (std::size_t size = 0; size < good.size() + 8; ++size) {
    ByteList bytes = good;
    bytes.resize(size);
    if (size >= net::word_size) net::seal_packet(bytes);
    EXPECT_EQ(refusal(bytes).empty(), size == good.size());
  }
}

TEST(Flood, OfInputsStopsAtTheHorizonAndAllocatesNothing) {
  Network network(3, {});
  net::Session& session = *network.add(0).session;
  for (Tick first = 0; first < 10'000; first += 100) {
    const ByteList bytes = Forgery{.first = first, .count = 100}.bytes();
    const std::size_t before = bench::heap::allocation_count();
    EXPECT_EQ(session.receive(1, bytes) == nullptr, first + 100 <= net::horizon);
    EXPECT_EQ(bench::heap::allocation_count(), before);
  }
}

TEST(Flood, OfChangedPacketsWithGoodChecksumsKeepsEveryRuleInBoundedMemory) {
  Tick refused = 0;
  Tick confirmed = 0;
  for (std::uint64_t seed = 0; seed < (sanitized ? 100 : 1000); ++seed) {
    Random random(seed);
    const std::size_t before = bench::heap::reset_peak();
    BareMatch match(seed % 2 == 0);
    for (int frame = 0; frame < 150; ++frame) {
      match.frame(frame % BareMatch::size, std::byte(frame / 10), [&](ByteList& packet) {
        if (!random.chance(0.2f)) return;
        const std::size_t place = random.below(std::min<std::size_t>(packet.size(), 40));
        packet[place] = std::byte(random.chance(0.5f) ? random.below(8) : random.bits());
      });
    }
    ASSERT_LT(bench::heap::peak_bytes() - before, 400'000U);
    refused += match[0].counts().refused_packets;
    confirmed += match[1].confirmed();
  }
  EXPECT_GT(refused, 500);
  EXPECT_GT(confirmed, 1000);
}

}  // namespace
}  // namespace plumb::testing::packet_test
