#include "kinds/characters/waves.hpp"

#include <algorithm>
#include <utility>

#include "collision/broad/collider_bounds.hpp"
#include "kinds/characters/body_hooks.hpp"
#include "state/pair_edits.hpp"

namespace plumb::characters {
namespace {

constexpr int most_attempts = 3;

template <class Item>
std::uint32_t count_of(const Buffer<Item>& items) {
  return static_cast<std::uint32_t>(items.size());
}

Bounds box_of_character(const Tables& tables, Slot body) {
  return tables.colliders.bounds[tables.bodies.info[body].first_collider].box();
}

Vec3 stretch_beyond(const Bounds& box, const Bounds& outer) {
  return max(box.lower - outer.lower, outer.upper - box.upper);
}

}  // namespace

void Waves::foresee(const Job& job, std::uint32_t index) {
  const Tables& tables = job.state.tables;
  const Turn& turn = job.turns[index];
  const Character& character = characters_of(job.state).records[turn.record];
  const CharacterDesc& options = character.options;
  const CharacterState& state = character.state;
  const float dt = job.arena.dt;
  const Slot collider = tables.bodies.info[turn.body].first_collider;
  const float radius = tables.colliders.shape[collider].radius;

  const Ride ride = whole_ride_of(job.state, turn.body, state);
  const Vec3 carry = state.grounded ? ride.shift : state.platform_velocity * dt;
  const Vec3 own = state.grounded ? state.velocity : state.velocity - state.platform_velocity;
  const bool may_dash = turn.input.dash || state.dash_ticks > 0 || state.dash_buffer > 0;
  const float speed =
      max(max(length(horizontal_part(own)), options.max_speed), may_dash ? options.dash_speed : 0);
  const float stride = (options.motor ? speed * dt : 0) + 0.25f * radius + options.offset +
                       length(state.platform_velocity * dt - carry);
  const float climb = (abs(own.y) + options.jump_velocity) * dt + 2 * stride +
                      max(options.step_height, options.snap_to_ground);

  const Bounds box = tables.colliders.bounds[collider].box();
  Bounds walk = swept(box, carry, stride);
  walk.lower.y -= climb - stride;
  walk.upper.y += climb - stride;
  // It probes a step by standing on its edge, and searches a radius beyond what it probes.
  const Bounds probed = padded(walk, max(radius, options.step_width));
  const Bounds searched = padded(probed, radius);
  const BodyInfo* ground = ride.body != no_slot ? &tables.bodies.info[ride.body] : nullptr;
  const bool ground_changes =
      ground != nullptr && (ground->type == BodyType::Dynamic || is_character(*ground));
  forecasts_[index] = {walk,
                       stretch_beyond(box, walk),
                       ground_changes ? ride.body : no_slot,
                       {searched, state.dropping || turn.input.drop ? searched : probed}};
  turn_of_[turn.body] = index;
}

// The trees have each character where it was, which is within `stretch` of where it may go.
void Waves::survey(const Job& job, std::uint32_t index, const Vec3& stretch, std::uint32_t worker) {
  const Tables& tables = job.state.tables;
  const Turn& turn = job.turns[index];
  const Forecast& forecast = forecasts_[index];
  const bool pushes = characters_of(job.state).records[turn.record].options.push_bodies;
  const Slot own = tables.bodies.info[turn.body].first_collider;
  Buffer<Slot>& nearby = workers_[worker].nearby;
  Buffer<Use>& uses = workers_[worker].uses;
  const std::uint32_t first_nearby = count_of(nearby);
  const std::uint32_t first_use = count_of(uses);
  const Bounds& searched = forecast.outlook.searched;
  const Bounds& probed = forecast.outlook.probed;
  const auto read_ground = [&](Slot ground) {
    if (ground != no_slot) uses.push_back({ground, 0});
  };
  // Returns whether the turn may come upon it.
  const auto add = [&](Slot other) {
    const Proxy& proxy = tables.colliders.proxy[other];
    if (proxy.type == BodyType::Dynamic) {
      if (!overlap(probed, collision::tight_box(tables, other))) return false;
      if (!may_meet(tables, own, other)) return false;
      uses.push_back({proxy.body, pushes && proxy.body != forecast.ground ? 1U : 0U});
    } else if (proxy.type == BodyType::Kinematic && is_character(tables.bodies.info[proxy.body])) {
      const Forecast& its = forecasts_[turn_of_[proxy.body]];
      // One that rides on another is taken to be where that has gone, which its walk may not hold.
      const bool strays = its.ground != no_slot && is_character(tables.bodies.info[its.ground]);
      if (!overlap(strays ? searched : probed, its.walk) || !may_meet(tables, own, other))
        return false;
      uses.push_back({proxy.body, 0});
      read_ground(its.ground);
    }
    return true;
  };

  read_ground(forecast.ground);
  const collision::BroadPhase& broad_phase = job.state.broad_phase;
  broad_phase.find(tables, collision::Among::Movers,
                   merged(searched, {probed.lower - stretch, probed.upper + stretch}), nearby);
  std::uint32_t kept = first_nearby;
  for (const Slot other : std::span(nearby).subspan(first_nearby)) {
    if (add(other)) nearby[kept++] = other;
  }
  nearby.resize(kept);
  surveys_[index] = {worker, {first_nearby, kept}, {first_use, count_of(uses)}};
}

// A wave's writes come after all its reads. So a turn may write in the wave of an earlier one that
// reads the same, but must read in a later wave than an earlier one that writes.
void Waves::schedule(const Job& job) {
  const std::uint64_t first = waves_so_far_;
  ends_.clear();
  for (std::uint32_t index = 0; index < job.turns.size(); ++index) {
    const std::span<const Use> uses =
        surveys_[index].uses.of(workers_[surveys_[index].worker].uses);
    Mark& own = marks_[job.turns[index].body];
    std::uint64_t wave = std::max(own.last_read, first);
    // Whether it pushes cannot be predicted, so it is a factor and no branch.
    for (const auto [body, pushes] : uses) {
      const Mark& mark = marks_[body];
      wave = std::max(std::max(mark.first_fit_to_read, mark.last_read * pushes), wave);
    }
    for (const auto [body, pushes] : uses) {
      Mark& mark = marks_[body];
      mark = {std::max(wave, mark.last_read),
              std::max((wave + 1) * pushes, mark.first_fit_to_read)};
    }
    own.first_fit_to_read = wave + 1;
    wave_of_[index] = static_cast<std::uint32_t>(wave - first);
    if (wave_of_[index] == ends_.size()) ends_.push_back(0);
    ++ends_[wave_of_[index]];
  }
  waves_so_far_ += ends_.size();

  std::uint32_t next = 0;
  for (std::uint32_t& end : ends_) next += std::exchange(end, next);
  for (std::uint32_t index = 0; index < job.turns.size(); ++index) {
    order_[ends_[wave_of_[index]]++] = index;
  }
}

void Waves::take(const Job& job, std::uint32_t index, std::uint32_t worker) {
  Turn& turn = job.turns[index];
  Outcome& outcome = outcomes_[index];
  TurnLog& log = workers_[worker].log;
  Arena arena = job.arena;
  arena.movers = surveys_[index].nearby.of(workers_[surveys_[index].worker].nearby);
  Character character = characters_of(job.state).records[turn.record];
  outcome.worker = worker;
  outcome.effects.first = count_of(log.effects);
  outcome.sightings.first = count_of(log.sightings);
  take_turn(arena, workers_[worker].controller, turn, character, log, &outcome.outlook);
  outcome.progress = {character.state, character.trail, character.weight};
  outcome.effects.end = count_of(log.effects);
  outcome.sightings.end = count_of(log.sightings);
}

void Waves::swap_progress(Progress& progress, Character& character) {
  std::swap(progress.state, character.state);
  std::swap(progress.trail, character.trail);
  std::swap(progress.weight, character.weight);
}

void Waves::publish(const Job& job, std::uint32_t index, std::uint32_t wave, Worker& worker) {
  Tables& tables = job.state.tables;
  const Turn& turn = job.turns[index];
  Outcome& outcome = outcomes_[index];
  const std::span<const Effect> effects = outcome.effects.of(workers_[outcome.worker].log.effects);
  for (const Effect& effect : effects) {
    if (effect.kind != Effect::Kind::Impulse) continue;
    worker.pushed.push_back({wave, effect.body, tables.bodies.motion[effect.body]});
  }
  give_impulses(tables.bodies, effects);
  swap_progress(outcome.progress, characters_of(job.state).records.edit(turn.record));
  outcome.origin = tables.bodies.motion[turn.body].origin;
  if (turn.moved) put_character(tables, turn.body, turn.position);

  outcome.box = box_of_character(tables, turn.body);
  const Forecast& forecast = forecasts_[index];
  worker.overran |= !contains(forecast.outlook.searched, outcome.outlook.searched) ||
                    !contains(forecast.outlook.probed, outcome.outlook.probed) ||
                    !contains(forecast.walk, outcome.box);
}

bool Waves::run_waves(const Job& job) {
  for (std::uint32_t wave = 0, first = 0; wave < ends_.size(); first = ends_[wave++]) {
    const std::span<const std::uint32_t> turns = Range{first, ends_[wave]}.of(order_);
    job.team.for_each(turns.size(), 1, [&](Slot begin, Slot end, std::uint32_t worker) {
      for (Slot place = begin; place < end; ++place) take(job, turns[place], worker);
    });
    job.team.for_each(turns.size(), 4, [&](Slot begin, Slot end, std::uint32_t worker) {
      for (Slot place = begin; place < end; ++place) {
        publish(job, turns[place], wave, workers_[worker]);
      }
    });
  }
  return std::ranges::none_of(workers_, &Worker::overran);
}

// Each forecast then holds what its turn really did, with some room.
void Waves::undo(const Job& job) {
  Tables& tables = job.state.tables;
  for (std::uint32_t wave = count_of(ends_); wave-- > 0;) {
    for (Worker& worker : workers_) {
      while (!worker.pushed.empty() && worker.pushed.end()[-1].wave == wave) {
        const Pushed pushed = worker.pushed.pop_back();
        tables.bodies.motion.edit(pushed.body) = pushed.before;
      }
    }
  }
  job.team.for_each(job.turns.size(), 16, [&](Slot begin, Slot end, std::uint32_t /*worker*/) {
    for (Slot index = begin; index < end; ++index) {
      const Turn& turn = job.turns[index];
      Outcome& outcome = outcomes_[index];
      Character& character = characters_of(job.state).records.edit(turn.record);
      swap_progress(outcome.progress, character);
      if (turn.moved) put_character(tables, turn.body, outcome.origin);
      const float room = 0.5f * character.options.radius;
      Forecast& forecast = forecasts_[index];
      forecast.walk = merged(forecast.walk, padded(outcome.box, room));
      forecast.outlook = {merged(forecast.outlook.searched, padded(outcome.outlook.searched, room)),
                          merged(forecast.outlook.probed, padded(outcome.outlook.probed, room))};
      forecast.stretch = stretch_beyond(box_of_character(tables, turn.body), forecast.walk);
    }
  });
}

void Waves::merge_logs(TurnLog& log) {
  for (const Outcome& outcome : outcomes_) {
    const TurnLog& own = workers_[outcome.worker].log;
    log.effects.append(outcome.effects.of(own.effects));
    log.sightings.append(outcome.sightings.of(own.sightings));
  }

  // Any worker may get all turns next time.
  std::size_t nearby = 0;
  std::size_t uses = 0;
  for (const Worker& worker : workers_) {
    nearby += worker.nearby.size();
    uses += worker.uses.size();
  }
  for (Worker& worker : workers_) {
    worker.log.effects.reserve(log.effects.size());
    worker.log.sightings.reserve(log.sightings.size());
    worker.pushed.reserve(log.effects.size());
    worker.nearby.reserve(nearby + 64);
    worker.uses.reserve(uses);
  }
  const auto even_out_scratch = [&](const auto& buffer_of) {
    even_out(workers_, [&](Worker& worker) -> auto& { return buffer_of(worker.controller); });
  };
  using Scratch = Controller::Scratch;
  even_out_scratch([](Scratch& own) -> auto& { return own.bumps; });
  even_out_scratch([](Scratch& own) -> auto& { return own.mover.touches; });
  even_out_scratch([](Scratch& own) -> auto& { return own.mover.hits; });
  even_out_scratch([](Scratch& own) -> auto& { return own.mover.surroundings.found; });
  even_out_scratch([](Scratch& own) -> auto& { return own.mover.surroundings.neighbours; });
  even_out_scratch([](Scratch& own) -> auto& { return own.mover.surroundings.obstacles; });
}

bool Waves::run(State& state, Team& team, const Arena& arena, std::span<Turn> turns, TurnLog& log) {
  const Job job{state, team, arena, turns};
  team.equip(workers_);
  forecasts_.resize(turns.size());
  surveys_.resize(turns.size());
  outcomes_.resize(turns.size());
  wave_of_.resize(turns.size());
  order_.resize(turns.size());
  ends_.reserve(turns.size());
  turn_of_.resize(state.tables.bodies.moving_size());
  marks_.resize(state.tables.bodies.moving_size(), {});
  team.for_each(turns.size(), 16, [&](Slot begin, Slot end, std::uint32_t /*worker*/) {
    for (Slot index = begin; index < end; ++index) foresee(job, index);
  });

  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    Vec3 stretch;
    for (const Forecast& forecast : forecasts_) stretch = max(forecast.stretch, stretch);
    // Whether ground that goes this far still carries its riders depends on more than was foreseen.
    if (!(length(stretch) < tuning::max_carry)) return false;
    stretch += splat(tuning::slop);

    for (Worker& worker : workers_) {
      worker.log.effects.clear();
      worker.log.sightings.clear();
      worker.nearby.clear();
      worker.uses.clear();
      worker.pushed.clear();
      worker.overran = false;
    }
    team.for_each(turns.size(), 8, [&](Slot begin, Slot end, std::uint32_t worker) {
      for (Slot index = begin; index < end; ++index) survey(job, index, stretch, worker);
    });
    schedule(job);
    if (run_waves(job)) {
      merge_logs(log);
      return true;
    }
    undo(job);
  }
  return false;
}

}  // namespace plumb::characters
