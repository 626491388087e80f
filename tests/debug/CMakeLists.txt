plumb_add_tests(debug_lines_tests SOURCES debug_lines_test.cpp ../behaviour/scene.cpp)
