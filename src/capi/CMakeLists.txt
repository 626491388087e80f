target_sources(plumb_core PRIVATE
  add_bodies.cpp call.cpp change_bodies.cpp characters.cpp debug_lines.cpp joints.cpp library.cpp
  move_characters.cpp queries.cpp read_bodies.cpp remake_bodies.cpp shape_reader.cpp snapshots.cpp
  worlds.cpp)

if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
  add_executable(plumb_wasm no_host.cpp wasm_heap.cpp)
  plumb_compile_rules(plumb_wasm)
  plumb_standalone_wasm(plumb_wasm)
  set_target_properties(plumb_wasm PROPERTIES
    OUTPUT_NAME plumb RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(plumb_wasm PRIVATE plumb::core)
  target_include_directories(plumb_wasm PRIVATE ${PROJECT_SOURCE_DIR}/src)
  include(Guards.cmake)
  plumb_export_guarded(plumb_wasm)

  # Functions that are alike gzip better side by side.
  if(CMAKE_BUILD_TYPE STREQUAL "Release")
    find_program(PLUMB_NODE node REQUIRED)
    plumb_run_wasm_opt(plumb_wasm --reorder-functions)
    add_custom_command(TARGET plumb_wasm POST_BUILD VERBATIM
      COMMAND ${PLUMB_NODE} ${PROJECT_SOURCE_DIR}/cmake/order_functions.mjs $<TARGET_FILE:plumb_wasm>)
    plumb_run_wasm_opt(plumb_wasm --reorder-functions-by-name)
  endif()
endif()
