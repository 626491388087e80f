plumb_add_tests(plumb_query_tests SOURCES
  brute_force.cpp
  random_world.cpp
  casts_test.cpp
  purity_test.cpp
  random_worlds_test.cpp
  rays_test.cpp
  selection_test.cpp)

# A program of its own, since it replaces the allocator.
plumb_add_tests(plumb_query_allocation_tests
  SOURCES allocation_test.cpp random_world.cpp ${PROJECT_SOURCE_DIR}/bench/heap.cpp)
if(TARGET plumb_query_allocation_tests)
  target_include_directories(plumb_query_allocation_tests PRIVATE ${PROJECT_SOURCE_DIR})
endif()
