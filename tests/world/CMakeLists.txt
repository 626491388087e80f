plumb_add_tests(world_tests
  SOURCES broad_phase_test.cpp kinds_test.cpp level_test.cpp structure_test.cpp tree_test.cpp
  LIBRARIES plumb_scene_library)
target_compile_definitions(world_tests PRIVATE PLUMB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# A program of its own, since it replaces the allocator.
plumb_add_tests(allocation_tests
  SOURCES allocation_test.cpp ${PROJECT_SOURCE_DIR}/bench/heap.cpp
  LIBRARIES plumb_scene_library)
if(TARGET allocation_tests)
  target_include_directories(allocation_tests PRIVATE ${PROJECT_SOURCE_DIR})
endif()
