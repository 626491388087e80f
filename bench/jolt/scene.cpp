#include "bench/jolt/scene.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>

#include <algorithm>
#include <string>

namespace plumb::bench::jolt {
namespace {

JPH::ShapeRefC create(const JPH::ShapeSettings& settings) {
  const JPH::ShapeSettings::ShapeResult result = settings.Create();
  if (result.HasError()) {
    throw Refusal(std::string("Jolt refuses a shape: ").append(result.GetError()));
  }
  return result.Get();
}

JPH::ShapeRefC create_solid(JPH::ConvexShapeSettings&& settings) {
  settings.SetDensity(Workload::density);
  return create(settings);
}

JPH::Quat quat_of(const Quat& q) { return {q.x, q.y, q.z, q.w}; }

JPH::EMotionType motion_of(BodyType type) {
  if (type == BodyType::Dynamic) return JPH::EMotionType::Dynamic;
  return type == BodyType::Kinematic ? JPH::EMotionType::Kinematic : JPH::EMotionType::Static;
}

struct ToShape {
  JPH::ShapeRefC operator()(const Box& box) const {
    const JPH::Vec3 half_extents = to_jolt(box.half_extents);
    const float radius = std::min(JPH::cDefaultConvexRadius, half_extents.ReduceMin());
    return create_solid(JPH::BoxShapeSettings(half_extents, radius));
  }

  JPH::ShapeRefC operator()(const Sphere& sphere) const {
    return create_solid(JPH::SphereShapeSettings(sphere.radius));
  }

  JPH::ShapeRefC operator()(const Capsule& capsule) const {
    return create_solid(JPH::CapsuleShapeSettings(capsule.half_height, capsule.radius));
  }

  JPH::ShapeRefC operator()(const ConvexHull& hull) const {
    JPH::Array<JPH::Vec3> points;
    for (const Vec3 point : hull.points) points.push_back(to_jolt(point));
    return create_solid(JPH::ConvexHullShapeSettings(points));
  }

  JPH::ShapeRefC operator()(const TriangleMesh& mesh) const {
    JPH::VertexList vertices;
    for (const Vec3 vertex : mesh.vertices) vertices.emplace_back(vertex.x, vertex.y, vertex.z);
    JPH::IndexedTriangleList triangles;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      triangles.emplace_back(mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2], 0);
    }
    return create(JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)));
  }

  JPH::ShapeRefC operator()(const Compound& compound) const {
    JPH::StaticCompoundShapeSettings settings;
    for (const CompoundPart& part : compound.parts) {
      settings.AddShape(to_jolt(part.position), quat_of(part.rotation),
                        std::visit(*this, part.shape));
    }
    return create(settings);
  }

  template <class Other>
  JPH::ShapeRefC operator()(const Other& /*shape*/) const {
    throw Refusal("a workload has no such shape");
  }
};

/// Keeps jointed bodies from colliding with each other. A body's subgroup is its index.
class JointFilter final : public JPH::GroupFilter {
 public:
  explicit JointFilter(const Workload& workload) {
    if (!workload.joints.empty()) neighbours_.resize(workload.bodies.size());
    for (const Workload::Joint& joint : workload.joints) {
      neighbours_[joint.a].push_back(joint.b);
      neighbours_[joint.b].push_back(joint.a);
    }
  }

  /// A body with no joint gets no filter, and so pays for none.
  JPH::CollisionGroup group_of(std::size_t body) const {
    if (neighbours_.empty() || neighbours_[body].empty()) return {};
    return {this, 0, static_cast<JPH::CollisionGroup::SubGroupID>(body)};
  }

  bool CanCollide(const JPH::CollisionGroup& a, const JPH::CollisionGroup& b) const override {
    if (a.GetGroupID() != b.GetGroupID()) return true;
    const std::vector<std::size_t>& jointed = neighbours_[a.GetSubGroupID()];
    return std::ranges::find(jointed, b.GetSubGroupID()) == jointed.end();
  }

 private:
  std::vector<std::vector<std::size_t>> neighbours_;
};

std::vector<JPH::BodyID> create_bodies(const Workload& workload, JPH::BodyInterface& bodies) {
  std::vector<JPH::ShapeRefC> shapes;
  shapes.reserve(workload.shapes.size());
  for (const Workload::Shape& shape : workload.shapes)
    shapes.push_back(std::visit(ToShape{}, shape));
  const JPH::Ref<JointFilter> filter = new JointFilter(workload);

  std::vector<JPH::BodyID> ids;
  ids.reserve(workload.bodies.size());
  for (const Workload::Body& body : workload.bodies) {
    JPH::BodyCreationSettings settings(
        shapes[body.shape], to_jolt(body.pose.position), quat_of(body.pose.rotation),
        motion_of(body.type), body.type == BodyType::Static ? non_moving_layer : moving_layer);
    settings.mLinearVelocity = to_jolt(body.linear_velocity);
    settings.mAngularVelocity = to_jolt(body.angular_velocity);
    if (workload.fast) settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    settings.mFriction = Workload::friction;
    settings.mRestitution = Workload::restitution;
    settings.mLinearDamping = Workload::damping;
    settings.mAngularDamping = Workload::damping;
    settings.mCollisionGroup = filter->group_of(ids.size());
    ids.push_back(bodies.CreateBody(settings)->GetID());
  }
  return ids;
}

/// Takes a copy, because Jolt reorders the batch.
void add_batch(std::vector<JPH::BodyID> ids, JPH::BodyInterface& bodies) {
  const int count = static_cast<int>(ids.size());
  JPH::BodyInterface::AddState state = bodies.AddBodiesPrepare(ids.data(), count);
  bodies.AddBodiesFinalize(ids.data(), count, state, JPH::EActivation::Activate);
}

}  // namespace

std::vector<JPH::BodyID> build_scene(const Workload& workload, JPH::PhysicsSystem& system) {
  JPH::BodyInterface& bodies = system.GetBodyInterfaceNoLock();
  std::vector<JPH::BodyID> ids = create_bodies(workload, bodies);
  add_batch(ids, bodies);

  for (const Workload::Joint& joint : workload.joints) {
    const JPH::BodyID a = ids[joint.a];
    const JPH::BodyID b = ids[joint.b];
    JPH::PointConstraintSettings settings;
    settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = to_jolt(joint.anchor_a) - bodies.GetShape(a)->GetCenterOfMass();
    settings.mPoint2 = to_jolt(joint.anchor_b) - bodies.GetShape(b)->GetCenterOfMass();
    system.AddConstraint(bodies.CreateConstraint(&settings, a, b));
  }

  system.OptimizeBroadPhase();
  return ids;
}

}  // namespace plumb::bench::jolt
