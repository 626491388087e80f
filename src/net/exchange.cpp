// What peers tell each other, and how they agree on who is present.

#include "net/protocol.hpp"

namespace plumb::net {
namespace {

constexpr int chunks_per_frame = 8;
/// The most entries of one player for a peer that has gone quiet, and may never hear them.
constexpr Tick quiet_run = 8;

}  // namespace

Contact Protocol::contact(int peer) const {
  if (peer < 0 || peer >= std::ssize(links_)) return {.silence = frame_};
  const Link& link = links_[peer];
  return {link.state == LinkState::Live, link.timing.round_trip(), frame_ - link.heard,
          link.stalls};
}

const char* Protocol::receive(int from, Bytes bytes) {
  const char* const refusal = accept(from, bytes);
  if (refusal != nullptr) ++counts_.refused_packets;
  return refusal;
}

/// What is only late or repeated is ignored, and not refused.
const char* Protocol::accept(int from, Bytes bytes) {
  Packet packet;
  if (const char* fault = read_packet(rules_, bytes, packet)) return fault;
  if (packet.from != from || from == rules_.local) return "another peer wrote it";
  if (packet.to != rules_.local) return "it is for another peer";
  if (rules_.is_host() && packet.kind != PacketKind::Chunk) return take_from_client(packet);

  const bool known = rules_.is_mesh() ? from < rules_.players : from == rules_.host;
  if (!known || rules_.sync_test != 0) return "its sender has no part in that";
  if (rules_.is_client() && packet.kind == PacketKind::Chunk) return take_chunk(packet);
  if (packet.kind != PacketKind::Inputs) return "its sender has no part in that";
  const Link& link = links_[from];
  return link.state == LinkState::Live && packet.epoch == link.epoch ? take_inputs(packet)
                                                                     : nullptr;
}

const char* Protocol::take_chunk(const Packet& packet) {
  Link& link = links_[rules_.host];
  if (packet.epoch > link.epoch) {
    link.epoch = packet.epoch;
    link.state = LinkState::Wanting;
    download_ = {};
  }
  if (packet.epoch < link.epoch || link.state == LinkState::Live) return nullptr;
  if (!download_.fits(packet)) return "it is of another snapshot";
  download_.take(packet);
  link.heard = frame_;
  link.timing.note(packet, frame_, clock_);
  return nullptr;
}

const char* Protocol::take_from_client(const Packet& packet) {
  if (packet.from >= std::ssize(links_)) links_.resize(packet.from + 1);
  Link& link = links_[packet.from];
  const bool current = packet.epoch == link.epoch;
  if (current && packet.kind == PacketKind::Inputs && link.state >= LinkState::Sending) {
    return take_inputs(packet);
  }
  // A client that was playing asks to join if it has started afresh, but so does a late packet.
  if (link.state == LinkState::Live && frame_ - link.heard < quiet_frames) return nullptr;
  link.heard = frame_;
  if (link.state != LinkState::Sending) {
    link.leave_for(LinkState::Wanting);
  } else if (packet.kind == PacketKind::Want) {
    link.upload->wanted = current ? packet.chunk : 0;
    link.upload->arrived = current ? packet.arrived : 0;
    link.timing.restart(link.upload->tick);
    link.timing.note(packet, frame_, clock_);
  }
  return nullptr;
}

const char* Protocol::fault_in_inputs(const Packet& packet) const {
  const bool may_drop = rules_.is_mesh() && !holds(packet.dropped, packet.from) &&
                        !holds(packet.dropped, rules_.local);
  if (packet.dropped != 0 && !may_drop) return "it drops a player that its sender may not";
  const char* const too_early = "it is from too far in the future";
  if (!rules_.is_client() && packet.tick > clock_ + horizon) return too_early;
  for (int player = 0; player < rules_.players; ++player) {
    const Tick end = logs_[player].end();
    const bool ours = rules_.is_host() || (rules_.is_mesh() && player == rules_.local);
    if (ours && packet.ends[player] > end) return too_early;

    const Run& run = packet.runs[player];
    if (run.count == 0) continue;
    const bool relayed = rules_.is_client() || holds(packet.dropped, player);
    if (!relayed && player != packet.from) return "it has input for another player";
    if (!relayed && run.has_absence) return "it is malformed";
    if (run.first > end || (!rules_.is_client() && run.end() > clock_ + horizon)) return too_early;
  }
  return nullptr;
}

const char* Protocol::take_inputs(const Packet& packet) {
  if (const char* fault = fault_in_inputs(packet)) return fault;
  Link& link = links_[packet.from];
  if (link.state == LinkState::Sending) {
    link.timing.restart(link.upload->tick);
    link.leave_for(LinkState::Live);
  }
  // A player is waited for again once it is running, and about as near as its distance allows.
  const bool near = packet.tick + link.timing.round_trip() + catch_up_ticks >= complete();
  const bool absent = rules_.is_host() && packet.from < rules_.players && !link.awaited;
  if (absent && near && packet.tick > link.timing.tick()) {
    link.awaited = true;
    link.overdue = 0;
    link.timing.restart(packet.tick);
  }
  link.heard = frame_;
  link.timing.note(packet, frame_, clock_);
  link.dropped |= packet.dropped;
  drop_from_mesh(packet.dropped);

  for (int player = 0; player < rules_.players; ++player) {
    link.ends[player] = std::max(link.ends[player], packet.ends[player]);
    const Run& run = packet.runs[player];
    if (run.end() <= logs_[player].end() || (rules_.is_host() && !link.awaited)) continue;
    append_run(rules_, run, confirmed_ + history_ticks, logs_[player]);
    link.overdue = 0;
  }
  compare_hashes(packet, link);
  return nullptr;
}

/// Hashes of ticks that are not confirmed here yet go unacknowledged, and so will come again.
void Protocol::compare_hashes(const Packet& packet, Link& link) {
  link.hash_wanted = std::max(link.hash_wanted, std::min(packet.checked, confirmed_));
  const Tick end = std::min(packet.first_hash + packet.hash_count(), confirmed_);
  const Tick first = std::max({link.checked, packet.first_hash, clock_ - history_ticks});
  for (Tick tick = first; tick < end && link.desync < 0 && rules_.check_interval > 0; ++tick) {
    if (packet.hash_at(tick - packet.first_hash) != hashes_[tick % history_ticks])
      link.desync = tick;
  }
  link.checked = std::max(link.checked, end);
}

const char* Protocol::drop(int peer) {
  if (rules_.is_client()) return "only the host may drop a peer";
  if (peer < 0 || peer >= (rules_.is_mesh() ? rules_.players : most_peers) ||
      peer == rules_.local) {
    return "player must be another peer of this session";
  }
  if (rules_.is_mesh()) drop_from_mesh(bit_of(peer));
  if (peer < std::ssize(links_)) links_[peer].leave_for(LinkState::Closed);
  return nullptr;
}

void Protocol::drop_from_mesh(std::uint32_t players) {
  dropped_ |= players;
  for (int player = 0; player < rules_.players; ++player) {
    if (holds(players, player)) links_[player].leave_for(LinkState::Closed);
  }
}

/// Whether this peer may write that the player is absent, from the end of its log on.
///
/// In a mesh, some may have had more of a dropped player's inputs than others, and have confirmed
/// them. So each stops listening to it, says so, and passes on what it has. The longest log among
/// those who remain can then grow no more, and whoever finds that it has that one ends it.
bool Protocol::is_absent(int player) const {
  if (rules_.is_host()) return player != rules_.local && !links_[player].awaited;
  if (!holds(dropped_, player)) return false;
  const auto has_no_more = [&](const Link& link) {
    return link.state != LinkState::Live ||
           (link.dropped == dropped_ && link.ends[player] <= logs_[player].end());
  };
  return !logs_[player].ends_present() || std::all_of(links_.begin(), links_.end(), has_no_more);
}

void Protocol::write_absences() {
  for (int player = 0; player < rules_.players; ++player) {
    if (is_absent(player)) logs_[player].fill(clock_ + rules_.input_delay, false, {});
  }
}

/// Those who only stall because of another player are not to blame.
void Protocol::blame_latecomers() {
  const Tick wanted = complete();
  for (int player = 0; player < rules_.players && rules_.drop_after > 0; ++player) {
    Link& link = links_[player];
    if (logs_[player].end() == wanted && wanted <= clock_) ++link.overdue;
    if (std::max(link.overdue, frame_ - link.heard) > rules_.drop_after) link.awaited = false;
  }
}

/// Gives up on a client that inputs alone cannot bring to the host's state. If it is still there,
/// its next packet gets it a snapshot. One that differs first gets the hashes that tell it so.
void Protocol::review(Link& link) const {
  if (link.state < LinkState::Sending) return;
  bool lost = link.desync_reported && link.hash_wanted > link.desync;
  lost = lost || (link.upload && frame_ - link.heard > history_ticks);
  for (int player = 0; player < rules_.players; ++player) {
    lost = lost || link.ends[player] < logs_[player].oldest();
  }
  if (lost) link.leave_for(LinkState::Closed);
}

Request Protocol::send() {
  for (; peer_ < std::ssize(links_); ++peer_, chunks_ = 0) {
    Link& link = links_[peer_];
    if (rules_.is_host()) review(link);
    Request request{.action = Action::Send, .peer = peer_};
    if (link.state == LinkState::Sending && chunks_++ < chunks_per_frame) {
      request.bytes = write_chunk(peer_);
      if (!request.bytes.empty()) return request;
    } else if (link.state == LinkState::Live) {
      request.bytes = write_inputs(peer_);
    } else if (link.state == LinkState::Wanting && rules_.is_client()) {
      writer_.begin(PacketKind::Want, peer_, link.epoch, frame_, link.timing.echo(frame_), 0);
      writer_.number(download_.wanted);
      writer_.word(static_cast<std::uint32_t>(download_.arrived));
      writer_.word(static_cast<std::uint32_t>(download_.arrived >> 32U));
      request.bytes = writer_.finish();
    }
    if (request.bytes.empty()) continue;
    ++peer_;
    chunks_ = 0;
    return request;
  }
  return {};
}

Bytes Protocol::write_inputs(int peer) {
  const Link& link = links_[peer];
  const Tick most = frame_ - link.heard < quiet_frames ? longest_run : quiet_run;
  writer_.begin(PacketKind::Inputs, peer, link.epoch, frame_, link.timing.echo(frame_), clock_);
  writer_.number(dropped_);
  for (int player = 0; player < rules_.players; ++player) {
    const InputLog& log = rules_.is_client() ? offers_ : logs_[player];
    const Tick first = std::max(link.ends[player], log.oldest());
    const bool ours = rules_.is_host() || player == rules_.local || holds(dropped_, player);
    writer_.number(logs_[player].end());
    writer_.run(log, first, ours ? std::min(log.end(), first + most) : first);
  }
  writer_.number(link.checked);

  const int batch = rules_.hash_batch();
  const Tick first = std::max(link.hash_wanted, clock_ - history_ticks);
  // A game that is over would never fill its last batch.
  const Tick due = batch == 0 ? 0 : confirmed_ - (paused_ ? 0 : confirmed_ % batch);
  const Tick end = std::min(due, first + most);
  writer_.number(std::max<Tick>(end - first, 0));
  if (end > first) writer_.number(first);
  for (Tick tick = first; tick < end; ++tick) writer_.word(hashes_[tick % history_ticks]);
  return writer_.finish();
}

/// Empty if none is due.
Bytes Protocol::write_chunk(int peer) {
  const Link& link = links_[peer];
  if (frame_ - link.heard >= quiet_frames) return {};
  Upload& upload = *link.upload;
  const std::optional<Tick> chunk = upload.take_due(frame_, link.timing.round_trip() + 4);
  if (!chunk) return {};
  writer_.begin(PacketKind::Chunk, peer, link.epoch, frame_, link.timing.echo(frame_), upload.tick);
  writer_.number(static_cast<Tick>(upload.bytes.size()));
  writer_.number(*chunk);
  writer_.bytes(upload.data_of(*chunk));
  return writer_.finish();
}

}  // namespace plumb::net
