// Descriptions of bodies and their shapes.

#include <utility>
#include <variant>

#include "capi/call.hpp"

using namespace plumb;
using namespace plumb::capi;

static_assert(PLUMB_BODY_DYNAMIC == to_c(BodyType::Dynamic) &&
              PLUMB_BODY_KINEMATIC == to_c(BodyType::Kinematic) &&
              PLUMB_BODY_STATIC == to_c(BodyType::Static));
static_assert(PLUMB_COMBINE_AVERAGE == to_c(CombineRule::Average) &&
              PLUMB_COMBINE_MIN == to_c(CombineRule::Min) &&
              PLUMB_COMBINE_MULTIPLY == to_c(CombineRule::Multiply) &&
              PLUMB_COMBINE_MAX == to_c(CombineRule::Max));

namespace {

constexpr uint32_t part_flags = 2 * PLUMB_PART_HAS_MASK - 1;
constexpr uint32_t body_flags = 2 * PLUMB_BODY_LOCK_ROTATION_Z - 1;

template <class Value>
std::optional<Value> if_set(uint32_t flags, uint32_t flag, Value value) {
  return (flags & flag) != 0 ? std::optional(value) : std::nullopt;
}

AxisLocks locks_of(uint32_t flags, uint32_t x) {
  return {(flags & x) != 0, (flags & (x << 1U)) != 0, (flags & (x << 2U)) != 0};
}

/// Bounded before it is read, so that a wild count copies nothing.
bool has_list(Call& call, const void* items, uint32_t count, uint32_t most, const char* name) {
  return call.at_most(count, most, "shape count") && (count == 0 || call.given(items, name));
}

template <class Variant>
bool read_convex(Call& call, const PlumbShape& from, Variant& to) {
  switch (from.kind) {
    case PLUMB_SHAPE_BOX: to = Box{from_c(from.half_extents)}; return true;
    case PLUMB_SHAPE_SPHERE: to = Sphere{from.radius}; return true;
    case PLUMB_SHAPE_CAPSULE: to = Capsule{from.half_height, from.radius}; return true;
    case PLUMB_SHAPE_CONVEX_HULL: {
      if (!has_list(call, from.points, from.count, limits::max_hull_points, "shape points")) {
        return false;
      }
      std::vector<Vec3> points(from.count);
      for (uint32_t index = 0; index < from.count; ++index) {
        points[index] = from_c(from.points[index]);
      }
      to = ConvexHull{std::move(points)};
      return true;
    }
    case PLUMB_SHAPE_COMPOUND:
      return call.fail(PLUMB_BAD_ARGUMENT, "part shape", "cannot be a compound");
    default: return call.fail(PLUMB_BAD_ARGUMENT, "shape kind", "is not a kind of shape");
  }
}

bool read_part(Call& call, const PlumbPart* given, CompoundPart& to) {
  PlumbPart from;
  PlumbShape shape;
  if (!call.read(given, from, "part") || !call.knows_flags(from.flags, part_flags, "part flags") ||
      !call.read(from.shape, shape, "part shape")) {
    return false;
  }
  const uint32_t flags = from.flags;
  to = {
      .position = from_c(from.position),
      .rotation = from_c(from.rotation),
      .density = if_set(flags, PLUMB_PART_HAS_DENSITY, from.density),
      .friction = if_set(flags, PLUMB_PART_HAS_FRICTION, from.friction),
      .restitution = if_set(flags, PLUMB_PART_HAS_RESTITUTION, from.restitution),
      .friction_rule =
          if_set(flags, PLUMB_PART_HAS_FRICTION_RULE, enum_from_c<CombineRule>(from.friction_rule)),
      .restitution_rule = if_set(flags, PLUMB_PART_HAS_RESTITUTION_RULE,
                                 enum_from_c<CombineRule>(from.restitution_rule)),
      .layer = if_set(flags, PLUMB_PART_HAS_LAYER, static_cast<Layer>(from.layer)),
      .mask = if_set(flags, PLUMB_PART_HAS_MASK, static_cast<LayerMask>(from.mask)),
  };
  return (!to.layer || call.at_most(from.layer, all_layers, "part layer")) &&
         (!to.mask || call.at_most(from.mask, all_layers, "part mask")) &&
         read_convex(call, shape, to.shape);
}

bool read_shape(Call& call, const PlumbShape* given, Shape& to) {
  PlumbShape from;
  if (!call.read(given, from, "shape")) return false;
  if (from.kind != PLUMB_SHAPE_COMPOUND) return read_convex(call, from, to);
  if (!has_list(call, from.parts, from.count, limits::max_compound_parts, "shape parts")) {
    return false;
  }
  std::vector<CompoundPart>& parts = to.emplace<Compound>().parts;
  parts.resize(from.count);
  // Each part's own size leads to the next, whichever release the caller was built for.
  const auto* next = reinterpret_cast<const std::byte*>(from.parts);
  for (CompoundPart& part : parts) {
    const auto* source = reinterpret_cast<const PlumbPart*>(next);
    if (!read_part(call, source, part)) return false;
    next += source->size;
  }
  return true;
}

bool read_desc(Call& call, const PlumbBodyDesc* given, BodyDesc& to) {
  PlumbBodyDesc from;
  if (!call.read(given, from, "desc") || !call.knows_flags(from.flags, body_flags, "desc flags") ||
      !call.at_most(from.layer, all_layers, "layer") ||
      !call.at_most(from.mask, all_layers, "mask")) {
    return false;
  }
  const uint32_t flags = from.flags;
  to = {
      .type = enum_from_c<BodyType>(from.type),
      .position = from_c(from.position),
      .rotation = from_c(from.rotation),
      .linear_velocity = from_c(from.linear_velocity),
      .angular_velocity = from_c(from.angular_velocity),
      .mass = if_set(flags, PLUMB_BODY_HAS_MASS, from.mass),
      .density = from.density,
      .friction = from.friction,
      .restitution = from.restitution,
      .friction_rule = enum_from_c<CombineRule>(from.friction_rule),
      .restitution_rule = enum_from_c<CombineRule>(from.restitution_rule),
      .linear_damping = from.linear_damping,
      .angular_damping = from.angular_damping,
      .gravity_scale = from.gravity_scale,
      .layer = static_cast<Layer>(from.layer),
      .mask = static_cast<LayerMask>(from.mask),
      .ccd = (flags & PLUMB_BODY_CCD) != 0,
      .lock_translation = locks_of(flags, PLUMB_BODY_LOCK_TRANSLATION_X),
      .lock_rotation = locks_of(flags, PLUMB_BODY_LOCK_ROTATION_X),
      .can_sleep = (flags & PLUMB_BODY_NEVER_SLEEPS) == 0,
      .center_of_mass = if_set(flags, PLUMB_BODY_HAS_CENTER_OF_MASS, from_c(from.center_of_mass)),
      .inertia = if_set(flags, PLUMB_BODY_HAS_INERTIA, from_c(from.inertia)),
      .user_data = from.user_data,
      .id = BodyId{from.id},
  };
  return true;
}

void report_id(Call& call, const Result<BodyId>& added, PlumbBodyId* id) {
  if (call.accept(added) && id != nullptr) *id = to_c(added.value());
}

}  // namespace

