#include "query/searches.hpp"
#include "simd/float_mode.hpp"
#include "world/bodies/body_plan.hpp"
#include "world/parts.hpp"
#include "world/validation.hpp"

namespace plumb {
namespace {

/// What every query starts with: the floating-point mode, and a check of its arguments.
class QueryCall {
 public:
  QueryCall(const WorldParts& world, const QueryOptions& options, std::string_view start_name,
            const Position& start)
      : world_(world), options_(options), start_(start) {
    check.point(start_name, start);
    if (options.at != nullptr) check.adopt(world.checkpoints->check_holds(*options.at));
  }

  void aim(const Vec3& direction, float max_distance) {
    check.vector("direction", direction, FLT_MAX)
        .that(direction != Vec3{}, "direction", "is zero")
        .that(max_distance >= 0, "max_distance", "must be a number from 0 to infinity");
    if (!check.failed()) direction_ = precise_direction(converted<double>(direction));
  }

  [[nodiscard]] query::Ray ray() const { return {precise(start_), direction_}; }

  /// They last as long as the call. There are none if an argument is bad.
  std::vector<query::Probe> probes_of(const Shape& shape) {
    check.rotation("rotation", options_.rotation);
    BodyPlan plan;
    AssetCook cook(&world_.state.tables.assets);
    if (!check.failed()) check.adopt(plan_parts(plan, shape, cook, MeshUse::Hull));
    check.that(!plan.parts.empty(), "shape", "must have a part");
    std::vector<query::Probe> probes;
    if (check.failed()) return probes;
    const Pose pose{start_, unit_rotation(options_.rotation)};
    parts_ = std::move(plan.parts);
    probes.reserve(parts_.size());
    for (const BodyPlan::Part& part : parts_) {
      probes.emplace_back(part.convex(),
                          pose * LocalPose{part.info.position, part.shape.pose.rotation},
                          direction_);
    }
    return probes;
  }

  [[nodiscard]] query::WorldView view() const {
    const Tables& tables = world_.state.tables;
    const collision::BroadPhase& broad_phase = world_.state.broad_phase;
    if (options_.at == nullptr)
      return {tables, broad_phase, nullptr, *tables.assets.list(), options_};
    const SavedTables saved = world_.checkpoints->tables_of(*options_.at);
    return {tables, broad_phase, &saved, *world_.checkpoints->assets_of(*options_.at), options_};
  }

  const FloatMode mode;
  Check check;

 private:
  const WorldParts& world_;
  const QueryOptions& options_;
  Position start_;
  Vec3d direction_;
  std::vector<BodyPlan::Part> parts_;  ///< They keep the hulls of the probes alive.
};

}  // namespace

Result<std::optional<RayHit>> World::raycast(Position origin, Vec3 direction, float max_distance,
                                             const QueryOptions& options) const {
  QueryCall call(*parts_, options, "origin", origin);
  call.aim(direction, max_distance);
  if (call.check.failed()) return call.check.error();
  return query::nearest_ray_hit(call.view(), call.ray(), max_distance);
}

Result<std::vector<RayHit>> World::raycast_all(Position origin, Vec3 direction, float max_distance,
                                               const QueryOptions& options) const {
  QueryCall call(*parts_, options, "origin", origin);
  call.aim(direction, max_distance);
  if (call.check.failed()) return call.check.error();
  return query::all_ray_hits(call.view(), call.ray(), max_distance);
}

Result<std::optional<ShapeHit>> World::shape_cast(const Shape& shape, Position from, Vec3 direction,
                                                  float max_distance,
                                                  const QueryOptions& options) const {
  QueryCall call(*parts_, options, "from", from);
  call.aim(direction, max_distance);
  const std::vector<query::Probe> probes = call.probes_of(shape);
  if (call.check.failed()) return call.check.error();
  return query::nearest_shape_hit(call.view(), probes, max_distance);
}

Result<std::vector<BodyId>> World::overlap(const Shape& shape, Position position,
                                           const QueryOptions& options) const {
  QueryCall call(*parts_, options, "position", position);
  const std::vector<query::Probe> probes = call.probes_of(shape);
  if (call.check.failed()) return call.check.error();
  return query::overlapped_bodies(call.view(), probes);
}

}  // namespace plumb
