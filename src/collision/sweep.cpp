#include "collision/sweep.hpp"

#include "math/turn.hpp"
#include "state/pair_edits.hpp"

namespace plumb {
namespace {

/// The gap at which a shape that has been eroded counts as touching.
float fine_gap(const MovingShape& own) {
  return min(0.1f * tuning::slop, 0.02f * own.shape->inner_radius);
}

// What only grazes a surface, or the next tile of a floor, is no hit: the shape must go deep. One
// that starts as deep as that must at least keep its middle out. A hit is then traced back to the
// first touch, or as near to that as the start allows.
std::optional<Impact> find_breach(const MovingShape& other, const MovingShape& own) {
  const float size = own.shape->inner_radius;
  const float gap = fine_gap(own);
  const std::optional<Impact> deep =
      first_impact(other, own.eroded(tuning::sweep_share_of_size * size), gap);
  if (!deep) return std::nullopt;
  const auto after_start = [](const std::optional<Impact>& impact) {
    return impact && impact->fraction > 0 ? impact : std::nullopt;
  };
  if (deep->fraction == 0) return after_start(first_impact(other, own.eroded(0.9f * size), gap));
  if (auto touch = after_start(first_impact(other, own, 5 * gap))) return touch;
  const MovingShape shallow = own.eroded(min(2 * tuning::slop, 0.2f * size));
  if (auto touch = after_start(first_impact(other, shallow, gap))) return touch;
  return deep;
}

class Sweep {
 public:
  Sweep(const StepPaths& paths, Slot body)
      : paths_(paths),
        tables_(paths.tables),
        body_(body),
        start_(paths.start_of(body)),
        travel_(paths.travel_of(body)) {}

  /// Kinematic bodies that it has a pair with, and with `ccd` all that moves.
  void meet_moving(const BroadPhase& broad_phase, Buffer<Slot>& found) {
    const bool ccd = tables_.bodies.info[body_].ccd;
    for_each_fast_collider([&](Slot collider, const Bounds& path) {
      tables_.for_each_leading_pair(collider, [&](Slot slot) {
        const Pair& pair = tables_.pairs.pair[slot];
        if (!pair.live || pair.type_a == BodyType::Static) return;
        if (!ccd && pair.type_a != BodyType::Kinematic) return;
        meet(collider, pair.collider_a == collider ? pair.collider_b : pair.collider_a);
      });
      if (ccd) meet_all(broad_phase.moving_tree(), collider, path, found);
    });
    if (first_.other != no_slot) stop(carry());
  }

  void meet_level(const BroadPhase& broad_phase, Buffer<Slot>& found) {
    for_each_fast_collider([&](Slot collider, const Bounds& path) {
      meet_all(broad_phase.static_tree(), collider, path, found);
    });
    if (first_.other != no_slot) stop({});
  }

  std::optional<Pose> end() const {
    if (!stopped_) return std::nullopt;
    return Pose{start_.position + travel_.shift, turned(start_.rotation, travel_.turn, 1)};
  }

 private:
  struct Hit {
    float fraction = FLT_MAX;
    Slot other = no_slot;  ///< A body.
  };

  template <class Visit>
  void for_each_fast_collider(const Visit& visit) const {
    tables_.for_each_collider(body_, [&](Slot collider) {
      const ColliderShape& shape = tables_.colliders.shape[collider];
      if (tables_.colliders.info[collider].sensor) return;
      if (!stopped_ && !paths_.outran(shape, body_)) return;
      const Bounds around = padded({start_.position, start_.position},
                                   shape.core_reach + shape.radius + tuning::slop);
      visit(collider, stopped_ ? swept(around, travel_.shift) : paths_.box_of(collider));
    });
  }

  void meet_all(const Tree& tree, Slot collider, const Bounds& path, Buffer<Slot>& found) {
    found.clear();
    tree.find_overlaps(path, found);
    for (const Slot other : found) {
      if (overlap(path, tables_.colliders.bounds[other].box()) &&
          may_collide(tables_, collider, other)) {
        meet(collider, other);
      }
    }
  }

  bool is_solid(Slot body, const Vec3& outwards) const {
    if (!tables_.bodies.info[body].one_way) return true;
    return dot(to_matrix(paths_.start_of(body).rotation).y, outwards) > tuning::one_way_cosine;
  }

