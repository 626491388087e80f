#include <gtest/gtest.h>

#include <map>
#include <set>
#include <vector>

#include "base/slot_map.hpp"
#include "base/slot_set.hpp"
#include "support/random.hpp"

namespace plumb::testing {
namespace {

TEST(SlotMap, AgreesWithAnOrderedMap) {
  Random random(1);
  SlotMap map;
  std::map<std::uint64_t, Slot> model;
  for (Slot round = 0; round < 50'000; ++round) {
    const std::uint64_t key = std::uint64_t{random.below(700)} << (round % 3 * 16);
    const auto found = model.find(key);
    ASSERT_EQ(map.find(key), found == model.end() ? no_slot : found->second);
    if (found == model.end()) {
      map.insert(key, round);
      model[key] = round;
    } else {
      map.erase(key);
      model.erase(found);
    }
    ASSERT_EQ(map.size(), model.size());
  }
}

TEST(SlotSet, AgreesWithAnOrderedSet) {
  Random random(2);
  SlotSet set;
  std::set<Slot> model;
  Buffer<Slot> listed;
  for (int round = 0; round < 3000; ++round) {
    const Slot slot = random.below(500);
    ASSERT_EQ(set.contains(slot), model.contains(slot));
    if (random.chance(0.6f)) {
      set.insert(slot);
      model.insert(slot);
    } else {
      set.erase(slot);
      model.erase(slot);
    }
    set.list(listed);
    ASSERT_EQ(std::set(listed.begin(), listed.end()), model);
    ASSERT_EQ(set.count(), model.size());
  }
}

TEST(PagedTable, TellsEachWrittenPageOnce) {
  PagedTable<int> table;
  table.grow_to(100 * page_records);
  const auto written = [&] {
    std::vector<std::uint32_t> pages;
    table.take_written_pages(PageReader::Hash, [&](std::uint32_t page) { pages.push_back(page); });
    return pages;
  };
  EXPECT_EQ(written().size(), 100U);
  EXPECT_TRUE(written().empty());

  table.edit(70 * page_records + 5) = 1;
  table.edit(3 * page_records) = 2;
  table.touch(4 * page_records - 1);
  EXPECT_EQ(written(), (std::vector<std::uint32_t>{3, 70}));
  EXPECT_TRUE(written().empty());
}

}  // namespace
}  // namespace plumb::testing
