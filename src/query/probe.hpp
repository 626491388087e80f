#pragma once

// The shape of a cast or an overlap. It is tested slightly shrunk, so that touching is not
// overlapping: it slides along what it rests on, over any join, however the last digits round.

#include <cstdint>
#include <optional>

#include "geometry/box_sweep.hpp"
#include "query/target.hpp"

namespace plumb::query {

/// One convex shape on a straight path. An overlap is a path of no length.
class Probe {
 public:
  /// `direction` has unit length.
  Probe(const Convex& shape, const Pose& start, const Vec3d& direction);

  struct Touch {
    double distance = 0;
    Vec3 point;
    Vec3 normal;  ///< From the other shape to this. Zero if they overlap from the start.
  };

  /// The same path as seen from a collider.
  [[nodiscard]] Probe in_frame(const Frame& frame) const;

  /// Holds the shape all along its path.
  [[nodiscard]] BoxSweep sweep() const;

  /// m. Overlap up to about this counts as touching.
  [[nodiscard]] float graze() const { return graze_; }

  /// When it comes to overlap a shape at the origin, which it does not before `from`. The limit
  /// only ends the search: it does not affect what is found.
  [[nodiscard]] std::optional<Touch> sink_into(const Convex& other, float from, float limit) const;

  /// Where it first touched the shape that it went on to sink into.
  [[nodiscard]] Touch first_touch(const Convex& other, const Touch& sunk) const;

  [[nodiscard]] const Convex& shape() const { return shape_; }
  [[nodiscard]] const Pose& start() const { return start_; }
  [[nodiscard]] Vec3 direction() const { return converted<float>(direction_); }

 private:
  /// Of the core, scaled about its centre, at the start of the path.
  [[nodiscard]] Vec3d support(const Vec3& direction, const Vec3d& scale) const;
  [[nodiscard]] std::optional<Touch> advance(const Convex& other, const Vec3d& scale, float gap,
                                             float from, float limit) const;

  Convex shape_;
  Pose start_;  ///< In the world, whatever the frame.
  Frame frame_;
  Vec3d direction_;
  float graze_ = 0;
  // The shrunk shape is the core, scaled, and grown by the radius and this gap.
  Vec3d center_;
  Vec3d shrunk_scale_{1, 1, 1};
  float shrunk_gap_ = 0;
};

/// A probe's hit on one collider, in that collider's frame.
struct ProbeHit {
  Probe::Touch touch;
  std::uint32_t triangle = 0;  ///< As the caller numbered it.
  std::uint32_t index = 0;     ///< Of that triangle in the cooked mesh.
};

/// The first overlap along the path, if its distance as a float is at most `limit`. Hits are
/// ranked by this distance: a face is always sunk into before an edge that lies flush with it.
std::optional<ProbeHit> find_probe_hit(const Probe& probe, const Target& target, float limit);

/// Whether it overlaps the target at its start.
bool overlaps(const Probe& probe, const Target& target);

/// A hit at the moment of touching, or with the way out of an overlap at the start.
ProbeHit settle_probe_hit(const Probe& probe, const Target& target, const ProbeHit& found);

}  // namespace plumb::query
