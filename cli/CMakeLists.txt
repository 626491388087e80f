add_executable(plumb_cli diff.cpp files.cpp main.cpp progress.cpp report.cpp run.cpp)
plumb_compile_rules(plumb_cli)
set_target_properties(plumb_cli PROPERTIES
  OUTPUT_NAME plumb RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(plumb_cli PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(plumb_cli PRIVATE plumb::scene CLI11::CLI11)
target_compile_definitions(plumb_cli PRIVATE PLUMB_VERSION="${PROJECT_VERSION}")
