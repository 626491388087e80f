#include "backend/jolt/characters.hpp"

#include <cmath>

#include "kinds/characters/controller/motor.hpp"

namespace plumb::scene::jolt {

plumb::BodyDesc body_for(const CharacterDesc& options) {
  const Capsule capsule{options.half_height, options.radius};
  return {.type = BodyType::Kinematic,
          .shape = Compound{{{.shape = capsule,
                              .density = 1.0f,
                              .friction = 0.5f,
                              .layer = options.layer,
                              .mask = options.mask}}},
          .position = options.position,
          .user_data = options.user_data,
          .id = options.id};
}

Character::Character(Simulation& simulation, Record& record, const CharacterDesc& options)
    : simulation_(&simulation), record_(&record) {
  restart(options);
}

void Character::restart(const CharacterDesc& options) {
  options_ = options;
  state_.velocity = from_jolt(velocity());
  stand({});
  mover_.emplace(*simulation_, *record_, options);
}

JPH::Vec3 Character::velocity() const {
  return to_jolt(state_.velocity) + to_jolt(state_.grounded ? state_.platform_velocity : Vec3{});
}

void Character::set_velocity(JPH::Vec3Arg velocity) {
  const JPH::Vec3 own = velocity - to_jolt(state_.platform_velocity);
  if (own.GetY() > 0) {
    stand({});
    state_.coyote = 0;
  }
  state_.jumping = false;
  state_.velocity = from_jolt(no_longer_than(state_.grounded ? own : velocity, limits::max_speed));
}

void Character::stand(const CharacterMove& move) {
  state_.grounded = move.grounded;
  state_.ground_normal = move.ground_normal;
  if (move.grounded) state_.jumping = false;
}

void Character::drive(const CharacterInput& input, float dt, CharacterReport& report) {
  const characters::Drive own =
      characters::run_motor(options_, state_, input, simulation_->settings.gravity.y, dt);
  report.jumped = own.jumped;
  report.dashed = own.dashed;
  // On the ground, the ride has added the platform's share.
  const bool was_grounded = state_.grounded;
  const JPH::Vec3 platform = to_jolt(state_.platform_velocity);
  const JPH::Vec3 kept = was_grounded ? JPH::Vec3::sZero() : platform;
  const JPH::Vec3 mean = JPH::Vec3(own.velocity.x, own.rise, own.velocity.z) + kept;
  const CharacterMove move = mover_->move((mean + mover_->belt_velocity()) * dt, dt);
  report.hit_ceiling = move.hit_ceiling;
  stand(move);

  JPH::Vec3 left = to_jolt(own.velocity) + kept;
  const float walkable = std::cos(JPH::DegreesToRadians(options_.max_slope_climb));
  for (const CharacterHit& hit : move.hits) {
    // It keeps pressing against what it can push.
    const bool yields = options_.push_bodies && simulation_->find(hit.body)->body->IsDynamic();
    if (yields || std::abs(hit.normal.y) >= walkable) continue;
    const JPH::Vec3 wall =
        JPH::Vec3(hit.normal.x, 0, hit.normal.z).NormalizedOr(JPH::Vec3::sZero());
    // A step that it has climbed was no wall.
    if (wall.Dot(to_jolt(move.moved)) < 0.5f * wall.Dot(mean) * dt) continue;
    left -= wall * std::min(left.Dot(wall), 0.0f);
  }
  if (move.hit_ceiling) state_.jumping = false;
  if (move.hit_ceiling || move.grounded) left.SetY(0);
  if (was_grounded && !move.grounded) left += platform;
  if (!was_grounded && move.grounded) state_.platform_velocity = {};
  state_.velocity = from_jolt(left);
}

CharacterReport Character::tick(const CharacterInput& input, float dt) {
  const bool was_grounded = state_.grounded;
  if (input.drop) mover_->drop();
  state_.dropping = mover_->is_dropping();
  const JPH::Vec3 carried = mover_->ride() / dt + mover_->belt_velocity();
  if (state_.grounded) state_.platform_velocity = from_jolt(carried);
  CharacterReport report{.id = record_->id};
  if (options_.motor) {
    drive(input, dt, report);
  } else {
    // A move of nothing still lets what has run into it push it away.
    if (const JPH::Vec3 own = record_->body->GetPosition() - to_jolt(record_->pose.position);
        state_.grounded || own.GetY() <= 0) {
      stand(mover_->move(mover_->belt_velocity() * dt, dt));
    }
    state_.platform_velocity = {};
    state_.velocity =
        from_jolt((record_->body->GetPosition() - to_jolt(record_->pose.position)) / dt);
  }
  report.grounded = state_.grounded;
  report.landed = state_.grounded && !was_grounded;
  report.ground_normal = state_.ground_normal;
  return report;
}

CharacterReport Character::standing() const {
  return {.id = record_->id, .grounded = state_.grounded, .ground_normal = state_.ground_normal};
}

CharacterMove Character::move_and_slide(JPH::Vec3Arg displacement) {
  if (!record_->enabled()) return {};
  const JPH::Vec3 start = record_->body->GetPosition();
  static_cast<void>(mover_->ride());
  CharacterMove move = mover_->move(displacement, simulation_->tick_time());
  move.moved = from_jolt(record_->body->GetPosition() - start);
  stand(move);
  return move;
}

void Character::find_touches(PairLog& log) const {
  const JPH::Body& body = *record_->body;
  const JPH::Vec3 center = body.GetPosition();
  JPH::CollideShapeSettings settings;
  settings.mMaxSeparationDistance = options_.offset + 2 * slop;
  auto touches = each_hit<JPH::CollideShapeCollector>(
      [&](const JPH::Body& found, const JPH::CollideShapeResult& hit, auto& /*collector*/) {
        const Record& other = record_of(found);
        const bool is_told = options_.report_contacts || other.type() == BodyType::Dynamic;
        const float reach = options_.offset + (log.holds(record_->id, other.id) ? 2 : 1) * slop;
        if (!is_told || -hit.mPenetrationDepth > reach) return;
        if (!mover_->is_blocked_by(other, hit.mSubShapeID2)) return;
        Touch touch{*record_,
                    other,
                    0,
                    other.shape.part_at(hit.mSubShapeID2),
                    center + hit.mContactPointOn2,
                    hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sAxisY())};
        touch.speed =
            std::max((velocity() - found.GetPointVelocity(touch.point)).Dot(touch.normal), 0.0f);
        log.see(touch);
      });
  simulation_->query().CollideShape(body.GetShape(), JPH::Vec3::sOne(),
                                    body.GetCenterOfMassTransform(), settings, center, touches, {},
                                    {}, JPH::IgnoreSingleBodyFilter(body.GetID()));
}

}  // namespace plumb::scene::jolt
