#pragma once

// A caller's struct may be from an earlier release, and so shorter than ours. It is only ever
// reached as bytes.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "plumb/plumb.h"

namespace plumb::capi {

/// Each size that a struct has had, the present one last. An earlier one ends where the first field
/// that it lacked begins. Choose new fields so that 0 means what their absence did.
template <class Struct>
inline constexpr auto sizes_of = std::array{sizeof(Struct)};

template <>
inline constexpr auto sizes_of<PlumbLimits> =
    std::array{offsetof(PlumbLimits, max_mesh_triangles),
               offsetof(PlumbLimits, max_character_ticks), sizeof(PlumbLimits)};
template <>
inline constexpr auto sizes_of<PlumbEvent> =
    std::array{offsetof(PlumbEvent, joint), sizeof(PlumbEvent)};
template <>
inline constexpr auto sizes_of<PlumbShape> =
    std::array{offsetof(PlumbShape, indices), sizeof(PlumbShape)};
template <>
inline constexpr auto sizes_of<PlumbPart> =
    std::array{offsetof(PlumbPart, rolling_resistance), sizeof(PlumbPart)};
template <>
inline constexpr auto sizes_of<PlumbBodyDesc> =
    std::array{offsetof(PlumbBodyDesc, rolling_resistance), sizeof(PlumbBodyDesc)};

/// The `size` with which a struct starts.
inline std::uint32_t size_in(const void* object) {
  std::uint32_t size = 0;
  std::memcpy(&size, object, sizeof(size));
  return size;
}

/// `size` is one of `sizes_of<Struct>`. Where there is only one, the copy needs no call.
template <class Struct>
void copy_fields(const Struct* from, std::uint32_t size, void* to) {
  std::memcpy(to, static_cast<const void*>(from),
              sizes_of<Struct>.size() == 1 ? sizeof(Struct) : size);
}

}  // namespace plumb::capi
