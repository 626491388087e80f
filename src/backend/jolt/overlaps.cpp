#include "backend/jolt/overlaps.hpp"

namespace plumb::scene::jolt {
namespace {

/// A body with no sensor of its own need look only at those that have one.
class TreesToSearch final : public JPH::BroadPhaseLayerFilter {
 public:
  explicit TreesToSearch(const JPH::Body& body)
      : all_((body.GetObjectLayer() & role::senses) != 0) {}

  bool ShouldCollide(JPH::BroadPhaseLayer tree) const override {
    return all_ || tree == Trees::sensors;
  }

 private:
  bool all_;
};

class Partners final : public JPH::BodyFilter {
 public:
  explicit Partners(const JPH::Body& body) : body_(&body) {}

  bool ShouldCollideLocked(const JPH::Body& other) const override {
    return &other != body_ && !(body_->IsStatic() && other.IsStatic());
  }

 private:
  const JPH::Body* body_;
};

}  // namespace

void find_overlaps(const Simulation& simulation, const Record& record, PairLog& log) {
  const JPH::Body& body = *record.body;
  const auto senses = [&](const Record& other, const JPH::CollideShapeResult& hit) {
    const ColliderInfo& own = record.part_at(hit.mSubShapeID1);
    const ColliderInfo& theirs = other.part_at(hit.mSubShapeID2);
    return (own.sensor || theirs.sensor) && simulation.may_meet(record, own, other, theirs);
  };
  const JPH::Mat44 here = body.GetCenterOfMassTransform();
  const TreesToSearch trees(body);
  const Partners partners(body);

  JPH::CollideShapeSettings settings;
  settings.mMaxSeparationDistance = slop;
  auto overlaps = each_hit<JPH::CollideShapeCollector>(
      [&](const JPH::Body& found, const JPH::CollideShapeResult& hit, auto& /*collector*/) {
        const Record& other = record_of(found);
        const bool is_near = hit.mPenetrationDepth >= 0 || log.holds(record.id, other.id);
        if (is_near && senses(other, hit)) log.see({record, other});
      });
  simulation.query().CollideShape(body.GetShape(), JPH::Vec3::sOne(), here, settings,
                                  here.GetTranslation(), overlaps, trees, {}, partners);

  // Jolt casts only convex shapes.
  const JPH::Vec3 way = to_jolt(record.pose.position) - body.GetPosition();
  if (record.kind == Kind::Soft || body.GetShape()->MustBeStatic() || way.Length() < slop) return;
  auto crossings = each_hit<JPH::CastShapeCollector>(
      [&](const JPH::Body& found, const JPH::ShapeCastResult& hit, auto& /*collector*/) {
        if (senses(record_of(found), hit)) log.pass(record.id, record_of(found).id);
      });
  simulation.query().CastShape({body.GetShape(), JPH::Vec3::sOne(), here, way}, {},
                               here.GetTranslation(), crossings, trees, {}, partners);
}

}  // namespace plumb::scene::jolt
