#include "backend/jolt/contacts.hpp"

#include <Jolt/Physics/Collision/EstimateCollisionResponse.h>
#include <Jolt/Physics/SoftBody/SoftBodyManifold.h>

#include <algorithm>
#include <tuple>

#include "state/pair_edits.hpp"

namespace plumb::scene::jolt {
namespace {

void set_material(const JPH::Body& a, const Material& of_a, const JPH::Body& b,
                  const Material& of_b, JPH::ContactSettings& settings) {
  settings.mCombinedFriction =
      combined(of_a.friction, of_a.friction_rule, of_b.friction, of_b.friction_rule);
  settings.mCombinedRestitution =
      combined(of_a.restitution, of_a.restitution_rule, of_b.restitution, of_b.restitution_rule);
  settings.mRelativeLinearSurfaceVelocity = b.GetRotation() * to_jolt(of_b.surface_velocity) -
                                            a.GetRotation() * to_jolt(of_a.surface_velocity);
}

/// Jolt tells no impulse, but can work out what the two bodies would exchange alone.
float estimate_impulse(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                       const JPH::ContactSettings& settings) {
  JPH::CollisionEstimationResult estimate;
  JPH::EstimateCollisionResponse(a, b, manifold, estimate, settings.mCombinedFriction,
                                 settings.mCombinedRestitution);
  float sum = 0;
  for (const auto& impulse : estimate.mImpulses) sum += impulse.mContactImpulse;
  return sum;
}

}  // namespace

Contacts::Contacts(Simulation& simulation) : simulation_(&simulation) {
  simulation.system.SetContactListener(this);
  simulation.system.SetSoftBodyContactListener(this);
  simulation.system.SetSimShapeFilter(this);
}

bool Contacts::is_held(const Record& platform, const Record& other, JPH::Vec3Arg normal,
                       float depth) const {
  if (!platform.one_way()) return true;
  if (normal.Dot(platform.body->GetRotation().RotateAxisY()) < 0.5f) return false;
  // What is deeper than one update's travel did not come from above.
  const float approach =
      (platform.body->GetLinearVelocity() - other.body->GetLinearVelocity()).Dot(normal);
  return log_.holds(platform.id, other.id) ||
         (approach >= -0.5f && depth <= 4 * slop + std::max(approach, 0.0f) * update_time_);
}

JPH::ValidateResult Contacts::OnContactValidate(const JPH::Body& a, const JPH::Body& b,
                                                JPH::RVec3Arg /*base*/,
                                                const JPH::CollideShapeResult& hit) {
  const Record& one = record_of(a);
  const Record& two = record_of(b);
  const JPH::Vec3 normal = hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero());
  const bool collides = simulation_->may_collide(one, one.part_at(hit.mSubShapeID1), two,
                                                 two.part_at(hit.mSubShapeID2)) &&
                        is_held(one, two, normal, hit.mPenetrationDepth) &&
                        is_held(two, one, -normal, hit.mPenetrationDepth);
  return collides ? JPH::ValidateResult::AcceptContact : JPH::ValidateResult::RejectContact;
}

