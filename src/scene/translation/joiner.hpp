#pragma once

// From joints and ignored pairs to what a world is asked. Like `Translation`, it knows no registry.

#include <array>
#include <cstdint>
#include <span>

#include "plumb/backend/descriptors.hpp"
#include "scene/translation/translation.hpp"

namespace plumb::scene {

/// The nodes of `a` and `b`, with `no_index` for an entity that does not exist.
using Ends = std::array<std::uint32_t, 2>;

/// The caller sets the floating-point mode, and keeps the arguments alive.
class Joiner {
 public:
  /// `bodies` has one for each node: the body that it owns, or `BodyId::None`.
  Joiner(const Translation& translation, std::span<const BodyId> bodies)
      : translation_(&translation), bodies_(bodies) {}

  /// Add first those that name an id, so that no other joint is given it.
  Result<JointDesc> describe(const Joint& joint, const Ends& ends) const;
  Result<std::array<BodyId, 2>> bodies_of(const Ends& ends) const;

 private:
  using Attachments = std::array<Attachment, 2>;

  Result<Attachments> attach(const Ends& ends) const;

  const Translation* translation_;
  std::span<const BodyId> bodies_;
};

}  // namespace plumb::scene
