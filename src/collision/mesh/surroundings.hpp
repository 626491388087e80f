#pragma once

#include "collision/mesh/facet.hpp"
#include "geometry/mesh.hpp"

namespace plumb {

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
  Surroundings(const CookedMesh& mesh, const Vec3& centre, float tolerance)
      : mesh_(mesh), centre_(centre), tolerance_(tolerance) {}

  /// Visits the triangles that touch `box` and whose planes come within `reach` of the centre.
  void search(const Bounds& box, float reach, FacetVisitor& visitor);

  /// Whether the surface rises along `normal` from `point`, which lies on it. Such a contact is a
  /// ghost: the body meets what rises first. It asks the triangles themselves and not how they are
  /// joined, so T-junctions and sheets that overlap or abut are one surface too.
  [[nodiscard]] bool hides(const Vec3& point, const Vec3& normal) const;

  /// The greatest product of `direction` with a corner of the triangle.
  [[nodiscard]] float top_of(std::uint32_t triangle, const Vec3& direction) const;

 private:
  static constexpr int capacity = 32;

  const CookedMesh& mesh_;
  Vec3 centre_;
  float tolerance_;
  int count_ = 0;
  bool holds_all_ = true;  ///< A search that finds more than fit visits them in batches.
  Unset<Facet, capacity> facets_;

  bool make_facet(std::uint32_t index, const Bounds& box, float reach, Facet& facet) const;
};

}  // namespace plumb
