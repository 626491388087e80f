// Splits from the top by the surface area heuristic, over bins along one axis, after Ingo Wald.

#include "geometry/mesh_tree.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/sort.hpp"

namespace plumb {
namespace {

constexpr int bin_count = 16;
/// From here down, runs are quartered by count, which ends within 16 levels.
constexpr int balanced_depth = max_mesh_depth - 17;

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

float Vec3::* widest_axis(const Bounds& box) {
  const Vec3 size = box.upper - box.lower;
  const float widest = max_component(size);
  return size.x == widest ? &Vec3::x : size.z == widest ? &Vec3::z : &Vec3::y;
}

std::uint32_t leaves_for(std::uint32_t count) {
  return (count + max_leaf_size - 1) / max_leaf_size;
}

/// Moves a division to the nearest place that fills whole leaves.
std::uint32_t divide_by_leaves(std::span<TreeItem> items, const Bounds& centers,
                               std::uint32_t front) {
  const auto axis = widest_axis(centers);
  sort_items(items, [&](const TreeItem& item) {
    return std::pair(item.box.lower.*axis + item.box.upper.*axis, item.index);
  });
  const std::uint32_t most = leaves_for(static_cast<std::uint32_t>(items.size())) - 1;
  return max_leaf_size * std::clamp((front + max_leaf_size / 2) / max_leaf_size, 1U, most);
}

/// Moves the items of the first part to the front, and returns how many they are.
std::uint32_t divide_by_area(std::span<TreeItem> items, const Bounds& centers) {
  const float widest = max_component(centers.upper - centers.lower);
  if (widest < 1e-20f) return static_cast<std::uint32_t>(items.size() / 2);
  const auto axis = widest_axis(centers);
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

std::uint8_t mark_of(const Run& run) {
  return static_cast<std::uint8_t>(std::min<std::uint32_t>(run.count, outline_node));
}

void add_node(TreeOutline& outline, std::span<TreeItem> items, const Run& whole, int depth) {
  constexpr float never = -2;
  const bool by_count = depth >= balanced_depth;
  const auto urgency = [&](const Run& run) {
    // Leaves are halved only to fill lanes that would be free. A run that fits one node is kept
    // whole: half-empty nodes would crowd the cache.
    if (run.count <= max_leaf_size) return run.count > 2 ? -1.0f : never;
    if (run.count <= 4 * max_leaf_size && whole.count > 4 * max_leaf_size) return never;
    return by_count ? static_cast<float>(run.count) : half_area(run.box);
  };
  Run runs[4] = {whole};
  for (int count = 1; count < 4; ++count) {
    Run* const widest = std::ranges::max_element(runs, runs + count, {}, urgency);
    const Run run = *widest;
    if (urgency(run) == never) break;
    const std::span<TreeItem> divided = items.subspan(run.first, run.count);
    std::uint32_t front = by_count ? run.count / 2 : divide_by_area(divided, run.centers);
    std::uint32_t leaves = leaves_for(front) + leaves_for(run.count - front);
    for (const Run& other : runs) leaves += &other == widest ? 0 : leaves_for(other.count);
    if (whole.count <= 4 * max_leaf_size && leaves > 4) {
      front = divide_by_leaves(divided, run.centers, front);
    }
    std::copy_backward(widest + 1, runs + count, runs + count + 1);
    widest[0] = run_of(items, run.first, front);
    widest[1] = run_of(items, run.first + front, run.count - front);
  }

  std::ranges::transform(runs, std::back_inserter(outline), mark_of);
  for (const Run& run : runs) {
    if (run.count > max_leaf_size) add_node(outline, items, run, depth + 1);
  }
}

void pack_boxes(const Bounds (&boxes)[4], const Bounds& whole, PackedBoxes& node) {
  constexpr int most = (1 << PackedBoxes::bits) - 1;
  const Vec3& corner = whole.lower;
  const float step = max(max_component(whole.upper - corner) / (most - 3), 1e-20f);
  const float steps_per_metre = 1 / step;
  // The hundredth of a step is far more than all rounding, here and where they are read.
  const auto packed = [&](const Vec3& point, float outwards) {
    const Vec3 steps = (point - corner) * steps_per_metre + splat(outwards);
    const auto [x, y, z] = converted<std::int32_t>(steps);
    return x | y << PackedBoxes::bits | z << 2 * PackedBoxes::bits;
  };
  quad(corner.x, corner.y, corner.z, step).store(node.corner_and_step);
  for (int lane = 0; lane < 4; ++lane) {
    const bool missing = boxes[lane].lower.x > boxes[lane].upper.x;
    node.lower[lane] =
        missing ? (1 << 3 * PackedBoxes::bits) - 1 : packed(boxes[lane].lower, -0.01f);
    node.upper[lane] = missing ? 0 : packed(boxes[lane].upper, 1.01f);
  }
}

struct Fitter {
  const TreeOutline& outline;
  std::uint32_t item_count;
  const std::function<Bounds(std::uint32_t)>& bounds_of_leaf;
  std::vector<MeshNode> nodes = std::vector<MeshNode>(outline.size() / 4);
  std::uint32_t next_node = 0;
  std::uint32_t next_item = 0;

  /// Makes the next node and all below it. Returns whether the outline is sound so far.
  bool fit(int depth, Bounds& whole) {
    if (next_node == nodes.size() || depth > max_mesh_depth) return false;
    const std::uint8_t* sizes = &outline[4 * next_node];
    MeshNode& node = nodes[next_node++];
    Bounds boxes[4];
    for (int lane = 0; lane < 4; ++lane) {
      const std::uint32_t size = sizes[lane];
      if (size == outline_node) {
        node.children[lane] = next_node;
        if (!fit(depth + 1, boxes[lane])) return false;
      } else {
        if (size > max_leaf_size || size > item_count - next_item) return false;
        node.children[lane] = leaf_of(next_item, size);
        boxes[lane] = bounds_of_leaf(node.children[lane]);
        next_item += size;
      }
      whole = merged(whole, boxes[lane]);
    }
    if (sizes[0] == 0) return false;
    pack_boxes(boxes, whole, node.boxes);
    return true;
  }
};

}  // namespace

TreeOutline outline_mesh_tree(std::span<TreeItem> items) {
  TreeOutline outline;
  add_node(outline, items, run_of(items, 0, static_cast<std::uint32_t>(items.size())), 1);
  return outline;
}

MeshTree MeshTree::fitted(const TreeOutline& outline, std::uint32_t item_count,
                          const std::function<Bounds(std::uint32_t)>& bounds_of_leaf) {
  Fitter fitter{outline, item_count, bounds_of_leaf};
  Bounds bounds;
  if (!fitter.fit(1, bounds) || fitter.next_item != item_count ||
      4 * std::size_t{fitter.next_node} != outline.size()) {
    return {};
  }
  return {std::move(fitter.nodes), bounds};
}

MeshTree MeshTree::of(std::span<TreeItem> items) {
  const auto count = static_cast<std::uint32_t>(items.size());
  return fitted(outline_mesh_tree(items), count, [&](std::uint32_t leaf) {
    return run_of(items, leaf_first(leaf), leaf_count(leaf)).box;
  });
}

TreeOutline MeshTree::outline() const {
  TreeOutline sizes;
  sizes.reserve(4 * nodes.size());
  for (const MeshNode& node : nodes) {
    for (const std::uint32_t child : node.children) {
      sizes.push_back(is_leaf(child) ? static_cast<std::uint8_t>(leaf_count(child)) : outline_node);
    }
  }
  return sizes;
}

}  // namespace plumb
