#include "backend/jolt/world.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include <algorithm>
#include <tuple>

#include "backend/core/descriptions.hpp"

namespace plumb::scene::jolt {
namespace {

Status check_query(const char* name, const Position& start, const QueryOptions& options) {
  if (options.at != nullptr) return unsupported("has no checkpoints for a query to ask");
  Check check;
  check.point(name, start).adopt(check_reach(name, start)).rotation("rotation", options.rotation);
  return check.status();
}

struct Path {
  JPH::Vec3 direction;
  float length = 0;  ///< Finite, as Jolt needs it, and above 0.
};

/// `reach` is the radius of what travels.
Result<Path> path_of(const Simulation& simulation, const Position& start, const Vec3& direction,
                     float max_distance, float reach) {
  const float largest = to_jolt(direction).Abs().ReduceMax();
  Check check;
  check.vector("direction", direction, FLT_MAX)
      .that(largest >= FLT_MIN, "direction", "must not be zero")
      .that(max_distance >= 0, "max_distance", "must be from 0 to infinity");
  if (check.failed()) return check.error();
  const JPH::AABox all = simulation.system.GetBroadPhaseQuery().GetBounds();
  const float beyond =
      all.IsValid() ? (all.GetCenter() - to_jolt(start)).Length() + all.GetExtent().Length() : 0;
  return Path{(to_jolt(direction) / largest).Normalized(),
              std::max(std::min(max_distance, beyond + reach + 1), 1e-6f)};
}

bool is_wanted(const Record& record, const JPH::SubShapeID& id, const QueryOptions& options) {
  const ColliderInfo& part = record.part_at(id);
  return part.enabled && (options.mask & layer_mask(part.layer)) != 0 &&
         (options.include_sensors || !part.sensor) &&
         std::ranges::find(options.exclude, record.id) == options.exclude.end();
}

RayHit hit_on(const Record& record, const JPH::SubShapeID& id, JPH::Vec3Arg point,
              JPH::Vec3Arg normal, float distance) {
  return {record.id, from_jolt(point),         from_jolt(normal),
          distance,  record.shape.part_at(id), record.shape.triangle_at(id)};
}

void keep_nearer(std::optional<RayHit>& nearest, const RayHit& hit) {
  const auto rank = [](const RayHit& h) {
    return std::tuple(h.distance, h.body, h.collider, h.triangle);
  };
  if (!nearest || rank(hit) < rank(*nearest)) nearest = hit;
}

/// Keeps what is as near, because ties go to the lowest id.
template <class Collector>
void skip_farther(Collector& collector, float fraction) {
  const float limit = std::max(fraction, 0.0f) + 1e-6f;
  if (limit < collector.GetEarlyOutFraction()) collector.UpdateEarlyOutFraction(limit);
}

struct Probe {
  JPH::ShapeRefC shape;
  JPH::Mat44 center;
};

Result<Probe> probe_of(const Simulation& simulation, const ShapeDesc& shape, const char* name,
                       const Position& position, const QueryOptions& options) {
  if (const Status valid = check_query(name, position, options); !valid) return valid.error();
  // As a dynamic body's, so that a mesh stands for its hull.
  const Result<BodyPlan> plan = simulation.shapes.plan({.shape = core_shape(shape), .mass = 1.0f});
  if (!plan) return plan.error();
  const Result<BodyShape> built = simulation.shapes.build(plan.value());
  if (!built) return built.error();
  const JPH::Mat44 origin = matrix_of({position, unit_rotation(options.rotation)});
  return Probe{built->whole, origin.PreTranslated(built->whole->GetCenterOfMass())};
}

}  // namespace

Result<std::optional<RayHit>> JoltWorld::raycast(Position origin, Vec3 direction,
                                                 float max_distance,
                                                 const QueryOptions& options) const {
  if (const Status valid = check_query("origin", origin, options); !valid) return valid.error();
  const Result<Path> path = path_of(simulation_, origin, direction, max_distance, 0);
  if (!path) return path.error();
  const JPH::RRayCast ray{to_jolt(origin), path->direction * path->length};
  std::optional<RayHit> nearest;
  auto collector = each_hit<JPH::CastRayCollector>([&](const JPH::Body& body,
                                                       const JPH::RayCastResult& hit, auto& self) {
    if (!is_wanted(record_of(body), hit.mSubShapeID2, options)) return;
    const JPH::Vec3 point = ray.GetPointOnRay(hit.mFraction);
    JPH::Vec3 normal = hit.mFraction > 0 ? body.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, point)
                                         : -path->direction;
    if (normal.Dot(path->direction) > 0) normal = -normal;
    keep_nearer(nearest, hit_on(record_of(body), hit.mSubShapeID2, point, normal,
                                hit.mFraction * path->length));
    skip_farther(self, hit.mFraction);
  });
  simulation_.query().CastRay(ray, {}, collector);
  return nearest;
}

Result<std::optional<ShapeHit>> JoltWorld::shape_cast(const ShapeDesc& shape, Position from,
                                                      Vec3 direction, float max_distance,
                                                      const QueryOptions& options) const {
  const Result<Probe> probe = probe_of(simulation_, shape, "from", from, options);
  if (!probe) return probe.error();
  const JPH::Vec3 center = probe->center.GetTranslation();
  const Result<Path> path = path_of(simulation_, from_jolt(center), direction, max_distance,
                                    probe->shape->GetLocalBounds().GetSize().Length());
  if (!path) return path.error();
  std::optional<RayHit> nearest;
  auto collector = each_hit<JPH::CastShapeCollector>(
      [&](const JPH::Body& body, const JPH::ShapeCastResult& hit, auto& self) {
        if (!is_wanted(record_of(body), hit.mSubShapeID2, options)) return;
        const JPH::Vec3 normal = -hit.mPenetrationAxis.NormalizedOr(path->direction);
        // What it only touches at the start, and does not move into, is not in its way.
        const bool grazes = hit.mPenetrationDepth < 1e-4f && normal.Dot(path->direction) > -1e-3f;
        if (hit.mFraction == 0 && grazes) return;
        keep_nearer(nearest,
                    hit_on(record_of(body), hit.mSubShapeID2, center + hit.mContactPointOn2, normal,
                           hit.mFraction * path->length));
        skip_farther(self, hit.mFraction);
      });
  JPH::ShapeCastSettings settings;
  settings.mReturnDeepestPoint = true;
  settings.mBackFaceModeConvex = JPH::EBackFaceMode::CollideWithBackFaces;
  simulation_.query().CastShape(
      {probe->shape, JPH::Vec3::sOne(), probe->center, path->direction * path->length}, settings,
      center, collector);
  return nearest;
}

Result<std::vector<BodyId>> JoltWorld::overlap(const ShapeDesc& shape, Position position,
                                               const QueryOptions& options) const {
  const Result<Probe> probe = probe_of(simulation_, shape, "position", position, options);
  if (!probe) return probe.error();
  std::set<BodyId> found;
  auto collector = each_hit<JPH::CollideShapeCollector>(
      [&](const JPH::Body& body, const JPH::CollideShapeResult& hit, auto& /*self*/) {
        if (is_wanted(record_of(body), hit.mSubShapeID2, options)) found.insert(record_of(body).id);
      });
  simulation_.query().CollideShape(probe->shape, JPH::Vec3::sOne(), probe->center, {},
                                   probe->center.GetTranslation(), collector);
  return std::vector<BodyId>(found.begin(), found.end());
}

}  // namespace plumb::scene::jolt
