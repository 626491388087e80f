#pragma once

// Shared by the snapshot tests and the fuzzer, so it does without GoogleTest.

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "plumb/plumb.hpp"
#include "support/random.hpp"

namespace plumb::testing {

using Bytes = std::vector<std::byte>;

/// A small world, stepped `ticks` times, in which each field of format version 1 has an unusual
/// value somewhere.
World sample_world(int ticks);
/// Likewise for version 2: meshes, triggers, filters and joints.
World gameplay_world(int ticks);
/// For version 3: a character that rides a turning slab, one that dashes, and one that drops.
World character_world(int ticks);
/// For version 4: meshes in pieces, cones, scaled instances, and ground with materials and edits.
World shape_world(int ticks);

/// A small one of each kind of shape, and of each way to store one.
std::vector<Shape> shapes_to_cook();
/// A scaled compound that has each form of asset, and each option of a part.
CookedShape cooked_sample();

/// Changes a byte or a number behind the header.
void mutate(Bytes& bytes, Random& random);
/// For version 4: groups, bodies with no shape, and parts that have come and gone.
World parts_world(int ticks);

/// Makes the header's sizes and checksum fit the bytes, as a forger would.
Bytes resealed(Bytes bytes);

/// The same snapshot, as if the next simulation revision had written it.
Bytes from_other_revision(Bytes bytes);

struct Trial {
  bool loaded = false;
  std::string fault{};  ///< Empty if the engine did right.
};

/// Any bytes must be refused with a message and no change, or else give a world that steps alike
/// with and without SIMD, takes calls, and can always be loaded from its own snapshot.
Trial try_untrusted(std::span<const std::byte> bytes);
/// The same for `load_shape`, with a world that has the shape on each type of body.
Trial try_untrusted_shape(std::span<const std::byte> bytes);

}  // namespace plumb::testing
