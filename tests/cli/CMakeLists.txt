plumb_add_tests(plumb_cli_tests
  SOURCES run_test.cpp snapshot_test.cpp
  LIBRARIES nlohmann_json::nlohmann_json plumb_snapshot_support)
target_compile_definitions(plumb_cli_tests PRIVATE
  PLUMB_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PLUMB_PROGRAM="$<TARGET_FILE:plumb_cli>")
if(TARGET plumb_jolt)
  target_compile_definitions(plumb_cli_tests PRIVATE PLUMB_HAS_JOLT)
endif()
add_dependencies(plumb_cli_tests plumb_cli)
