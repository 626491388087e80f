// Splits from the top by the surface area heuristic, over bins along one axis, after Ingo Wald.

#include "geometry/mesh_tree.hpp"

#include <utility>

#include "geometry/polytope.hpp"

namespace plumb {
namespace {

constexpr std::uint32_t leaf_size = 4;
constexpr int bin_count = 16;
/// From here down, runs are quartered by count, which ends within 16 levels.
constexpr int balanced_depth = CookedMesh::max_depth - 17;

struct Run {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  Bounds box;
  Bounds centers;  ///< Doubled.
};

float half_area(const Bounds& box) {
  const Vec3 size = box.upper - box.lower;
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

Run run_of(std::span<const TreeItem> items, std::uint32_t first, std::uint32_t count) {
  Run run{first, count, {}, {}};
  for (const TreeItem& item : items.subspan(first, count)) {
    const Vec3 center = item.box.lower + item.box.upper;
    run.box = merged(run.box, item.box);
    run.centers = merged(run.centers, {center, center});
  }
  return run;
}

/// Moves the items of the first part to the front, and returns how many they are.
std::uint32_t divide_by_area(std::span<TreeItem> items, const Bounds& centers) {
  const Vec3 size = centers.upper - centers.lower;
  const float widest = max_component(size);
  if (widest < 1e-20f) return static_cast<std::uint32_t>(items.size() / 2);
  const auto axis = size.x == widest ? &Vec3::x : size.z == widest ? &Vec3::z : &Vec3::y;
  const float start = centers.lower.*axis;
  const float scale = (bin_count - 0.01f) / widest;
  const auto bin_of = [&](const TreeItem& item) {
    return static_cast<int>((item.box.lower.*axis + item.box.upper.*axis - start) * scale);
  };

  Bounds boxes[bin_count];
  std::uint32_t counts[bin_count] = {};
  for (const TreeItem& item : items) {
    const int bin = bin_of(item);
    boxes[bin] = merged(boxes[bin], item.box);
    ++counts[bin];
  }

  // The end bins are never empty. Costs go by the pair of items, as most meshes are of quads.
  const auto cost_of = [](const Bounds& box, std::uint32_t count) {
    const std::uint32_t pairs = (count + 1) / 2;
    return (half_area(box) + 1e-3f * girth(box) * girth(box)) * static_cast<float>(pairs);
  };
  float costs_from[bin_count];
  Bounds box;
  std::uint32_t count = 0;
  for (int bin = bin_count - 1; bin > 0; --bin) {
    box = merged(box, boxes[bin]);
    count += counts[bin];
    costs_from[bin] = cost_of(box, count);
  }
  box = {};
  count = 0;
  int cut = 1;
  float least = FLT_MAX;
  for (int bin = 1; bin < bin_count; ++bin) {
    box = merged(box, boxes[bin - 1]);
    count += counts[bin - 1];
    const float cost = cost_of(box, count) + costs_from[bin];
    cut = cost < least ? bin : cut;
    least = min(cost, least);
  }

  std::uint32_t front = 0;
  for (TreeItem& item : items) {
    if (bin_of(item) < cut) std::swap(item, items[front++]);
  }
  return front;
}

/// Returns the index of the new node.
std::uint32_t add_node(std::vector<MeshNode>& nodes, std::span<TreeItem> items, const Run& whole,
                       int depth) {
  constexpr float never = -2;
  const bool by_count = depth >= balanced_depth;
  const auto urgency = [&](const Run& run) {
    // Leaves are halved only to fill lanes that would be free. A run that fits one node is kept
    // whole: half-empty nodes would crowd the cache.
    if (run.count <= leaf_size) return run.count > 2 ? -1.0f : never;
    if (run.count <= 4 * leaf_size && whole.count > 4 * leaf_size) return never;
    return by_count ? static_cast<float>(run.count) : half_area(run.box);
  };
  Run runs[4] = {whole};
  for (int count = 1; count < 4; ++count) {
    Run* widest = runs;
    for (int other = 1; other < count; ++other) {
      if (urgency(runs[other]) > urgency(*widest)) widest = &runs[other];
    }
    const Run run = *widest;
    if (urgency(run) == never) break;
    const std::uint32_t front =
        by_count ? run.count / 2 : divide_by_area(items.subspan(run.first, run.count), run.centers);
    *widest = run_of(items, run.first, front);
    runs[count] = run_of(items, run.first + front, run.count - front);
  }

  const auto index = static_cast<std::uint32_t>(nodes.size());
  nodes.emplace_back();
  for (std::size_t lane = 0; lane < 4; ++lane) {
    const Run& run = runs[lane];
    const bool is_leaf = run.count <= leaf_size;
    const std::uint32_t first = is_leaf ? run.first : add_node(nodes, items, run, depth + 1);
    MeshNode& node = nodes[index];
    set_lane(node.boxes.lower, lane, run.box.lower);
    set_lane(node.boxes.upper, lane, run.box.upper);
    node.first[lane] = first;
    node.count[lane] = is_leaf ? run.count : 0;
  }
  return index;
}

}  // namespace

std::vector<MeshNode> build_mesh_tree(std::span<TreeItem> items) {
  std::vector<MeshNode> nodes;
  nodes.reserve(items.size() / 6 + 1);
  add_node(nodes, items, run_of(items, 0, static_cast<std::uint32_t>(items.size())), 1);
  nodes.shrink_to_fit();
  return nodes;
}

}  // namespace plumb
