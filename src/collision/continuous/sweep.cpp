#include "collision/continuous/sweep.hpp"

#include <algorithm>
#include <tuple>

#include "collision/broad/collider_bounds.hpp"
#include "collision/narrow/one_way.hpp"
#include "math/rotation.hpp"
#include "state/pair_edits.hpp"

namespace plumb::collision {
namespace {

/// The gap at which a shape that has been eroded counts as touching.
float fine_gap(const MovingShape& own) {
  return min(0.1f * tuning::slop, 0.02f * own.shape->inner_radius);
}

/// What only grazes a surface, or the next tile of a floor, is no hit: this must reach it.
MovingShape deep_part(const MovingShape& own) {
  return own.eroded(tuning::sweep_share_of_size * own.shape->inner_radius);
}

class Sweep {
 public:
  Sweep(const StepPaths& paths, Slot body, SweepScratch& scratch)
      : paths_(paths),
        tables_(paths.tables),
        scratch_(scratch),
        body_(body),
        start_(paths.start_of(body)),
        travel_(paths.travel_of(body)),
        velocity_(tables_.bodies.motion[body].velocity) {}

  /// Kinematic bodies, and with `ccd` dynamic ones too. The tree has them where they ended the
  /// step, and the live pairs add those that crossed its path.
  void meet_moving(const BroadPhase& broad_phase) {
    const bool ccd = tables_.bodies.info[body_].ccd;
    if (!ccd && !broad_phase.has_kinematic()) return;
    for_each_fast_collider([&](Slot collider, const Bounds& path) {
      tables_.for_each_leading_pair(collider, [&](Slot slot) {
        const Pair& pair = tables_.pairs.pair[slot];
        if (!pair.live || pair.type_a == BodyType::Static) return;
        meet(collider, pair.collider_a == collider ? pair.collider_b : pair.collider_a);
      });
      meet_all(broad_phase, Among::Movers, collider, path);
    });
    stop_at_first_hit();
    leave_barriers();
  }

  void meet_level(const BroadPhase& broad_phase) {
    const auto meet_static = [&](Slot collider, const Bounds& path) {
      meet_all(broad_phase, Among::Level, collider, path);
    };
    for_each_fast_collider(meet_static);
    stop_at_first_hit();
    const Vec3 way_out = leave_barriers();
    if (way_out == Vec3{}) return;
    slow_down(way_out);
    // The way out of one wall must not lead through another.
    middles_only_ = true;
    for_each_fast_collider(meet_static);
    stop_at_first_hit();
  }

  std::optional<SweptEnd> end() const {
    if (!changed_) return std::nullopt;
    return SweptEnd{{start_.position + travel_.shift, turned(start_.rotation, travel_.turn, 1)},
                    flushed(velocity_)};
  }

 private:
  struct Hit {
    float fraction = FLT_MAX;
    BodyId id = BodyId::None;
    Slot other = no_slot;  ///< A body.

    friend auto operator<=>(const Hit&, const Hit&) = default;
  };

  /// Measured from where the body started.
  MovingShape moving(Slot collider) const {
    return {tables_, collider, {{}, start_.rotation}, travel_};
  }

  template <class Visit>
  void for_each_fast_collider(const Visit& visit) const {
    tables_.for_each_collider(body_, [&](Slot collider) {
      const ColliderShape& shape = tables_.colliders.shape[collider];
      if (tables_.colliders.info[collider].sensor) return;
      if (!changed_ && !paths_.outran(shape, body_)) return;
      const Bounds around = swept(Bounds{Vec3{}, Vec3{}}, travel_.shift,
                                  shape.core_reach + shape.radius + tuning::slop);
      visit(collider, changed_ ? in_world(around, start_.position) : paths_.box_of(collider));
    });
  }

  void meet_all(const BroadPhase& broad_phase, Among among, Slot collider, const Bounds& path) {
    scratch_.neighbours.clear();
    broad_phase.find(tables_, among, path, scratch_.neighbours);
    for (const Slot other : scratch_.neighbours) {
      if (overlap(path, tight_box(tables_, other)) && may_collide(tables_, collider, other)) {
        meet(collider, other);
      }
    }
  }

