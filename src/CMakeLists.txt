add_library(plumb_core STATIC)
add_library(plumb::core ALIAS plumb_core)
plumb_compile_rules(plumb_core)
target_compile_options(plumb_core PRIVATE -fno-exceptions)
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
add_subdirectory(character)
add_subdirectory(world)
add_subdirectory(capi)
add_subdirectory(net)

# In WebAssembly, builds the sources that match any of these patterns at another level.
function(plumb_optimize_wasm level)
  get_target_property(sources plumb_core SOURCES)
  list(JOIN ARGN "|" patterns)
  list(FILTER sources INCLUDE REGEX "/src/(${patterns})\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:${level}>")
endfunction()

# Players download the WebAssembly, so only its wide kernels are built for speed. What most steps,
# rays and checkpoints spend little time in is built for size alone. The last level that names a source
# holds. Optimising at link time is safe here: there is one instruction set, and it has no FMA.
if(EMSCRIPTEN)
  target_compile_options(plumb_core PRIVATE -fno-rtti "$<$<CONFIG:Release>:-Os;-flto>")
  # Inlining a function into its one caller saves a few bytes, but gzips worse.
  plumb_optimize_wasm("-Oz;-finline-hint-functions"
    "base/(abort|buffer|team|text|thread_pool)" capi/.*
    "character/(arriving|bumping|controller|motor|pushing|riding)"
    "dynamics/(kinematics|solver|timing|joints/(links|setup))"
    "collision/(curved.*|mesh/(axes|curved)|support_feature|moving_shape|seams|separation|step_paths|sweep|tree_rebuild)"
    "geometry/(convex|expanding_polytope|hull_.*|mass|mesh.*|quickhull|solid)" simd/instruction_sets
    "query/(probe.*|world_view)" "state/(assets|body_pair_set)" world/.*)
  plumb_optimize_wasm(-Os capi/queries "world/(queries|rollback|state_hash|step)")
  plumb_optimize_wasm(-O2 dynamics/kernels/wasm)
endif()

if(PLUMB_BUILD_SCENE)
  add_subdirectory(scene)
  add_subdirectory(backend)
endif()
