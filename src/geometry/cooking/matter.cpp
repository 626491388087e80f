#include "geometry/cooking/matter.hpp"

#include <algorithm>
#include <utility>

#include "base/sort.hpp"
#include "geometry/cooking/mesh_edges.hpp"
#include "geometry/cooking/nearest.hpp"
#include "geometry/mesh.hpp"

namespace plumb::cooking {
namespace {

/// What is across a side that has no single twin.
constexpr std::uint32_t open_side = UINT32_MAX;
constexpr std::uint32_t crowded_side = UINT32_MAX - 1;

Triangle turned_over(const Triangle& triangle) {
  return {{triangle.corners[0], triangle.corners[2], triangle.corners[1]}};
}

/// A mouth is wide, for the mesh and for its shell, and the room behind it is about as wide, or
/// else it is most of one side, as a canoe's is. A face left off the foot of a wall is no mouth.
bool is_vessel(double mouth, double area, double thickness) {
  if (mouth < 0.01 || mouth < 0.03 * area) return false;
  return mouth > 0.2 * area || thickness > 0.2 * std::sqrt(mouth);
}

/// Gathers the shells of a mesh one at a time.
class ShellFinder {
 public:
  explicit ShellFinder(RawMesh mesh)
      : mesh_(std::move(mesh)),
        twins_(3 * mesh_.triangles.size()),
        windings_(mesh_.triangles.size()) {
    MeshEdges(mesh_.triangles, mesh_.vertices.size())
        .for_each([&](std::uint32_t, std::uint32_t, std::span<const std::uint32_t> sides) {
          const std::uint32_t no_twin = sides.size() == 1 ? open_side : crowded_side;
          for (const std::uint32_t side : sides) {
            twins_[side] = sides.size() == 2 ? sides[0] ^ sides[1] ^ side : no_twin;
          }
        });
  }

  // Of the shell last found.
  std::vector<Triangle> triangles;  ///< Wound as its first is.
  std::vector<Triangle> fans;
  double mouth = 0;  ///< The area of its largest hole.
  bool open = false;
  bool mixed = false;  ///< Whether it was given in both windings.

  /// Returns false when there are no more.
  bool find_next() {
    while (next_ < windings_.size() && windings_[next_] != 0) ++next_;
    if (next_ == windings_.size()) return false;
    triangles.clear();
    fans.clear();
    borders_.clear();
    mouth = 0;
    open = mixed = false;
    windings_[next_] = 1;
    std::vector<std::uint32_t> members{next_};
    for (std::size_t done = 0; done < members.size(); ++done) spread_from(members[done], members);
    close_borders();
    return true;
  }

 private:
  struct Border {
    std::uint64_t ends;  ///< The vertex that it runs from, above the one that it runs to.
    bool open;
    bool used;
  };

  [[nodiscard]] std::uint32_t start_of(std::uint32_t side) const {
    return mesh_.triangles[side / 3].corners[side % 3];
  }

  void spread_from(std::uint32_t member, std::vector<std::uint32_t>& members) {
    const int winding = windings_[member];
    mixed = mixed || winding < 0;
    triangles.push_back(winding > 0 ? mesh_.triangle(member) : turned_over(mesh_.triangle(member)));
    for (std::uint32_t side = 3 * member; side < 3 * member + 3; ++side) {
      const std::uint32_t twin = twins_[side];
      if (twin < crowded_side) {
        const int wanted = start_of(twin) == start_of(side) ? -winding : winding;
        if (windings_[twin / 3] == 0) {
          windings_[twin / 3] = wanted;
          members.push_back(twin / 3);
        }
        // If not, the shell has only one side, and is cut open here.
        if (windings_[twin / 3] == wanted) continue;
      }
      const std::uint64_t from = start_of(side);
      const std::uint64_t to = start_of(3 * member + (side + 1) % 3);
      borders_.push_back(
          {winding > 0 ? from << 32U | to : to << 32U | from, twin == open_side, false});
      open = open || twin == open_side;
    }
  }

  // As many borders leave a vertex as reach it, so a walk along them ends where it began.
  void close_borders() {
    sort_items(borders_, &Border::ends);
    std::vector<Vec3> loop;
    for (auto first = borders_.begin(); first != borders_.end(); ++first) {
      loop.clear();
      Vec3d sum;
      std::size_t open_count = 0;
      for (auto border = first; border != borders_.end() && !border->used;) {
        border->used = true;
        open_count += border->open ? 1 : 0;
        loop.push_back(mesh_.vertices[border->ends >> 32U]);
        sum += converted<double>(loop.back());
        const std::uint64_t to = border->ends & UINT32_MAX;
        if (to == first->ends >> 32U) break;
        border = std::ranges::partition_point(borders_, [&](const Border& other) {
          return other.ends >> 32U < to || (other.ends >> 32U == to && other.used);
        });
      }
      Vec3d area;
      for (std::size_t index = 0; index < loop.size(); ++index) {
        const Vec3 middle = converted<float>(sum * (1 / static_cast<double>(loop.size())));
        fans.push_back({{loop[(index + 1) % loop.size()], loop[index], middle}});
        area += area_normal(fans.back()) * 0.5;
      }
      // Three edges are a triangle that was lost, and crowded ones are where solids meet.
      if (loop.size() > 3 && 2 * open_count > loop.size()) {
        mouth = std::max(mouth, precise_length(area));
      }
    }
  }

