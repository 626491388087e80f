#include "kinds/characters/controller/controller.hpp"

#include <algorithm>

#include "collision/broad/collider_bounds.hpp"
#include "kinds/characters/controller/motor.hpp"
#include "kinds/characters/controller/pushing.hpp"
#include "plumb/limits.hpp"

namespace plumb::characters {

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
      last_platform_velocity_(character.state.platform_velocity),
      ride_(ride_of(arena.world, body, character.state, arena.dt)) {
  scratch.bumps.clear();
}

void Controller::start(const Vec3& travel) {
  mover_.emplace(arena_, scratch_.mover, body_, character_, ride_, travel);
}

void Controller::look() { start({}); }

Position Controller::position() const { return confined(mover_->origin() + mover_->moved()); }

void Controller::turn_with_ground() {
  if (!character_.options.lock_z) turn_facing(state_, ride_.turn);
}

Vec3 Controller::belt_velocity(const Footing& footing) const {
  const Vec3 own =
      arena_.tables.material_at(footing.touch.collider, footing.touch.triangle).surface_velocity;
  return own == Vec3{} ? own : rotate(arena_.tables.bodies.pose[footing.touch.body].rotation, own);
}

// Ground that is re-posed has only its shifts to tell by. They may come once, or with frames that
// are not ticks, so the velocity follows them at a limited rate.
Vec3 Controller::ground_velocity(const Footing& footing) const {
  const Bodies& bodies = arena_.tables.bodies;
  const Slot ground = footing.touch.body;
  const Vec3& shift = mover_->ride().shift;
  const bool reposed = ground == ride_.body && !bodies.status[ground].awake &&
                       (shift != Vec3{} || bodies.info[ground].type == BodyType::Static);
  Vec3 velocity =
      belt_velocity(footing) +
      (reposed ? shift * (1 / arena_.dt) : velocity_at(arena_.world, ground, position()));
  if (const Vec3 change = velocity - last_platform_velocity_; reposed && length(change) > 0.01f) {
    velocity = last_platform_velocity_ +
               limited(change * 0.5f, tuning::max_reposed_acceleration * arena_.dt);
  }
  if (character_.options.lock_z) velocity.z = 0;
  return limited(velocity, limits::max_speed);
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
  state_.velocity = limited(horizontal_part(own), limits::max_speed);
  state_.grounded = true;
  state_.jumping = false;
  state_.ground_normal = flushed(footing->normal);
  state_.ground_body = bodies.info[ground].id;
  note_ground_pose(bodies, ground, state_);
}

CharacterReport Controller::drive(const CharacterInput& input) {
  const float dt = arena_.dt;
  const Drive own =
      run_motor(character_.options, state_, input, arena_.tables.globals->gravity.y, dt);
  // It moves in its platform's frame. On the ground, the ride adds that frame's share.
  const Vec3 kept = state_.grounded ? Vec3{} : state_.platform_velocity;
  const auto displacement_at = [&](const Vec3& frame) {
    return limited((Vec3{own.velocity.x, own.rise, own.velocity.z} + frame) * dt,
                   limits::max_coordinate);
  };
  start(displacement_at(kept));
  const bool keeps_up =
      kept == Vec3{} || mover_->keep_up(limited(kept * dt, limits::max_coordinate));
  // Where that frame runs into something, it moves in the world's.
  const Vec3 added = keeps_up ? Vec3{} : kept;
  Vec3 displacement = displacement_at(added);
  Vec3 velocity = limited(own.velocity + added, limits::max_speed);
  if (character_.options.lock_z) velocity.z = 0;
  const bool rises = displacement.y > 0;
  mover_->arrive(rises);
  if (const std::optional<Footing>& footing = mover_->footing(); footing && state_.grounded) {
    state_.platform_velocity = ground_velocity(*footing);
    displacement += horizontal_part(belt_velocity(*footing)) * dt;
  }
  mover_->move(displacement);

  if (state_.grounded && mover_->footing() && !rises) velocity.y = 0;
  velocity = meet_hits(velocity, state_.platform_velocity - added) + (kept - added);
  if (mover_->hit_ceiling()) state_.jumping = false;
  if (!keeps_up) {
    state_.platform_velocity =
        flushed(mover_->walls().slide(horizontal_part(kept)) + straight_up * kept.y);
  }
  // A face that holds it, and is no ground, would otherwise toss it up at its platform's speed.
  if (mover_->held() && !mover_->footing()) velocity.y = state_.platform_velocity.y = 0;
  stand(rises ? std::nullopt : mover_->footing(), velocity);
  return {.jumped = own.jumped, .dashed = own.dashed};
}

// With no motor, its velocity is what the game's own moves have made it.
void Controller::follow_ground() {
  start({});
  mover_->arrive(position().y > character_.trail.y && !state_.grounded);
  const std::optional<Footing>& footing = mover_->footing();
  if (footing && state_.grounded)
    mover_->move(horizontal_part(belt_velocity(*footing)) * arena_.dt);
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
  mover_->arrive(displacement.y > 0);
  mover_->move(displacement);
  Vec3 velocity = limited(displacement * (1 / arena_.dt), limits::max_speed);
  if (state_.grounded) velocity.y = max(velocity.y, 0.0f);
  meet_hits(velocity, state_.grounded ? state_.platform_velocity : Vec3{});
  stand(mover_->footing(), state_.velocity);
}

// What the controller makes of the mover's hits: pushes, and the velocity that is left.

// It pushes as arms do: horizontally, and as near the height of the centre of mass as they reach.
// Its round foot would tip a small crate over by the top edge.
Bump Controller::bump_into(const Touch& hit, const Vec3& velocity) const {
  const Tables& tables = arena_.tables;
  const Position& origin = mover_->origin();
  Bump bump{.touch = hit, .contact = origin + hit.point};
  bump.point = bump.contact;
  bump.speed = flushed(
      max(dot(velocity_at(arena_.world, hit.body, bump.point) - velocity, hit.normal), 0.0f));
  const std::optional<Footing>& footing = mover_->footing();
  const bool is_step = footing && footing->touch.point == hit.point;
  if (is_step || mover_->is_walkable(hit.normal)) return bump;
  const bool is_ceiling = hit.normal.y <= -tuning::ceiling_cosine;
  bump.direction = is_ceiling ? straight_up : -normalized(horizontal_part(hit.normal));

  const auto is_pushed = [&](const Bump& old) {
    return old.touch.body == hit.body && old.impulse > 0;
  };
  if ((hit.traits & trait::dynamic) == 0 || !character_.options.push_bodies ||
      hit.body == ride_.body || std::ranges::any_of(scratch_.bumps, is_pushed)) {
    return bump;
  }
  if (!is_ceiling) {
    const Bounds own =
        collision::bounds_from(origin, tables, tables.bodies.info[body_].first_collider);
    const Bounds other = collision::bounds_from(origin, tables, hit.collider);
    const float height = (tables.bodies.pose[hit.body].center - origin).y;
    bump.point.y =
        origin.y + clamp(clamp(height, own.lower.y, own.upper.y), other.lower.y, other.upper.y);
  }
  const float closing =
      dot(velocity - velocity_at(arena_.world, hit.body, bump.point), bump.direction);
  const PushPoint at(tables.bodies, hit.body, bump.point, bump.direction);
  bump.impulse = flushed(push_impulse(character_.options, at, closing, arena_.dt));
  bump.gain = bump.impulse * at.mobility();
  return bump;
}

// Returns what is left of a velocity, which is measured against `frame`. What gives way, or is on
// its way already, takes only as much as it must: following a crate would stutter otherwise.
Vec3 Controller::meet_hits(const Vec3& velocity, const Vec3& frame) {
  Vec3 left = mover_->walls().slide(horizontal_part(velocity));
  left.y = mover_->hit_ceiling() ? min(velocity.y, 0.0f) : velocity.y;
  if (mover_->held()) left.y = max(left.y, 0.0f);
  for (const Touch& hit : mover_->hits()) {
    const Bump bump = bump_into(hit, velocity + frame);
    scratch_.bumps.push_back(bump);
    const Vec3& ahead = bump.direction;
    const float retreat =
        dot(velocity_at(arena_.world, hit.body, bump.point) - frame, ahead) + bump.gain;
    if (retreat > 0) {
      left += ahead * max(min(dot(velocity, ahead), retreat) - dot(left, ahead), 0.0f);
    } else if (ahead == straight_up && hit.traits == trait::moving) {
      left.y = min(left.y, retreat);
    }
  }
  return left;
}

}  // namespace plumb::characters
