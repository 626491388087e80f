add_library(plumb_core STATIC)
add_library(plumb::core ALIAS plumb_core)
plumb_compile_rules(plumb_core)
target_compile_options(plumb_core PRIVATE -fno-exceptions)
target_include_directories(plumb_core
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(plumb_core PRIVATE
  $<BUILD_INTERFACE:xsimd> $<BUILD_INTERFACE:plumb_xxhash> Threads::Threads)

add_subdirectory(base)
add_subdirectory(math)
add_subdirectory(simd)
add_subdirectory(geometry)
add_subdirectory(state)
add_subdirectory(collision)
add_subdirectory(query)
add_subdirectory(dynamics)
add_subdirectory(world)
add_subdirectory(capi)

# Players download the WebAssembly, so what no step or checkpoint runs is built for size.
if(EMSCRIPTEN)
  get_target_property(cold_sources plumb_core SOURCES)
  list(FILTER cold_sources INCLUDE REGEX
    "/(capi/.*|dynamics/joints/(links|setup)|world/(joints/.*|snapshot/.*|image|body_plan|validation)|geometry/(hull_.*|quickhull))\\.cpp$")
  set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
endif()

if(PLUMB_BUILD_SCENE)
  add_subdirectory(scene)
  add_subdirectory(backend)
endif()
