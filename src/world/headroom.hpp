#pragma once

// WebAssembly's heap can run out, and a step that failed half way would leave no sound world. So a
// guarded heap sets a reserve aside before a change begins, and an addition that would leave too
// little is refused while nothing has been written. See base/heap_guard.hpp.

#include <cstddef>

#include "base/heap_guard.hpp"
#include "world/state.hpp"

namespace plumb {

/// Whether the reserve for an ordinary change to this state could be set aside.
bool hold_reserve_for(State& state);

/// Comes between planning an addition of so many colliders or joints and making it. If there is no
/// room for it, and for steps after it, a call with nothing at stake is abandoned here. Any
/// table may move.
void make_room_to_add(State& state, std::size_t records);

}  // namespace plumb
