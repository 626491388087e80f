#pragma once

// One draw per statement: the order of a call's arguments differs between compilers.

#include "plumb/plumb.hpp"
#include "support/random.hpp"

namespace plumb::testing {

/// One of a few clouds, so that bodies share hulls.
inline ConvexHull random_rock(Random& random) {
  Random points(random.below(6));
  ConvexHull rock;
  for (int count = 0; count < 14; ++count) rock.points.push_back(points.direction() * 0.45f);
  return rock;
}

/// One of a few closed meshes with eight faces.
inline TriangleMesh random_gem(Random& random) {
  const Vec3 size = Random(random.below(3)).vector(0.25f, 0.6f);
  return {{{size.x, 0, 0},
           {-size.x, 0, 0},
           {0, size.y, 0},
           {0, -size.y, 0},
           {0, 0, size.z},
           {0, 0, -size.z}},
          {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5}};
}

/// Rough ground about y = 0 with this many cells of 1 m each way, and a high rim.
inline HeightField random_terrain(Random& random, std::uint32_t cells) {
  const auto side = static_cast<float>(cells);
  HeightField field{cells + 1, cells + 1, {}, {side, 1, side}};
  for (std::uint32_t row = 0; row <= cells; ++row) {
    for (std::uint32_t column = 0; column <= cells; ++column) {
      const bool rim = row % cells == 0 || column % cells == 0;
      field.heights.push_back(rim ? 4 : random.between(-0.4f, 0));
    }
  }
  return field;
}

template <class Variant>
Variant random_convex(Random& random) {
  switch (random.below(7)) {
    case 0: return Box{random.vector(0.15f, 0.4f)};
    case 1: return Sphere{random.between(0.2f, 0.4f)};
    case 2: return Capsule{random.between(0.1f, 0.3f), random.between(0.12f, 0.22f)};
    case 3: return RoundBox{random.vector(0.15f, 0.4f), random.between(0.02f, 0.15f)};
    case 4: return Cylinder{random.between(0.1f, 0.3f), random.between(0.15f, 0.35f)};
    case 5: return random_gem(random);
    default: return random_rock(random);
  }
}

inline Shape random_shape(Random& random) {
  if (!random.chance(0.15f)) return random_convex<Shape>(random);
  Compound compound;
  for (std::uint32_t left = 2 + random.below(3); left > 0; --left) {
    compound.parts.push_back({.shape = random_convex<PartShape>(random),
                              .position = random.vector(-0.3f, 0.3f),
                              .rotation = random.rotation(),
                              .density = random.between(0.5f, 3)});
    if (random.chance(0.1f)) compound.parts.back().sensor = true;
  }
  return compound;
}

}  // namespace plumb::testing
