// The runner from strict C99. Its rules are tested in C++, and through this interface in
// JavaScript.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "plumb/scene/runner.h"

#define EXPECT(condition) expect(condition, #condition)

static void expect(int holds, const char* condition) {
  if (holds) return;
  (void)fprintf(stderr, "failed: %s\n", condition);
  abort();
}

static uint32_t heard = 0;

static void note_hit(void* context, const PlumbHookCall* call) {
  if (call->entity == PLUMB_NO_ENTITY) heard |= 1U << call->hook;
  if (call->hook == PLUMB_HOOK_COLLISION_ENTER) *(PlumbEntity*)context = call->other;
}

int main(void) {
  PlumbRunner* runner = NULL;
  PlumbEntity floor = 0, ball = 0, hit = PLUMB_NO_ENTITY;
  PlumbPlacement place = {.position = {0, 3, 0}, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
  const char* falling = "{\"rigidBody\": {}, \"collider\": {\"shapes\": [{\"sphere\": 0}]}}";
  const char* fixed = "{\"collider\": {\"shapes\": [{\"box\": [9, 1, 9]}]}}";
  const double radius[2] = {0.5, 0};
  const PlumbPlacement* written = NULL;
  PlumbWorld* world = NULL;
  PlumbWorldInfo info = {.size = sizeof(info)};
  uint32_t count = 0;

  EXPECT(plumb_runner_start(NULL, NULL) == PLUMB_BAD_ARGUMENT);
  EXPECT(plumb_runner_create(note_hit, &hit, &runner, NULL) == PLUMB_OK);
  EXPECT(plumb_entity_create(runner, PLUMB_NO_ENTITY, &floor, NULL) == PLUMB_OK);
  EXPECT(plumb_entity_create(runner, PLUMB_NO_ENTITY, &ball, NULL) == PLUMB_OK);
  EXPECT(plumb_entity_destroy(runner, 99, NULL) == PLUMB_UNKNOWN_ID);
  EXPECT(plumb_entity_set(runner, ball, falling, radius, 2, NULL) == PLUMB_BAD_ARGUMENT);
  EXPECT(plumb_entity_set(runner, ball, falling, NULL, 0, NULL) == PLUMB_BAD_ARGUMENT);
  EXPECT(strstr(plumb_runner_message(runner), "collider.shapes[0].sphere") != NULL);
  EXPECT(plumb_entity_set(runner, ball, falling, radius, 1, NULL) == PLUMB_OK);
  EXPECT(plumb_entity_set(runner, floor, fixed, NULL, 0, NULL) == PLUMB_OK);
  EXPECT(plumb_entity_set_scripted(runner, ball, 1, NULL) == PLUMB_OK);
  place.entity = ball;
  EXPECT(plumb_runner_place(runner, &place, 1, NULL) == PLUMB_OK);

  EXPECT(plumb_runner_set_hooks(runner, 1U << PLUMB_HOOK_ERROR, NULL) == PLUMB_BAD_ARGUMENT);
  EXPECT(plumb_runner_set_hooks(runner, 1U << PLUMB_HOOK_PHYSICS, NULL) == PLUMB_OK);
  EXPECT(plumb_runner_start(runner, NULL) == PLUMB_OK);
  for (int frame = 0; frame < 90; ++frame) {
    EXPECT(plumb_runner_frame(runner, 1.0 / 60, NULL) == PLUMB_OK);
  }
  EXPECT(heard == 1U << PLUMB_HOOK_PHYSICS);
  EXPECT(plumb_runner_take_written(runner, &written, &count, NULL) == PLUMB_OK);
  EXPECT(hit == floor && count == 1 && written->entity == ball);
  EXPECT(written->position.y > 1.48f && written->position.y < 1.51f);
  EXPECT(plumb_runner_world(runner, &world, NULL) == PLUMB_OK);
  EXPECT(plumb_world_info(world, &info, NULL) == PLUMB_OK && info.tick == 90);
  EXPECT(plumb_runner_destroy(&runner, NULL) == PLUMB_OK && runner == NULL);
  return 0;
}
