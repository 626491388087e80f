# A toolchain file: builds for WebAssembly with the Emscripten on the PATH, and runs the tests in
# Node.
find_program(PLUMB_EMXX em++ REQUIRED)
find_program(PLUMB_NODE node REQUIRED)

file(REAL_PATH "${PLUMB_EMXX}" emscripten)
cmake_path(GET emscripten PARENT_PATH emscripten)
set(CMAKE_CROSSCOMPILING_EMULATOR
  "${PLUMB_NODE};--no-warnings;${CMAKE_CURRENT_LIST_DIR}/../tests/support/run_wasm.mjs")
# The libraries are headers alone, so the host's copies serve.
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE BOTH)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE BOTH)
include("${emscripten}/cmake/Modules/Platform/Emscripten.cmake")

# Emscripten links CMake's probes with JavaScript and libraries of their own, which nothing needs.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
