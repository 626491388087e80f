#pragma once

// Assets as snapshots and stored shapes hold them. A mesh is held as it was cooked, but for its
// AABBs: working them out costs no more than checking them would.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "state/assets.hpp"

namespace plumb::snapshot {

/// Each form uses a few of its members. If a snapshot leaves assets out, it is a hash alone.
struct AssetRecord {
  std::uint64_t hash = 0;
  AssetForm form = AssetForm::Cloud;
  ShapeKind kind = ShapeKind::Hull;  ///< Of the old forms.
  std::vector<Vec3> points{};        ///< Or vertices; or the clouds of all pieces, end to end.
  /// An old mesh's; a packed mesh's bases; or the size of each piece's cloud.
  std::vector<std::uint32_t> indices{};
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  std::vector<float> heights{};
  Vec3 size{};             ///< A height field's, or as in `Asset`.
  std::uint64_t base = 0;  ///< The hash of another record.
  std::vector<PackedTriangle> triangles{};
  std::vector<std::uint8_t> bytes{};  ///< A packed mesh's tree outline, or a grid's marks.
  bool closed = false;
  std::vector<MaterialChange> materials{};
  std::vector<std::uint8_t> material_indices{};
  std::vector<double> solid{};  ///< Of pieces.
};

/// Of the assets that are not null and of their bases, each once and by hash. Without `contents`,
/// only instances and cones, which are a few numbers, are more than a hash.
std::vector<AssetRecord> records_of(std::span<const AssetReference> assets, bool contents);

/// Of a record that is among them, or else their count.
std::size_t place_of(std::span<const AssetRecord> records, std::uint64_t hash);

/// Checks each record and makes its asset, unless that is at hand. They ascend by hash, and lose
/// their contents. `noun` is what an error calls their file.
Result<std::vector<AssetReference>> assets_of(std::span<AssetRecord> records, const Assets* at_hand,
                                              std::string_view noun);

}  // namespace plumb::snapshot
