plumb_add_tests(plumb_gameplay_tests SOURCES
  body_options_test.cpp
  fast_bodies_test.cpp
  live_changes_test.cpp
  one_way_test.cpp
  parts_test.cpp
  seams_test.cpp
  sped_up_test.cpp
  surfaces_test.cpp
  triggers_test.cpp)
