#include "collision/broad/tree.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <vector>

#include "support/random.hpp"

namespace plumb::testing::tree_test {
namespace {

Bounds box_at(const Vec3& center, float half) { return padded({center, center}, half); }

std::vector<Slot> overlaps(const collision::Tree& tree, const Bounds& bounds) {
  Buffer<Slot> found;
  tree.find_overlaps(bounds, found);
  std::ranges::sort(found);
  return {found.begin(), found.end()};
}

TEST(Tree, FindsWhatASearchOfEveryBoxFinds) {
  Random random(1);
  collision::Tree tree;
  std::map<Slot, Bounds> model;
  for (int round = 0; round < 6000; ++round) {
    const Slot item = random.below(round < 4000 ? 400 : 30);
    const Vec3 center = random.vector(-20, 20);
    const Bounds fresh = box_at(center, random.chance(0.02f) ? 30 : 1);
    if (!model.contains(item)) {
      tree.insert(item, model[item] = fresh);
    } else if (random.chance(0.3f)) {
      tree.remove(item);
      model.erase(item);
    } else {
      const Bounds nudged = box_at(model[item].upper - random.vector(0, 2), 1);
      tree.move(item, model[item] = random.chance(0.2f) ? fresh : nudged);
    }
    if (random.chance(0.05f)) tree.tidy();

    const Bounds probe = box_at(random.vector(-20, 20), 5);
    std::vector<Slot> expected;
    for (const auto& [slot, bounds] : model) {
      if (overlap(bounds, probe)) expected.push_back(slot);
    }
    ASSERT_EQ(overlaps(tree, probe), expected);
    ASSERT_TRUE(tree.is_sound());
  }
}

TEST(Tree, ACrowdThatIsNotWantedIsLookedAtOnceInAnEra) {
  collision::Tree tree;
  constexpr Slot count = 5000;
  for (Slot item = 0; item < count; ++item) tree.insert(item, box_at({}, 1));
  Slot wanted = 7;
  std::uint32_t looks = 0;
  const auto find = [&](std::uint64_t era) {
    Buffer<Slot> found;
    const auto is_wanted = [&](Slot item) {
      ++looks;
      return item == wanted;
    };
    tree.find_wanted(box_at({}, 1), era, is_wanted, found);
    return std::vector<Slot>(found.begin(), found.end());
  };
  for (Slot item = 100; item < count; ++item) {
    ASSERT_EQ(find(1), std::vector{wanted});
    tree.move(item, box_at({3 * static_cast<float>(item), 0, 0}, 1));
  }
  EXPECT_LT(looks, 40 * count);

  tree.insert(wanted = count, box_at({}, 1));
  EXPECT_EQ(find(1), std::vector{wanted});
  wanted = 50;
  EXPECT_EQ(find(2), std::vector{wanted});
}

TEST(Tree, StaysShallowWhateverTheOrderOfInsertion) {
  using Layout = Bounds (*)(float);
  const Layout layouts[] = {
      [](float n) { return box_at({n, 0, 0}, 0.4f); },
      [](float /*n*/) { return box_at({}, 1); },
      [](float n) { return box_at({}, 1 + n); },
      [](float n) { return box_at({1e6f / (1 + n * n), 0, 0}, 1e-3f); },
  };
  for (const Layout layout : layouts) {
    collision::Tree tree;
    constexpr Slot count = 20'000;
    for (Slot item = 0; item < count; ++item) tree.insert(item, layout(static_cast<float>(item)));
    ASSERT_TRUE(tree.is_sound());
    EXPECT_EQ(overlaps(tree, box_at({}, 1e7f)).size(), count);
    for (Slot item = 0; item < count; ++item) tree.remove(item);
    EXPECT_TRUE(tree.is_sound());
    EXPECT_TRUE(overlaps(tree, box_at({}, 1e7f)).empty());
  }
}

}  // namespace
}  // namespace plumb::testing::tree_test
