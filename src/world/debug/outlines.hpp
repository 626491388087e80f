#pragma once

#include <vector>

#include "geometry/convex.hpp"
#include "geometry/mesh.hpp"
#include "plumb/debug_lines.hpp"

namespace plumb {

/// Adds lines of one kind and body, given in a frame of its own.
struct Pen {
  std::vector<DebugLine>& lines;
  Pose frame;
  DebugKind kind;
  BodyId body;

  /// Leaves out a line of no length.
  void draw(const Vec3& from, const Vec3& to) const;
};

/// Both ends of every line lie on the shape, and no line comes twice.
void draw_outline(const Pen& pen, const Convex& shape);
void draw_outline(const Pen& pen, const CookedMesh& mesh);

}  // namespace plumb
