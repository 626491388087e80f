add_library(plumb_core STATIC)
add_library(plumb::core ALIAS plumb_core)

function(plumb_core_rules target)
  plumb_compile_rules(${target})
  target_compile_options(${target} PRIVATE -fno-exceptions $<$<BOOL:${EMSCRIPTEN}>:-fno-rtti>)
  target_compile_definitions(${target} PRIVATE PLUMB_STRICT_POSITIONS=true)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE
    $<BUILD_INTERFACE:xsimd> $<BUILD_INTERFACE:plumb_xxhash> Threads::Threads)
  plumb_precompile(${target} <xsimd/xsimd.hpp>)
endfunction()

plumb_core_rules(plumb_core)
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

# Players download it, so only the kernels are built for speed. What a step seldom runs is built
# for size alone.
if(EMSCRIPTEN AND CMAKE_BUILD_TYPE STREQUAL "Release")
  string(JOIN "|" cold_paths "base/(spelling|text|thread_pool)" capi/ "collision/(broad/compounds|curved/)"
    "geometry/(cooking/|expanding_polytope|mass|mesh_tree|polytope)" state/asset
    "kinds/characters/(body_hooks|calls|controller/|state/)"
    "world/(bodies|continuous|debug|joints|shapes|snapshot)/"
    "world/(dry_run|headroom|image|record_functions|validation|world)")
  get_target_property(hot plumb_core SOURCES)
  set(cold ${hot})
  list(FILTER hot EXCLUDE REGEX "/src/(${cold_paths})")
  list(REMOVE_ITEM cold ${hot})
  add_library(plumb_core_cold OBJECT ${cold})
  plumb_core_rules(plumb_core_cold)
  target_compile_options(plumb_core_cold PRIVATE -Oz -flto)
  set_property(TARGET plumb_core PROPERTY SOURCES ${hot} $<TARGET_OBJECTS:plumb_core_cold>)
  target_compile_options(plumb_core PRIVATE -Os -flto)
  set_property(SOURCE dynamics/kernels/wasm.cpp APPEND PROPERTY COMPILE_OPTIONS -O2 -fno-lto)
endif()

if(PLUMB_BUILD_SCENE)
  add_subdirectory(scene)
  add_subdirectory(backend)
endif()
