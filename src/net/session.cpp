// Carries out the protocol's requests on a world and a game. js/src/net/driver.ts is its twin.

#include "plumb/net/session.hpp"

#include <string>
#include <utility>

#include "net/protocol.hpp"
#include "plumb/world.hpp"

namespace plumb::net {
namespace {

Error bad_argument(std::string message) { return {ErrorCode::BadArgument, std::move(message)}; }

std::uint64_t count_of(Tick tick) { return static_cast<std::uint64_t>(tick); }

Rules rules_of(const SessionOptions& options) {
  // A negative host must not pass for none.
  const int host = options.host.value_or(0) < 0 ? most_peers : options.host.value_or(no_host);
  return {.players = options.players,
          .local = options.local_player,
          .host = host,
          .input_bytes = options.input_bytes,
          .input_delay = options.input_delay,
          .max_prediction = options.max_prediction,
          .check_interval = options.check_interval,
          .drop_after = options.drop_after,
          .revision = simulation_revision()};
}

const char* fault_in(const SessionOptions& options, const Rules& rules) {
  if (options.world == nullptr) return "world must not be null";
  if (!options.simulate) return "simulate must be a function";
  if (!options.send && rules.sync_test == 0) return "send must be a function";
  if (!options.save_game != !options.load_game) return "save_game and load_game go together";
  return rules.fault();
}

}  // namespace

class Session::Driver {
 public:
  Driver(SessionOptions options, const Rules& rules)
      : protocol(rules),
        options_(std::move(options)),
        world_(*options_.world),
        states_(rules.slots()),
        results_(rules.rows()) {
    for (TickResult& result : results_) result.events.reserve(usual_events);
  }

  /// With no input, it polls.
  Result<bool> frame(std::optional<Bytes> input) {
    if (busy_) return bad_argument("a session's callback must not call its advance or poll");
    // A game that is built with exceptions may throw one through here.
    const auto clear = [](bool* flag) { *flag = false; };
    const std::unique_ptr<bool, decltype(clear)> guard(&busy_, clear);
    busy_ = true;

    const bool taken = input && protocol.advance(*input);
    if (!input) protocol.poll();
    for (Request request; (request = protocol.next()).action != Action::Done;) {
      if (const Status status = carry_out(request); !status) return status.error();
    }
    return taken;
  }

  Protocol protocol;
  std::function<void(const Mismatch&)> on_mismatch;

 private:
  static constexpr std::size_t usual_events = 32;

  struct State {
    Checkpoint world;
    std::vector<std::byte> game;
  };

  struct TickResult {
    std::vector<Event> events;
    std::uint32_t hash = 0;
  };

  Status carry_out(const Request& request) {
    State& state = states_[request.slot];
    const std::uint64_t tick = count_of(request.tick);
    switch (request.action) {
      case Action::Save:
        world_.save(state.world);
        state.game.clear();
        if (options_.save_game) options_.save_game(state.game);
        break;
      case Action::Restore:
        if (Status status = world_.restore(state.world); !status) return status;
        if (options_.load_game) options_.load_game(state.game);
        break;
      case Action::Simulate: simulate(request); break;
      case Action::Confirm:
        if (!options_.on_confirmed) break;
        options_.on_confirmed({tick, Inputs(request.bytes, options_.players),
                               results_[request.row].events, results_[request.row].hash,
                               state.game});
        break;
      case Action::Send: options_.send(request.peer, request.bytes); break;
      case Action::Desync:
        if (!options_.on_desync) break;
        options_.on_desync({tick, request.peer, snapshot_of(state), count_of(request.kept_tick)});
        break;
      case Action::Mismatch:
        if (!on_mismatch) {
          return bad_argument("tick " + std::to_string(tick) +
                              " gave another result when replayed");
        }
        on_mismatch({tick, snapshot_of(state), world_.snapshot()});
        break;
      case Action::Capture: return capture(state);
      case Action::Load: return load(request);
      case Action::Joined:
        if (options_.on_joined) options_.on_joined(tick);
        break;
      case Action::Done: break;
    }
    return {};
  }

  void simulate(const Request& request) {
    TickResult& result = results_[request.row];
    const std::span<const Event> events =
        options_.simulate(Inputs(request.bytes, options_.players), count_of(request.tick));
    if (options_.on_confirmed) result.events.assign(events.begin(), events.end());
    const bool checked = options_.check_interval > 0;
    if (checked || options_.on_confirmed) result.hash = world_.state_hash();
    if (checked)
      protocol.answer_hash(result.hash ^ (options_.hash_game ? options_.hash_game() : 0));
  }

