plumb_add_tests(narrow_phase_tests SOURCES
  axis_search.cpp cast_test.cpp collide_poses_test.cpp collide_properties_test.cpp
  curved_poses_test.cpp reference.cpp separation_test.cpp shape_source.cpp)
