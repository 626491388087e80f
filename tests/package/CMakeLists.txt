include(../docs/Examples.cmake)
plumb_extract_examples(${PROJECT_SOURCE_DIR}/README.md cpp ${CMAKE_CURRENT_BINARY_DIR} examples)
list(GET examples 0 readme_example)

# The consumer's simulation as this build computes it.
add_executable(plumb_package_reference consumer/print_hash.cpp consumer/simulation.cpp)
plumb_compile_rules(plumb_package_reference)
target_link_libraries(plumb_package_reference PRIVATE plumb::net)
add_dependencies(plumb_package_reference plumb_installed)

set(cases
  InstalledCoreNeedsNoOtherPackage
  FetchedCoreOverridesTheConsumersFlags
  FetchedCoreRefusesFastMath)

if(TARGET plumb_scene)
  target_sources(plumb_package_reference PRIVATE consumer/scene_user.cpp)
  target_link_libraries(plumb_package_reference PRIVATE plumb::scene)
  list(APPEND cases
    InstalledSceneLinksIntoASharedLibrary
    InstalledSceneSaysThatItNeedsEnTT
    FetchedSceneCanBeSwitchedOn)
endif()

if(TARGET plumb_jolt)
  add_executable(plumb_package_jolt_user consumer/jolt_user.cpp)
  plumb_compile_rules(plumb_package_jolt_user)
  target_link_libraries(plumb_package_jolt_user PRIVATE plumb::jolt)
  add_dependencies(plumb_package_reference plumb_package_jolt_user)
  list(APPEND cases InstalledJoltNeedsNoneOfItsFlags)
endif()

foreach(case IN LISTS cases)
  add_test(NAME Package.${case} COMMAND ${CMAKE_COMMAND}
    -DCASE=${case}
    -DSOURCE_DIR=${PROJECT_SOURCE_DIR}
    -DBINARY_DIR=${PROJECT_BINARY_DIR}
    -DGENERATOR=${CMAKE_GENERATOR}
    -DCOMPILER=${CMAKE_CXX_COMPILER}
    -DREADME_EXAMPLE=${readme_example}
    -DREFERENCE=$<TARGET_FILE:plumb_package_reference>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
  set_tests_properties(Package.${case} PROPERTIES LABELS package)
endforeach()
