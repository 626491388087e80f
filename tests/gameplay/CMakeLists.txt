plumb_add_tests(plumb_gameplay_tests SOURCES
  fast_bodies_test.cpp
  live_changes_test.cpp
  one_way_test.cpp
  seams_test.cpp
  sped_up_test.cpp
  surfaces_test.cpp
  triggers_test.cpp)
