target_sources(plumb_core PRIVATE
  call.cpp change_bodies.cpp characters.cpp cooked_shapes.cpp debug_lines.cpp joints.cpp library.cpp queries.cpp
  read_bodies.cpp records.cpp shape_copy.cpp shape_reader.cpp snapshots.cpp worlds.cpp)

# A module for JavaScript, `name`.wasm, which exports what the calling folder's two lists name.
function(plumb_wasm_module target name)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  add_executable(${target} ${here}/guards.cpp ${here}/wasm_heap.cpp)
  plumb_compile_rules(${target})
  plumb_standalone_wasm(${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(${target} PRIVATE plumb::core)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${target} PRIVATE
    PLUMB_GUARDED_EXPORTS="${CMAKE_CURRENT_SOURCE_DIR}/guarded_exports.inc")
  target_compile_options(${target} PRIVATE -mexception-handling)
  set(plain ${CMAKE_CURRENT_SOURCE_DIR}/plain_exports.txt)
  target_link_options(${target} PRIVATE --no-entry -sEXPORTED_FUNCTIONS=@${plain})
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${plain})
endfunction()

if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
  plumb_wasm_module(plumb_wasm plumb)
endif()
