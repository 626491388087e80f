#include "net/packet.hpp"

namespace plumb::net {
namespace {

constexpr std::uint32_t protocol_version = 1;
constexpr std::size_t longest_number = 5;

/// A run is a list of stretches of equal entries. Each starts with a byte: twice its length less
/// one, plus 1 if the player is present, in which case its input follows.
struct Stretch {
  Tick length = 0;
  bool present = false;
  Bytes input{};
};

/// Fowler, Noll and Vo's FNV-1a, which any change to a single byte alters.
constexpr std::uint32_t hash_start = 2166136261U;
constexpr std::uint32_t mixed(std::uint32_t hash, std::uint32_t value) {
  return (hash ^ value) * 16777619U;
}

std::uint32_t checksum_of(Bytes packet) {
  std::uint32_t hash = hash_start;
  for (const std::byte byte : packet.subspan(word_size)) {
    hash = mixed(hash, std::to_integer<std::uint32_t>(byte));
  }
  return hash;
}

/// Of what all peers must agree on.
std::uint32_t fingerprint_of(const Rules& rules) {
  std::uint32_t hash = mixed(mixed(hash_start, protocol_version), rules.revision);
  for (const int value : {rules.players, rules.input_bytes, rules.host + 1}) {
    hash = mixed(hash, static_cast<std::uint32_t>(value));
  }
  return hash;
}

/// Past a fault it gives zeros, so that a caller need ask only at the end.
class Reader {
 public:
  explicit Reader(Bytes bytes) : rest_(bytes) {}

  bool failed() const { return failed_; }
  Bytes rest() const { return rest_; }
  void require(bool condition) { failed_ = failed_ || !condition; }

  Bytes bytes(std::size_t count) {
    require(count <= rest_.size());
    if (failed_) return {};
    const Bytes taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  std::uint32_t byte() {
    const Bytes one = bytes(1);
    return one.empty() ? 0 : std::to_integer<std::uint32_t>(one[0]);
  }

  std::uint32_t word() {
    std::uint32_t value = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) value |= byte() << shift;
    return value;
  }

  Tick number(Tick most = UINT32_MAX) {
    Tick value = 0;
    std::uint32_t next = 0x80;
    for (unsigned index = 0; index < longest_number && next >= 0x80; ++index) {
      next = byte();
      value |= static_cast<Tick>(next & 0x7FU) << (7 * index);
    }
    require(next < 0x80 && value <= most);
    return failed_ ? 0 : value;
  }

  Stretch stretch(const Rules& rules) {
    const std::uint32_t head = byte();
    const bool present = (head & 1U) != 0;
    return {head / 2 + 1, present, bytes(present ? rules.entry_size() - 1 : 0)};
  }

