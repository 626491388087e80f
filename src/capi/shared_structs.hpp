#pragma once

// Structs that the calls of plumb.h and of scene/runner.h both take.

#include "capi/call.hpp"

namespace plumb::capi {

/// Null leaves the defaults. The excluded ids are read where they lie.
inline bool read_options(Call& call, const PlumbQueryOptions* given, QueryOptions& to) {
  static_assert(sizeof(BodyId) == sizeof(PlumbBodyId));
  if (given == nullptr) return true;
  PlumbQueryOptions from;
  if (!call.read(given, from, "options") ||
      !call.knows_flags(from.flags, PLUMB_QUERY_INCLUDE_SENSORS, "options flags") ||
      !call.at_most(from.mask, all_layers, "options mask") ||
      !call.has_list(from.exclude, "options exclude", from.exclude_count, "options exclude_count",
                     limits::max_bodies) ||
      (from.at != nullptr && !call.is_live(from.at))) {
    return false;
  }
  to = {
      .mask = static_cast<LayerMask>(from.mask),
      .exclude = {reinterpret_cast<const BodyId*>(from.exclude), from.exclude_count},
      .include_sensors = (from.flags & PLUMB_QUERY_INCLUDE_SENSORS) != 0,
      .rotation = from_c(from.rotation),
      .at = from.at != nullptr ? &from.at->core : nullptr,
  };
  return true;
}

inline bool read_input(Call& call, const PlumbCharacterInput& from, CharacterCommand& to) {
  to = {BodyId{from.id},
        {from.move_x, from.move_z, (from.buttons & PLUMB_BUTTON_JUMP) != 0,
         (from.buttons & PLUMB_BUTTON_DASH) != 0, (from.buttons & PLUMB_BUTTON_DROP) != 0}};
  return call.knows_flags(from.buttons, 2 * PLUMB_BUTTON_DROP - 1, "input buttons");
}

inline void write_move(Call& call, const CharacterMove& made, PlumbCharacterMove* move,
                       const PlumbCharacterHit** hits) {
  call.write({0, to_c(made.grounded), to_c(made.hit_ceiling), to_c(made.ground_body),
              to_c(made.moved), to_c(made.ground_normal), static_cast<uint32_t>(made.hits.size())},
             move, "move");
  if (hits != nullptr) *hits = reinterpret_cast<const PlumbCharacterHit*>(made.hits.data());
}

}  // namespace plumb::capi
