plumb_add_tests(plumb_bench_tests
  SOURCES drivers_test.cpp measure_test.cpp workload_test.cpp
  LIBRARIES plumb_bench_harness plumb_bench_drivers)

find_program(PLUMB_NODE node REQUIRED)
add_test(NAME Bench.Scripts
  COMMAND ${PLUMB_NODE} --test ${CMAKE_CURRENT_SOURCE_DIR}/scripts.test.mjs)
set_tests_properties(Bench.Scripts PROPERTIES ENVIRONMENT PLUMB_BENCH=$<TARGET_FILE:plumb-bench>)
