target_sources(plumb_core PRIVATE
  add_bodies.cpp call.cpp change_bodies.cpp characters.cpp debug_lines.cpp joints.cpp library.cpp
  move_characters.cpp queries.cpp read_bodies.cpp remake_bodies.cpp shape_reader.cpp snapshots.cpp
  worlds.cpp)

# A module for JavaScript, `name`.wasm. The other arguments are those of plumb_export_guarded.
function(plumb_wasm_module target name)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  add_executable(${target} ${here}/no_host.cpp ${here}/wasm_heap.cpp)
  plumb_compile_rules(${target})
  plumb_standalone_wasm(${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(${target} PRIVATE plumb::core)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  plumb_export_guarded(${target} ${ARGN})
endfunction()

if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
  include(Guards.cmake)
  plumb_wasm_module(plumb_wasm plumb HEADERS plumb.h)
endif()