void Contacts::OnContactAdded(const JPH::Body& a, const JPH::Body& b,
                              const JPH::ContactManifold& manifold,
                              JPH::ContactSettings& settings) {
  Touch touch{record_of(a), record_of(b)};
  touch.part_a = touch.a.shape.part_at(manifold.mSubShapeID1);
  touch.part_b = touch.b.shape.part_at(manifold.mSubShapeID2);
  const ColliderInfo& part_a = touch.a.part(touch.part_a);
  const ColliderInfo& part_b = touch.b.part(touch.part_b);
  set_material(a, part_a.material, b, part_b.material, settings);
  if (touch.a.kind == Kind::Character || touch.b.kind == Kind::Character) return;

  const JPH::ContactPoints& points =
      a.IsDynamic() ? manifold.mRelativeContactPointsOn2 : manifold.mRelativeContactPointsOn1;
  for (const JPH::Vec3 point : points) touch.point += point;
  touch.point = manifold.mBaseOffset + touch.point / static_cast<float>(points.size());
  touch.normal = manifold.mWorldSpaceNormal;
  touch.speed = std::max(
      (a.GetPointVelocity(touch.point) - b.GetPointVelocity(touch.point)).Dot(touch.normal), 0.0f);

  // Jolt also tells of bodies that are only near. They touch if this update closes the gap.
  const bool is_old = log_.holds(touch.a.id, touch.b.id);
  if (-manifold.mPenetrationDepth > touch.speed * update_time_ + (is_old ? slop : 0)) return;
  const float resistance =
      std::max(part_a.material.rolling_resistance, part_b.material.rolling_resistance);
  if (!is_old || resistance > 0) touch.impulse = estimate_impulse(a, b, manifold, settings);
  log_.see(touch);

  if (resistance == 0) return;
  const std::scoped_lock lock(mutex_);
  for (const auto& [body, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    const float radius = (touch.point - body->GetCenterOfMassPosition()).Length();
    if (!body->IsDynamic()) continue;
    brakes_.push_back({body->GetID(), other->GetID(), resistance * radius * touch.impulse});
  }
}

void Contacts::resist_rolling() {
  std::ranges::sort(brakes_, {}, [](const Brake& brake) {
    return std::tuple(brake.body.GetIndex(), brake.other.GetIndex(), brake.most);
  });
  for (const Brake& brake : brakes_) {
    JPH::Body& body = *simulation_->body_at(brake.body);
    const JPH::Vec3 spin =
        body.GetAngularVelocity() - simulation_->bodies().GetAngularVelocity(brake.other);
    const JPH::Vec3 axis = spin.NormalizedOr(JPH::Vec3::sZero());
    const float mobility = axis.Dot(body.GetInverseInertia().Multiply3x3(axis));
    if (mobility <= 0 || !body.IsActive()) continue;
    body.AddAngularImpulse(axis * -std::min(brake.most, spin.Length() / mobility));
  }
  brakes_.clear();
}

// A soft body's contacts are not validated part by part, so they are filtered here.
bool Contacts::ShouldCollide(const JPH::Body& a, const JPH::Shape* /*shape_a*/,
                             const JPH::SubShapeID& /*id_a*/, const JPH::Body& b,
                             const JPH::Shape* shape_b, const JPH::SubShapeID& id_b) const {
  if (!a.IsSoftBody()) return true;
  const JPH::EShapeType type = shape_b->GetType();
  if (type == JPH::EShapeType::Compound || type == JPH::EShapeType::Decorated) return true;
  const Record& soft = record_of(a);
  const Record& other = record_of(b);
  if (!simulation_->may_collide(soft, soft.part(0), other, other.part_at(id_b))) return false;
  // A one-way body holds a soft one whose centre is above its own.
  const JPH::Vec3 offset = a.GetPosition() - b.GetWorldSpaceBounds().GetCenter();
  return !other.one_way() || offset.Dot(b.GetRotation().RotateAxisY()) > 0;
}

void Contacts::OnSoftBodyContactAdded(const JPH::Body& soft,
                                      const JPH::SoftBodyManifold& manifold) {
  const JPH::Mat44 to_world = soft.GetCenterOfMassTransform();
  for (const JPH::SoftBodyVertex& vertex : manifold.GetVertices()) {
    if (!manifold.HasContact(vertex)) continue;
    const JPH::Body& other = *simulation_->body_at(manifold.GetContactBodyID(vertex));
    log_.see({.a = record_of(soft),
              .b = record_of(other),
              .point = to_world * manifold.GetLocalContactPoint(vertex),
              .normal = to_world.Multiply3x3(manifold.GetContactNormal(vertex))});
  }
}

}  // namespace plumb::scene::jolt
