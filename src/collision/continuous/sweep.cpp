#include "collision/continuous/sweep.hpp"

#include <algorithm>
#include <tuple>

#include "collision/broad/collider_bounds.hpp"
#include "collision/continuous/mesh_pieces.hpp"
#include "collision/narrow/one_way.hpp"
#include "collision/narrow/tolerances.hpp"
#include "math/rotation.hpp"
#include "state/pair_edits.hpp"

namespace plumb::collision {
namespace {

/// A dynamic pair that is this share of its inner radii deep is about to be pushed out on the far
/// side.
constexpr float lost_share_of_size = 0.75f;

class Sweep {
 public:
  Sweep(const StepPaths& paths, Slot body, SweepScratch& scratch)
      : paths_(paths),
        tables_(paths.tables),
        scratch_(scratch),
        body_(body),
        jointed_(tables_.joints.holds(body)),
        origin_(paths.starts[body].center) {
    result_.body = body;
    result_.velocity = tables_.bodies.motion[body].velocity;
  }

  void meet_moving(std::span<const Crossing> crossings) {
    for (const Crossing& crossing : crossings) meet(crossing.collider, crossing.other);
    tables_.for_each_tracked_collider(body_, [&](Slot collider) {
      if (tables_.colliders.pair_list[collider].fixed_count == 0 || !is_fast(collider)) return;
      tables_.for_each_leading_pair(collider, [&](Slot slot) {
        const Pair& pair = tables_.pairs.pair[slot];
        if (pair.live && pair.type_a == BodyType::Kinematic &&
            !std::ranges::binary_search(crossings, Crossing{body_, collider, pair.collider_a})) {
          meet(collider, pair.collider_a);
        }
      });
    });
    if (jointed_) return;
    stop_at_first_hit();
    leave_barriers();
  }

  void meet_level(const BroadPhase& broad_phase) {
    meet_static(broad_phase);
    stop_at_first_hit();
    const Vec3 way_out = leave_barriers();
    if (way_out == Vec3{}) return;
    slow_down(way_out);
    // The way out of one wall must not lead through another.
    middles_only_ = true;
    meet_static(broad_phase);
    stop_at_first_hit();
  }

  SweptBody result() {
    if (result_.stops) result_.center = {origin_ + path().travel().shift, path().at(1).rotation};
    result_.velocity = flushed(result_.velocity);
    return result_;
  }

 private:
  struct Hit {
    float fraction = FLT_MAX;
    ColliderKey other_key = 0;
    ColliderKey key = 0;
    Slot other = no_slot;
    Slot collider = no_slot;
    bool lacked_contact = false;

    friend auto operator<=>(const Hit&, const Hit&) = default;
  };

  /// One of the body's colliders, and another's.
  struct Meeting {
    Slot collider;
    Slot other_collider;
    Slot other;  ///< Its body.
    bool is_dynamic;
    Slot held_by;  ///< Their pair, if it has points.
    MovingShape own;
    /// What only grazes a surface, or the next tile of a floor, is no hit. It must go this deep.
    float depth;
    MovingShape deep;
    float limit = 1;  ///< A triangle that it sinks into later than this does not matter.

    /// The gap at which a shape that has been eroded counts as touching.
    float fine_gap() const { return min(0.1f * tuning::slop, 0.04f * depth); }
  };

  /// Measured from where the body started. Most bodies meet nothing, and never need it.
  const Path& path() {
    if (!path_) path_ = paths_.path(body_, origin_);
    return *path_;
  }

  bool is_fast(Slot collider) const {
    return result_.stops || paths_.outran(tables_.colliders.shape[collider], body_);
  }

  void meet_static(const BroadPhase& broad_phase) {
    const auto meet_near = [&](Slot collider) {
      if (!tables_.colliders.info[collider].sensor && is_fast(collider)) {
        meet_all(broad_phase.static_tree(), collider);
      }
    };
    // The broad phase knows only the path that the solver gave it.
    if (result_.stops) return tables_.for_each_collider(body_, meet_near);
    broad_phase.list_colliders_near(paths_, body_, Among::Level, scratch_.colliders);
    for (const Slot collider : scratch_.colliders) meet_near(collider);
  }

  Bounds box_of(Slot collider) {
    if (!result_.stops) return paths_.box_of(collider);
    const ColliderShape& shape = tables_.colliders.shape[collider];
    const Bounds around = padded({Vec3{}, Vec3{}}, shape.core_reach + shape.radius + tuning::slop);
    return in_world(
        merged(swept(around, path().travel().shift), swept(around, path().corner().shift)),
        origin_);
  }

