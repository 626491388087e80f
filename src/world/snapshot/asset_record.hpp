#pragma once

#include <cstdint>
#include <vector>

#include "state/assets.hpp"

namespace plumb::snapshot {

/// The caller's input for a hull or a mesh. If the snapshot leaves assets out, it is a hash alone.
struct AssetRecord {
  enum class Source : std::uint8_t { Cloud, Mesh, HeightField };

  std::uint64_t hash = 0;
  Source source = Source::Cloud;
  ShapeKind kind = ShapeKind::Hull;
  std::vector<Vec3> points{};  ///< Or vertices.
  std::vector<std::uint32_t> indices{};
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  std::vector<float> heights{};
  Vec3 size{};
};

AssetRecord record_of(const Asset& asset);

/// Checks the record, and cooks it unless it is at hand.
Result<AssetReference> find_asset(AssetRecord record, const Assets& at_hand);

}  // namespace plumb::snapshot
