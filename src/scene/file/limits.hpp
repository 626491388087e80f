#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

/// These bound the time and memory that any file can take.
namespace plumb::scene::file_limits {

inline constexpr std::size_t max_megabytes = 256;
inline constexpr std::size_t max_bytes = max_megabytes * 1024 * 1024;
/// Of entities within entities, and of lists and objects within one `data`.
inline constexpr std::uint32_t max_nesting = 256;
/// All that an `entt::registry` holds.
inline constexpr std::uint32_t max_entities = 1'048'575;
inline constexpr std::uint32_t max_bodies = 1'000'000;
inline constexpr std::uint32_t max_shapes = 4'000'000;

inline std::string nesting_problem() {
  return "the nesting is deeper than the limit of " + std::to_string(max_nesting) + ". Flatten it.";
}

}  // namespace plumb::scene::file_limits