  void meet_all(const Tree& tree, Slot collider) {
    const Bounds box = box_of(collider);
    scratch_.neighbours.clear();
    tree.find_overlaps(box, scratch_.neighbours);
    for (const Slot other : scratch_.neighbours) {
      if (overlap(box, tight_box(tables_, other)) && may_collide(tables_, collider, other)) {
        meet(collider, other);
      }
    }
  }

  void meet(Slot collider, Slot other_collider) {
    const Slot other = tables_.colliders.proxy[other_collider].body;
    const BodyInfo& info = tables_.bodies.info[other];
    // What its owner moves has yet to move, and will keep ahead of what travels along with it.
    const Vec3& its_velocity = tables_.bodies.motion[other].velocity;
    if (info.owner.moves_body &&
        length(result_.velocity - its_velocity) < 0.5f * length(its_velocity))
      return;

    const MovingShape own(tables_, collider, path());
    const MovingShape whole = paths_.moving(other_collider, origin_);
    const bool is_dynamic = info.type == BodyType::Dynamic;
    const float depth =
        tuning::sweep_share_of_size *
        min(own.shape->inner_radius, is_dynamic ? whole.shape->inner_radius : FLT_MAX);
    Slot pair = find_pair(tables_, collider, other_collider);
    if (pair != no_slot && tables_.pairs.pair[pair].point_count == 0) pair = no_slot;
    Meeting meeting{collider, other_collider,   other, is_dynamic, pair, own,
                    depth,    own.eroded(depth)};
    if (is_dynamic && pair != no_slot && contact_held(meeting, whole)) return;
    any_piece(whole, meeting.deep, 0.1f * own.shape->inner_radius, [&](const MovingShape& piece) {
      meet_piece(meeting, piece);
      return false;
    });
  }

  /// Of a dynamic pair's contact, from the other to this, at the start of the step and at its end.
  /// It turns with the longer shape.
  std::pair<Vec3, Vec3> contact_normals(const Meeting& meeting, const MovingShape& other) const {
    Vec3 normal = tables_.pairs.manifold[meeting.held_by].normal;
    if (tables_.pairs.pair[meeting.held_by].body_a == body_) normal = -normal;
    const Path& longer = meeting.own.core_reach > other.core_reach ? meeting.own.path : other.path;
    return {normal, rotate(longer.at(1).rotation, unrotate(longer.start().rotation, normal))};
  }

  static bool on_own_sides(const MovingShape& own, const MovingShape& other, const Vec3& normal,
                           float fraction) {
    return other.solid.extent(other.pose_at(fraction), normal) +
               own.solid.extent(own.pose_at(fraction), -normal) <
           lost_share_of_size * (own.shape->inner_radius + other.shape->inner_radius);
  }

  // Whatever their paths seem to say, two dynamic shapes that end on their own sides of their
  // contact have not passed each other.
  bool contact_held(const Meeting& meeting, const MovingShape& other) const {
    const auto [first, last] = contact_normals(meeting, other);
    return on_own_sides(meeting.own, other, first, 1) || on_own_sides(meeting.own, other, last, 1);
  }

  /// For a dynamic pair that starts deep. A tangle is left to push itself apart.
  void keep_side(const Meeting& meeting, const MovingShape& other) {
    if (meeting.held_by == no_slot || jointed_) return;
    const auto [first, last] = contact_normals(meeting, other);
    if (!on_own_sides(meeting.own, other, first, 0)) return;
    scratch_.barriers.push_back({meeting.collider, {last, other.final_extent(last)}, 0});
  }

  /// A one-way body stops only what comes from above, and starts outside it or held by it.
  bool lets_pass(const Meeting& meeting, const MovingShape& piece, const Vec3& normal) const {
    const auto& info = tables_.bodies.info;
    if (!info[body_].one_way && !info[meeting.other].one_way) return false;
    const auto faces_away = [&](Slot body, const Vec3& outwards) {
      return !may_push(info[body], paths_.start_of(body).rotation, outwards);
    };
    const MovingShape& own = meeting.own;
    // Cores that touch from the start give no normal.
    return (normal != Vec3{} &&
            (faces_away(meeting.other, normal) || faces_away(body_, -normal))) ||
           (meeting.held_by == no_slot &&
            distance_at(piece, own.eroded(2 * slop_of(*own.shape)), 0) <= 0);
  }

