// A short game in C99. At every tick it prints its hash and what two queries hit, and last its
// snapshot. session.test.mjs makes the same calls to plumb.wasm.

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
      {.size = sizeof *shapes,
       .kind = PLUMB_SHAPE_CYLINDER,
       .radius = 0.375f,
       .half_height = 0.25f},
      {.size = sizeof *shapes,
       .kind = PLUMB_SHAPE_ROUND_BOX,
       .half_extents = {0.5f, 0.25f, 0.375f},
       .radius = 0.125f},
  };
  PlumbPart parts[2];
  for (int index = 0; index < 2; ++index) {
    check(plumb_part_init(&parts[index], sizeof *parts, &error), &error);
    parts[index].shape = &shapes[index];
    parts[index].position.x = 0.5f * (float)index;
  }
  shapes[4].parts = parts;

  check(plumb_body_add_static_box(world, &(PlumbVec3){20, 1, 20}, &(PlumbPosition){0, -1, 0}, NULL,
                                  &error),
        &error);
  for (int index = 0; index < 20; ++index) {
    PlumbBodyDesc desc;
    check(plumb_body_desc_init(&desc, sizeof desc, &error), &error);
    desc.position = (PlumbPosition){plumb_sin(index), index + 1, plumb_cos(index)};
    desc.restitution = 0.25f;
    check(plumb_body_add(world, &desc, &shapes[index % 7], NULL, &error), &error);
  }
}

// Bodies 22 to 24: a low roof, hills beside it, and a trigger above.
static void add_level(PlumbWorld* world) {
  PlumbError error;
  const PlumbVec3 vertices[] = {{-2, 0, -2}, {0, 0, -2}, {0, 0, 2}, {-2, 0, 2}, {-1, 0.25f, 0}};
  const uint32_t indices[] = {0, 4, 1, 1, 4, 2, 2, 4, 3, 3, 4, 0};
  const float heights[] = {0, 0.25f, 0, 0.125f, 0, 0.25f};
  const PlumbShape mesh = {.size = sizeof mesh,
                           .kind = PLUMB_SHAPE_TRIANGLE_MESH,
                           .count = 5,
                           .points = vertices,
                           .index_count = 12,
                           .indices = indices};
  const PlumbShape field = {.size = sizeof field,
                            .kind = PLUMB_SHAPE_HEIGHT_FIELD,
                            .count = 6,
                            .heights = heights,
                            .rows = 2,
                            .columns = 3,
                            .field_size = {2, 1, 4}};
  const PlumbShape ball = {.size = sizeof ball, .kind = PLUMB_SHAPE_SPHERE, .radius = 1};
  PlumbBodyDesc desc;
  check(plumb_body_desc_init(&desc, sizeof desc, &error), &error);
  desc.type = PLUMB_BODY_STATIC;
  check(plumb_body_add(world, &desc, &mesh, NULL, &error), &error);
  desc.position.x = 1;
  check(plumb_body_add(world, &desc, &field, NULL, &error), &error);
  check(plumb_body_add_trigger(world, &ball, &(PlumbPosition){0, 4, 0}, NULL, &error), &error);
}

// One of each kind, between neighbours. The hinge has a motor.
static void add_joints(PlumbWorld* world) {
  PlumbError error;
  PlumbJointMotor motor;
  check(plumb_joint_motor_init(&motor, sizeof motor, &error), &error);
  motor.velocity = 2;
  motor.max_force = 1;
  for (uint32_t kind = PLUMB_JOINT_FIXED; kind <= PLUMB_JOINT_ROPE; ++kind) {
    PlumbJointDesc desc;
    check(plumb_joint_desc_init(&desc, sizeof desc, &error), &error);
    desc.kind = kind;
    desc.a = 4 + 2 * kind;
    desc.b = 5 + 2 * kind;
    if (kind == PLUMB_JOINT_SPRING) desc.stiffness = 5;
    if (kind < PLUMB_JOINT_SPRING) {
      desc.flags = PLUMB_JOINT_HAS_AT;
      desc.at.y = desc.a;
    }
    check(plumb_joint_add(world, &desc, kind == PLUMB_JOINT_HINGE ? &motor : NULL, NULL, &error),
          &error);
  }
}

static void print_bytes(const void* bytes, size_t size) {
  for (size_t index = 0; index < size; ++index) printf("%02x", ((const uint8_t*)bytes)[index]);
}

static void print_hits(const PlumbWorld* world) {
  PlumbError error;
  const PlumbPosition from = {-1, 9, 0.5};
  const PlumbVec3 down = {0.125f, -1, 0};
  const PlumbShape ball = {.size = sizeof ball, .kind = PLUMB_SHAPE_SPHERE, .radius = 0.25f};
  PlumbHit hits[2];
  check(plumb_world_raycast(world, &from, &down, 20, NULL, &hits[0], sizeof *hits, &error), &error);
  check(
      plumb_world_shape_cast(world, &ball, &from, &down, 20, NULL, &hits[1], sizeof *hits, &error),
      &error);
  print_bytes(hits, sizeof hits);
}

int main(void) {
  PlumbError error;
  PlumbWorld* world = NULL;
  check(plumb_world_create(NULL, NULL, &world, &error), &error);
  add_bodies(world);
  add_level(world);
  add_joints(world);

  for (int tick = 0; tick < 150; ++tick) {
    uint64_t hash = 0;
    if (tick == 60)
      check(plumb_body_apply_knockback(world, 2, &(PlumbPosition){1, 0, 2}, 3, 2, 0, &error),
            &error);
    if (tick == 90) check(plumb_body_remove(world, 3, &error), &error);
    check(plumb_world_step(world, &error), &error);
    check(plumb_world_state_hash64(world, &hash, &error), &error);
    printf("%" PRIu64 " ", hash);
    print_hits(world);
    printf("\n");
  }

  uint8_t* bytes = NULL;
  size_t size = 0;
  check(plumb_world_snapshot(world, 0, &bytes, &size, &error), &error);
  print_bytes(bytes, size);
  plumb_free(bytes);
  check(plumb_world_destroy(&world, &error), &error);
  return 0;
}
