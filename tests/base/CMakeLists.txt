plumb_add_tests(base_tests SOURCES containers_test.cpp team_test.cpp)
