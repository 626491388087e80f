plumb_add_tests(plumb_geometry_tests
  SOURCES hull_builder_test.cpp hull_checks.cpp mass_test.cpp quickhull_test.cpp)
