#include <vector>

#include "capi/call.hpp"

using namespace plumb;
using namespace plumb::capi;

static_assert(PLUMB_DEBUG_STATIC == to_c(DebugKind::Static) &&
              PLUMB_DEBUG_MOVING == to_c(DebugKind::Moving) &&
              PLUMB_DEBUG_SLEEPING == to_c(DebugKind::Sleeping) &&
              PLUMB_DEBUG_TRIGGER == to_c(DebugKind::Trigger) &&
              PLUMB_DEBUG_CONTACT == to_c(DebugKind::Contact) &&
              PLUMB_DEBUG_JOINT == to_c(DebugKind::Joint));

PlumbStatus plumb_world_debug_lines(const PlumbWorld* world, uint32_t flags, PlumbDebugLine* lines,
                                    uint32_t item_size, uint32_t capacity, uint32_t* count,
                                    PlumbError* error) {
  const auto draw = [&] {
    std::vector<DebugLine> drawn;
    world->core.debug_lines(
        drawn, {.static_colliders = (flags & PLUMB_DEBUG_WITHOUT_STATIC_COLLIDERS) == 0,
                .moving_colliders = (flags & PLUMB_DEBUG_WITHOUT_MOVING_COLLIDERS) == 0,
                .contacts = (flags & PLUMB_DEBUG_WITHOUT_CONTACTS) == 0,
                .joints = (flags & PLUMB_DEBUG_WITHOUT_JOINTS) == 0});
    return drawn;
  };
  Call call(error);
  if (call.is_live(world) && call.knows_flags(flags, 2 * PLUMB_DEBUG_WITHOUT_JOINTS - 1, "flags")) {
    call.write_list(draw, lines, item_size, capacity, count, "lines");
  }
  return call.status();
}

uint32_t plumb_debug_color(uint32_t kind) { return debug_color(enum_from_c<DebugKind>(kind)); }
