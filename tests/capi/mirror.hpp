#pragma once

// Each call from C must do what its namesake in C++ does, to the bit.

#include <array>
#include <bit>

#include "capi/fixture.hpp"
#include "plumb/plumb.hpp"

namespace plumb::testing {

template <class C, class Cpp>
bool same_bits(const C& c, const Cpp& cpp) {
  using Bytes = std::array<std::byte, sizeof(C)>;
  return std::bit_cast<Bytes>(c) == std::bit_cast<Bytes>(cpp);
}

/// The world of `CWorld`, and a twin that is driven from C++.
class CMirror : public CWorld {
 protected:
  CMirror() { twin.add_static_box({20, 1, 20}, {0, -1, 0}).value(); }

  /// Takes the outcomes of one call to each world.
  template <class Value>
  void both(PlumbStatus status, const Result<Value>& result) {
    ok(status);
    EXPECT_TRUE(result.ok()) << result.error().message;
    EXPECT_EQ(hash(), twin.state_hash64()) << "in call " << calls;
    ++calls;
  }

  void add_cube(float height) {
    desc.position = {0, height, 0};
    both(add(), twin.add_body({.shape = Box{{0.5f, 0.5f, 0.5f}}, .position = {0, height, 0}}));
  }

  void step(int count) {
    for (; count > 0; --count) both(plumb_world_step(world, &error), Result(twin.step()));
  }

  /// Gives the twin all that was built from C.
  void copy_to_twin() {
    std::uint8_t* bytes = nullptr;
    std::size_t size = 0;
    ok(plumb_world_snapshot(world, 0, &bytes, &size, &error));
    twin.load(std::as_bytes(std::span(bytes, size))).value();
    plumb_free(bytes);
  }

  template <class Out, class Value>
  void expect_read(PlumbStatus (*get)(const PlumbWorld*, PlumbBodyId, Out*, PlumbError*),
                   const Value& expected) {
    Out found{};
    ok(get(world, id, &found, &error));
    EXPECT_TRUE(same_bits(found, expected)) << "in call " << calls;
    ++calls;
  }

  World twin;
  int calls = 0;
};

}  // namespace plumb::testing
