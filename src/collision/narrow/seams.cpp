#include "collision/narrow/seams.hpp"

#include <algorithm>
#include <tuple>

#include "base/sort.hpp"
#include "collision/narrow/tolerances.hpp"
#include "geometry/gjk.hpp"

namespace plumb::collision {
namespace {

Slot other_collider(const Pair& pair, Slot collider) {
  return pair.collider_a == collider ? pair.collider_b : pair.collider_a;
}

bool is_within(const Convex& shape, const Vec3& point, float slop) {
  return nearest_of_cores(shape, {}, {point, {}}, point).distance <= shape.radius + slop;
}

/// `point` is in the collider's frame.
bool is_within(const Tables& tables, const ColliderShape& shape, const Vec3& point, float slop) {
  const CookedMesh* mesh = tables.mesh(shape);
  if (mesh == nullptr) return is_within(tables.convex(shape), point, slop);
  bool within = false;
  mesh->for_each_triangle_near(padded({point, point}, slop), [&](std::uint32_t index) {
    within = within || is_within(convex_of(mesh->triangle(index)), point, slop);
  });
  return within;
}

/// The point of a piece that lies farthest along a direction; of a mesh, on the patch's triangle.
Vec3 farthest_point(const Tables& tables, const Pair& pair, Slot piece, const Vec3& direction) {
  const ColliderShape& shape = tables.colliders.shape[piece];
  const CookedMesh* mesh = tables.mesh(shape);
  if (mesh == nullptr) {
    return core_support(tables.convex(shape), direction) + normalized(direction) * shape.radius;
  }
  const std::uint32_t index = pair.feature_cache % mesh->triangle_count();
  return core_support(convex_of(mesh->triangle(index)), direction);
}

}  // namespace

SeamFilter::SeamFilter() {
  constexpr std::size_t usual_most = 32;
  contacts_.reserve(usual_most);
  leaders_.reserve(usual_most);
  neighbours_.reserve(usual_most);
}

// Whether they are different colliders that do not move against each other.
bool SeamFilter::may_join(const Tables& tables, Slot piece, Slot other) const {
  if (piece == other) return false;
  const Bodies& bodies = tables.bodies;
  const Slot body = tables.colliders.proxy[piece].body;
  const Slot other_body = tables.colliders.proxy[other].body;
  if (body == other_body) return true;
  if (!bodies.status[body].awake && !bodies.status[other_body].awake) return true;
  // Pieces that follow one animation differ by the rounding of their targets, and by the chords
  // that they take of its curves.
  const Vec3 velocity = bodies.velocity_at(body, origin_ - bodies.pose[body].center);
  const Vec3 other_velocity =
      bodies.velocity_at(other_body, origin_ - bodies.pose[other_body].center);
  return length(velocity - other_velocity) < tuning::sleep_speed + 0.02f * length(velocity);
}

LocalPose SeamFilter::pose_of(const Tables& tables, Slot piece) const {
  const BodyPose& body = tables.bodies.pose[tables.colliders.proxy[piece].body];
  return collider_pose(tables.colliders.shape[piece], body.center - origin_, body.rotation);
}

Vec3 SeamFilter::point_on_piece(const Tables& tables, Slot slot, Slot piece, int index) const {
  const PairManifold& manifold = tables.pairs.manifold[slot];
  const bool is_a = tables.pairs.pair[slot].collider_a == piece;
  return (tables.bodies.pose[tables.colliders.proxy[piece].body].center - origin_) +
         (is_a ? manifold.arm_on_a(index) : manifold.arm_on_b(index));
}

template <class Wanted>
void SeamFilter::gather(const Tables& tables, Slot rider, const Wanted& wanted) {
  slop_ = slop_of(tables.colliders.shape[rider]);
  contacts_.clear();
  neighbours_.clear();
  tables.for_each_linked_pair(rider, [&](Slot slot) {
    const Pair& pair = tables.pairs.pair[slot];
    const Slot piece = other_collider(pair, rider);
    if (!pair.live || !wanted(pair, piece)) return;
    if (pair.patch == 0) neighbours_.push_back(piece);
    if (pair.point_count == 0) return;
    const Vec3 normal = tables.pairs.manifold[slot].normal * (pair.collider_b == rider ? 1.0f : -1);
    const Plane plane{normal, dot(normal, point_on_piece(tables, slot, piece, 0))};
    const auto [key_a, key_b] = tables.key_of(pair);
    contacts_.push_back({key_a, key_b, slot, piece, plane, 0, true, false});
  });
}

// A plate may lie on hundreds of tiles, with only a few normals among them.
void SeamFilter::choose_leaders() {
  leaders_.clear();
  for (std::uint32_t index = 0; index < contacts_.size(); ++index) {
    const Plane& plane = contacts_[index].plane;
    std::uint32_t* leader = std::ranges::find_if(leaders_, [&](std::uint32_t other) {
      return are_parallel(contacts_[other].plane.normal, plane.normal);
    });
    if (leader == leaders_.end()) {
      leaders_.push_back(index);
    } else if (plane.offset > contacts_[*leader].plane.offset) {
      *leader = index;
    }
  }
}

// Leaning the normal a little towards a plane's picks the top of the face or edge that it touches.
// A ramp or a wall rises above the floor there, and the side of the next tile does not.
float SeamFilter::least_rise(const Tables& tables, const Contact& contact) const {
  constexpr float lean = 0.02f;
  const Pair& pair = tables.pairs.pair[contact.pair];
  const LocalPose pose = pose_of(tables, contact.piece);
  float least = FLT_MAX;
  for (const std::uint32_t leader : leaders_) {
    const Contact& other = contacts_[leader];
    const Plane& plane = other.plane;
    if (other.dropped || are_parallel(plane.normal, contact.plane.normal)) continue;
    if (!may_join(tables, contact.piece, other.piece)) continue;
    const Vec3 direction = unrotate(pose.rotation, contact.plane.normal + plane.normal * lean);
    const Vec3 top = transform(pose, farthest_point(tables, pair, contact.piece, direction));
    least = min(dot(plane.normal, top) - plane.offset, least);
  }
  return least;
}

bool SeamFilter::is_buried(const Tables& tables, const Contact& contact) const {
  for (int index = 0; index < tables.pairs.pair[contact.pair].point_count; ++index) {
    const Vec3 point = point_on_piece(tables, contact.pair, contact.piece, index);
    const Bounds place = in_world(padded({point, point}, slop_), origin_);
    const bool buried = std::ranges::any_of(neighbours_, [&](Slot other) {
      return overlap(tables.colliders.bounds[other].box(), place) &&
             may_join(tables, contact.piece, other) &&
             is_within(tables, tables.colliders.shape[other],
                       relative_to(pose_of(tables, other), {point, {}}).position, slop_);
    });
    if (!buried) return false;
  }
  return true;
}

void SeamFilter::mark_ghosts(const Tables& tables) {
  if (neighbours_.size() < 2 || contacts_.size() < 2) return;
  sort_items(contacts_, [](const Contact& one) { return std::tie(one.key_a, one.key_b); });
  choose_leaders();
  if (leaders_.size() < 2) return;
  for (Contact& contact : contacts_) {
    contact.rise = contact.may_drop ? least_rise(tables, contact) : FLT_MAX;
  }

  // Right at a join each of two may seem to hide the other. A face rises further over an edge's
  // tilted plane than the edge does over the face's, so the lowest goes first.
  for (;;) {
    Contact& lowest = *std::ranges::min_element(contacts_, {}, &Contact::rise);
    if (lowest.rise > slop_) return;
    lowest.rise = FLT_MAX;
    if (least_rise(tables, lowest) > slop_) continue;
    // A plank may rest on a table's edge and on a stool just under that plane, so a contact of the
    // present must be buried too. One that is only foreseen bears no load.
    lowest.dropped = tables.pairs.pair[lowest.pair].foreseen || is_buried(tables, lowest);
  }
}

void SeamFilter::find_fixed_ghosts(const Tables& tables, Slot rider, Buffer<Slot>& ghosts) {
  origin_ = tables.bodies.pose[tables.colliders.proxy[rider].body].center;
  gather(tables, rider, [](const Pair& pair, Slot) { return pair.type_a != BodyType::Dynamic; });
  mark_ghosts(tables);
  for (const Contact& contact : contacts_) {
    if (contact.dropped) ghosts.push_back(contact.pair);
  }
}

bool SeamFilter::is_ghost(const Tables& tables, Slot slot, Slot rider) {
  const Pair& suspect = tables.pairs.pair[slot];
  const Slot suspect_piece = other_collider(suspect, rider);
  const Proxy& proxy = tables.colliders.proxy[rider];
  origin_ =
      tables.bodies.pose[proxy.type == BodyType::Dynamic ? proxy.body : suspect.body_b].center;
  gather(tables, rider, [&](const Pair&, Slot piece) {
    return piece == suspect_piece || may_join(tables, suspect_piece, piece);
  });
  for (Contact& contact : contacts_) {
    contact.may_drop = !tables.pairs.response[contact.pair].bears_load();
  }
  mark_ghosts(tables);
  return std::ranges::find(contacts_, slot, &Contact::pair)->dropped;
}

}  // namespace plumb::collision
