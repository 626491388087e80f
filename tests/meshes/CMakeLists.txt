plumb_add_tests(plumb_mesh_tests SOURCES
  ../collision/axis_search.cpp
  ../collision/reference.cpp
  ../collision/shape_source.cpp
  contact_test.cpp
  friction_test.cpp
  grounds.cpp
  resting_test.cpp
  sliding_test.cpp)
