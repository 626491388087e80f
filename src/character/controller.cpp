#include "character/controller.hpp"

#include <algorithm>

#include "character/motor.hpp"
#include "character/pushing.hpp"
#include "plumb/limits.hpp"

namespace plumb {

void begin_drop(const Tables& tables, CharacterState& state) {
  if (state.ground_body == BodyId::None) return;
  const Slot ground = tables.bodies.find(state.ground_body);
  if (ground != no_slot && tables.bodies.info[ground].one_way) state.dropping = true;
}

Controller::Controller(const Arena& arena, Scratch& scratch, Slot body, Character& character)
    : arena_(arena),
      scratch_(scratch),
      body_(body),
      character_(character),
      state_(character.state),
      ride_(ride_of(arena.tables, body, character.state, arena.dt)) {
  scratch.bumps.clear();
}

void Controller::start(const Vec3& travel) {
  mover_.emplace(arena_, scratch_.mover, body_, character_, ride_, travel);
}

void Controller::look() { start({}); }

Vec3 Controller::position() const {
  const Vec3 edge = splat(tuning::world_edge);
  return flushed(clamp(mover_->origin() + mover_->moved(), -edge, edge));
}

void Controller::turn_with_ground() {
  if (vector_part(ride_.turn) == Vec3{} || character_.options.lock_z) return;
  const Vec3 turned = level_part(rotate(ride_.turn, {state_.facing_x, 0, state_.facing_z}));
  if (length_squared(turned) < 0.01f) return;
  const Vec3 facing = flushed(normalized(turned));
  state_.facing_x = facing.x;
  state_.facing_z = facing.z;
}

Vec3 Controller::belt_velocity(const Footing& footing) const {
  const Vec3& own = arena_.tables.colliders.info[footing.touch.collider].surface_velocity;
  return own == Vec3{} ? own : rotate(arena_.tables.bodies.pose[footing.touch.body].rotation, own);
}

Vec3 Controller::ground_velocity(const Footing& footing) const {
  const Slot ground = footing.touch.body;
  Vec3 velocity = velocity_at(arena_.tables, ground, position());
  if (ground == ride_.body && !arena_.tables.bodies.status[ground].awake) {
    const Vec3 reposed = mover_->ride().shift * (1 / arena_.dt);
    velocity = length(reposed) <= tuning::max_reposed_speed ? reposed : Vec3{};
  }
  velocity += belt_velocity(footing);
  if (character_.options.lock_z) velocity.z = 0;
  return limited(velocity, limits::max_speed);
}

Bump Controller::bump_into(const Touch& hit, const Vec3& velocity) const {
  const Tables& tables = arena_.tables;
  Bump bump{hit, 0, 0};
  Vec3& point = bump.touch.point;
  point += mover_->origin();
  const bool pushes = (hit.traits & trait::dynamic) != 0 && character_.options.push_bodies &&
                      hit.body != ride_.body && !mover_->is_walkable(hit.normal);
  if (pushes && abs(hit.normal.y) < 0.05f) {
    // Its side lies along a face, so it pushes as near the centre of mass as both reach.
    const Slot own = tables.bodies.info[body_].first_collider;
    const float half_height = tables.colliders.shape[own].half_extents.y;
    const float middle = position().y;
    const float wanted = tables.bodies.pose[hit.body].center.y;
    const ColliderBounds& bounds = tables.colliders.bounds[hit.collider];
    point.y = clamp(clamp(wanted, middle - half_height, middle + half_height), bounds.lower.y,
                    bounds.upper.y);
  }
  bump.speed = flushed(max(dot(velocity_at(tables, hit.body, point) - velocity, hit.normal), 0.0f));
  const auto is_pushed = [&](const Bump& old) {
    return old.touch.body == hit.body && old.impulse > 0;
  };
  if (pushes && std::ranges::none_of(scratch_.bumps, is_pushed)) {
    const PushPoint at(tables.bodies, hit.body, point, -hit.normal);
    bump.impulse = flushed(push_impulse(character_.options, at, bump.speed, arena_.dt));
  }
  return bump;
}

// Returns what is left of a velocity, which is measured against `frame`. What gives way, or is on
// its way already, takes only as much as it must: following a crate would stutter otherwise.
Vec3 Controller::meet_hits(const Vec3& velocity, const Vec3& frame) {
  Vec3 left = mover_->walls().slide(level_part(velocity));
  left.y = mover_->hit_ceiling() ? min(velocity.y, 0.0f) : velocity.y;
  if (mover_->held()) left.y = max(left.y, 0.0f);
  for (const Touch& hit : mover_->hits()) {
    const Bump bump = bump_into(hit, velocity + frame);
    scratch_.bumps.push_back(bump);
    if (mover_->is_walkable(hit.normal)) continue;
    const Vec3& point = bump.touch.point;
    float retreat = dot(frame - velocity_at(arena_.tables, hit.body, point), hit.normal);
    if (bump.impulse > 0) {
      retreat +=
          bump.impulse * PushPoint(arena_.tables.bodies, hit.body, point, -hit.normal).mobility();
    }
    if (retreat <= 0) continue;
    const Vec3 part =
        hit.normal.y <= -tuning::ceiling_cosine ? Vec3{0, hit.normal.y, 0} : level_part(hit.normal);
    const float share = length(part);
    if (share < 0.01f) continue;
    const Vec3 ahead = part * (-1 / share);
    left += ahead * max(min(dot(velocity, ahead), retreat / share) - dot(left, ahead), 0.0f);
  }
  return left;
}

// `velocity` is measured as the state's is before this.
void Controller::stand(const std::optional<Footing>& footing, const Vec3& velocity) {
  state_.velocity = limited(velocity, limits::max_speed);
  state_.dropping = !footing && mover_->is_dropping();
  if (!footing) return leave_ground(state_);
  const Bodies& bodies = arena_.tables.bodies;
  const Slot ground = footing->touch.body;
  state_.platform_velocity = ground_velocity(*footing);
  const Vec3 own = state_.grounded ? velocity : velocity - state_.platform_velocity;
  state_.velocity = limited(level_part(own), limits::max_speed);
  state_.grounded = true;
  state_.jumping = false;
  state_.ground_normal = flushed(footing->normal);
  state_.ground_body = bodies.info[ground].id;
  state_.ground_position = bodies.motion[ground].origin;
  const Quat& rotation = bodies.pose[ground].rotation;
  state_.ground_rotation = {flushed(rotation.x), flushed(rotation.y), flushed(rotation.z),
                            flushed(rotation.w)};
}

CharacterReport Controller::drive(const CharacterInput& input) {
  const float dt = arena_.dt;
  const Drive own =
      run_motor(character_.options, state_, input, arena_.tables.globals->gravity.y, dt);
  // On the ground, the ride adds the platform's share.
  const Vec3 kept = state_.grounded ? Vec3{} : state_.platform_velocity;
  Vec3 velocity = limited(own.velocity + kept, limits::max_speed);
  if (character_.options.lock_z) velocity.z = 0;
  Vec3 displacement =
      limited(Vec3{velocity.x, own.rise + kept.y, velocity.z} * dt, limits::max_coordinate);
  start(displacement);

  // Above a rising lift it keeps up before it looks, or the lift would seem to have caught it.
  const float lift = max(min(displacement.y, kept.y * dt), 0.0f);
  displacement.y -= lift;
  const bool rises = displacement.y > 0;
  mover_->arrive(lift, rises);
  if (const std::optional<Footing>& footing = mover_->footing(); footing && state_.grounded) {
    state_.platform_velocity = ground_velocity(*footing);
    displacement += level_part(belt_velocity(*footing)) * dt;
  }
  mover_->move(displacement);

  if (state_.grounded && mover_->footing() && !rises) velocity.y = 0;
  velocity = meet_hits(velocity, state_.grounded ? state_.platform_velocity : Vec3{});
  if (mover_->hit_ceiling()) state_.jumping = false;
  if (!state_.grounded) {
    state_.platform_velocity =
        flushed(mover_->walls().slide(level_part(kept)) + straight_up * kept.y);
  }
  stand(rises ? std::nullopt : mover_->footing(), velocity);
  return {.jumped = own.jumped, .dashed = own.dashed};
}

// With no motor, its velocity is what the game's own moves have made it.
void Controller::follow_ground() {
  start({});
  mover_->arrive(0, position().y > character_.trail.y && !state_.grounded);
  const std::optional<Footing>& footing = mover_->footing();
  if (footing && state_.grounded) mover_->move(level_part(belt_velocity(*footing)) * arena_.dt);
  leave_ground(state_);
  const Vec3 velocity = (position() - character_.trail) * (1 / arena_.dt);
  stand(footing, limited(velocity, limits::max_speed));
}

CharacterReport Controller::tick(const CharacterInput& input) {
  const bool was_grounded = state_.grounded;
  if (input.drop) begin_drop(arena_.tables, state_);
  turn_with_ground();
  CharacterReport report;
  if (character_.options.motor) {
    report = drive(input);
  } else {
    follow_ground();
  }
  report.id = character_.options.id;
  report.grounded = state_.grounded;
  report.landed = state_.grounded && !was_grounded;
  report.hit_ceiling = mover_->hit_ceiling();
  report.ground_normal = state_.ground_normal;
  return report;
}

void Controller::move(const Vec3& displacement) {
  turn_with_ground();
  start(displacement);
  mover_->arrive(0, displacement.y > 0);
  mover_->move(displacement);
  Vec3 velocity = limited(displacement * (1 / arena_.dt), limits::max_speed);
  if (state_.grounded) velocity.y = max(velocity.y, 0.0f);
  meet_hits(velocity, state_.grounded ? state_.platform_velocity : Vec3{});
  stand(mover_->footing(), state_.velocity);
}

}  // namespace plumb
