plumb_add_tests(character_tests SOURCES
  ../behaviour/scene.cpp
  course.cpp
  calls_test.cpp
  meeting_test.cpp
  motor_test.cpp
  platforms_test.cpp
  replay_test.cpp
  rooms_test.cpp
  vehicles_test.cpp
  walking_test.cpp)
