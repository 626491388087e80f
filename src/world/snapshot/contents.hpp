#pragma once

// What a snapshot holds, between its bytes and a world. docs/snapshots.md describes the format.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plumb/snapshot.hpp"
#include "world/image.hpp"
#include "world/snapshot/asset_records.hpp"

namespace plumb::snapshot {

inline constexpr std::uint32_t snapshot_format_version = 4;

/// As in PNG, it shows a transfer that took the bytes for text.
inline constexpr std::array<unsigned char, 8> snapshot_magic{0x89, 'P', 'L',  'U',
                                                             'M',  'B', '\r', '\n'};

/// A kind of file that has a snapshot's header and encoding.
struct FileFormat {
  const char* noun;
  std::array<unsigned char, 8> magic;
  std::uint32_t version;
};

inline constexpr FileFormat snapshot_format{"snapshot", snapshot_magic, snapshot_format_version};

struct SnapshotHeader {
  /// Where the checksum's reach begins. It runs to the snapshot's end.
  static constexpr std::size_t checked_from = 16;

  std::array<unsigned char, 8> magic = snapshot_magic;
  std::uint64_t checksum = 0;
  std::uint32_t format_version = snapshot_format_version;
  std::uint32_t revision = 0;
  std::uint64_t durable_size = 0;
  std::uint64_t tagged_size = 0;
};

struct SnapshotContents {
  /// A part's `shape.asset` is a place in `assets`. What is derived does not count, and a dynamic
  /// mesh has only its first piece.
  WorldImage image;
  std::vector<AssetRecord> assets;    ///< By hash.
  std::vector<BodyPairKey> touching;  ///< Those with a contact that is marked so, ascending.
  std::uint32_t revision = 0;
  std::uint64_t unread_hash = 0;  ///< Of the tagged part, if another revision wrote it.

  bool exact() const { return revision == simulation_revision(); }
};

SnapshotContents capture_contents(const State& state, const SnapshotOptions& options);

std::vector<std::byte> write_snapshot(const SnapshotContents& contents);

/// The result has passed `check_contents`.
Result<SnapshotContents> read_snapshot(std::span<const std::byte> bytes);

/// All that can be told without cooking an asset.
Status check_contents(const SnapshotContents& contents);
/// The rest, once the bodies have their pieces.
Status check_pieces(const WorldImage& image);

/// The two bodies of each contact that is marked as touching, ascending and each pair once.
std::vector<BodyPairKey> touching_bodies(std::span<const ContactImage> contacts);

inline BodyId body_of(ColliderKey key) { return static_cast<BodyId>(key >> 16U); }
inline std::uint16_t part_of(ColliderKey key) { return static_cast<std::uint16_t>(key); }
inline std::uint8_t piece_of(ColliderKey key) {
  return static_cast<std::uint8_t>(key >> piece_shift);
}

/// "body 7"
std::string body_name(BodyId id);
/// "contact 3-7", or "contact 3.1-7" for part 1 of a compound, or "contact 3-7 patch 1".
std::string contact_name(const PairKey& key);

/// For bytes that no world can have written.
Error invalid_snapshot(const std::string& fault);
Error invalid_snapshot(std::string_view subject, std::string_view fault);

}  // namespace plumb::snapshot
