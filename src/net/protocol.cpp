#include "net/protocol.hpp"

#include <utility>

namespace plumb::net {

Protocol::Protocol(const Rules& rules)
    : rules_(rules),
      logs_(rules.players, InputLog(rules.entry_size())),
      offers_(rules.entry_size()),
      rows_(rules.row_size() * rules.rows()),
      hashes_(history_ticks),
      links_(std::max(rules.players, rules.host + 1)),
      writer_(rules) {
  restart(0);
  if (rules.is_client()) links_[rules.host].state = LinkState::Wanting;
  if (!rules.is_mesh() || rules.sync_test != 0) return;
  for (int peer = 0; peer < rules.players; ++peer) {
    if (peer != rules.local) links_[peer].state = LinkState::Live;
  }
}

void Protocol::restart(Tick tick) {
  first_ = clock_ = simulated_ = furthest_ = confirmed_ = tick;
  started_ = disturbed_ = false;
  for (InputLog& log : logs_) log.restart(tick, rules_.is_mesh());
  offers_.restart(tick, true);
  if (!rules_.is_player()) return;
  (rules_.is_client() ? offers_ : logs_[rules_.local]).fill(tick + rules_.input_delay, true, {});
}

/// The first tick for which some log has no entry.
Tick Protocol::complete() const {
  Tick end = logs_[0].end();
  for (const InputLog& log : logs_) end = std::min(end, log.end());
  return end;
}

/// The clock may go this far.
Tick Protocol::tick_limit() const {
  const Tick rows_end = confirmed_ + rules_.rows();
  if (rules_.sync_test != 0) return rows_end;
  const Tick limit = std::min(complete() + rules_.max_prediction, rows_end);
  if (!rules_.is_client()) return limit;
  // A host that is no player holds nobody back by its inputs.
  return std::min(limit, links_[rules_.host].timing.tick() + most_prediction);
}

bool Protocol::waits_for_inputs() {
  if (clock_ < tick_limit()) return false;
  const Tick wanted = complete();
  for (int player = 0; player < rules_.players; ++player) {
    if (logs_[player].end() == wanted) ++links_[player].stalls;
  }
  return true;
}

bool Protocol::waits_for_slower_peer() {
  bool waits = false;
  for (Link& link : links_) {
    if (link.state != LinkState::Live || (rules_.is_host() && !link.awaited)) continue;
    const Tick frames = link.timing.frames_per_wait();
    if (frames == 0 || frame_ < last_wait_ + frames) continue;
    ++link.stalls;
    waits = true;
  }
  if (!waits) return false;
  last_wait_ = frame_;
  for (Link& link : links_) link.timing.shift(-1);
  return true;
}

/// Nobody waits for a spectator or an absent player, so it must reach the host's tick by itself.
void Protocol::catch_up() {
  if (!rules_.is_client() || (rules_.is_player() && logs_[rules_.local].ends_present())) return;
  Timing& timing = links_[rules_.host].timing;
  const Tick behind = std::min(timing.tick() + timing.round_trip() / 2, tick_limit() - 1) - clock_;
  if (behind < 2) return;
  const Tick extra = std::min(behind, catch_up_ticks);
  clock_ += extra;
  timing.shift(extra);
}

void Protocol::take(Bytes input) {
  ++clock_;
  if (rules_.sync_test != 0) {
    const std::size_t size = rules_.entry_size() - 1;
    for (int player = 0; player < rules_.players; ++player) {
      logs_[player].append(true, input.subspan(player * size, size));
    }
  } else if (rules_.is_player()) {
    InputLog& own = rules_.is_client() ? offers_ : logs_[rules_.local];
    own.fill(clock_ + rules_.input_delay, true, input);
  }
}

void Protocol::poll() {
  disturbed_ = disturbed_ || (stage_ != Stage::Idle && stage_ < Stage::Confirm);
  stage_ = Stage::Report;
  last_ = Action::Done;
  peer_ = chunks_ = 0;
  paused_ = true;
  ++frame_;
  if (rules_.is_host()) {
    for (Link& link : links_) review(link);
  }
  write_absences();
}

bool Protocol::advance(Bytes input) {
  poll();
  paused_ = false;
  if (rules_.is_host()) blame_latecomers();
  const bool taken = joined() && !waits_for_inputs() && !waits_for_slower_peer();
  if (taken) {
    catch_up();
    take(input);
  } else {
    ++counts_.stalls;
  }
  write_absences();
  return taken;
}

Bytes Protocol::entry_for(int player, Tick tick) const {
  const InputLog& log = logs_[player];
  const bool offered = rules_.is_client() && player == rules_.local && log.ends_present();
  return (offered && tick >= log.end() ? offers_ : log).at(tick);
}

std::span<std::byte> Protocol::row_at(Tick tick) {
  const auto row = static_cast<std::size_t>(tick % rules_.rows());
  return std::span(rows_).subspan(row * rules_.row_size(), rules_.row_size());
}

/// Whether the tick would run now with the entries that it last ran with.
bool Protocol::ran_as_known(Tick tick) {
  const std::byte* used = row_at(tick).data();
  for (int player = 0; player < rules_.players; ++player, used += rules_.entry_size()) {
    const Bytes entry = entry_for(player, tick);
    if (!std::equal(entry.begin(), entry.end(), used)) return false;
  }
  return true;
}

/// A request about `tick`, and about the state before the tick `state`.
Request Protocol::about(Action action, Tick tick, Tick state) {
  return {.action = action,
          .tick = tick,
          .slot = static_cast<int>(state % rules_.slots()),
          .row = static_cast<int>(tick % rules_.rows()),
          .bytes = row_at(tick)};
}

Request Protocol::next() {
  // What disturbs the world comes before the new tick, which leaves it as a plain step does.
  using Step = Request (Protocol::*)();
  static constexpr Step steps[] = {&Protocol::report,  &Protocol::load,   &Protocol::start,
                                   &Protocol::capture, &Protocol::rewind, &Protocol::run,
                                   &Protocol::confirm, &Protocol::send};
  while (stage_ != Stage::Idle) {
    const Request request = (this->*steps[static_cast<int>(stage_)])();
    last_ = request.action;
    if (request.action != Action::Done) return request;
    stage_ = static_cast<Stage>(static_cast<int>(stage_) + 1);
    peer_ = 0;
  }
  return {};
}

Request Protocol::report() {
  for (; peer_ < std::ssize(links_); ++peer_) {
    Link& link = links_[peer_];
    if (link.desync < 0 || std::exchange(link.desync_reported, true)) continue;
    const Tick kept = std::max(link.desync, furthest_ + 1 - rules_.slots());
    Request request = about(Action::Desync, link.desync, kept + 1);
    request.peer = peer_;
    request.kept_tick = kept;
    return request;
  }
  return {};
}

Request Protocol::load() {
  loading_ = {};
  if (last_ == Action::Load || !download_.complete()) return {};
  loading_ = std::exchange(download_, {});
  const Bytes bytes = loading_.bytes;
  const std::size_t size = word_at(bytes);
  if (std::uint64_t{size} + word_size > bytes.size()) {
    ++counts_.refused_packets;
    return {};
  }
  return {.action = Action::Load,
          .tick = loading_.tick,
          .bytes = bytes.subspan(word_size, size),
          .game = bytes.subspan(word_size + size)};
}

void Protocol::answer_loaded() {
  restart(loading_.tick);
  Link& link = links_[rules_.host];
  link.restart(loading_.tick);
  if (link.epoch != loading_.epoch) return;  // A newer snapshot is on its way already.
  link.state = LinkState::Live;
  download_ = {};
  just_joined_ = true;
}

Request Protocol::start() {
  if (!joined()) return {};
  started_ = started_ || last_ == Action::Save;
  if (!started_) return about(Action::Save, first_, first_);
  return std::exchange(just_joined_, false) ? about(Action::Joined, first_, first_) : Request{};
}

Request Protocol::capture() {
  if (last_ == Action::Capture) ++peer_;
  for (; rules_.is_host() && peer_ < std::ssize(links_); ++peer_) {
    if (links_[peer_].state != LinkState::Wanting) continue;
    links_[peer_].leave_for(LinkState::Closed);  // Unless it is answered.
    return about(Action::Capture, confirmed_, confirmed_);
  }
  return {};
}

std::byte* Protocol::answer_snapshot(std::size_t world_size, std::size_t game_size) {
  if (std::uint64_t{world_size} + game_size + word_size > most_snapshot_bytes) return nullptr;
  Link& link = links_[peer_];
  link.state = LinkState::Sending;
  ++link.epoch;
  link.restart(confirmed_);
  link.upload = std::make_unique<Upload>();
  link.upload->tick = confirmed_;
  std::vector<std::byte>& bytes = link.upload->bytes;
  bytes.resize(word_size + world_size + game_size);
  for (InputLog& log : logs_) log.keep(history_for(bytes.size(), rules_));
  write_word(static_cast<std::uint32_t>(world_size), bytes.data());
  return bytes.data() + word_size;
}

Request Protocol::rewind() {
  if (last_ == Action::Restore || !joined() || !started_) return {};
  Tick wrong = confirmed_;
  while (wrong < simulated_ && ran_as_known(wrong)) ++wrong;
  if (rules_.sync_test != 0) {
    wrong = std::min(simulated_, std::max<Tick>(0, furthest_ - rules_.max_prediction));
  }
  if (!std::exchange(disturbed_, false) && wrong == simulated_) return {};
  ++counts_.rollbacks;
  simulated_ = wrong;
  return about(Action::Restore, wrong, wrong);
}

Request Protocol::run() {
  if (last_ == Action::Simulate) {
    const bool changed =
        std::exchange(hashes_[simulated_ % history_ticks], answered_hash_) != answered_hash_;
    const bool mismatch = changed && rules_.sync_test != 0 && simulated_ < furthest_;
    if (mismatch && !std::exchange(mismatched_, true)) {
      return about(Action::Mismatch, simulated_, simulated_ + 1);
    }
  }
  if (last_ == Action::Simulate || last_ == Action::Mismatch) {
    return about(Action::Save, simulated_ + 1, simulated_ + 1);
  }
  if (last_ == Action::Save) furthest_ = std::max(furthest_, ++simulated_);

  const bool predicts = rules_.is_player() || rules_.is_client();
  if (!joined() || simulated_ >= (predicts ? clock_ : std::min(clock_, complete()))) return {};
  if (simulated_ < furthest_) ++counts_.replayed_ticks;
  std::byte* used = row_at(simulated_).data();
  for (int player = 0; player < rules_.players; ++player) {
    const Bytes entry = entry_for(player, simulated_);
    used = std::copy(entry.begin(), entry.end(), used);
  }
  return about(Action::Simulate, simulated_, simulated_);
}

Request Protocol::confirm() {
  // A packet that came in the middle of this frame may have proved a tick wrong since it ran.
  while (joined() && confirmed_ < std::min(simulated_, complete()) && ran_as_known(confirmed_)) {
    if (++confirmed_ <= announced_) continue;
    announced_ = confirmed_;
    return about(Action::Confirm, confirmed_ - 1, confirmed_);
  }
  return {};
}

}  // namespace plumb::net