PlumbStatus plumb_part_init(PlumbPart* part, uint32_t size, PlumbError* error) {
  PlumbPart value{};
  value.rotation = to_c(Quat{});
  Call call(error);
  call.write(value, part, size, "part");
  return call.status();
}

PlumbStatus plumb_body_desc_init(PlumbBodyDesc* desc, uint32_t size, PlumbError* error) {
  const BodyDesc defaults;
  PlumbBodyDesc value{};
  value.type = to_c(defaults.type);
  value.rotation = to_c(defaults.rotation);
  value.density = defaults.density;
  value.friction = defaults.friction;
  value.restitution = defaults.restitution;
  value.gravity_scale = defaults.gravity_scale;
  value.friction_rule = to_c(defaults.friction_rule);
  value.restitution_rule = to_c(defaults.restitution_rule);
  value.layer = to_c(defaults.layer);
  value.mask = defaults.mask;
  Call call(error);
  call.write(value, desc, size, "desc");
  return call.status();
}

PlumbStatus plumb_body_add(PlumbWorld* world, const PlumbBodyDesc* desc, const PlumbShape* shape,
                           PlumbBodyId* id, PlumbError* error) {
  Call call(error);
  BodyDesc core;
  if (call.is_live(world) && read_desc(call, desc, core) && read_shape(call, shape, core.shape)) {
    report_id(call, world->core.add_body(core), id);
  }
  return call.status();
}

PlumbStatus plumb_body_add_static_box(PlumbWorld* world, const PlumbVec3* half_extents,
                                      const PlumbVec3* position, PlumbBodyId* id,
                                      PlumbError* error) {
  Call call(error);
  if (call.is_live(world) && call.given(half_extents, "half_extents") &&
      call.given(position, "position")) {
    report_id(call, world->core.add_static_box(from_c(*half_extents), from_c(*position)), id);
  }
  return call.status();
}
