# It replaces the allocator, to count what a session takes.
plumb_add_tests(net_tests
  SOURCES host_test.cpp mesh_test.cpp packet_test.cpp ${PROJECT_SOURCE_DIR}/bench/heap.cpp
  LIBRARIES plumb::net)
target_include_directories(net_tests PRIVATE ${PROJECT_SOURCE_DIR})

# Only the js suite runs it.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  add_executable(plumb_native_peer native_peer.cpp)
  plumb_compile_rules(plumb_native_peer)
  target_include_directories(plumb_native_peer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(plumb_native_peer PRIVATE plumb::net)
endif()
