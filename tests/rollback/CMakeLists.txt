plumb_add_tests(rollback_tests
  SOURCES checkpoint_test.cpp model_test.cpp replay_test.cpp
  LIBRARIES plumb_scene_library)
