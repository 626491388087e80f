#pragma once

#include "kinds/characters/kind.hpp"

namespace plumb {

/// Every kind, once. The order is that of their hooks and of their fields in a snapshot, so a new
/// one goes at the end.
using Kinds = KindList<characters::CharacterKind>;

}  // namespace plumb
