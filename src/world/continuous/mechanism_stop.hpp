#pragma once

// A body with joints cannot be stopped alone, or its joints would open. So all the bodies that
// joints tie it to go back along their paths by the same fraction.
//
// A path is straight, where the body really swung round its joint. Partway along, two paths leave
// the anchors a little apart. A walk outwards from the level, or from the body that hit, then moves
// each body to close that gap.

#include <span>

#include "collision/continuous/sweep.hpp"

namespace plumb {

/// It holds only scratch.
class MechanismStop {
 public:
  /// Takes up the mechanism of an awake dynamic body. Returns its bodies.
  std::span<const Slot> select(const Tables& tables, Slot body);
  void rewind(Tables& tables, const collision::StepPaths& paths, const collision::Rewind& rewind);

 private:
  /// A joint by which one body is placed, after the other.
  struct Link {
    Slot joint;
    int side;  ///< Of the body that it places.
    Vec3 gap;  ///< From A's anchor to B's in A's frame, as it is to be.
  };

  void link_from(const Tables& tables, Slot root);
  void add_link(const Tables& tables, Slot joint, int side);

  Buffer<Slot> bodies_;
  Buffer<Link> links_;
  Buffer<Slot> joints_;
  Buffer<std::uint8_t> unplaced_;  ///< By slot. It is all 0 between calls.
};

}  // namespace plumb
