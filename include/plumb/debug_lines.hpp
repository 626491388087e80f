#pragma once

#include <cstdint>

#include "plumb/body.hpp"
#include "plumb/math.hpp"

namespace plumb {

enum class DebugKind : std::uint8_t { Static, Moving, Sleeping, Trigger, Contact, Joint };

/// In world space.
struct DebugLine {
  Position from{};
  Position to{};
  DebugKind kind = DebugKind::Static;
  BodyId body = BodyId::None;  ///< For a contact or a joint, one of its two.

  friend bool operator==(const DebugLine&, const DebugLine&) = default;
};

struct DebugOptions {
  bool static_colliders = true;  ///< They seldom change, and may be millions of lines.
  bool moving_colliders = true;
  bool contacts = true;
  bool joints = true;
};

/// 0xRRGGBB. Moving bodies are yellow, triggers cyan, and the level green; sleepers are
/// olive, contacts red and joints pink.
std::uint32_t debug_color(DebugKind kind);

}  // namespace plumb
