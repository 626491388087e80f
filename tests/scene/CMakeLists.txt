plumb_add_tests(plumb_scene_tests
  SOURCES support.cpp runner_test.cpp translation_test.cpp scenes_test.cpp characters_test.cpp
          frames_test.cpp changes_test.cpp far_test.cpp ragdoll_test.cpp
          bake_test.cpp joints_test.cpp shapes_2d_test.cpp surfaces_test.cpp topic_scenes_test.cpp
          file/format_test.cpp file/limits_test.cpp file/refusal_test.cpp
  LIBRARIES plumb::scene)
target_compile_definitions(plumb_scene_tests PRIVATE PLUMB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Apart, since a program that counts its allocations hides them from AddressSanitizer.
plumb_add_tests(plumb_loading_tests
  SOURCES file/loading_test.cpp ${PROJECT_SOURCE_DIR}/bench/heap.cpp
  LIBRARIES plumb::scene)
target_include_directories(plumb_loading_tests PRIVATE ${PROJECT_SOURCE_DIR})

plumb_add_c_program(plumb_runner_from_c runner_from_c.c)
target_link_libraries(plumb_runner_from_c PRIVATE plumb::scene)
add_test(NAME RunnerFromC COMMAND plumb_runner_from_c)
