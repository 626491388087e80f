#pragma once

#include <cstdint>

/// Input beyond these is refused. They keep every number in the simulation finite.
namespace plumb::limits {

// <generated limits>
/// m along each axis of the world; what falls for ever stops here.
inline constexpr float max_position = 1e7f;
inline constexpr float max_coordinate = 1e6f;  ///< m; sizes, lengths, and points in a body's frame.
inline constexpr float min_size = 1e-4f;       ///< m; radii and half extents.
inline constexpr float max_speed = 4000;       ///< m/s; the simulation caps speeds here too.
inline constexpr float max_spin = 10000;       ///< rad/s; the simulation caps spins here too.
inline constexpr float max_acceleration = 1e6f;  ///< m/s², for gravity.
inline constexpr float min_mass = 1e-12f;        ///< kg, given or computed from the density.
inline constexpr float max_mass = 1e12f;         ///< kg, likewise.
inline constexpr float min_inertia = 1e-21f;     ///< kg·m², when given.
inline constexpr float max_inertia = 1e24f;      ///< kg·m², when given.
inline constexpr float max_force = 1e15f;        ///< Forces, torques and impulses, in SI units.
inline constexpr float max_coefficient = 1e6f;   ///< Friction, damping and gravity scale.
inline constexpr float max_step = 3600;          ///< s.
inline constexpr int max_tick_rate = 240;        ///< Hz.
inline constexpr int max_substep_rate = 15'360;  ///< Hz.
inline constexpr int max_threads = 64;
inline constexpr std::uint32_t max_bodies = 10'000'000;
inline constexpr std::uint32_t max_compound_parts = 65'535;
inline constexpr std::uint32_t max_hull_points = 10'000'000;     ///< Given to the hull builder.
inline constexpr std::uint32_t max_hull_vertices = 128;          ///< Kept by it.
inline constexpr std::uint32_t max_mesh_triangles = 10'000'000;  ///< A height field's too.
inline constexpr std::uint32_t max_mesh_vertices = 30'000'000;   ///< Three for each triangle.
inline constexpr std::uint32_t max_mesh_materials = 256;
inline constexpr float min_scale = 1e-4f;  ///< Of a cooked shape.
inline constexpr float max_scale = 10000;
inline constexpr std::uint32_t max_joints = 1'000'000;
inline constexpr int max_character_ticks = 1'000'000;  ///< Buffers, dashes and their cooldown.

// </generated>

}  // namespace plumb::limits
