#pragma once

// Each of these searches the mesh around one kind of body, and adds its points to `patches`.

#include "collision/mesh/patch_set.hpp"

namespace plumb::collision {

void touch_sphere(Surroundings& surroundings, PatchSet& patches);
void touch_capsule(const Convex& shape, const Mat3& axes, Surroundings& surroundings,
                   PatchSet& patches);
/// A box or a hull, whose centre is its centroid.
void touch_polytope(const Convex& shape, const Mat3& axes, Surroundings& surroundings,
                    PatchSet& patches);
/// A cylinder or a round box.
void touch_curved(const Convex& shape, const Quat& rotation, Surroundings& surroundings,
                  PatchSet& patches);

}  // namespace plumb::collision
