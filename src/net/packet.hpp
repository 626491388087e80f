// The bytes on the wire, which docs/session.md describes.
#pragma once

#include <array>
#include <vector>

#include "net/input_log.hpp"
#include "net/rules.hpp"

namespace plumb::net {

/// A word is little-endian. Bytes that are missing from one count as zeros.
constexpr std::size_t word_size = 4;
std::uint32_t word_at(Bytes bytes);
void write_word(std::uint32_t value, std::byte* bytes);

enum class PacketKind : std::uint8_t { Inputs = 1, Want, Chunk };

/// One player's entries for consecutive ticks, still encoded.
struct Run {
  Tick first = 0;
  Tick count = 0;
  bool has_absence = false;
  Bytes encoded{};

  Tick end() const { return first + count; }
};

/// Its spans point into the bytes that it was read from.
struct Packet {
  PacketKind kind = PacketKind::Inputs;
  int from = 0;
  int to = 0;
  Tick epoch = 0;  ///< Counts the snapshots that a host has begun to send this client.
  Tick frame = 0;
  Tick echo = 0;  ///< The receiver's newest frame, plus the frames since it arrived; or 0.
  Tick tick = 0;  ///< The sender's, or in a chunk the snapshot's.

  // Inputs.
  std::uint32_t dropped = 0;
  std::array<Tick, most_players> ends{};  ///< Of the sender's logs, which acknowledges all before.
  std::array<Run, most_players> runs{};
  Tick checked = 0;  ///< The first tick whose hash the sender still wants.
  Tick first_hash = 0;
  Bytes hashes{};

  // Want and Chunk.
  Tick chunk = 0;             ///< The first that is wanted, or the one that this is.
  std::uint64_t arrived = 0;  ///< Bit n stands for chunk `chunk + n`.
  std::size_t total = 0;      ///< The size of the whole snapshot.
  Bytes data{};

  Tick hash_count() const { return static_cast<Tick>(hashes.size() / word_size); }
  std::uint32_t hash_at(Tick index) const {
    return word_at(hashes.subspan(word_size * static_cast<std::size_t>(index)));
  }
};

std::size_t largest_packet(const Rules& rules);

/// Checks all that needs no session's state. Returns why the bytes are refused, or null.
const char* read_packet(const Rules& rules, Bytes bytes, Packet& packet);

/// Adds the entries of a run that was read, from the log's end to no further than `limit`.
void append_run(const Rules& rules, const Run& run, Tick limit, InputLog& log);

/// Writes one packet at a time, into memory that it keeps.
class PacketWriter {
 public:
  explicit PacketWriter(const Rules& rules);

  void begin(PacketKind kind, int to, Tick epoch, Tick frame, Tick echo, Tick tick);
  void number(Tick value);
  void word(std::uint32_t value);
  void bytes(Bytes bytes);
  /// Of no entries unless `end` is after `first`.
  void run(const InputLog& log, Tick first, Tick end);
  Bytes finish();

 private:
  std::uint32_t fingerprint_;
  int from_;
  std::vector<std::byte> bytes_;
};

/// Writes the checksum into the first four of at least four bytes.
void seal_packet(std::span<std::byte> bytes);

}  // namespace plumb::net
