// Written from include/plumb/scene/runner.h by js/tools/abi.mjs.

export interface Exports {
  plumb_runner_host_hook(): number;
  plumb_runner_settings_init(settings: number, size: number, error: number): number;
  plumb_runner_create(hook: number, context: number, runner: number, error: number): number;
  plumb_runner_destroy(runner: number, error: number): number;
  plumb_runner_configure(runner: number, settings: number, error: number): number;
  plumb_runner_message(runner: number): number;
  plumb_runner_prewarm(runner: number, error: number): number;
  plumb_runner_start(runner: number, error: number): number;
  plumb_runner_frame(runner: number, dt: number, error: number): number;
  plumb_runner_step(runner: number, error: number): number;
  plumb_runner_stop(runner: number, error: number): number;
  plumb_runner_sync_collider_poses(runner: number, error: number): number;
  plumb_runner_info(runner: number, info: number, error: number): number;
  plumb_runner_set_time_scale(runner: number, scale: number, error: number): number;
  plumb_runner_world(runner: number, world: number, error: number): number;
  plumb_runner_save(runner: number, checkpoint: number, error: number): number;
  plumb_runner_restore(runner: number, checkpoint: number, error: number): number;
  plumb_runner_checkpoint_destroy(checkpoint: number, error: number): number;
  plumb_runner_debug_lines(runner: number, lines: number, count: number, error: number): number;
  plumb_runner_load(runner: number, bytes: number, size: number, name: number, json: number, jsonSize: number, error: number): number;
  plumb_entity_create(runner: number, former: number, entity: number, error: number): number;
  plumb_entity_destroy(runner: number, entity: number, error: number): number;
  plumb_entity_set_parent(runner: number, entity: number, parent: number, error: number): number;
  plumb_entity_set_name(runner: number, entity: number, name: number, error: number): number;
  plumb_entity_set_bounds(runner: number, entity: number, center: number, halfExtents: number, error: number): number;
  plumb_entity_set(runner: number, entity: number, json: number, numbers: number, count: number, error: number): number;
  plumb_entity_set_scripted(runner: number, entity: number, scripted: number, error: number): number;
  plumb_runner_place(runner: number, placements: number, count: number, error: number): number;
  plumb_runner_take_written(runner: number, placements: number, count: number, error: number): number;
  plumb_registry_add(runner: number, entity: number, body: number, collider: number, error: number): number;
  plumb_registry_get(runner: number, entity: number, entry: number, error: number): number;
  plumb_registry_get_by_collider(runner: number, body: number, collider: number, entry: number, error: number): number;
  plumb_registry_entity_of(runner: number, body: number, entity: number, error: number): number;
  plumb_registry_remove(runner: number, entity: number, hadBody: number, error: number): number;
  plumb_registry_entries(runner: number, entries: number, capacity: number, count: number, error: number): number;
  plumb_registry_clear(runner: number, error: number): number;
  plumb_script_push(runner: number, entity: number, push: number, vector: number, point: number, error: number): number;
  plumb_script_velocity(runner: number, entity: number, angular: number, velocity: number, error: number): number;
  plumb_script_move_and_slide(runner: number, entity: number, displacement: number, move: number, hits: number, error: number): number;
  plumb_script_set_input(runner: number, entity: number, input: number, error: number): number;
  plumb_script_report(runner: number, entity: number, report: number, error: number): number;
  plumb_script_raycast(runner: number, entity: number, origin: number, direction: number, maxDistance: number, options: number, hit: number, object: number, error: number): number;
  plumb_script_ragdoll(runner: number, entity: number, on: number, impulse: number, point: number, error: number): number;
  plumb_script_is_ragdoll(runner: number, entity: number, on: number, error: number): number;
  plumb_script_debug_line(runner: number, entity: number, from: number, to: number, color: number, error: number): number;
}

export const enum R {
  NO_ENTITY = 4294967295,
  HOOK_FIXED_UPDATE = 0,
  HOOK_UPDATE = 1,
  HOOK_COLLISION_ENTER = 2,
  HOOK_COLLISION_EXIT = 3,
  HOOK_TRIGGER_ENTER = 4,
  HOOK_TRIGGER_EXIT = 5,
  HOOK_PRE_PHYSICS = 6,
  HOOK_PHYSICS = 7,
  HOOK_POST_PHYSICS = 8,
  HOOK_ERROR = 9,
  PUSH_VELOCITY = 0,
  PUSH_ANGULAR_VELOCITY = 1,
  PUSH_IMPULSE = 2,
  PUSH_ANGULAR_IMPULSE = 3,
  PUSH_FORCE = 4,
  PUSH_TORQUE = 5,
}

export const enum PlumbEntityEvent {
  a = 0,
  b = 4,
  event = 8,
  sizeof = 64,
}

export const enum PlumbHookCall {
  hook = 0,
  entity = 4,
  other = 8,
  dt = 12,
  contact = 16,
  events = 72,
  eventCount = 76,
  messageSize = 80,
  message = 84,
  sizeof = 88,
}

export const enum PlumbRunnerSettings {
  size = 0,
  fixedClock = 4,
  fixedRate = 8,
  maxStepsPerFrame = 12,
  twoD = 16,
  gravity = 20,
  sleep = 32,
  substepRate = 36,
  interpolate = 40,
  briefContacts = 44,
  sizeof = 48,
}

export const enum PlumbRunnerInfo {
  size = 0,
  alpha = 4,
  tick = 8,
  stepCount = 16,
  timeScale = 24,
  sizeof = 32,
}

export const enum PlumbColoredLine {
  from = 0,
  to = 12,
  color = 24,
  sizeof = 28,
}

export const enum PlumbPlacement {
  entity = 0,
  position = 4,
  rotation = 16,
  scale = 32,
  sizeof = 44,
}

export const enum PlumbBodyEntry {
  entity = 0,
  body = 4,
  collider = 8,
  sizeof = 12,
}
