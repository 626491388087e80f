add_library(plumb_snapshot_support STATIC support.cpp)
plumb_compile_rules(plumb_snapshot_support)
target_include_directories(plumb_snapshot_support
  PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(plumb_snapshot_support PUBLIC plumb::core xsimd)

plumb_add_tests(snapshot_tests
  SOURCES diff_test.cpp extremes_test.cpp revision_test.cpp round_trip_test.cpp sample_test.cpp
    untrusted_test.cpp
  LIBRARIES plumb_scene_library plumb_snapshot_support)
target_compile_definitions(snapshot_tests PRIVATE PLUMB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
