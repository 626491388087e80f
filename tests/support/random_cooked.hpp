#pragma once

// One draw per statement: the order of a call's arguments differs between compilers.

#include "support/props.hpp"
#include "support/random_shapes.hpp"

namespace plumb::testing {

/// Two blocks in an L, which is the least mesh that needs pieces.
inline TriangleMesh bracket() {
  std::vector<Corners> blocks = block({0.4f, 0.1f, 0.2f}, {});
  add_part(blocks, block({0.1f, 0.3f, 0.15f}, {0.25f, 0.3f, 0}));
  return soup_of(blocks);
}

/// With a hole, and cells that are icy, bouncy or conveyors.
inline HeightField random_varied_terrain(Random& random, std::uint32_t cells) {
  HeightField field = random_terrain(random, cells);
  field.materials = {{.friction = 0.05f},
                     {.restitution = 0.5f},
                     {.rolling_resistance = 0.1f, .surface_velocity = Vec3{1, 0, 0}}};
  for (std::uint32_t cell = 0; cell < cells * cells; ++cell) {
    field.material_indices.push_back(static_cast<std::uint8_t>(random.below(3)));
  }
  field.holes = {random.below(cells * cells)};
  return field;
}

/// Adds a cone, a mesh in pieces or varied ground, any of them scaled, or edits some ground.
inline void random_shape_call(World& world, Random& random) {
  if (random.chance(0.4f)) {
    HeightPatch patch{.row = 1, .column = random.below(3), .rows = 2, .columns = 2};
    for (int sample = 0; sample < 4; ++sample) patch.heights.push_back(random.between(-0.3f, 0.2f));
    for (const BodyId id : world.body_ids()) (void)world.set_heights(id, patch);
    return;
  }
  BodyDesc desc{.shape = bracket(), .position = random.vector(-1, 1) + Vec3{0, 2, 0}};
  if (random.chance(0.3f)) {
    desc.type = random.chance(0.7f) ? BodyType::Static : BodyType::Kinematic;
    desc.shape = random_varied_terrain(random, 4);
    desc.position.y = 0.5;
  } else if (random.chance(0.3f)) {
    desc.shape = Cone{0.3f, 0.25f};
  }
  if (random.chance(0.5f)) desc.shape = cook_shape(desc.shape)->scaled(random.vector(0.7f, 1.3f));
  world.add_body(desc).value();
}

}  // namespace plumb::testing