  void meet(Slot collider, Slot other_collider) {
    const Slot other = tables_.colliders.proxy[other_collider].body;
    const auto& info = tables_.bodies.info;
    if (info[other].type == BodyType::Dynamic && !info[body_].ccd) return;
    // What its owner moves has yet to move, and will keep ahead of what travels along with it.
    const Vec3& its_velocity = tables_.bodies.motion[other].velocity;
    if (info[other].owner.moves_body &&
        length(velocity_ - its_velocity) < 0.5f * length(its_velocity))
      return;
    const MovingShape own = moving(collider);
    is_held_ = (info[body_].one_way || info[other].one_way) && has_points(collider, other_collider);
    for_each_piece(paths_.moving(other_collider, start_.position), deep_part(own),
                   0.1f * own.shape->inner_radius, [&](const MovingShape& piece) {
                     meet_piece(collider, own, other_collider, piece);
                   });
  }

  bool has_points(Slot collider, Slot other) const {
    const Slot pair = find_pair(tables_, collider, other);
    return pair != no_slot && tables_.pairs.pair[pair].point_count > 0;
  }

  /// Whether it has been pressed through, and its contact is bringing it back against `normal`.
  bool is_pushed_back(Slot collider, Slot other, const Vec3& normal) const {
    const Slot leader = find_pair(tables_, collider, other);
    if (leader == no_slot || tables_.pairs.pair[leader].collider_b != collider) return false;
    const Pairs& pairs = tables_.pairs;
    return pairs.pair[leader].point_count > 0 && pairs.manifold[leader].tolerance == 0 &&
           pairs.response[leader].bears_load() && dot(pairs.manifold[leader].normal, normal) < 0;
  }

  /// A one-way body stops only what comes from above, and starts outside it or held by it.
  bool lets_pass(const MovingShape& own, Slot other, const MovingShape& piece,
                 const Vec3& normal) const {
    const auto& info = tables_.bodies.info;
    if (!info[body_].one_way && !info[other].one_way) return false;
    const auto faces_away = [&](Slot body, const Vec3& outwards) {
      return !may_push(info[body], paths_.start_of(body).rotation, outwards);
    };
    // Cores that touch from the start give no normal.
    return (normal != Vec3{} && (faces_away(other, normal) || faces_away(body_, -normal))) ||
           (!is_held_ &&
            distance_at(piece, own.eroded(min(2 * tuning::slop, own.shape->inner_radius)), 0) <= 0);
  }

  void meet_piece(Slot collider, const MovingShape& own, Slot other_collider,
                  const MovingShape& piece) {
    const Slot other = tables_.colliders.proxy[other_collider].body;
    std::optional<Impact> impact =
        middles_only_ ? Impact{} : first_impact(piece, deep_part(own), fine_gap(own));
    // One that starts deep inside must at least keep its middle out.
    const bool started_deep = impact && impact->fraction == 0;
    if (started_deep) impact = first_impact(piece, own.middle(), 0.1f * own.shape->inner_radius);
    if (!impact || lets_pass(own, other, piece, impact->normal)) return;
    if (started_deep && is_pushed_back(collider, other_collider, impact->normal)) return;
    if (started_deep && impact->fraction == 0 &&
        dot(impact->normal, travel_.shift - piece.travel.shift) >= 0) {
      return;
    }

    if (!started_deep) {
      const Impact touch = first_impact(piece, own, 5 * fine_gap(own)).value_or(*impact);
      if (lets_pass(own, other, piece, touch.normal)) return;
      if (touch.fraction == 0) return add_barrier(collider, piece, *impact);
      impact = touch;
    }
    first_ = std::min(first_, Hit{impact->fraction, tables_.bodies.info[other].id, other});
  }

  // To stop at what it touched from the start would stop it for good. So it goes all the way, and
  // is then moved back over the plane of the hit, as the solver meant it to stay.
  void add_barrier(Slot collider, const MovingShape& piece, const Impact& impact) {
    const Vec3 normal = rotate(turned({}, piece.travel.turn, 1 - impact.fraction), impact.normal);
    scratch_.barriers.push_back({collider, {normal, piece.final_extent(normal)}});
  }

