plumb_add_tests(joint_tests SOURCES
  machines.cpp
  rig.cpp
  breaking_test.cpp
  calls_test.cpp
  chains_test.cpp
  kinds_test.cpp
  limits_test.cpp
  mechanisms_test.cpp
  motors_test.cpp
  ragdoll_test.cpp
  same_bits_test.cpp
  sleep_test.cpp
  springs_test.cpp
  LIBRARIES plumb_snapshot_support)

# A program of its own, since it replaces the allocator.
plumb_add_tests(joint_allocation_tests
  SOURCES allocation_test.cpp machines.cpp ${PROJECT_SOURCE_DIR}/bench/heap.cpp)
if(TARGET joint_allocation_tests)
  target_include_directories(joint_allocation_tests PRIVATE ${PROJECT_SOURCE_DIR})
endif()
