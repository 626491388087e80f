// Peer 0 of two, for tests/js/net-native.test.mjs. With an argument it is the host.
//
// Each line that it reads has the packets for one frame, in hexadecimal. It answers with a line of
// "send:HEX" for each packet, "hash:N" for each confirmed tick, and "desync:TICK".

#include <array>
#include <cstdio>
#include <cstdlib>

#include "net/game.hpp"

int main(int argument_count, char** /*arguments*/) {
  using namespace plumb;
  testing::Game game;
  net::SessionOptions options = game.options(2);
  if (argument_count > 1) options.host = 0;
  options.send = [](int /*to*/, std::span<const std::byte> bytes) {
    std::printf(" send:");
    for (const std::byte byte : bytes) std::printf("%02x", std::to_integer<unsigned>(byte));
  };
  options.on_confirmed = [](const net::ConfirmedTick& tick) { std::printf(" hash:%u", tick.hash); };
  options.on_desync = [](const net::Desync& desync) {
    std::printf(" desync:%u", static_cast<unsigned>(desync.tick));
  };
  net::Session session = net::create_session(options).value();

  std::vector<std::byte> packet;
  for (int next = 0; (next = std::getchar()) != EOF;) {
    if (next != ' ' && next != '\n') {
      const std::array digits{static_cast<char>(next), static_cast<char>(std::getchar()), '\0'};
      packet.push_back(static_cast<std::byte>(std::strtol(digits.data(), nullptr, 16)));
      continue;
    }
    if (!packet.empty()) session.receive(1, packet);
    packet.clear();
    if (next == ' ') continue;
    session.advance(testing::input_of(0, session.tick())).value();
    std::printf("\n");
    std::fflush(stdout);
  }
}
