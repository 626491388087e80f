plumb_add_tests(plumb_mesh_tests SOURCES
  ../behaviour/scene.cpp
  ../collision/reference.cpp
  ../collision/shape_source.cpp
  contact_test.cpp
  grounds.cpp)
