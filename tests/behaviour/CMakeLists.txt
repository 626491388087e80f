plumb_add_tests(plumb_behaviour_tests SOURCES
  bodies_test.cpp
  bounce_test.cpp
  curved_test.cpp
  errors_test.cpp
  events_test.cpp
  extremes_test.cpp
  free_motion_test.cpp
  friction_test.cpp
  kinematic_test.cpp
  locks_test.cpp
  materials_test.cpp
  overlap_test.cpp
  pushing_test.cpp
  sleep_test.cpp
  stacking_test.cpp
  stepping_test.cpp)
