#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "state/tables.hpp"

namespace plumb {

/// A body's canonical records, checked and complete, but in no world yet. All that can fail
/// happens in making one, so that a refused body changes nothing.
struct BodyPlan {
  struct Part {
    ColliderInfo info;
    ColliderShape shape;
    AssetReference asset;
    std::uint64_t user_bits = 0;

    /// Unless it is a mesh. Valid while the asset is.
    Convex convex() const {
      return {shape.kind, shape.half_extents, shape.radius,
              shape.kind == ShapeKind::Hull ? &asset->hulls[shape.piece] : nullptr};
    }
  };

  BodyInfo info;
  BodyRecipe recipe;
  BodyMass mass;
  Pose pose;
  Vec3 velocity;
  Vec3 angular_velocity;
  std::vector<Part> parts;         ///< By number, and then by piece.
  ColliderInfo next_part{};        ///< See `PartList`.
  std::vector<PartTotals> runs{};  ///< Of each run that has parts, unless the body is plain.
  std::uint64_t user_bits = 0;
};

/// Chooses the ids of bodies that are planned one after another, before any is added.
class IdChoice {
 public:
  explicit IdChoice(const Tables& tables) : tables_(tables), next_(tables.globals->next_body_id) {}

  Result<BodyId> choose(BodyId wanted);

 private:
  const Tables& tables_;
  std::uint64_t next_;
  std::uint32_t count_ = 0;
  /// The ids that were counted out begin with the world's next. These are the others, and the gaps
  /// that they left.
  std::set<BodyId> given_;
  std::map<std::uint64_t, std::uint64_t> gaps_;  ///< From the end of each to its start.
};

/// Its first piece, or null.
const BodyPlan::Part* find_part(const BodyPlan& plan, std::uint32_t part);
/// Of a part that the plan has.
const BodyPlan::Part& first_piece(const BodyPlan& plan, std::uint32_t part);

Result<BodyPlan> plan_body(const Tables& tables, const BodyDesc& desc);
/// One of several, which share what is cooked.
Result<BodyPlan> plan_body(const BodyDesc& desc, IdChoice& ids, AssetCook& cook);

/// A body of the world, as it is now.
BodyPlan plan_of(const Tables& tables, Slot body);
BodyPlan::Part part_in(const Tables& tables, Slot collider);

/// Replaces the plan's parts. What they leave unset comes from `next_part`. A mesh takes the form
/// that the body's type needs, unless `use` is given, and is one part until the plan is completed.
Status plan_parts(BodyPlan& plan, const Shape& shape, AssetCook& cook,
                  std::optional<MeshUse> use = {});

/// The colliders of one more part for a body of this type, which starts as `usual`.
Result<std::vector<BodyPlan::Part>> plan_part(const CompoundPart& part, const ColliderInfo& usual,
                                              BodyType type, const Assets& assets);

/// Fills in what follows from the type, the recipe and the parts: whether a mesh is one or is in
/// pieces, the mass, and the parts' places and sizes.
Status complete_plan(BodyPlan& plan, const Assets& assets);

/// A part without what is its own, but for its number.
ColliderInfo given_by_body(ColliderInfo part);
/// What `next_part` is for most bodies, and in every snapshot before format 4. It needs a part.
ColliderInfo implied_next_part(const BodyPlan& plan);
/// Whether a body of this one part needs no list.
bool is_plain(const ColliderInfo& part, const ColliderInfo& next_part);

/// What is left of a velocity once a body's type and locks have had their say.
Vec3 allowed_velocity(BodyType type, const BodyMass& mass, const Vec3& velocity);
Vec3 allowed_spin(BodyType type, const BodyMass& mass, const Vec3& spin);

}  // namespace plumb
