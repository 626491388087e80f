add_library(plumb_core STATIC)
add_library(plumb::core ALIAS plumb_core)
plumb_compile_rules(plumb_core)
target_compile_options(plumb_core PRIVATE -fno-exceptions)
target_compile_definitions(plumb_core PRIVATE PLUMB_STRICT_POSITIONS=true)
target_include_directories(plumb_core
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(plumb_core PRIVATE
  $<BUILD_INTERFACE:xsimd> $<BUILD_INTERFACE:plumb_xxhash> Threads::Threads)
plumb_precompile(plumb_core <xsimd/xsimd.hpp>)
# Or GCC clears and copies small records with `rep`, which is slow to start.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64"
    AND NOT PLUMB_CLANG_TIDY)
  target_compile_options(plumb_core PRIVATE -mstringop-strategy=libcall)
endif()

add_subdirectory(base)
add_subdirectory(math)
add_subdirectory(simd)
add_subdirectory(geometry)
add_subdirectory(state)
add_subdirectory(collision)
add_subdirectory(query)
add_subdirectory(dynamics)
add_subdirectory(kinds/characters)
add_subdirectory(world)
add_subdirectory(capi)
add_subdirectory(net)

# Players download it, and -O3 would mostly add size.
if(EMSCRIPTEN)
  target_compile_options(plumb_core PRIVATE -fno-rtti "$<$<CONFIG:Release>:-O2>")
endif()

if(PLUMB_BUILD_SCENE)
  add_subdirectory(scene)
  add_subdirectory(backend)
endif()
