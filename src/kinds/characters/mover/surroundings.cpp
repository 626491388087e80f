#include "kinds/characters/mover/surroundings.hpp"

#include <utility>

#include "base/sort.hpp"
#include "collision/broad/collider_bounds.hpp"
#include "collision/narrow/one_way.hpp"
#include "geometry/mesh_tree.hpp"
#include "kinds/characters/state/lookup.hpp"
#include "state/pair_edits.hpp"

namespace plumb::characters {
namespace {

// How `Surroundings` finds its obstacles.

PLUMB_INLINE bool is_fenced_off(const Plane& fence, const UprightCapsule& capsule, const Vec3& from,
                                const Vec3& travel, float distance) {
  return capsule.height_above(fence, from) + min(dot(fence.normal, travel), 0.0f) >= distance;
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
      origin_(arena.tables.bodies.motion[body].origin) {
  const ColliderShape& shape = arena.tables.colliders.shape[collider_];
  capsule_ = {shape.half_extents.y, shape.radius,
              max(character.options.offset, tuning::grazes_per_touch * graze_)};
  const Vec3 near = limited(travel, 4 * capsule_.radius);
  const float stride = length(horizontal_part(near));
  region_ = padded(swept(swept(capsule_.box_at({}), ride.shift), near), 0.25f * capsule_.radius);
  region_.lower.y -= character.options.snap_to_ground + 2 * stride;
  region_.upper.y += stride;
  probed_ = region_;
  gather();
  fit_graze();
}

// A collider is placed by the way to its centre, which is rounded the more, the longer it is.
void Surroundings::fit_graze() {
  float distance = 0;
  for (const Neighbour& neighbour : neighbours_) {
    distance = max(max_component(abs(neighbour.pose.position)), distance);
  }
  graze_ += tuning::graze_share_of_distance * distance;
  capsule_.skin = max(capsule_.skin, tuning::grazes_per_touch * graze_);
}

void Surroundings::cover(const Bounds& needed) {
  probed_ = merged(probed_, needed);
  if (contains(region_, needed)) return;
  // A move that stays about one place keeps what it has, and a long one leaves it behind.
  const Bounds roomy = padded(needed, capsule_.radius);
  const Bounds both = merged(region_, roomy);
  region_ = girth(both) < 4 * girth(capsule_.box_at({})) ? both : roomy;
  gather();
}

void Surroundings::gather() {
  const Tables& tables = arena_.tables;
  const Bounds region = in_world(region_, origin_);
  searched_ = merged(searched_, region);
  found_.clear();
  if (arena_.movers) found_.append(*arena_.movers);
  const auto among = arena_.movers ? collision::Among::Level : collision::Among::Solids;
  arena_.world.broad_phase.find(tables, among, region, found_);

  // The trees' fat boxes and their order are derived, so neither may count.
  std::size_t count = 0;
  for (const Slot other : found_) {
    const bool sweeps =
        arena_.paths != nullptr && tables.colliders.proxy[other].type == BodyType::Kinematic;
    const Bounds box = sweeps ? arena_.paths->box_of(other) : collision::tight_box(tables, other);
    if (overlap(region, box) && may_meet(tables, collider_, other)) found_[count++] = other;
  }
  found_.resize(count);
  sort_items(found_, [&](Slot other) { return tables.colliders.info[other].key(); });

  neighbours_.clear();
  obstacles_.clear();
  for (const Slot other : found_) add_collider(other);
  if (!character_.state.dropping) return;
  probed_ = merged(probed_, region_);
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
  Position from = origin_;
  if (is_character(info)) {
    // One that has yet to be carried is taken to be there, or riders would hold each other back.
    const Ride its_ride =
        ride_of(arena_.world, body, character_at(arena_.world, body).state, arena_.dt);
    if (arena_.paths == nullptr || info.id > character_.options.id) from = from - its_ride.shift;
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
  obstacles_.push_back({seen_from(from, collision::tight_box(tables, collider)),
                        no_fence,
                        no_fence,
                        {},
                        0,
                        static_cast<std::uint32_t>(neighbours_.size() - 1),
                        traits});
}

void Surroundings::add_triangles(const CookedMesh& mesh, const Bounds& region, unsigned traits) {
  const auto neighbour = static_cast<std::uint32_t>(neighbours_.size() - 1);
  const LocalPose& pose = neighbours_[neighbour].pose;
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
    obstacles_.push_back(
        {bounds_of(triangle), face, face, triangle, mesh.source(index), neighbour, traits});
  });
}

Gap Surroundings::measure(Obstacle& obstacle, const UprightCapsule& capsule,
                          const Vec3& center) const {
  const Neighbour& neighbour = neighbours_[obstacle.neighbour];
  Gap gap = neighbour.is_mesh ? gap_to(obstacle.corners, obstacle.face, capsule, center)
                              : gap_to(neighbour.convex, neighbour.pose, capsule, center);
  if (!gap.buried) {
    obstacle.fence = {gap.normal, dot(gap.normal, gap.point)};
  } else if ((obstacle.traits & trait::character) != 0) {
    // Two that stand in one place part sideways.
    const Vec3 aside = horizontal_part(center - neighbour.pose.position);
    const bool is_later = character_.options.id > arena_.tables.bodies.info[neighbour.body].id;
    gap.normal =
        length_squared(aside) > 1e-12f ? normalized(aside) : Vec3{is_later ? 1.0f : -1.0f, 0, 0};
    gap.buried = false;
  }
  return gap;
}

bool Surroundings::is_on_top(const Obstacle& obstacle, const Gap& gap) const {
  const Neighbour& neighbour = neighbours_[obstacle.neighbour];
  const Bodies& bodies = arena_.tables.bodies;
  const bool from_within = neighbour.closed && dot(obstacle.face.normal, gap.normal) < 0;
  return collision::may_push(bodies.info[neighbour.body], bodies.pose[neighbour.body].rotation,
                             gap.normal) &&
         !from_within;
}

// What is deep in a one-way platform has come from below, unless the platform rose over it.
bool Surroundings::is_solid(const Obstacle& obstacle, const Gap& gap) const {
  if ((obstacle.traits & trait::one_way) == 0) return true;
  const float risen =
      max(dot(gap.normal, neighbours_[obstacle.neighbour].shift - ride_.shift), 0.0f);
  return is_on_top(obstacle, gap) && gap.distance >= -(tuning::one_way_depth + risen);
}

std::optional<Surroundings::Approach> Surroundings::approach(Obstacle& obstacle,
                                                             const UprightCapsule& capsule,
                                                             const Vec3& from, const Vec3& travel,
                                                             unsigned ignored) const {
  constexpr int max_rounds = 12;
  const float limit = capsule.skin - graze_;
  if (is_fenced_off(obstacle.fence, capsule, from, travel, limit) ||
      is_fenced_off(obstacle.face, capsule, from, travel, limit)) {
    return std::nullopt;
  }
  Gap gap = measure(obstacle, capsule, from);
  if (gap.buried || (gap.distance < 0 && (ignored & trait::overlapped) != 0)) return std::nullopt;

  const float nearest = min(limit, gap.distance - 0.1f * graze_);
  float time = 0;
  for (int round = 0;; ++round) {
    const float rate = -dot(gap.normal, travel);
    if (rate <= 0 || gap.distance - rate * (1 - time) >= nearest) return std::nullopt;
    if (gap.distance <= nearest + 0.25f * graze_ || round == max_rounds) {
      if (!is_solid(obstacle, gap)) return std::nullopt;
      // Where a face and the edge of the next are met together, the face has the true normal.
      const float handicap = gap.on_face ? 0 : 0.2f * graze_;
      return Approach{gap, clamp(time + (gap.distance - capsule.skin) / rate, 0.0f, time),
                      time + (gap.distance - limit + handicap) / rate};
    }
    time += (gap.distance - nearest) / rate;
    const Gap next = measure(obstacle, capsule, from + travel * time);
    // Only rounding takes it in so far, and then the last normal is the better one.
    gap = next.buried ? Gap{gap.normal, gap.point, nearest, gap.on_face} : next;
  }
}

// In 2D it is told as it is within the plane, so that nothing above this knows of z.
std::optional<Touch> Surroundings::touch_of(const Obstacle& obstacle, const Gap& gap) const {
  const Neighbour& neighbour = neighbours_[obstacle.neighbour];
  Touch touch{gap, neighbour.body, neighbour.collider, obstacle.triangle, obstacle.traits};
  if (!character_.options.lock_z || gap.normal.z == 0) return touch;
  const float share = length(Vec3{gap.normal.x, gap.normal.y, 0});
  if (share < 0.01f && !gap.buried) return std::nullopt;
  touch.normal = share < 0.01f ? straight_up : Vec3{gap.normal.x / share, gap.normal.y / share, 0};
  return touch;
}

std::optional<CastHit> Surroundings::cast(const UprightCapsule& capsule, const Vec3& from,
                                          const Vec3& travel, unsigned ignored) {
  const Bounds path = swept(capsule.box_at(from), travel);
  cover(path);
  std::optional<CastHit> first;
  float first_order = FLT_MAX;
  for (Obstacle& obstacle : obstacles_) {
    if ((obstacle.traits & (ignored | trait::dropped)) != 0 || !overlap(path, obstacle.box))
      continue;
    const std::optional<Approach> met = approach(obstacle, capsule, from, travel, ignored);
    if (!met || met->order >= first_order) continue;
    if (const std::optional<Touch> touch = touch_of(obstacle, met->gap)) {
      first = {*touch, met->fraction};
      first_order = met->order;
    }
  }
  return first;
}

void Surroundings::find_touches(const UprightCapsule& capsule, const Vec3& center,
                                Buffer<Touch>& touches) {
  const float margin = max(tuning::slop, tuning::grazes_per_touch * graze_);
  const float reach = capsule.skin + margin;
  const Bounds box = padded(capsule.box_at(center), margin);
  cover(box);
  const auto rank = [&](const Touch& touch) {
    return touch.distance + (touch.on_face ? 0 : graze_);
  };
  touches.clear();
  for (Obstacle& obstacle : obstacles_) {
    if ((obstacle.traits & trait::dropped) != 0 || !overlap(box, obstacle.box) ||
        capsule.height_above(obstacle.fence, center) > reach) {
      continue;
    }
    const Gap gap = measure(obstacle, capsule, center);
    if (gap.distance > reach || !is_solid(obstacle, gap)) continue;
    const std::optional<Touch> touch = touch_of(obstacle, gap);
    if (!touch) continue;
    touches.push_back(*touch);
    for (Touch* last = touches.end() - 1; last > touches.begin() && rank(*last) < rank(last[-1]);
         --last) {
      std::swap(*last, last[-1]);
    }
  }

  for (Touch& touch : touches) {
    for (const Touch* nearer = touches.begin(); nearer < &touch && !touch.on_seam; ++nearer) {
      touch.on_seam = !nearer->on_seam && !nearer->buried &&
                      dot(touch.normal, nearer->normal) > 0 &&
                      dot(touch.point - nearer->point, nearer->normal) < 0.5f * graze_;
    }
  }
}

// As the body sees it, the character has come from where it would be had it moved along.
Vec3 Surroundings::shove_at(const Vec3& center) {
  Vec3 shove;
  for (Obstacle& obstacle : obstacles_) {
    if ((obstacle.traits & ~trait::one_way) != trait::moving) continue;
    const Neighbour& neighbour = neighbours_[obstacle.neighbour];
    const Vec3 travel = center - neighbour.shift;
    // Anything slower leaves the axis outside, where the way out is plain.
    if (neighbour.body == ride_.body || length(travel) < 0.5f * capsule_.radius) continue;
    const std::optional<Approach> met = approach(obstacle, capsule_, neighbour.shift, travel, 0);
    const std::optional<Touch> touch = met ? touch_of(obstacle, met->gap) : std::nullopt;
    if (!met || !touch) continue;
    const Vec3 push = touch->normal * (-dot(touch->normal, travel) * (1 - met->fraction));
    if (length_squared(push) > length_squared(shove)) shove = push;
  }
  return shove;
}

bool Surroundings::is_over_dropped(const Vec3& center) {
  for (Obstacle& obstacle : obstacles_) {
    if ((obstacle.traits & trait::dropped) == 0) continue;
    const Gap gap = measure(obstacle, capsule_, center);
    if (gap.distance <= capsule_.skin + tuning::slop && !gap.buried && is_on_top(obstacle, gap))
      return true;
  }
  return false;
}

}  // namespace plumb::characters
