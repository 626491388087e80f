include(GoogleTest)

# The programs that may hold a test with Thread in its name: all that ThreadSanitizer needs built.
add_custom_target(plumb_threaded_tests)

function(plumb_test_rules name)
  plumb_compile_rules(${name})
  # Or a library and a program could not share a precompiled header.
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  # Tests spend their time in the library, and in being compiled.
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>
    $<$<CONFIG:Sanitize>:-fno-sanitize=undefined,float-cast-overflow>
    $<$<CONFIG:Sanitize>:-fno-sanitize-address-use-after-scope>)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE plumb::core xsimd GTest::gtest_main)
endfunction()

# What all test programs share.
if(NOT CMAKE_CROSSCOMPILING)
  add_library(plumb_test_base STATIC behaviour/scene.cpp)
  plumb_test_rules(plumb_test_base)
  plumb_precompile(plumb_test_base <gtest/gtest.h> <xsimd/xsimd.hpp>)
endif()

# One test program. It may include the library's private headers.
function(plumb_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  if(CMAKE_CROSSCOMPILING)
    # There is no GoogleTest for the other machine: only plain programs run there.
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
  endif()
  plumb_test_rules(${name})
  target_link_libraries(${name} PRIVATE plumb_test_base ${arg_LIBRARIES})
  if(plumb::scene IN_LIST arg_LIBRARIES)
    plumb_precompile(${name} <gtest/gtest.h> <entt/entity/registry.hpp>)
  else()
    target_precompile_headers(${name} REUSE_FROM plumb_test_base)
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

  foreach(source IN LISTS arg_SOURCES)
    file(STRINGS ${source} mentions REGEX Thread)
    if(mentions)
      add_dependencies(plumb_threaded_tests ${name})
    endif()
  endforeach()
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  enable_language(C)
endif()

# A program in strict C99, which would also refuse a struct of plumb.h that had padding.
function(plumb_add_c_program name source)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_compile_options(${name} PRIVATE
    -ffp-contract=off -Wall -Wextra -pedantic-errors -Werror=padded -Werror=strict-prototypes)
  target_link_libraries(${name} PRIVATE plumb::core)
endfunction()

add_subdirectory(behaviour)
add_subdirectory(base)
add_subdirectory(capi)
add_subdirectory(characters)
add_subdirectory(collision)
add_subdirectory(debug)
add_subdirectory(determinism)
add_subdirectory(gameplay)
add_subdirectory(geometry)
add_subdirectory(joints)
add_subdirectory(math)
add_subdirectory(mesh_cooking)
add_subdirectory(meshes)
add_subdirectory(shapes)
add_subdirectory(queries)
add_subdirectory(rollback)
add_subdirectory(simd)
add_subdirectory(snapshot)
add_subdirectory(world)

if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(docs)
  add_subdirectory(fuzz)
  add_subdirectory(net)
  if(PLUMB_BUILD_BENCH)
    add_subdirectory(bench)
  endif()
  if(PLUMB_INSTALL AND CMAKE_BUILD_TYPE STREQUAL "Release")
    add_subdirectory(package)
  endif()
endif()

if(PLUMB_BUILD_SCENE AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(backend)
  add_subdirectory(scene)
endif()
if(PLUMB_BUILD_PROGRAMS)
  add_subdirectory(cli)
endif()
