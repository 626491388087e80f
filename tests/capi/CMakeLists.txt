if(EMSCRIPTEN)
  add_test(NAME Wasm.CInterface
    COMMAND ${PLUMB_NODE} --test ${CMAKE_CURRENT_SOURCE_DIR}/wasm.test.mjs)
  set_property(TEST Wasm.CInterface PROPERTY ENVIRONMENT PLUMB_WASM=$<TARGET_FILE:plumb_wasm>)
elseif(NOT CMAKE_CROSSCOMPILING)
  plumb_add_tests(plumb_capi_tests SOURCES handles_test.cpp mirror_test.cpp)
  plumb_add_c_program(plumb_c_session session.c)
  add_test(NAME CInterface.ServesAProgramInC99 COMMAND plumb_c_session)
endif()
