# Describes this build's part of the determinism matrix to matrix.mjs.
if(EMSCRIPTEN)
  set(machine WebAssembly)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  set(machine ARM64)
else()
  set(machine x86-64)
endif()
get_target_property(instruction_sets plumb_core PLUMB_INSTRUCTION_SETS)

# Unoptimised and emulated code is some thirty times slower, so it gets fewer counts.
if(EMSCRIPTEN)
  set(threads "1")
elseif(CMAKE_CROSSCOMPILING)
  set(threads "1, 8")
elseif(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
  set(threads "2")
else()
  set(threads "1, 2, 3, 4, 5, 6, 7, 8")
endif()

string(REPLACE GNU GCC compiler ${CMAKE_CXX_COMPILER_ID})
string(REGEX MATCH "^[0-9]+" version ${CMAKE_CXX_COMPILER_VERSION})
list(JOIN instruction_sets "\", \"" instruction_sets)
set(emulator ${CMAKE_CROSSCOMPILING_EMULATOR})
list(TRANSFORM emulator REPLACE ".+" "\"\\0\", ")
list(JOIN emulator "" emulator)

file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/matrix.json CONTENT "{
  \"name\": \"${machine} ${compiler} ${version} $<LOWER_CASE:$<CONFIG>>\",
  \"instructionSets\": [\"${instruction_sets}\"],
  \"threads\": [${threads}],
  \"sceneHashes\": [${emulator}\"$<TARGET_FILE:plumb_scene_hashes>\"],
  \"laneCheck\": [${emulator}\"$<TARGET_FILE:plumb_lane_check>\"]
}
" CONDITION $<CONFIG:${CMAKE_BUILD_TYPE}>)

add_custom_target(plumb_matrix)
add_dependencies(plumb_matrix plumb_scene_hashes plumb_lane_check)
