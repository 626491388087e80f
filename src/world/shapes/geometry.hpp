#pragma once

// From a caller's shape to what a collider holds, and back.

#include <vector>

#include "state/assets.hpp"
#include "world/validation.hpp"

namespace plumb {

/// One part's shape, as `ColliderShape` has it.
struct Geometry {
  ShapeKind kind = ShapeKind::Sphere;
  Vec3 half_extents{};
  float radius = 0;
  AssetReference asset{};
};

struct ShapedPart {
  CompoundPart options{};  ///< Its `shape` is not used.
  Geometry geometry{};
};

/// What a `CookedShape` refers to.
struct CookedParts {
  std::vector<ShapedPart> parts;
  bool compound = false;

  static CookedShape share(CookedParts parts);
  /// Null if the shape is empty.
  static const CookedParts* of(const CookedShape& shape) { return shape.parts_.get(); }
};

/// Checks the shape, and cooks what `cook` cannot find. One that is no compound has one part.
Result<std::vector<ShapedPart>> parts_of(const Shape& shape, MeshUse use, AssetCook& cook);

/// The same for one part, whose other fields it checks too.
Result<ShapedPart> part_of(const CompoundPart& part, MeshUse use, AssetCook& cook);

/// A shape that gives this geometry again. A mesh or a height field comes as a `CookedShape`, as
/// does anything scaled, since the caller's arrays are not kept.
PartShape shape_of(const Geometry& geometry);

/// For sizes from a file. It does not look at the asset.
void check_geometry(Check& check, const Geometry& geometry);

}  // namespace plumb
