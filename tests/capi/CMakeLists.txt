if(EMSCRIPTEN)
  add_test(NAME Wasm.CInterface
    COMMAND ${PLUMB_NODE} --test wasm.test.mjs shortage.test.mjs session.test.mjs
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST Wasm.CInterface PROPERTY ENVIRONMENT PLUMB_WASM=$<TARGET_FILE:plumb_wasm>)
elseif(NOT CMAKE_CROSSCOMPILING)
  plumb_add_tests(plumb_capi_tests SOURCES
    bad_input_test.cpp handles_test.cpp mirror_bodies_test.cpp
    mirror_characters_test.cpp mirror_joints_test.cpp mirror_queries_test.cpp
    mirror_shapes_test.cpp mirror_worlds_test.cpp)
  # A program of its own, since it replaces the allocator.
  plumb_add_tests(plumb_capi_memory_tests
    SOURCES memory_test.cpp ${PROJECT_SOURCE_DIR}/bench/heap.cpp)
  target_include_directories(plumb_capi_memory_tests PRIVATE ${PROJECT_SOURCE_DIR})
  plumb_add_c_program(plumb_c_session session.c)
  add_test(NAME CInterface.ServesAProgramInC99 COMMAND plumb_c_session)
endif()
