#include "scene/translation/frame.hpp"

#include "geometry/precise.hpp"
#include "plumb/limits.hpp"
#include "world/validation.hpp"

namespace plumb::scene {
namespace {

constexpr float min_scale = 1e-6f;
constexpr float max_scale = 1e6f;

float sign(float value) { return value < 0 ? -1.0f : 1.0f; }

bool is_uniform(const Frame& frame) {
  const Vec3 diagonal = frame.mirror * abs(frame.stretch.x.x);
  return frame.stretch.x == Vec3{diagonal.x, 0, 0} && frame.stretch.y == Vec3{0, diagonal.y, 0} &&
         frame.stretch.z == Vec3{0, 0, diagonal.z};
}

// The parent's stretch along the axes of a child that is turned by `rotation`.
Mat3 turned_stretch(const Frame& parent, const Quat& rotation) {
  // Turning would change nothing here, but for its rounding.
  if (is_uniform(parent)) return parent.stretch;
  const Mat3 axes = to_matrix(rotation);
  const Mat3 mirrored_axes = to_matrix(mirrored(rotation, parent.mirror));
  return {transposed_times(mirrored_axes, parent.stretch * axes.x),
          transposed_times(mirrored_axes, parent.stretch * axes.y),
          transposed_times(mirrored_axes, parent.stretch * axes.z)};
}

Matrix3<double> widened(const Mat3& m) {
  return {converted<double>(m.x), converted<double>(m.y), converted<double>(m.z)};
}

// These are false for NaN.
bool is_coordinate(double value) { return std::abs(value) <= limits::max_position; }
bool is_scale(const Vec3& axis) { return length(axis) >= min_scale && length(axis) <= max_scale; }

}  // namespace

Frame operator*(const Frame& parent, const Transform& child) {
  const Quat rotation = unit_rotation(child.rotation);
  const Mat3 stretch = turned_stretch(parent, rotation);
  const Vec3& scale = child.scale;
  const Vec3d offset =
      precise_axes(parent.pose.rotation) * (widened(parent.stretch) * precise(child.position));
  return {{position_at(precise(parent.pose.position) + offset),
           parent.pose.rotation * mirrored(rotation, parent.mirror)},
          {stretch.x * scale.x, stretch.y * scale.y, stretch.z * scale.z},
          scaled(parent.mirror, {sign(scale.x), sign(scale.y), sign(scale.z)})};
}

Pose pose_within(const Frame& parent, const Pose& pose) {
  const Vec3d offset = transposed_times(precise_axes(parent.pose.rotation),
                                        precise(pose.position) - precise(parent.pose.position));
  const Matrix3<double> m = widened(parent.stretch);
  const Matrix3<double> cofactors{cross(m.y, m.z), cross(m.z, m.x), cross(m.x, m.y)};
  return {position_at(transposed_times(cofactors, offset) * (1 / dot(m.x, cofactors.x))),
          mirrored(conjugate(parent.pose.rotation) * pose.rotation, parent.mirror)};
}

std::optional<std::string> problem_with(const Frame& frame) {
  if (!(length_squared(frame.pose.rotation) > 0.5f)) {
    return "its rotation, or an ancestor's, is zero or not finite. Use [0, 0, 0, 1] for none.";
  }
  const Mat3& m = frame.stretch;
  const bool is_invertible = abs(determinant(m)) > 0.5f * min_scale * min_scale * min_scale;
  if (!is_scale(m.x) || !is_scale(m.y) || !is_scale(m.z) || !is_invertible) {
    return "its scale in the world must be from 0.000001 to 1000000 along each axis. Check its "
           "own scale and those of its ancestors.";
  }
  const Position& position = frame.pose.position;
  if (!is_coordinate(position.x) || !is_coordinate(position.y) || !is_coordinate(position.z)) {
    return "its position in the world must be within 10000000 m of the origin along each axis. "
           "Check the positions and scales of its ancestors too.";
  }
  return std::nullopt;
}

}  // namespace plumb::scene
