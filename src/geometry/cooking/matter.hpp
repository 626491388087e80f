#pragma once

// Where a mesh is solid. Art seldom says so outright: it has holes, faces of either winding, parts
// that overlap, and cups that are one sheet with no thickness. So each shell, which is a set of
// triangles joined by edges, is judged by itself:
//
// 1. Its triangles are wound alike, and each border is closed by a fan.
// 2. If it then has no volume, or a border was the wide mouth of a vessel, it is a sheet.
// 3. Else it bounds a solid, or a cavity if it lies inside another and does not face the same way.
//
// A point is then in matter if its winding number is positive, as Jacobson and others have it.

#include <vector>

#include "geometry/cooking/raw_mesh.hpp"
#include "geometry/mass.hpp"
#include "geometry/mesh_tree.hpp"

namespace plumb::cooking {

class Matter {
 public:
  struct Face {
    Triangle triangle;  ///< Unless it is of a sheet, its front is to the air.
    std::uint32_t shell = 0;
    bool sheet = false;
  };

  /// The mesh is clean, and its longest extent is about 1.
  explicit Matter(RawMesh mesh);

  /// With the fans.
  [[nodiscard]] const std::vector<Face>& faces() const { return faces_; }
  [[nodiscard]] bool contains(const Vec3& point) const;
  [[nodiscard]] bool has_face_within(const Vec3& point, float distance) const;

  /// Shells that overlap each count in full.
  [[nodiscard]] Solid solid(double sheet_thickness) const;

 private:
  struct Shell {
    Bounds bounds;
    int facing = 0;  ///< As it was given: 1 outwards, -1 inwards, or 0 both ways.
    bool weighs = true;
  };

  void add_shell(std::span<const Triangle> triangles, std::span<const Triangle> fans, double mouth,
                 bool open, int facing);
  [[nodiscard]] bool may_be_in_cavity(const Face& face, const Vec3& point) const;
  void turn_cavities();

  std::vector<Face> faces_;  ///< In the order of the tree.
  std::vector<Shell> shells_;
  MeshTree tree_;
};

}  // namespace plumb::cooking
