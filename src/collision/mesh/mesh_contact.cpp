// A mesh is one surface, though it is tested a triangle at a time. Three rules make it so:
// - A face pushes the points of the body that are over it, if the body is really there.
// - An edge or a corner gives its own normal only if no triangle rises from it along that normal.
// - A face that the body lies on covers whatever does not rise above its plane.

#include "collision/mesh/mesh_contact.hpp"

#include "collision/convex/shape_pairs.hpp"
#include "collision/mesh/patch_set.hpp"
#include "collision/narrow/tolerances.hpp"

namespace plumb::collision {

void collide_mesh(const CookedMesh& mesh, const Convex& b, const LocalPose& b_in_mesh, float margin,
                  MeshContact& contact, float max_depth) {
  const Mat3 axes = to_matrix(b_in_mesh.rotation);
  const Vec3 middle = axes * middle_of(b);
  float inner_radius = min_component(b.half_extents) + b.radius;
  float outer_radius = max_component(b.half_extents) + b.radius;
  if (b.kind == ShapeKind::Hull) {
    inner_radius = b.hull->hull.inner_radius;
    outer_radius = b.hull->outer_radius;
  }
  const float depth = depth_tolerance(inner_radius, outer_radius);
  const float seam = max(slop_for(inner_radius), depth);

  Surroundings surroundings(mesh, b_in_mesh.position + middle, depth, max_depth + margin);
  PatchSet patches(surroundings, {margin, depth, seam}, b.radius);
  switch (b.kind) {
    case ShapeKind::Sphere: touch_sphere(surroundings, patches); break;
    case ShapeKind::Capsule: touch_capsule(b, axes, surroundings, patches); break;
    case ShapeKind::Box:
    case ShapeKind::Hull: touch_polytope(b, axes, surroundings, patches); break;
    default: touch_curved(b, b_in_mesh.rotation, surroundings, patches);
  }
  patches.finish(middle, contact);
}

}  // namespace plumb::collision
