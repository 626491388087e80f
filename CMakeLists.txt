cmake_minimum_required(VERSION 3.25)
project(plumb VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "A deterministic 3D physics engine for games")

option(PLUMB_BUILD_TESTS "Build the tests" OFF)

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(src)

if(PLUMB_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
