#pragma once

#include <vector>

#include "world/bodies/body_call.hpp"

namespace plumb {

/// Makes `pieces` the colliders of the body's part of this number. With none the part is removed,
/// and if there is no such part it is added. A part that keeps its shape keeps its contacts.
Status put_part(const BodyCall& call, std::uint32_t number, std::vector<BodyPlan::Part> pieces);

/// The colliders of a part, as they are. There are none if there is no such part.
std::vector<BodyPlan::Part> pieces_of(const Tables& tables, Slot body, std::uint32_t number);

}  // namespace plumb
