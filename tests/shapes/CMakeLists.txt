plumb_add_tests(plumb_shape_tests
  SOURCES cone_test.cpp cooked_test.cpp heights_test.cpp hollow_test.cpp materials_test.cpp
    stored_test.cpp
  LIBRARIES plumb_snapshot_support)
target_compile_definitions(plumb_shape_tests PRIVATE PLUMB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