 private:
  Bytes rest_;
  bool failed_ = false;
};

Run read_run(const Rules& rules, Reader& reader) {
  Run run{.count = reader.number(longest_run)};
  if (run.count == 0) return run;
  run.first = reader.number();
  const Bytes start = reader.rest();
  Tick count = 0;
  while (count < run.count) {
    const Stretch stretch = reader.stretch(rules);
    count += stretch.length;
    run.has_absence = run.has_absence || !stretch.present;
  }
  reader.require(count == run.count);
  run.encoded = start.first(start.size() - reader.rest().size());
  return run;
}

void read_inputs(const Rules& rules, Reader& reader, Packet& packet) {
  packet.dropped = static_cast<std::uint32_t>(reader.number((Tick{1} << rules.players) - 1));
  for (int player = 0; player < rules.players; ++player) {
    packet.ends[player] = reader.number();
    packet.runs[player] = read_run(rules, reader);
  }
  packet.checked = reader.number();
  const auto count = static_cast<std::size_t>(reader.number(longest_run));
  packet.first_hash = count > 0 ? reader.number() : 0;
  packet.hashes = reader.bytes(word_size * count);
}

void read_chunk(Reader& reader, Packet& packet) {
  packet.total = static_cast<std::size_t>(reader.number(most_snapshot_bytes));
  packet.chunk = reader.number(most_snapshot_bytes / chunk_bytes);
  const std::size_t offset = static_cast<std::size_t>(packet.chunk) * chunk_bytes;
  reader.require(offset < packet.total);
  packet.data = reader.bytes(std::min(chunk_bytes, packet.total - offset));
}

}  // namespace

std::uint32_t word_at(Bytes bytes) { return Reader(bytes).word(); }

void write_word(std::uint32_t value, std::byte* bytes) {
  for (unsigned index = 0; index < word_size; ++index) {
    bytes[index] = static_cast<std::byte>(value >> (8 * index));
  }
}

std::size_t largest_packet(const Rules& rules) {
  const std::size_t header = 2 * word_size + 3 + 8 * longest_number;
  const std::size_t runs = rules.players * (3 * longest_number) + longest_run * rules.row_size();
  return header + std::max<std::size_t>(chunk_bytes, runs + longest_run * word_size);
}

const char* read_packet(const Rules& rules, Bytes bytes, Packet& packet) {
  if (bytes.size() > largest_packet(rules)) return "it is too large";
  Reader reader(bytes);
  const std::uint32_t checksum = reader.word();
  if (reader.failed() || checksum != checksum_of(bytes)) return "it is damaged, or is no packet";
  if (reader.word() != fingerprint_of(rules)) {
    return "its sender has another release, host, count of players or size of input";
  }
  packet.kind = static_cast<PacketKind>(reader.byte());
  packet.from = static_cast<int>(reader.byte());
  packet.to = static_cast<int>(reader.byte());
  for (Tick* field : {&packet.epoch, &packet.frame, &packet.echo, &packet.tick}) {
    *field = reader.number();
  }
  if (packet.kind == PacketKind::Inputs) {
    read_inputs(rules, reader, packet);
  } else if (packet.kind == PacketKind::Want) {
    packet.chunk = reader.number(most_snapshot_bytes / chunk_bytes);
    packet.arrived = reader.word();
    packet.arrived |= std::uint64_t{reader.word()} << 32U;
  } else {
    reader.require(packet.kind == PacketKind::Chunk);
    read_chunk(reader, packet);
  }
  return reader.failed() || !reader.rest().empty() ? "it is malformed" : nullptr;
}

void append_run(const Rules& rules, const Run& run, Tick limit, InputLog& log) {
  Reader reader(run.encoded);
  for (Tick tick = run.first; tick < run.end();) {
    const Stretch stretch = reader.stretch(rules);
    tick += stretch.length;
    log.fill(std::min(tick, limit), stretch.present, stretch.input);
  }
}

PacketWriter::PacketWriter(const Rules& rules)
    : fingerprint_(fingerprint_of(rules)), from_(rules.local) {
  bytes_.reserve(largest_packet(rules));
}

void PacketWriter::begin(PacketKind kind, int to, Tick epoch, Tick frame, Tick echo, Tick tick) {
  bytes_.assign(word_size, std::byte{0});
  word(fingerprint_);
  for (const int value : {static_cast<int>(kind), from_, to}) {
    bytes_.push_back(static_cast<std::byte>(value));
  }
  for (const Tick value : {epoch, frame, echo, tick}) number(value);
}

void PacketWriter::number(Tick value) {
  for (; value >= 0x80; value /= 0x80) bytes_.push_back(static_cast<std::byte>(value | 0x80));
  bytes_.push_back(static_cast<std::byte>(value));
}

void PacketWriter::word(std::uint32_t value) {
  std::array<std::byte, word_size> encoded{};
  write_word(value, encoded.data());
  bytes(encoded);
}

void PacketWriter::bytes(Bytes bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }

void PacketWriter::run(const InputLog& log, Tick first, Tick end) {
  number(std::max<Tick>(end - first, 0));
  if (end > first) number(first);
  for (Tick tick = first; tick < end;) {
    const Bytes entry = log.at(tick);
    const Tick start = tick++;
    while (tick < end && std::equal(entry.begin(), entry.end(), log.at(tick).begin())) ++tick;
    bytes_.push_back(static_cast<std::byte>(2 * (tick - start - 1)) | entry[0]);
    if (entry[0] != std::byte{0}) bytes(entry.subspan(1));
  }
}

Bytes PacketWriter::finish() {
  seal_packet(bytes_);
  return bytes_;
}

void seal_packet(std::span<std::byte> bytes) { write_word(checksum_of(bytes), bytes.data()); }

}  // namespace plumb::net
