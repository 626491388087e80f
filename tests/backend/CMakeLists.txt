add_test(NAME Backend.OnlyItsFolderAndTheBenchmarkIncludeJolt COMMAND ${CMAKE_COMMAND}
  -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/jolt_includes.cmake)

# Without Jolt, the scene's own tests cover the one backend that is left.
if(NOT TARGET plumb_jolt)
  return()
endif()

plumb_add_tests(plumb_backend_tests
  SOURCES conformance_test.cpp jolt_test.cpp
  LIBRARIES plumb::jolt)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_test(NAME Backend.AProgramHoldsNothingOfJolt COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
    -DPROGRAM=$<TARGET_FILE:plumb_backend_tests> -DMODULE=$<TARGET_FILE:plumb_jolt_module>
    -DOBJDUMP=${CMAKE_OBJDUMP} -DLOADER=$<TARGET_FILE:plumb_jolt>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/jolt_symbols.cmake)
endif()
