#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "plumb/layers.hpp"
#include "plumb/math.hpp"
#include "plumb/result.hpp"

namespace plumb {

struct Box {
  Vec3 half_extents{};
};

struct Sphere {
  float radius = 0;
};

/// Along y. Its whole height is 2 × (`half_height` + `radius`).
struct Capsule {
  float half_height = 0;
  float radius = 0;
};

/// The convex hull of any cloud of points with some volume. At most `limits::max_hull_vertices`
/// are kept. Bodies made from equal points share one cooked hull.
struct ConvexHull {
  std::vector<Vec3> points{};
};

/// A box whose edges and corners are rounded off. `radius` is at most the least half extent.
struct RoundBox {
  Vec3 half_extents{};  ///< To the outside.
  float radius = 0;
};

/// Along y, and truly round: it rolls smoothly.
struct Cylinder {
  float half_height = 0;
  float radius = 0;
};

/// Along y, with its tip at +`half_height`. It collides as a pyramid of 64 sides.
struct Cone {
  float half_height = 0;
  float radius = 0;
};

/// How two shapes' friction or restitution make the pair's. If their rules differ, the one that
/// is later in this list wins.
enum class CombineRule : std::uint8_t {
  // <generated CombineRule>
  Average,
  Min,
  Multiply,
  Max,
  // </generated>
};

/// What a collider is made of. `BodyDesc` and `CompoundPart` have these fields among their own.
struct Material {
  // <generated Material>
  float density = 1;      ///< kg/m³. Above 0.
  float friction = 0.5f;  ///< From 0.
  float restitution = 0;  ///< The share of its speed that a bounce keeps. From 0 to 1.
  CombineRule friction_rule = CombineRule::Average;  ///< How two shapes' friction makes the pair's.
  /// How two shapes' restitution makes the pair's.
  CombineRule restitution_rule = CombineRule::Average;
  /// The torque against rolling is at most this × the radius × the normal force. A pair takes the
  /// greater of its two. From 0.
  float rolling_resistance = 0;
  /// m/s. In the body's frame. Friction drags things along, as on a conveyor.
  Vec3 surface_velocity{};
  // </generated>

  friend bool operator==(const Material&, const Material&) = default;
};

/// Some of a material's fields. `World::set_material` leaves the rest as they are, and a mesh's
/// triangle takes them from its collider. A `mass` that the body was given wins over `density`.
struct MaterialChange {
  // <generated MaterialChange>
  std::optional<float> density{};      ///< kg/m³. Above 0.
  std::optional<float> friction{};     ///< From 0.
  std::optional<float> restitution{};  ///< The share of its speed that a bounce keeps. From 0 to 1.
  std::optional<CombineRule> friction_rule{};     ///< How two shapes' friction makes the pair's.
  std::optional<CombineRule> restitution_rule{};  ///< How two shapes' restitution makes the pair's.
  /// The torque against rolling is at most this × the radius × the normal force. A pair takes the
  /// greater of its two. From 0.
  std::optional<float> rolling_resistance{};
  /// m/s. In the body's frame. Friction drags things along, as on a conveyor.
  std::optional<Vec3> surface_velocity{};
  // </generated>
};

/// A surface that is solid from both sides. It may have unwelded vertices, any winding, and
/// triangles that are repeated or have no area. Bodies made from equal arrays share one cooked
/// mesh. A dynamic body uses convex pieces of it, which keep its hollows.
struct TriangleMesh {
  std::vector<Vec3> vertices{};
  /// Three for each triangle. With none, each three vertices are a triangle.
  std::vector<std::uint32_t> indices{};
  /// At most 256. Their densities do not count, and a dynamic body uses none of them.
  std::vector<MaterialChange> materials{};
  std::vector<std::uint8_t> material_indices{};  ///< With `materials`, one for each triangle.
};

/// A grid of heights, centred on the origin, that collides as a mesh does. Cell (row, column) has
/// the number n = row × (`columns` − 1) + column, and the triangles 2n and 2n + 1.
struct HeightField {
  std::uint32_t rows = 0;        ///< Samples along z, from 2.
  std::uint32_t columns = 0;     ///< Samples along x, from 2.
  std::vector<float> heights{};  ///< Row after row, from the corner at −x, −z.
  Vec3 size{1, 1, 1};            ///< The whole extent along x and z; y multiplies the heights.
  std::vector<MaterialChange> materials{};       ///< As a `TriangleMesh`'s.
  std::vector<std::uint8_t> material_indices{};  ///< With `materials`, one for each cell.
  std::vector<std::uint32_t> holes{};            ///< The numbers of the cells that are left out.
};

/// New heights for a rectangle of a height field's samples.
struct HeightPatch {
  std::uint32_t row = 0;  ///< Of its first sample.
  std::uint32_t column = 0;
  std::uint32_t rows = 0;  ///< From 1.
  std::uint32_t columns = 0;
  std::vector<float> heights{};  ///< Row after row. The field's `size.y` multiplies them.
};

struct CookedParts;

/// What `cook_shape` or `load_shape` made. It goes wherever a shape does, in any number of worlds
/// and on any thread. Copies share its data, which lasts while any of them or any body uses it.
class CookedShape {
 public:
  /// An instance that is stretched along its own axes, by 1e-4 to 1e4 each.
  [[nodiscard]] CookedShape scaled(const Vec3& scale) const;
  [[nodiscard]] const Vec3& scale() const { return scale_; }
  [[nodiscard]] CookedShape unscaled() const {
    CookedShape plain;
    plain.parts_ = parts_;
    return plain;
  }