  /// Leaves the world as it was. If that is no longer the one that saved the state, it is empty.
  std::vector<std::byte> snapshot_of(const State& state, bool assets = true) {
    const Checkpoint present = world_.save();
    if (!world_.restore(state.world)) return {};
    std::vector<std::byte> bytes = world_.snapshot({.assets = assets});
    world_.restore(present).value();
    return bytes;
  }

  Status capture(const State& state) {
    const std::vector<std::byte> world = snapshot_of(state, options_.send_assets);
    std::byte* const room = protocol.answer_snapshot(world.size(), state.game.size());
    if (room == nullptr)
      return bad_argument("the world and the game are over 64 MB: none can join");
    std::copy(state.game.begin(), state.game.end(), std::copy(world.begin(), world.end(), room));
    return {};
  }

  Status load(const Request& request) {
    if (const Result<LoadReport> report = world_.load(request.bytes); !report) {
      return bad_argument("the host's snapshot was refused: " + report.error().message);
    }
    if (options_.load_game) options_.load_game(request.game);
    protocol.answer_loaded();
    return {};
  }

  SessionOptions options_;
  World& world_;
  std::vector<State> states_;
  std::vector<TickResult> results_;
  bool busy_ = false;
};

Session::Session(std::unique_ptr<Driver> driver) : driver_(std::move(driver)) {}
Session::Session(Session&& other) noexcept = default;
Session& Session::operator=(Session&& other) noexcept = default;
Session::~Session() = default;

Result<bool> Session::advance(std::span<const std::byte> input) {
  const std::size_t wanted = driver_->protocol.rules().local_bytes();
  if (wanted > 0 && input.size() != wanted) {
    return bad_argument("input must have " + std::to_string(wanted) + " bytes, but has " +
                        std::to_string(input.size()));
  }
  return driver_->frame(input.first(wanted));
}

Status Session::poll() {
  const Result<bool> result = driver_->frame(std::nullopt);
  return result ? Status() : result.error();
}

const char* Session::receive(int from_player, std::span<const std::byte> bytes) {
  return driver_->protocol.receive(from_player, bytes);
}

Status Session::drop(int player) {
  const char* const fault = driver_->protocol.drop(player);
  return fault == nullptr ? Status() : bad_argument(fault);
}

std::uint64_t Session::tick() const { return count_of(driver_->protocol.tick()); }
std::uint64_t Session::confirmed_ticks() const { return count_of(driver_->protocol.confirmed()); }
bool Session::joined() const { return driver_->protocol.joined(); }

SessionStats Session::stats() const {
  const Counts& counts = driver_->protocol.counts();
  return {count_of(counts.rollbacks), count_of(counts.replayed_ticks), count_of(counts.stalls),
          count_of(counts.refused_packets)};
}

PeerStatus Session::peer(int player) const {
  const Contact contact = driver_->protocol.contact(player);
  return {contact.connected, count_of(contact.round_trip), count_of(contact.silence),
          count_of(contact.stalls)};
}

Result<Session> create_session(SessionOptions options) {
  const Rules rules = rules_of(options);
  if (const char* fault = fault_in(options, rules)) return bad_argument(fault);
  return Session(std::make_unique<Session::Driver>(std::move(options), rules));
}

Result<Session> create_sync_test(SyncTestOptions options) {
  SessionOptions session{.world = options.world,
                         .players = options.players,
                         .input_bytes = options.input_bytes,
                         .simulate = std::move(options.simulate),
                         .input_delay = 0,
                         .max_prediction = options.depth,
                         .save_game = std::move(options.save_game),
                         .load_game = std::move(options.load_game),
                         .on_confirmed = std::move(options.on_confirmed),
                         .hash_game = std::move(options.hash_game)};
  Rules rules = rules_of(session);
  rules.sync_test = 1;
  if (const char* fault = fault_in(session, rules)) return bad_argument(fault);
  auto driver = std::make_unique<Session::Driver>(std::move(session), rules);
  driver->on_mismatch = std::move(options.on_mismatch);
  return Session(std::move(driver));
}

}  // namespace plumb::net
