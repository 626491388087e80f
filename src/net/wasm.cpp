// plumb-net.wasm: the protocol alone, for js/src/net/core.ts. It imports nothing.

#include <cstdlib>
#include <new>

#include "net/protocol.hpp"

using namespace plumb::net;

/// A protocol, and the memory through which JavaScript talks to it.
struct Peer {
  explicit Peer(const Rules& rules) : protocol(rules), inbox(largest_packet(rules) + 1) {}

  template <class... Numbers>
  const double* reply(Numbers... values) {
    numbers = {static_cast<double>(values)...};
    return numbers.data();
  }

  Protocol protocol;
  std::vector<std::byte> inbox;  ///< For an input or a packet. What fills it is too large.
  std::array<double, 10> numbers{};
};

namespace {

std::uintptr_t address_of(const void* memory) { return reinterpret_cast<std::uintptr_t>(memory); }

Rules next_rules;

}  // namespace

#define PLUMB_EXPORT(name) [[clang::export_name(#name)]] auto plumb_net_##name

PLUMB_EXPORT(rules)() { return &next_rules; }
PLUMB_EXPORT(fault)() { return next_rules.fault(); }
PLUMB_EXPORT(create)() { return new Peer(next_rules); }
PLUMB_EXPORT(destroy)(Peer* peer) { delete peer; }

PLUMB_EXPORT(layout)(Peer* peer) {
  const Rules& rules = peer->protocol.rules();
  return peer->reply(address_of(peer->inbox.data()), peer->inbox.size(), rules.local_bytes());
}

PLUMB_EXPORT(advance)(Peer* peer) {
  return peer->protocol.advance({peer->inbox.data(), peer->protocol.rules().local_bytes()});
}

PLUMB_EXPORT(poll)(Peer* peer) { peer->protocol.poll(); }

PLUMB_EXPORT(next)(Peer* peer) {
  const Request next = peer->protocol.next();
  return peer->reply(static_cast<int>(next.action), next.tick, next.slot, next.row, next.peer,
                     next.kept_tick, address_of(next.bytes.data()), next.bytes.size(),
                     next.game.size());
}

PLUMB_EXPORT(answerHash)(Peer* peer, std::uint32_t hash) { peer->protocol.answer_hash(hash); }
PLUMB_EXPORT(answerLoaded)(Peer* peer) { peer->protocol.answer_loaded(); }
PLUMB_EXPORT(answerSnapshot)(Peer* peer, std::size_t world_size, std::size_t game_size) {
  return peer->protocol.answer_snapshot(world_size, game_size);
}

PLUMB_EXPORT(receive)(Peer* peer, int from, std::size_t size) {
  return peer->protocol.receive(from, {peer->inbox.data(), size});
}

PLUMB_EXPORT(drop)(Peer* peer, int player) { return peer->protocol.drop(player); }

PLUMB_EXPORT(status)(Peer* peer) {
  const Protocol& protocol = peer->protocol;
  const Counts& counts = protocol.counts();
  return peer->reply(protocol.tick(), protocol.confirmed(), protocol.joined(), counts.rollbacks,
                     counts.replayed_ticks, counts.stalls, counts.refused_packets);
}

PLUMB_EXPORT(contact)(Peer* peer, int player) {
  const Contact contact = peer->protocol.contact(player);
  return peer->reply(contact.connected, contact.round_trip, contact.silence, contact.stalls);
}

// What the libraries would ask of a host, or would print.
extern "C" void emscripten_notify_memory_growth(std::size_t /*memory*/) {}
void std::__libcpp_verbose_abort(const char* /*format*/, ...) { __builtin_trap(); }
void operator delete(void* memory) noexcept { std::free(memory); }
void* operator new(std::size_t size) {
  void* const memory = std::malloc(size);
  if (memory == nullptr) __builtin_trap();
  return memory;
}
