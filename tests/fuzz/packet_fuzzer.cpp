// Peers play, and the input changes what they send. Random bytes alone would seldom be a packet of
// the right sender, epoch and tick, and so would try little but the parser.

#include <cstdint>

#include "net/hostile.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using plumb::testing::BareMatch;
  std::size_t used = 0;
  const auto next = [&]() -> std::size_t { return used < size ? data[used++] : 0; };
  const auto edit = [&](std::vector<std::byte>& packet) {
    for (std::size_t choice = 0; (choice = next() % 8) > 3;) {
      const auto place = packet.begin() + static_cast<std::ptrdiff_t>(next() % (packet.size() + 1));
      if (choice == 4) {
        packet.erase(place, packet.end());
      } else if (choice == 5 || place == packet.end()) {
        packet.insert(place, static_cast<std::byte>(next()));
      } else {
        *place = static_cast<std::byte>(next());
      }
    }
  };
  BareMatch match(next() % 2 == 0);
  while (used < size) {
    const std::size_t choice = next();
    match.frame(static_cast<int>(choice % BareMatch::size), static_cast<std::byte>(choice / 64),
                edit);
  }
  return 0;
}
