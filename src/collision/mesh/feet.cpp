#include "collision/mesh/feet.hpp"

#include "geometry/blocks.hpp"

namespace plumb::collision {
namespace {

/// Of 18°. A foot on a face this near to a ridge's normal joins the ridge's patch.
constexpr float leaning_cosine = 0.95f;

/// The centre of a broad body can be behind a small face that the body itself is in front of.
constexpr float behind_cosine = -0.5f;

}  // namespace

void Feet::stand_on(const Facet& facet, const Push& push, float depth, PatchSet& patches) const {
  const MeshTolerances& within = patches.within();
  const Vec3x4 normal = broadcast(facet.normal);
  // Past an edge that is no ridge the plane runs on under the surface, where it does no harm. It
  // catches a foot that is sunk into a hollow, behind the faces on both sides.
  const auto slack_of = [&](unsigned edge) {
    return (facet.ridges >> edge & 1U) != 0 ? 0.05f * within.depth : within.seam;
  };
  const Float4 slack = quad({slack_of(0), slack_of(1), slack_of(2)});
  int first = 0;
  for (const VertexBlock& block : blocks) {
    const Float4 heights = dot(load(block), normal) + (facet.elevation - patches.radius());
    unsigned low = bits((heights <= within.margin) & (heights >= -depth) &
                        (lane_numbers() < static_cast<float>(count - first)));
    for (; low != 0; low &= low - 1) {
      const Vec3 foot = (*this)[first + std::countr_zero(low)];
      if (bits(facet.beyond(foot) > slack) != 0) continue;
      patches.add(push, foot, dot(foot, facet.normal) + (facet.elevation - patches.radius()));
    }
    first += 4;
  }
}

bool Feet::lean_on(const Facet& facet, const Push& push, const Vec3& point, float separation,
                   PatchSet& patches) const {
  patches.note_ridge();
  const float depth = patches.within().seam - min(separation, 0.0f);
  const float cosine = dot(push.normal, facet.normal);
  if (separation <= patches.within().margin && facet.ridges != 0 &&
      !patches.surroundings().hides(point, push.normal)) {
    // With its own normal, the face beyond a crest would trip a foot that overhangs it.
    if (cosine > leaning_cosine) stand_on(facet, push, depth, patches);
    return true;
  }
  if (cosine < behind_cosine) return false;
  const Push face = face_push(facet);
  stand_on(facet, face, depth, patches);
  if (separation < 0) {
    patches.add_in_reserve(face, point + facet.normal * (patches.radius() + separation),
                           separation);
  }
  return false;
}

void place_box_corners(const Mat3& half_axes, VertexBlock (&blocks)[2]) {
  const Vec3x4 face =
      broadcast(half_axes.x) * quad(-1, 1, -1, 1) + broadcast(half_axes.y) * quad(-1, -1, 1, 1);
  store(face - broadcast(half_axes.z), blocks[0]);
  store(face + broadcast(half_axes.z), blocks[1]);
}

}  // namespace plumb::collision
