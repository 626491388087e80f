plumb_add_tests(plumb_mesh_cooking_tests SOURCES cleaning_test.cpp ridges_test.cpp tree_test.cpp)
