#pragma once

#include "collision/mesh/facet.hpp"
#include "geometry/mesh.hpp"

namespace plumb::collision {

/// What a body and its margin fit in: a turned box about its centre, grown by a radius.
struct Envelope {
  Mat3 axes;
  Vec3 half_extents;
  float radius = 0;
  Bounds bounds;  ///< Of the body and its margin, which may be tighter.
};

inline Envelope envelope_of(const Mat3& axes, const Vec3& half_extents, float radius) {
  const Vec3 extents = abs(axes) * half_extents + splat(radius);
  return {axes, half_extents, radius, {-extents, extents}};
}

inline Envelope ball_envelope(float radius) {
  return {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {}, radius, {splat(-radius), splat(radius)}};
}

/// Takes the facets near a body, one at a time.
class FacetVisitor {
 public:
  virtual void visit(const Facet& facet) = 0;

 protected:
  ~FacetVisitor() = default;
};

/// The part of a mesh that lies around one body.
class Surroundings {
 public:
  Surroundings(const CookedMesh& mesh, const Vec3& center, float tolerance,
               float max_depth = FLT_MAX)
      : mesh_(mesh), center_(center), tolerance_(tolerance), max_depth_(max_depth) {}

  /// Visits the triangles that may touch `envelope`.
  void search(const Envelope& envelope, FacetVisitor& visitor);

  /// Whether the surface rises along `normal` from `point`, which lies on it. Such a contact is a
  /// ghost: the body meets what rises first. It asks the triangles themselves and not how they are
  /// joined, so T-junctions and sheets that overlap or abut are one surface too.
  [[nodiscard]] bool hides(const Vec3& point, const Vec3& normal) const;

  /// The greatest product of `direction` with a corner of the triangle.
  [[nodiscard]] float top_of(std::uint32_t triangle, const Vec3& direction) const;

 private:
  static constexpr int capacity = 32;

  const CookedMesh& mesh_;
  Vec3 center_;
  float tolerance_;
  float max_depth_;  ///< Of the envelope, through the plane of a triangle that counts.
  int count_ = 0;
  bool holds_all_ = true;  ///< A search that finds more than fit visits them in batches.
  Unset<Facet, capacity> facets_;

  /// Of `count` triangles, up to four, writes those that may touch. Returns how many it wrote.
  int sift(const std::uint32_t* triangles, int count, const Envelope& envelope,
           Facet* facets) const;
  [[nodiscard]] bool rises_around(const Vec3& point, const Vec3& normal, float tolerance) const;
};

}  // namespace plumb::collision