  /// Returns how far it had to move.
  Vec3 leave_barriers() {
    const Vec3 before = travel_.shift;
    constexpr int max_rounds = 4;
    const auto rank = [](const Vec3& v) { return std::tuple(length_squared(v), v.x, v.y, v.z); };
    for (int round = 0; round < max_rounds; ++round) {
      Vec3 way_out;
      for (const auto& [collider, plane] : scratch_.barriers) {
        const float depth = plane.offset + moving(collider).final_extent(-plane.normal);
        const Vec3 way = flushed(plane.normal * depth);
        if (depth > 0.2f * tuning::slop && rank(way) > rank(way_out)) way_out = way;
      }
      if (way_out == Vec3{}) break;
      shift_by(way_out);
    }
    scratch_.barriers.clear();
    return flushed(travel_.shift - before);
  }

  /// The solver has missed this much of its approach, and would go on missing it.
  void slow_down(const Vec3& way_out) {
    const float share = -dot(velocity_, way_out) * inverse_or_zero(length_squared(way_out));
    velocity_ += way_out * clamp(share, 0.0f, 1 / paths_.dt);
  }

  // What it hit goes on for the rest of the step, and takes it along. Two that stop each other go
  // on with their common centre of mass.
  Vec3 carry() const {
    const Bodies& bodies = tables_.bodies;
    const Slot other = first_.other;
    const Travel travel = paths_.travel_of(other);
    const float rest = 1 - first_.fraction;
    const Vec3 shift = travel.shift * rest;
    if (bodies.info[other].type == BodyType::Kinematic) {
      const Vec3 arm = (start_.position - paths_.start_of(other).position) +
                       (travel_.shift - travel.shift) * first_.fraction;
      return shift + rotation_shift(turned({}, travel.turn, rest), arm);
    }
    const bool mutual =
        bodies.info[other].ccd && bodies.status[other].awake &&
        paths_.outran(tables_.colliders.shape[bodies.info[other].first_collider], other);
    if (!mutual) return shift;
    const float mass = bodies.mass[body_].mass;
    return shift + (travel_.shift * rest - shift) * (mass / (mass + bodies.mass[other].mass));
  }

  void stop_at_first_hit() {
    if (first_.other == no_slot) return;
    const Vec3 carried = carry();
    travel_ = {travel_.shift * first_.fraction, travel_.turn * first_.fraction};
    shift_by(carried);
    first_ = {};
  }

  void shift_by(const Vec3& shift) {
    const Vec3& free = tables_.bodies.mass[body_].inverse_mass;
    travel_.shift += {free.x > 0 ? shift.x : 0, free.y > 0 ? shift.y : 0, free.z > 0 ? shift.z : 0};
    changed_ = true;
  }

  const StepPaths& paths_;
  const Tables& tables_;
  SweepScratch& scratch_;
  Slot body_;
  Pose start_;
  Travel travel_;
  Vec3 velocity_;
  Hit first_;
  bool changed_ = false;
  bool is_held_ = false;  ///< By the one-way collider that is being met.
  bool middles_only_ = false;
};

}  // namespace

std::optional<SweptEnd> sweep_body(const StepPaths& paths, const BroadPhase& broad_phase, Slot body,
                                   SweepScratch& scratch) {
  // With nothing in its path's box, the path itself need not be worked out.
  bool near = paths.tables.bodies.info[body].ccd || broad_phase.has_kinematic();
  paths.tables.for_each_tracked_collider(body, [&](Slot collider) {
    if (near) return;
    scratch.neighbours.clear();
    broad_phase.static_tree().find_overlaps(paths.box_of(collider), scratch.neighbours);
    near = !scratch.neighbours.empty();
  });
  if (!near) return std::nullopt;
  Sweep sweep(paths, body, scratch);
  sweep.meet_moving(broad_phase);
  sweep.meet_level(broad_phase);
  return sweep.end();
}

}  // namespace plumb::collision
