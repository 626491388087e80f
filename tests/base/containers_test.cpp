#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "base/slots.hpp"
#include "base/sort.hpp"
#include "base/text.hpp"
#include "state/body_pair_set.hpp"
#include "support/random.hpp"

namespace plumb::testing::containers_test {
namespace {

TEST(DisjointSets, EachRootIsTheLowestItemOfItsSet) {
  Random random(1);
  std::vector<Slot> parents(200);
  std::iota(parents.begin(), parents.end(), 0U);
  std::vector<Slot> lowest = parents;
  const auto parent = [&](Slot item) -> Slot& { return parents[item]; };
  for (int round = 0; round < 300; ++round) {
    const Slot a = random.below(parents.size());
    const Slot b = random.below(parents.size());
    join_sets(parent, a, b);
    const auto [kept, gone] = std::minmax({lowest[a], lowest[b]});
    std::ranges::replace(lowest, gone, kept);
    const Slot asked = random.below(parents.size());
    ASSERT_EQ(root_of(parent, asked), lowest[asked]);
  }
}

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

TEST(BodyPairSet, AgreesWithAnOrderedSetAndWritesAFewPagesForAChange) {
  Random random(5);
  BodyPairSet set;
  std::set<BodyPairKey> model;
  for (int round = 0; round < 20'000; ++round) {
    const auto id = static_cast<BodyId>(1 + random.below(100));
    const BodyPairKey key = body_pair_key(id, static_cast<BodyId>(101 + random.below(100)));
    ASSERT_EQ(set.contains(key), model.contains(key));
    if (model.insert(key).second) {
      set.insert(key);
    } else {
      set.erase(key);
      model.erase(key);
    }
  }
  ASSERT_EQ(set.keys(), std::vector(model.begin(), model.end()));

  const auto take_written_pages = [&] {
    std::size_t pages = 0;
    set.for_each_table([&](PagedBytes& table) {
      table.take_written_pages(PageReader::Hash, [&](std::uint32_t /*page*/) { ++pages; });
    });
    return pages;
  };
  take_written_pages();
  set.erase(model.extract(model.begin()).value());
  EXPECT_LT(take_written_pages(), 20U);

  for (std::uint32_t number = 1; number <= 100; ++number) {
    const auto id = static_cast<BodyId>(number);
    set.for_each_partner(id, [&](BodyId other) {
      EXPECT_EQ(model.erase(body_pair_key(id, other)), 1U);
      set.erase(body_pair_key(id, other));
    });
    EXPECT_FALSE(set.has_partners(id));
  }
  EXPECT_TRUE(model.empty() && set.empty());
  EXPECT_EQ(set.digest(), 0U);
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

TEST(ShellSort, AgreesWithTheLibrarysSort) {
  Random random(3);
  for (const std::size_t count : {0, 1, 2, 8, 9, 10, 33, 100, 5000}) {
    std::vector<std::uint32_t> items(count);
    for (std::uint32_t& item : items) item = random.below(1000);
    std::vector<std::uint32_t> expected = items;
    std::ranges::sort(expected, std::greater{});
    shell_sort(std::span(items), [](std::uint32_t item) { return ~item; });
    EXPECT_EQ(items, expected);
  }
}

TEST(Text, ADecimalIsWhatPrintfGives) {
  using Limits = std::numeric_limits<double>;
  std::vector<double> values{0,
                             -0.0,
                             1,
                             -1.5,
                             0.5,
                             2.5,
                             0.1,
                             1e-4,
                             9.9999999e-5,
                             1e-5,
                             100'000,
                             999'999.5,
                             1'000'005,
                             1'000'015,
                             1e6,
                             1e17,
                             1e100,
                             Limits::max(),
                             Limits::min(),
                             Limits::denorm_min(),
                             -Limits::infinity(),
                             Limits::quiet_NaN()};
  Random random(4);
  for (int round = 0; round < 200; ++round) {
    const double whole = random.below(1U << 30U);
    values.push_back(std::ldexp(whole, static_cast<int>(random.below(160)) - 100));
  }
  for (const double value : values) {
    for (const int digits : {1, 6, 9, 17}) {
      std::array<char, 32> expected{};
      std::snprintf(expected.data(), expected.size(), "%.*g", digits, value);
      EXPECT_EQ(decimal(value, digits), expected.data());
    }
  }
}

TEST(Text, APatternTakesTextsNumbersAndIdsInOrder) {
  enum class Id : std::uint8_t { Seven = 7 };
  EXPECT_EQ(fill_in("{}[{}]{}: {} {}",
                    {"a{}", 0U, std::string_view(), Id::Seven, ~std::uint64_t{0}, "spare"}),
            "a{}[0]: 7 18446744073709551615");
}

}  // namespace
}  // namespace plumb::testing::containers_test