  RawMesh mesh_;
  std::vector<std::uint32_t> twins_;
  std::vector<int> windings_;  ///< 0 until a triangle's shell is found.
  std::vector<Border> borders_;
  std::uint32_t next_ = 0;
};

}  // namespace

Matter::Matter(RawMesh mesh) {
  for (ShellFinder shell(std::move(mesh)); shell.find_next();) {
    add_shell(shell.triangles, shell.fans, shell.mouth, shell.open, shell.mixed ? 0 : 1);
  }
  std::vector<TreeItem> items(faces_.size());
  for (std::uint32_t index = 0; index < items.size(); ++index) {
    items[index] = {bounds_of(faces_[index].triangle), index};
  }
  tree_ = MeshTree::of(items);
  const std::vector<Face> unordered = faces_;
  for (std::size_t index = 0; index < items.size(); ++index) {
    faces_[index] = unordered[items[index].index];
  }
  turn_cavities();
}

void Matter::add_shell(std::span<const Triangle> triangles, std::span<const Triangle> fans,
                       double mouth, bool open, int facing) {
  const Vec3d origin = converted<double>(triangles[0].corners[0]);
  double area = 0;
  double volume = 0;
  Bounds bounds;
  for (const std::span<const Triangle> list : {triangles, fans}) {
    for (const Triangle& triangle : list) {
      const Vec3d normal = area_normal(triangle);
      area += precise_length(normal) / 2;
      volume += dot(normal, converted<double>(triangle.corners[0]) - origin) / 6;
      bounds = merged(bounds, bounds_of(triangle));
    }
  }
  const double thickness = 2 * std::abs(volume) / area;
  const bool sheet = !(thickness > 1e-5) || is_vessel(mouth, area, thickness);
  const auto number = static_cast<std::uint32_t>(shells_.size());
  // A sheet with no open edge is the wall between two solids.
  shells_.push_back({bounds, volume > 0 ? facing : -facing, !sheet || open});
  for (const std::span<const Triangle> list : {triangles, sheet ? fans.first(0) : fans}) {
    for (const Triangle& triangle : list) {
      faces_.push_back({volume > 0 ? triangle : turned_over(triangle), number, sheet});
    }
  }
}

bool Matter::may_be_in_cavity(const Face& face, const Vec3& point) const {
  const Shell& own = shells_[face.shell];
  int depth = 0;
  int agreement = 0;
  any_in_mesh_tree(tree_, {point, {point.x, FLT_MAX, point.z}}, [&](std::uint32_t index) {
    const Face& other = faces_[index];
    const Shell& outer = shells_[other.shell];
    if (other.sheet || !plumb::contains(outer.bounds, padded(own.bounds, 1e-5f))) return false;
    const int crossing = crossing_above(other.triangle, point);
    depth += crossing;
    agreement += crossing * outer.facing * own.facing;
    return false;
  });
  return depth % 2 != 0 && agreement <= 0;
}

void Matter::turn_cavities() {
  std::vector<bool> is_cavity(shells_.size(), true);
  for (const Face& face : faces_) {
    is_cavity[face.shell] =
        is_cavity[face.shell] && !face.sheet && may_be_in_cavity(face, face.triangle.corners[0]);
  }
  for (Face& face : faces_) {
    if (is_cavity[face.shell]) face.triangle = turned_over(face.triangle);
  }
}

bool Matter::contains(const Vec3& point) const {
  int winding = 0;
  any_in_mesh_tree(tree_, {point, {point.x, FLT_MAX, point.z}}, [&](std::uint32_t index) {
    if (!faces_[index].sheet) winding += crossing_above(faces_[index].triangle, point);
    return false;
  });
  return winding > 0;
}

bool Matter::has_face_within(const Vec3& point, float distance) const {
  return any_in_mesh_tree(tree_, padded({point, point}, distance), [&](std::uint32_t index) {
    const auto& [a, b, c] = faces_[index].triangle.corners;
    return length_squared(nearest_on_triangle(converted<double>(a - point),
                                              converted<double>(b - point),
                                              converted<double>(c - point))) <= distance * distance;
  });
}

Solid Matter::solid(double sheet_thickness) const {
  SolidSum sum;
  for (const Face& face : faces_) {
    const auto corner = [&](int index) { return converted<double>(face.triangle.corners[index]); };
    if (!face.sheet) {
      sum.add_tetrahedron(corner(0), corner(1), corner(2));
    } else if (shells_[face.shell].weighs) {
      // A triangle has the inertia of a third of its mass at the middle of each edge.
      const double third = precise_length(area_normal(face.triangle)) * sheet_thickness / 6;
      for (int edge = 0; edge < 3; ++edge) {
        sum.add_point((corner(edge) + corner((edge + 1) % 3)) * 0.5, third);
      }
    }
  }
  return sum.solid();
}

}  // namespace plumb::cooking
