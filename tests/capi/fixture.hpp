#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <string_view>

#include "plumb/plumb.h"

namespace plumb::testing {

/// A struct of zeros, but for its size.
template <class Struct>
Struct sized() {
  Struct value{};
  value.size = sizeof(value);
  return value;
}

/// A world with a floor, which is body 1.
class CWorld : public ::testing::Test {
 protected:
  CWorld() {
    const PlumbVec3 half_extents{20, 1, 20};
    const PlumbVec3 position{0, -1, 0};
    ok(plumb_world_create(nullptr, nullptr, &world, &error));
    ok(plumb_body_add_static_box(world, &half_extents, &position, nullptr, &error));
    ok(plumb_body_desc_init(&desc, sizeof(desc), &error));
    shape.half_extents = {0.5f, 0.5f, 0.5f};
  }
  void TearDown() override { ok(plumb_world_destroy(&world, &error)); }

  void ok(PlumbStatus status) const { EXPECT_EQ(status, PlumbStatus{PLUMB_OK}) << error.message; }

  void refused(PlumbStatus status, std::string_view words,
               PlumbStatus code = PLUMB_BAD_ARGUMENT) const {
    EXPECT_EQ(status, code) << words;
    EXPECT_EQ(error.code, code) << words;
    EXPECT_NE(std::string_view(error.message).find(words), std::string_view::npos)
        << error.message << " lacks " << words;
  }

  PlumbStatus add() { return plumb_body_add(world, &desc, &shape, &id, &error); }

  std::uint64_t hash_of(const PlumbWorld* other) {
    std::uint64_t found = 0;
    ok(plumb_world_state_hash64(other, &found, &error));
    return found;
  }
  std::uint64_t hash() { return hash_of(world); }

  PlumbError error{};
  PlumbWorld* world = nullptr;
  PlumbBodyDesc desc{};
  PlumbShape shape = sized<PlumbShape>();
  PlumbBodyId id = 0;
};

}  // namespace plumb::testing
