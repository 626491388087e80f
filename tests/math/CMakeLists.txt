plumb_add_tests(plumb_math_tests SOURCES trig_test.cpp)