  void meet(Slot collider, Slot other_collider) {
    const Slot other = tables_.colliders.proxy[other_collider].body;
    const MovingShape own(tables_, collider, {{}, start_.rotation}, travel_);
    const MovingShape whole = paths_.moving(other_collider, start_.position);
    const MovingShape deep = own.eroded(tuning::sweep_share_of_size * own.shape->inner_radius);
    const bool one_way = tables_.bodies.info[body_].one_way || tables_.bodies.info[other].one_way;
    for_each_piece(whole, deep, fine_gap(own), [&](const MovingShape& piece) {
      const std::optional<Impact> impact = find_breach(piece, own);
      if (!impact || impact->fraction > first_.fraction) return;
      if (one_way && (!is_solid(other, impact->normal) || !is_solid(body_, -impact->normal) ||
                      distance_at(piece, own.eroded(2 * tuning::slop), 0) <= 0)) {
        return;
      }
      if (impact->fraction < first_.fraction ||
          tables_.bodies.info[other].id < tables_.bodies.info[first_.other].id) {
        first_ = {impact->fraction, other};
      }
    });
  }

  // What it hit goes on for the rest of the step, and takes it along. Two that stop each other go
  // on with their common centre of mass.
  Vec3 carry() const {
    const Bodies& bodies = tables_.bodies;
    const Slot other = first_.other;
    const Travel travel = paths_.travel_of(other);
    const float rest = 1 - first_.fraction;
    Vec3 shift = travel.shift * rest;
    if (bodies.info[other].type == BodyType::Kinematic) {
      const Vec3 arm = (start_.position - paths_.start_of(other).position) +
                       (travel_.shift - travel.shift) * first_.fraction;
      shift += rotation_shift(turned({}, travel.turn, rest), arm);
    } else if (bodies.info[other].ccd && bodies.status[other].awake &&
               paths_.outran(tables_.colliders.shape[bodies.info[other].first_collider], other)) {
      const float mass = bodies.mass[body_].mass;
      shift += (travel_.shift * rest - shift) * (mass / (mass + bodies.mass[other].mass));
    }
    const Vec3& free = bodies.mass[body_].inverse_mass;
    return {free.x > 0 ? shift.x : 0, free.y > 0 ? shift.y : 0, free.z > 0 ? shift.z : 0};
  }

  void stop(const Vec3& carried) {
    travel_ = {travel_.shift * first_.fraction + carried, travel_.turn * first_.fraction};
    first_ = {};
    stopped_ = true;
  }

  const StepPaths& paths_;
  const Tables& tables_;
  Slot body_;
  Pose start_;
  Travel travel_;
  Hit first_;
  bool stopped_ = false;
};

}  // namespace

Pose StepPaths::start_of(Slot body) const {
  const BodyPose& pose = tables.bodies.status[body].awake ? starts[body] : tables.bodies.pose[body];
  return {pose.center, pose.rotation};
}

Travel StepPaths::travel_of(Slot body) const {
  if (!tables.bodies.status[body].awake) return {};
  const BodyPose& end = tables.bodies.pose[body];
  Vec3 turn = turn_between(starts[body].rotation, end.rotation);
  // Beyond half a turn, only the spin tells which way round it went.
  const Vec3 spun = tables.bodies.motion[body].angular_velocity * dt;
  if (length(turn) > 1e-3f) {
    const Vec3 long_way = turn * (1 - 2 * pi / length(turn));
    if (length_squared(long_way - spun) < length_squared(turn - spun)) turn = long_way;
  }
  return {end.center - starts[body].center, turn};
}

MovingShape StepPaths::moving(Slot collider, const Vec3& origin) const {
  const Slot body = tables.colliders.proxy[collider].body;
  const Pose start = start_of(body);
  return {tables, collider, {start.position - origin, start.rotation}, travel_of(body)};
}

Bounds StepPaths::box_of(Slot collider) const {
  const Slot body = tables.colliders.proxy[collider].body;
  const Bounds end = tables.colliders.bounds[collider].box();
  if (!tables.bodies.status[body].awake) return end;
  const BodyPose& pose = tables.bodies.pose[body];
  return path_of(
      end, tables.colliders.shape[collider],
      {starts[body].center - pose.center, tables.bodies.motion[body].angular_velocity * dt});
}

std::optional<Pose> sweep_body(const StepPaths& paths, const BroadPhase& broad_phase, Slot body,
                               Buffer<Slot>& scratch) {
  Sweep sweep(paths, body);
  sweep.meet_moving(broad_phase, scratch);
  sweep.meet_level(broad_phase, scratch);
  return sweep.end();
}

}  // namespace plumb
