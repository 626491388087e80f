# Loading and measuring, with no engine.
add_library(plumb_bench_harness OBJECT heap.cpp measure.cpp quality.cpp serial_timer.cpp
  workload.cpp)
plumb_compile_rules(plumb_bench_harness)
target_include_directories(plumb_bench_harness
  PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include
  PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(plumb_bench_harness PUBLIC nlohmann_json::nlohmann_json)

# A library of its own, so that Jolt's flags reach nothing else.
add_library(plumb_bench_jolt STATIC jolt/crowd.cpp jolt/driver.cpp jolt/scene.cpp)
plumb_compile_rules(plumb_bench_jolt)
target_link_libraries(plumb_bench_jolt PRIVATE plumb_jolt_library)
target_include_directories(plumb_bench_jolt PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)

# The core comes before Jolt: of an inline function that both use, the linker keeps the first copy.
add_library(plumb_bench_drivers STATIC plumb_driver.cpp)
plumb_compile_rules(plumb_bench_drivers)
target_include_directories(plumb_bench_drivers PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(plumb_bench_drivers PUBLIC plumb::core plumb_bench_jolt)

add_executable(plumb-bench main.cpp)
plumb_compile_rules(plumb-bench)
set_target_properties(plumb-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(plumb-bench PRIVATE plumb_bench_harness plumb_bench_drivers CLI11::CLI11)

if(PLUMB_BUILD_SCENE)
  add_executable(plumb-bench-runner EXCLUDE_FROM_ALL runner.cpp)
  plumb_compile_rules(plumb-bench-runner)
  set_target_properties(plumb-bench-runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(plumb-bench-runner PRIVATE plumb::scene)
endif()
