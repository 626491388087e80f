// How `Surroundings` finds its obstacles.

#include "base/sort.hpp"
#include "geometry/mesh_tree.hpp"
#include "kinds/characters/mover/surroundings.hpp"
#include "kinds/characters/state/lookup.hpp"
#include "state/pair_edits.hpp"

namespace plumb::characters {
namespace {

Bounds shifted(const Bounds& box, const Vec3& shift) {
  return {box.lower + shift, box.upper + shift};
}

}  // namespace

Arena::Arena(const State& state, float step_time, const collision::StepPaths* step_paths)
    : world(state), tables(state.tables), dt(step_time), paths(step_paths) {}

Surroundings::Surroundings(const Arena& arena, Scratch& scratch, Slot body,
                           const Character& character, const Ride& ride, const Vec3& travel)
    : arena_(arena),
      found_(scratch.found),
      neighbours_(scratch.neighbours),
      obstacles_(scratch.obstacles),
      character_(character),
      ride_(ride),
      collider_(arena.tables.bodies.info[body].first_collider),
      origin_(arena.tables.bodies.motion[body].origin),
      graze_(tuning::graze + tuning::graze_share_of_position * max_component(abs(origin_))) {
  const ColliderShape& shape = arena.tables.colliders.shape[collider_];
  capsule_ = {shape.half_extents.y, shape.radius,
              max(character.options.offset, tuning::grazes_per_touch * graze_)};
  const Vec3 near = limited(travel, 4 * capsule_.radius);
  const float stride = length(horizontal_part(near));
  region_ = padded(swept(swept(capsule_.box_at({}), ride.shift), near), 0.25f * capsule_.radius);
  region_.lower.y -= character.options.snap_to_ground + 2 * stride;
  region_.upper.y += stride;
  gather();
}

void Surroundings::cover(const Bounds& needed) {
  if (contains(region_, needed)) return;
  // A move that stays about one place keeps what it has, and a long one leaves it behind.
  const Bounds roomy = padded(needed, capsule_.radius);
  const Bounds both = merged(region_, roomy);
  region_ = girth(both) < 4 * girth(capsule_.box_at({})) ? both : roomy;
  gather();
}

void Surroundings::gather() {
  const Tables& tables = arena_.tables;
  const Bounds region = shifted(region_, origin_);
  found_.clear();
  arena_.world.broad_phase.static_tree().find_overlaps(region, found_);
  arena_.world.broad_phase.moving_tree().find_overlaps(region, found_);

  // The trees' fat boxes and their order are derived, so neither may count.
  std::size_t count = 0;
  for (const Slot other : found_) {
    const bool sweeps =
        arena_.paths != nullptr && tables.colliders.proxy[other].type == BodyType::Kinematic;
    const Bounds box = sweeps ? arena_.paths->box_of(other) : tables.colliders.bounds[other].box();
    if (overlap(region, box) && may_meet(tables, collider_, other)) found_[count++] = other;
  }
  found_.resize(count);
  sort_items(found_, [&](Slot other) { return tables.colliders.info[other].key(); });

  neighbours_.clear();
  obstacles_.clear();
  for (const Slot other : found_) add_collider(other);
  if (!character_.state.dropping) return;
  for (Obstacle& obstacle : obstacles_) {
    // A platform that is re-posed has no path, so the velocity that it gave stands in for one.
    Vec3 place = neighbours_[obstacle.neighbour].shift;
    if (place == Vec3{} && !character_.state.grounded) {
      place.y = min(character_.state.platform_velocity.y, 0.0f) * arena_.dt;
    }
    if ((obstacle.traits & trait::one_way) != 0 &&
        measure(obstacle, capsule_, place).distance <= capsule_.skin + tuning::slop) {
      obstacle.traits |= trait::dropped;
    }
  }
}

void Surroundings::add_collider(Slot collider) {
  const Tables& tables = arena_.tables;
  const Slot body = tables.colliders.proxy[collider].body;
  const BodyInfo& info = tables.bodies.info[body];
  const BodyPose& pose = tables.bodies.pose[body];
  const ColliderShape& shape = tables.colliders.shape[collider];
  const CookedMesh* mesh = tables.mesh(shape);
  unsigned traits = info.type == BodyType::Dynamic ? trait::dynamic : 0;
  Vec3 shift;
  Vec3 from = origin_;
  if (is_character(info)) {
    // One that has yet to be carried is taken to be there, or riders would hold each other back.
    const Ride its_ride =
        ride_of(arena_.world, body, character_at(arena_.world, body).state, arena_.dt);
    if (arena_.paths == nullptr || info.id > character_.options.id) from -= its_ride.shift;
    traits = trait::character |
             (its_ride.body == ride_.body && ride_.body != no_slot ? trait::moving : 0);
  }
  if (info.one_way) traits |= trait::one_way;
  if (body == ride_.body) {
    shift = ride_.shift;
    traits |= trait::moving;
  } else if (body == arena_.reposed ||
             (arena_.paths != nullptr && tables.bodies.status[body].awake)) {
    const BodyPose& start =
        body == arena_.reposed ? arena_.reposed_from : arena_.paths->starts[body];
    shift = (pose.center - start.center) +
            rotation_shift(pose.rotation * conjugate(start.rotation), origin_ - start.center);
    if (info.type != BodyType::Dynamic) traits |= trait::moving;
  }

  neighbours_.push_back({body, collider, tables.convex(shape),
                         collider_pose(shape, pose.center - from, pose.rotation), shift,
                         mesh != nullptr, mesh != nullptr && mesh->closed});
  if (mesh != nullptr) return add_triangles(*mesh, swept(region_, shift), traits);
  const Plane no_fence{{}, FLT_MAX};
  obstacles_.push_back({shifted(tables.colliders.bounds[collider].box(), -from),
                        no_fence,
                        no_fence,
                        {},
                        0,
                        static_cast<std::uint32_t>(neighbours_.size() - 1),
                        traits});
}

void Surroundings::add_triangles(const CookedMesh& mesh, const Bounds& region, unsigned traits) {
  const auto neighbour = static_cast<std::uint32_t>(neighbours_.size() - 1);
  const Pose& pose = neighbours_[neighbour].pose;
  const Mat3 axes = to_matrix(pose.rotation);
  const Vec3 middle = transposed_times(axes, (region.lower + region.upper) * 0.5f - pose.position);
  const Vec3 half = transposed_times(abs(axes), (region.upper - region.lower) * 0.5f);
  const Bounds local{middle - half, middle + half};
  mesh.for_each_triangle_near(local, [&](std::uint32_t index) {
    Triangle triangle = mesh.triangle(index);
    if (!overlap(local, bounds_of(triangle))) return;
    const Vec3 normal = axes * converted<float>(precise_direction(area_normal(triangle)));
    for (Vec3& corner : triangle.corners) corner = axes * corner + pose.position;
    const Plane face{normal, dot(normal, triangle.corners[0])};
    obstacles_.push_back({bounds_of(triangle), face, face, triangle, mesh.triangles[index].source,
                          neighbour, traits});
  });
}

}  // namespace plumb::characters
