add_executable(plumb_lane_check lane_check.cpp)
plumb_compile_rules(plumb_lane_check)
plumb_standalone_wasm(plumb_lane_check)
target_include_directories(plumb_lane_check
  PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(plumb_lane_check PRIVATE plumb::core xsimd)
add_test(NAME Lanes.EveryOperationGivesTheBitsOfOneLane COMMAND plumb_lane_check)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  target_sources(plumb_lane_check PRIVATE lanes_avx2.cpp lanes_avx512.cpp)
  set_source_files_properties(lanes_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(lanes_avx512.cpp PROPERTIES COMPILE_OPTIONS -mavx512f)
endif()

get_target_property(instruction_sets plumb_core PLUMB_INSTRUCTION_SETS)
if(avx2 IN_LIST instruction_sets AND avx512 IN_LIST instruction_sets)
  add_test(NAME Lanes.WideCodeHasSymbolsOfItsOwn
    COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOBJECTS=$<TARGET_OBJECTS:plumb_core>"
      -P ${CMAKE_CURRENT_SOURCE_DIR}/own_symbols.cmake)
endif()
