add_library(plumb_scene_library STATIC library.cpp)
plumb_compile_rules(plumb_scene_library)
target_include_directories(plumb_scene_library
  PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(plumb_scene_library PUBLIC plumb::core)

add_executable(plumb_scene_hashes scene_hashes.cpp)
plumb_compile_rules(plumb_scene_hashes)
plumb_standalone_wasm(plumb_scene_hashes)
target_link_libraries(plumb_scene_hashes PRIVATE plumb_scene_library)
if(CMAKE_CROSSCOMPILING)
  add_test(NAME SameBits.GoldenHashes COMMAND plumb_scene_hashes)
endif()

plumb_add_tests(determinism_tests
  SOURCES same_bits_test.cpp threads_test.cpp LIBRARIES plumb_scene_library)

include(Matrix.cmake)
find_program(PLUMB_NODE node)
if(PLUMB_NODE AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME SameBits.TheMatrixNoticesEachFault
    COMMAND ${PLUMB_NODE} --test ${CMAKE_CURRENT_SOURCE_DIR}/matrix.test.mjs)
endif()
