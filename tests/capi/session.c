// A short game in C99. It prints its hash at every tick, and last its snapshot in hex.
// wasm.test.mjs makes the same calls to plumb.wasm.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "plumb/plumb.h"

static void check(PlumbStatus status, const PlumbError* error) {
  if (status == PLUMB_OK) return;
  fprintf(stderr, "%s\n", error->message);
  abort();
}

static void add_bodies(PlumbWorld* world) {
  PlumbError error;
  const PlumbVec3 corners[] = {
      {0, 0.5f, 0}, {0.5f, -0.25f, 0}, {-0.25f, -0.25f, 0.5f}, {-0.25f, -0.25f, -0.5f}};
  PlumbShape shapes[] = {
      {.size = sizeof *shapes, .kind = PLUMB_SHAPE_BOX, .half_extents = {0.5f, 0.25f, 0.375f}},
      {.size = sizeof *shapes, .kind = PLUMB_SHAPE_SPHERE, .radius = 0.375f},
      {.size = sizeof *shapes, .kind = PLUMB_SHAPE_CAPSULE, .radius = 0.25f, .half_height = 0.25f},
      {.size = sizeof *shapes, .kind = PLUMB_SHAPE_CONVEX_HULL, .count = 4, .points = corners},
      {.size = sizeof *shapes, .kind = PLUMB_SHAPE_COMPOUND, .count = 2},
  };
  PlumbPart parts[2];
  for (int index = 0; index < 2; ++index) {
    check(plumb_part_init(&parts[index], sizeof *parts, &error), &error);
    parts[index].shape = &shapes[index];
    parts[index].position.x = 0.5f * (float)index;
  }
  shapes[4].parts = parts;

  check(plumb_body_add_static_box(world, &(PlumbVec3){20, 1, 20}, &(PlumbVec3){0, -1, 0}, NULL,
                                  &error),
        &error);
  for (int index = 0; index < 20; ++index) {
    PlumbBodyDesc desc;
    check(plumb_body_desc_init(&desc, sizeof desc, &error), &error);
    desc.position =
        (PlumbVec3){(float)plumb_sin(index), (float)(index + 1), (float)plumb_cos(index)};
    desc.restitution = 0.25f;
    check(plumb_body_add(world, &desc, &shapes[index % 5], NULL, &error), &error);
  }
}

int main(void) {
  PlumbError error;
  PlumbWorld* world = NULL;
  check(plumb_world_create(NULL, NULL, &world, &error), &error);
  add_bodies(world);

  for (int tick = 0; tick < 150; ++tick) {
    uint64_t hash = 0;
    if (tick == 60)
      check(plumb_body_apply_knockback(world, 2, &(PlumbVec3){1, 0, 2}, 3, 2, 0, &error), &error);
    if (tick == 90) check(plumb_body_remove(world, 3, &error), &error);
    check(plumb_world_step(world, &error), &error);
    check(plumb_world_state_hash64(world, &hash, &error), &error);
    printf("%" PRIu64 "\n", hash);
  }

  uint8_t* bytes = NULL;
  size_t size = 0;
  check(plumb_world_snapshot(world, 0, &bytes, &size, &error), &error);
  for (size_t index = 0; index < size; ++index) printf("%02x", bytes[index]);
  plumb_free(bytes);
  check(plumb_world_destroy(&world, &error), &error);
  return 0;
}