  // A bat overtakes what it pushes in a straight line. One that ends beyond the bat's reach has
  // slid off its end, and must not be carried on round. A wall that faces the axis still holds it.
  static bool is_flung_off(const Meeting& meeting, const MovingShape& piece, const Impact& impact) {
    const Travel& travel = piece.path.travel();
    if (meeting.held_by == no_slot || travel.turn == Vec3{}) return false;
    const auto swing_at = [&](float fraction) {
      return cross(travel.turn, meeting.own.path.shift_at(fraction) -
                                    piece.path.shift_at(fraction) - piece.path.start().position);
    };
    const Vec3 swing = swing_at(impact.fraction);
    const Vec3 inwards = cross(travel.turn, swing);
    const float reach = reach_of(*piece.shape);
    if (length(swing) <= 2 * length(travel.shift) ||
        length(swing_at(1)) <= length(travel.turn) * reach) {
      return false;
    }
    if (dot(impact.normal, inwards) < 0.5f * length(inwards)) return true;
    // The tip of a bat that is a mesh faces the axis too, on its inner side.
    if (piece.mesh == nullptr) return false;
    const auto& [a, b, c] = piece.solid.convex.triangle->corners;
    const Vec3 facing = unrotate(piece.pose_at(impact.fraction).rotation, impact.normal);
    return encloses(*piece.mesh, (a + b + c) * (1.0f / 3) + facing * meeting.fine_gap()) &&
           !encloses(*piece.mesh, relative_to(piece.pose_at(0), meeting.own.pose_at(0)).position);
  }

  void meet_piece(Meeting& meeting, const MovingShape& piece) {
    const std::optional<Impact> sunk =
        middles_only_ ? Impact{}
                      : first_impact(meeting.is_dynamic ? piece.eroded(meeting.depth) : piece,
                                     meeting.deep, meeting.fine_gap(), meeting.limit);
    if (!sunk) return;
    if (sunk->fraction == 0) {
      return meeting.is_dynamic ? keep_side(meeting, piece) : keep_middle_out(meeting, piece);
    }
    if (lets_pass(meeting, piece, sunk->normal) || is_flung_off(meeting, piece, *sunk)) return;
    const Impact touch = first_impact(piece, meeting.own, 5 * meeting.fine_gap()).value_or(*sunk);
    if (lets_pass(meeting, piece, touch.normal)) return;

    if (touch.fraction > 0) {
      meeting.limit = sunk->fraction;
      note_hit(meeting, touch.fraction, meeting.held_by == no_slot);
    } else if (jointed_) {
      // There the next step's contact has the point that this one's lacked.
      note_hit(meeting, 0.5f * sunk->fraction, false);
    } else {
      add_barrier(meeting.collider, piece, *sunk);
    }
  }

  /// Whether it has been pressed through, and its contact is bringing it back against `normal`.
  bool is_pushed_back(const Meeting& meeting, const Vec3& normal) const {
    const Slot leader = meeting.held_by;
    const Pairs& pairs = tables_.pairs;
    return leader != no_slot && pairs.manifold[leader].tolerance == 0 &&
           pairs.response[leader].bears_load() && dot(pairs.manifold[leader].normal, normal) < 0;
  }

  /// For one that starts deep inside what is not dynamic.
  void keep_middle_out(const Meeting& meeting, const MovingShape& piece) {
    const MovingShape& own = meeting.own;
    const std::optional<Impact> impact =
        first_impact(piece, own.middle(), 0.1f * own.shape->inner_radius);
    if (!impact || lets_pass(meeting, piece, impact->normal)) return;
    if (is_pushed_back(meeting, impact->normal)) return;
    const Vec3 shift = own.path.travel().shift - piece.path.travel().shift;
    if (impact->fraction == 0 && dot(impact->normal, shift) >= 0) return;
    note_hit(meeting, jointed_ ? 0.5f * impact->fraction : impact->fraction, false);
  }

  /// Of two awake bodies, one with joints gives way only to another such. Neither mechanism can be
  /// carried along by the other, so only another solve can help them.
  bool meets_mechanism(Slot other) const {
    return jointed_ && tables_.bodies.info[other].type == BodyType::Dynamic &&
           tables_.bodies.status[other].awake;
  }

  void note_hit(const Meeting& meeting, float fraction, bool lacked_contact) {
    if (!lacked_contact && meets_mechanism(meeting.other)) return;
    const auto& info = tables_.colliders.info;
    first_ = std::min(
        first_, Hit{fraction, info[meeting.other_collider].key(), info[meeting.collider].key(),
                    meeting.other_collider, meeting.collider, lacked_contact});
  }

