#pragma once

// An asset is the cooked form of a shape that has more than a few numbers. It never changes, so
// colliders, checkpoints and worlds share it by reference. It does not keep the caller's arrays.
//
// Two forms are made from another asset, their base: the pieces of a surface, and a scaled
// instance. So a chain is at most an instance, of pieces, of a surface.

#include <cstdint>
#include <memory>
#include <vector>

#include "geometry/cooking/decomposition.hpp"
#include "geometry/mass.hpp"
#include "geometry/mesh.hpp"

namespace plumb {

struct Asset;
using AssetReference = std::shared_ptr<const Asset>;

/// Stored in snapshots and in cooked shapes. Only formats before 4 have the second and third.
enum class AssetForm : std::uint8_t {
  Cloud,
  OldMesh,
  OldField,
  Packed,
  Grid,
  Pieces,
  Scaled,
  Cone
};

struct Asset {
  AssetForm form = AssetForm::Cloud;
  ShapeKind kind = ShapeKind::Hull;  ///< `Hull` or `Mesh`: that of the colliders that use it.
  std::uint64_t hash = 0;            ///< Of its contents. It names the asset in all that is stored.
  /// Of what it was cooked from, or 0 if it was loaded. It saves cooking, and decides nothing.
  std::uint64_t origin = 0;
  std::uint64_t old_hull_hash = 0;  ///< What snapshots before format 4 call a surface's hull.

  // Of a `Hull`.
  std::vector<CookedHull> hulls{};          ///< One for each piece.
  Solid solid{};                            ///< Of them all.
  std::vector<std::vector<Vec3>> clouds{};  ///< What a `Cloud` or `Pieces` built them from.

  // Of a `Mesh`.
  CookedMesh mesh{};
  std::vector<MaterialChange> materials{};
  std::uint64_t materials_hash = 0;  ///< Of those and of their indices.
  bool may_bounce = false;           ///< Whether any material has restitution.
  bool may_have_traits = false;      ///< Whether any is a conveyor, or has rolling resistance.

  AssetReference base{};
  Vec3 size{};  ///< An instance's scale, or a cone's radius, half height and radius.
};

/// Whether a pair with it needs `PairTraits`.
inline bool has_traits(const Material& material) {
  return material.rolling_resistance > 0 || material.surface_velocity != Vec3{};
}

/// What `change` leaves unset comes from `usual`.
Material changed(Material usual, const MaterialChange& change);

// These take valid arguments. Each gives the asset's `hash`, and none its `origin`.

Result<Asset> cloud_asset(std::vector<Vec3> points);
Result<Asset> cone_asset(const Cone& cone);
/// `indices` are empty if `materials` are.
Asset surface_asset(CookedMesh mesh, std::vector<MaterialChange> materials,
                    std::vector<std::uint8_t> indices);
/// A height field with other heights.
Asset with_grid(const Asset& field, HeightGrid grid);
Result<Asset> pieces_asset(AssetReference surface, cooking::Decomposition pieces);
/// The convex hull of a surface, as its one piece.
Result<Asset> hull_asset(AssetReference surface);
/// The base is no instance itself.
Result<Asset> scaled_asset(AssetReference base, const Vec3& scale);

// The hashes that those would have.
std::uint64_t hash_of_cloud(const std::vector<Vec3>& points);
std::uint64_t hash_of_cone(const Cone& cone);
std::uint64_t hash_of_instance(const Asset& base, const Vec3& scale);

/// It leaves `hash` as it is if there are none.
std::uint64_t hash_materials(const std::vector<MaterialChange>& materials,
                             const std::vector<std::uint8_t>& indices, std::uint64_t hash);

/// A surface's `origin`, or for `ShapeKind::Hull` its `old_hull_hash`.
std::uint64_t hash_of_source(const TriangleMesh& mesh, ShapeKind kind);
std::uint64_t hash_of_source(const HeightField& field, ShapeKind kind);

}  // namespace plumb
