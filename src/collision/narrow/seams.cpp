#include "collision/narrow/seams.hpp"

#include <algorithm>
#include <tuple>

#include "base/sort.hpp"
#include "geometry/gjk.hpp"
#include "state/tuning.hpp"

namespace plumb::collision {
namespace {

bool are_parallel(const Vec3& normal, const Vec3& other) {
  return length_squared(normal - other) < tuning::seam_angle * tuning::seam_angle;
}

/// Whether the two pairs' sides A are different colliders that do not move against each other.
bool may_join(const Tables& tables, const Pair& pair, const Pair& other) {
  if (pair.collider_a == other.collider_a) return false;
  const Bodies& bodies = tables.bodies;
  if (pair.body_a == other.body_a) return true;
  if (!bodies.status[pair.body_a].awake && !bodies.status[other.body_a].awake) return true;
  const auto velocity_under_body = [&](Slot body) {
    const BodyMotion& motion = bodies.motion[body];
    const Vec3 arm = bodies.pose[pair.body_b].center - bodies.pose[body].center;
    return motion.velocity + cross(motion.angular_velocity, arm);
  };
  // Pieces that follow one animation differ by the rounding of their targets, and by the chords
  // that they take of its curves.
  const Vec3 velocity = velocity_under_body(pair.body_a);
  return length(velocity - velocity_under_body(other.body_a)) <
         tuning::sleep_speed + 0.02f * length(velocity);
}

/// Of side A's collider, from `origin`.
LocalPose fixed_pose(const Tables& tables, const Pair& pair, const Position& origin) {
  const BodyPose& body = tables.bodies.pose[pair.body_a];
  return collider_pose(tables.colliders.shape[pair.collider_a], body.center - origin,
                       body.rotation);
}

bool is_within_slop(const Convex& shape, const Vec3& point) {
  return nearest_of_cores(shape, {}, {point, {}}, point).distance <= shape.radius + tuning::slop;
}

/// `point` is in the collider's frame.
bool is_within_slop(const Tables& tables, const ColliderShape& shape, const Vec3& point) {
  const CookedMesh* mesh = tables.mesh(shape);
  if (mesh == nullptr) return is_within_slop(tables.convex(shape), point);
  bool within = false;
  mesh->for_each_triangle_near(padded({point, point}, tuning::slop), [&](std::uint32_t index) {
    within = within || is_within_slop(convex_of(mesh->triangle(index)), point);
  });
  return within;
}

/// The point of side A that lies farthest along a direction; of a mesh, on the patch's triangle.
Vec3 farthest_point(const Tables& tables, const Pair& pair, const Vec3& direction) {
  const ColliderShape& shape = tables.colliders.shape[pair.collider_a];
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

void SeamFilter::gather(const Tables& tables, Slot collider) {
  center_ = tables.bodies.pose[tables.colliders.proxy[collider].body].center;
  contacts_.clear();
  neighbours_.clear();
  tables.for_each_linked_pair(collider, [&](Slot slot) {
    const Pair& pair = tables.pairs.pair[slot];
    if (pair.type_a == BodyType::Dynamic || !pair.live) return;
    if (pair.patch == 0) neighbours_.push_back(slot);
    if (pair.point_count == 0) return;
    const PairManifold& manifold = tables.pairs.manifold[slot];
    const Vec3 point = (tables.bodies.pose[pair.body_a].center - center_) + manifold.arm_on_a(0);
    const auto [key_a, key_b] = tables.key_of(pair);
    contacts_.push_back({key_a, key_b, slot, {manifold.normal, dot(manifold.normal, point)}, 0});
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
  const LocalPose pose = fixed_pose(tables, pair, center_);
  float least = FLT_MAX;
  for (const std::uint32_t leader : leaders_) {
    const Pair& other = tables.pairs.pair[contacts_[leader].pair];
    const Plane& plane = contacts_[leader].plane;
    if (other.point_count == 0 || !may_join(tables, pair, other)) continue;
    if (are_parallel(plane.normal, contact.plane.normal)) continue;
    const Vec3 direction = unrotate(pose.rotation, contact.plane.normal + plane.normal * lean);
    const Vec3 top = transform(pose, farthest_point(tables, pair, direction));
    least = min(dot(plane.normal, top) - plane.offset, least);
  }
  return least;
}

bool SeamFilter::is_buried(const Tables& tables, const Contact& contact) const {
  const Pair& pair = tables.pairs.pair[contact.pair];
  const Vec3 origin = tables.bodies.pose[pair.body_a].center - center_;
  for (int index = 0; index < pair.point_count; ++index) {
    const Vec3 point = origin + tables.pairs.manifold[contact.pair].arm_on_a(index);
    const bool buried = std::ranges::any_of(neighbours_, [&](Slot slot) {
      const Pair& other = tables.pairs.pair[slot];
      if (!may_join(tables, pair, other) ||
          !overlap(tables.colliders.bounds[other.collider_a].box(),
                   in_world({point, point}, center_))) {
        return false;
      }
      return is_within_slop(tables, tables.colliders.shape[other.collider_a],
                            relative_to(fixed_pose(tables, other, center_), {point, {}}).position);
    });
    if (!buried) return false;
  }
  return true;
}

void SeamFilter::drop_ghosts(Tables& tables, Slot collider, Buffer<Slot>& dropped) {
  gather(tables, collider);
  if (neighbours_.size() < 2 || contacts_.size() < 2) return;
  sort_items(contacts_, [](const Contact& one) { return std::tie(one.key_a, one.key_b); });
  choose_leaders();
  if (leaders_.size() < 2) return;
  for (Contact& contact : contacts_) contact.rise = least_rise(tables, contact);

  // Right at a join each of two may seem to hide the other. A face rises further over an edge's
  // tilted plane than the edge does over the face's, so the lowest goes first.
  for (;;) {
    Contact& lowest = *std::ranges::min_element(contacts_, {}, &Contact::rise);
    if (lowest.rise > tuning::slop) return;
    lowest.rise = FLT_MAX;
    if (least_rise(tables, lowest) > tuning::slop) continue;
    // A plank may rest on a table's edge and on a stool just under that plane, so a contact of the
    // present must be buried too. One that is only foreseen bears no load.
    if (!tables.pairs.pair[lowest.pair].foreseen && !is_buried(tables, lowest)) continue;
    tables.pairs.pair.edit(lowest.pair).point_count = 0;
    dropped.push_back(lowest.pair);
  }
}

}  // namespace plumb::collision