  // To stop at what it touched from the start would stop it for good. So it goes all the way, and
  // is then moved back over the plane of the hit, as the solver meant it to stay.
  void add_barrier(Slot collider, const MovingShape& piece, const Impact& impact) {
    const Vec3 normal =
        rotate(turned({}, piece.path.travel().turn, 1 - impact.fraction), impact.normal);
    scratch_.barriers.push_back({collider, {normal, piece.final_extent(normal)}, impact.fraction});
  }

  /// Returns how far it had to move.
  Vec3 leave_barriers() {
    if (scratch_.barriers.empty()) return {};
    const Vec3 before = path().travel().shift;
    constexpr int max_rounds = 4;
    const auto rank = [](const Vec3& v) { return std::tuple(length_squared(v), v.x, v.y, v.z); };
    for (int round = 0; round < max_rounds; ++round) {
      Vec3 way_out;
      for (const auto& [collider, plane, fraction] : scratch_.barriers) {
        if (fraction > stopped_at_) continue;
        const float depth =
            plane.offset + MovingShape(tables_, collider, path()).final_extent(-plane.normal);
        const Vec3 way = flushed(plane.normal * depth);
        if (depth > 0.2f * slop_of(tables_.colliders.shape[collider]) && rank(way) > rank(way_out))
          way_out = way;
      }
      if (way_out == Vec3{}) break;
      end_at(1, way_out);
    }
    scratch_.barriers.clear();
    return flushed(path().travel().shift - before);
  }

  /// The solver has missed this much of its approach, and would go on missing it.
  void slow_down(const Vec3& way_out) {
    Vec3& velocity = result_.velocity;
    const float share = -dot(velocity, way_out) * inverse_or_zero(length_squared(way_out));
    velocity += way_out * clamp(share, 0.0f, 1 / paths_.dt);
  }

  // What it hit goes on for the rest of the step, and takes it along: round with it too, unless it
  // is a loose thing that is no longer than itself.
  Vec3 carry(const Path& other) {
    const Vec3 shift = other.travel().shift - other.shift_at(first_.fraction);
    const Colliders& colliders = tables_.colliders;
    const ColliderShape& own = colliders.shape[first_.collider];
    if (colliders.proxy[first_.other].type == BodyType::Dynamic &&
        colliders.shape[first_.other].core_reach < 2 * (own.core_reach + own.radius)) {
      return shift;
    }
    const Vec3 arm = path().shift_at(first_.fraction) - other.at(first_.fraction).position;
    return shift + rotation_shift(turned({}, other.travel().turn, 1 - first_.fraction), arm);
  }

  void stop_at_first_hit() {
    stopped_at_ = 1;
    if (first_.other == no_slot) return;
    const Slot other_body = tables_.colliders.proxy[first_.other].body;
    const BodyType type = tables_.bodies.info[other_body].type;
    const Path other = paths_.path(other_body, origin_);
    const auto until_hit = [&](const Path& whole) {
      return Travel{whole.shift_at(first_.fraction), whole.travel().turn * first_.fraction};
    };
    // A lone body that flew straight at the level loses nothing but time by waiting there.
    const bool can_wait = type == BodyType::Static && !jointed_ && !paths_.paces[body_].deflected;
    if (first_.lacked_contact && !can_wait) {
      result_.missed = {{first_.collider, first_.other}, {until_hit(path()), until_hit(other)}};
    }
    result_.rewind = {first_.fraction, carry(other), tables_.bodies.info[body_].id};
    end_at(first_.fraction, result_.rewind.carry);
    if (meets_mechanism(other_body)) result_.rewind = {1, {}, result_.rewind.body};
    stopped_at_ = first_.fraction;
    first_ = {};
  }

  void end_at(float fraction, const Vec3& shift) {
    path_ = path().until(fraction, along_free_axes(tables_.bodies.mass[body_], shift));
    result_.stops = true;
  }

  const StepPaths& paths_;
  const Tables& tables_;
  SweepScratch& scratch_;
  Slot body_;
  bool jointed_;
  Position origin_;
  std::optional<Path> path_;
  Hit first_;
  SweptBody result_;
  float stopped_at_ = 1;  ///< A barrier that it would have met only later does not count.
  bool middles_only_ = false;
};

}  // namespace

SweptBody sweep_body(const StepPaths& paths, const BroadPhase& broad_phase, Slot body,
                     std::span<const Crossing> crossings, SweepScratch& scratch) {
  Sweep sweep(paths, body, scratch);
  sweep.meet_moving(crossings);
  sweep.meet_level(broad_phase);
  return sweep.result();
}

}  // namespace plumb::collision
