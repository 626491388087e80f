// A body's shape, on its way out.

#include <memory>
#include <utility>
#include <variant>

#include "capi/records.hpp"

using namespace plumb;
using namespace plumb::capi;

namespace {

/// Describes what `copy` holds. A body gives a mesh or a height field as a cooked shape.
struct ShapeWriter {
  PlumbShapeCopy& copy;
  PlumbShape& to;

  void along_y(uint32_t kind, const auto& shape) const {
    to.kind = kind;
    to.half_height = shape.half_height;
    to.radius = shape.radius;
  }

  void operator()(const auto& /*none*/) const { to.kind = PLUMB_SHAPE_NONE; }
  void operator()(const Capsule& capsule) const { along_y(PLUMB_SHAPE_CAPSULE, capsule); }
  void operator()(const Cylinder& cylinder) const { along_y(PLUMB_SHAPE_CYLINDER, cylinder); }
  void operator()(const Cone& cone) const { along_y(PLUMB_SHAPE_CONE, cone); }
  void operator()(const Sphere& sphere) const {
    to.kind = PLUMB_SHAPE_SPHERE;
    to.radius = sphere.radius;
  }
  void operator()(const Box& box) const {
    to.kind = PLUMB_SHAPE_BOX;
    to.half_extents = to_c(box.half_extents);
  }
  void operator()(const RoundBox& box) const {
    to.kind = PLUMB_SHAPE_ROUND_BOX;
    to.half_extents = to_c(box.half_extents);
    to.radius = box.radius;
  }
  void operator()(const ConvexHull& hull) const {
    to.kind = PLUMB_SHAPE_CONVEX_HULL;
    to.count = static_cast<uint32_t>(hull.points.size());
    to.points = reinterpret_cast<const PlumbVec3*>(hull.points.data());
  }
  void operator()(const CookedShape& shape) const {
    to.kind = PLUMB_SHAPE_COOKED;
    to.cooked = &copy.cooked.emplace_back(PlumbCookedShape{.core = shape.unscaled()});
    if (shape.scale() != Vec3{1, 1, 1})
      to.scale = reinterpret_cast<const PlumbVec3*>(&shape.scale());
  }
  void operator()(const Compound& compound) const {
    PlumbShape* next = &to;
    for (const CompoundPart& part : compound.parts) {
      PlumbPart& written = copy.parts.emplace_back(to_c(part));
      written.size = sizeof(written);
      written.shape = ++next;
      std::visit(ShapeWriter{copy, *next}, part.shape);
    }
    to.kind = PLUMB_SHAPE_COMPOUND;
    to.count = static_cast<uint32_t>(copy.parts.size());
    to.parts = copy.parts.data();
  }
};

Result<Shape> shape_or_part(const World& world, BodyId id, std::optional<uint32_t> collider) {
  if (!collider) return world.shape(id);
  Result<CompoundPart> part = world.collider(id, *collider);
  if (!part) return part.error();
  return Shape(Compound{{std::move(part).value()}});
}

}  // namespace

PlumbStatus plumb_body_shape(const PlumbWorld* world, PlumbBodyId id, int32_t collider,
                             PlumbShapeCopy** copy, const PlumbShape** shape, PlumbError* error) {
  Call call(error);
  if (!call.is_live(world) || !call.given(copy, "copy") || !call.given(shape, "shape")) {
    return call.status();
  }
  Result<Shape> found = shape_or_part(world->core, BodyId{id}, collider_from_c(collider));
  if (!call.accept(found)) return call.status();
  auto made = std::make_unique<PlumbShapeCopy>();
  made->core = std::move(found).value();
  const auto* compound = std::get_if<Compound>(&made->core);
  PlumbShape blank{};
  blank.size = sizeof(blank);
  made->shapes.assign(1 + (compound != nullptr ? compound->parts.size() : 0), blank);
  std::visit(ShapeWriter{*made, made->shapes[0]}, std::as_const(made->core));
  *shape = made->shapes.data();
  *copy = made.release();
  return call.status();
}

PlumbStatus plumb_shape_copy_destroy(PlumbShapeCopy** copy, PlumbError* error) {
  Call call(error);
  call.destroy(copy, "copy");
  return call.status();
}