  /// For `load_shape`, in this release or any later one. They are the same on every machine.
  [[nodiscard]] std::vector<std::byte> bytes() const;

 private:
  friend struct CookedParts;

  std::shared_ptr<const CookedParts> parts_;
  Vec3 scale_{1, 1, 1};
};

using PartShape = std::variant<Box, Sphere, Capsule, ConvexHull, RoundBox, Cylinder, TriangleMesh,
                               HeightField, Cone, CookedShape>;

/// One collider of a compound, placed in the body's frame. What is unset comes from the body.
struct CompoundPart {
  // <generated CompoundPart>
  PartShape shape{};
  Vec3 position{};  ///< In the body's frame.
  Quat rotation{};
  std::optional<float> density{};      ///< kg/m³. Above 0.
  std::optional<float> friction{};     ///< From 0.
  std::optional<float> restitution{};  ///< The share of its speed that a bounce keeps. From 0 to 1.
  std::optional<CombineRule> friction_rule{};     ///< How two shapes' friction makes the pair's.
  std::optional<CombineRule> restitution_rule{};  ///< How two shapes' restitution makes the pair's.
  std::optional<Layer> layer{};
  std::optional<LayerMask> mask{};  ///< The layers that it meets.
  std::optional<bool> sensor{};     ///< A trigger: it reports what overlaps it, and blocks nothing.
  /// The torque against rolling is at most this × the radius × the normal force. A pair takes the
  /// greater of its two. From 0.
  std::optional<float> rolling_resistance{};
  /// m/s. In the body's frame. Friction drags things along, as on a conveyor.
  std::optional<Vec3> surface_velocity{};
  bool enabled = true;   ///< Nothing meets or finds a disabled part, and it weighs nothing.
  double user_data = 0;  ///< Yours: any finite number. It does not come from the body.

  // </generated>
};

/// Parts that overlap each count in full towards the mass. Sensors and disabled parts count only if
/// there are no others.
struct Compound {
  std::vector<CompoundPart> parts{};
};

/// A body with no parts meets nothing. Unless it is given a mass, it moves as a cube of 1 kg would.
struct NoShape {};

using Shape = std::variant<Box, Sphere, Capsule, ConvexHull, Compound, RoundBox, Cylinder,
                           TriangleMesh, HeightField, Cone, CookedShape, NoShape>;

struct CookOptions {
  /// Also cuts its meshes into the pieces that a dynamic body needs. If not, each world does that
  /// when it first needs them.
  bool dynamic = false;
};

/// Checks a shape, and does the slow part of adding it to a world. It needs no world, and may run
/// on any thread.
Result<CookedShape> cook_shape(const Shape& shape, const CookOptions& options = {});

/// Reads what `CookedShape::bytes` gave. The bytes may come from anywhere: they are checked in
/// full.
Result<CookedShape> load_shape(std::span<const std::byte> bytes);

}  // namespace plumb
