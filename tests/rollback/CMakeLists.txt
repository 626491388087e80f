plumb_add_tests(rollback_tests
  SOURCES busy_world_test.cpp checkpoint_test.cpp model_test.cpp replay_test.cpp
  LIBRARIES plumb_scene_library)
