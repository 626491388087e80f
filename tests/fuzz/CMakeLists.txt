# Other builds only compile the fuzzers, which keeps them working and linted.
function(plumb_add_fuzzer kind library)
  set(name plumb_fuzz_${kind})
  if(CMAKE_BUILD_TYPE STREQUAL "Fuzz")
    add_executable(${name} ${kind}_fuzzer.cpp)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${kind}_fuzzer.cpp)
  endif()
  plumb_compile_rules(${name})
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

plumb_add_fuzzer(packet plumb_net_protocol)
target_include_directories(plumb_fuzz_packet PRIVATE ${PROJECT_SOURCE_DIR}/tests)
plumb_add_fuzzer(shape plumb_snapshot_support)
plumb_add_fuzzer(snapshot plumb_snapshot_support)
if(PLUMB_BUILD_SCENE)
  plumb_add_fuzzer(scene plumb::scene)
endif()

add_executable(plumb_snapshot_seeds snapshot_seeds.cpp)
plumb_compile_rules(plumb_snapshot_seeds)
target_link_libraries(plumb_snapshot_seeds PRIVATE plumb_snapshot_support)

# Instrumented, each wide kernel takes minutes to compile. The snapshot fuzzer also runs the scalar
# kernel, which is the same source, and compares the two.
if(CMAKE_BUILD_TYPE STREQUAL "Fuzz")
  foreach(set sse2 avx2 avx512 neon)
    set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/dynamics/kernels/${set}.cpp
      TARGET_DIRECTORY plumb_core APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=all)
  endforeach()
endif()
