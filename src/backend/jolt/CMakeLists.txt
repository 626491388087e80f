include(GNUInstallDirs)

# All the code that is built with Jolt's flags. No program links it: loader.cpp opens it.
add_library(plumb_jolt_module MODULE
  bodies.cpp characters.cpp contacts.cpp debug_lines.cpp events.cpp joints.cpp module.cpp mover.cpp
  queries.cpp shapes.cpp simulation.cpp stepping.cpp world.cpp)
plumb_compile_rules(plumb_jolt_module)
target_include_directories(plumb_jolt_module PRIVATE ${PROJECT_SOURCE_DIR}/src)
# With RTTI, which a game may use on the world. Nothing here derives from a class that needs Jolt's.
target_link_libraries(plumb_jolt_module PRIVATE plumb::scene xsimd ${jolt_target})
target_compile_options(plumb_jolt_module PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_options(plumb_jolt_module PRIVATE
  $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL,-Bsymbolic,--gc-sections>)
set_target_properties(plumb_jolt_module PROPERTIES
  OUTPUT_NAME plumb-jolt-${PROJECT_VERSION}
  CXX_VISIBILITY_PRESET hidden
  INSTALL_RPATH $ORIGIN
  INSTALL_RPATH_USE_LINK_PATH ON)
if(PLUMB_CLANG_TIDY)
  set_property(TARGET plumb_jolt_module APPEND PROPERTY CXX_CLANG_TIDY
    --header-filter=/src/backend/jolt/)
endif()

add_library(plumb_jolt STATIC loader.cpp)
add_library(plumb::jolt ALIAS plumb_jolt)
plumb_compile_rules(plumb_jolt)
add_dependencies(plumb_jolt plumb_jolt_module)
target_include_directories(plumb_jolt PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(plumb_jolt PRIVATE
  PLUMB_JOLT_MODULE="$<TARGET_FILE_NAME:plumb_jolt_module>")
target_link_libraries(plumb_jolt PUBLIC plumb::scene PRIVATE ${CMAKE_DL_LIBS})
# Where a program looks for the module.
target_link_options(plumb_jolt INTERFACE
  "$<BUILD_INTERFACE:LINKER:-rpath,$<TARGET_FILE_DIR:plumb_jolt_module>>"
  "$<INSTALL_INTERFACE:LINKER:-rpath,$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}>")
