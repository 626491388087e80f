cmake_minimum_required(VERSION 3.25)
project(plumb VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "A deterministic 3D physics engine for games")

include(CMakeDependentOption)

# Inside another project, the defaults build the core alone.
option(PLUMB_BUILD_SCENE "Build plumb::scene (needs EnTT and JSON)" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(PLUMB_BUILD_PROGRAMS "Build the plumb program (needs CLI11)"
  ${PROJECT_IS_TOP_LEVEL} PLUMB_BUILD_SCENE OFF)
option(PLUMB_BUILD_BENCH "Build plumb-bench (needs Jolt, JSON and CLI11)" OFF)
cmake_dependent_option(PLUMB_BUILD_JOLT "Build plumb::jolt, the second backend (needs Jolt)" OFF
  "PLUMB_BUILD_SCENE;NOT CMAKE_CROSSCOMPILING" OFF)
option(PLUMB_BUILD_TESTS "Build the tests (needs GoogleTest)" OFF)
option(PLUMB_CLANG_TIDY "Run clang-tidy on each file instead of compiling it" OFF)
option(PLUMB_UNITY_BUILD "Compile each folder as one file" ON)
option(PLUMB_INSTALL "Add the rules that install the CMake package" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(PLUMB_ALWAYS_OPTIMIZE "Optimise Plumb whatever the enclosing build's type"
  ON "NOT PROJECT_IS_TOP_LEVEL" OFF)

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(src)

if(PLUMB_BUILD_PROGRAMS)
  add_subdirectory(cli)
endif()

if(PLUMB_BUILD_BENCH)
  add_subdirectory(bench)
endif()

if(PLUMB_INSTALL)
  include(cmake/Install.cmake)
endif()

if(PLUMB_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
