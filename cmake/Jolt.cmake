# Defines `plumb_jolt_library`: Jolt as games ship it, whatever our own build type. It carries
# instruction-set flags, so link it PRIVATE, and only to code that calls Jolt.

block()
  # These matter only to a downloaded Jolt.
  set(OVERRIDE_CXX_FLAGS OFF)
  set(DEBUG_RENDERER_IN_DEBUG_AND_RELEASE OFF)
  set(PROFILER_IN_DEBUG_AND_RELEASE OFF)
  set(FLOATING_POINT_EXCEPTIONS_ENABLED OFF)
  set(INTERPROCEDURAL_OPTIMIZATION OFF)
  set(ENABLE_ALL_WARNINGS OFF)
  set(ENABLE_INSTALL OFF)

  # Its package has no version file, so the code checks the version.
  FetchContent_Declare(Jolt
    URL https://github.com/jrouwe/JoltPhysics/archive/refs/tags/v5.5.0.zip
    URL_HASH SHA256=4ab8853237bcb65b6162e2cf5001a05dc53d5128c2e8eedb5052b76e99de4617
    SOURCE_SUBDIR Build
    SYSTEM
    FIND_PACKAGE_ARGS CONFIG)
  FetchContent_MakeAvailable(Jolt)
endblock()

if(TARGET Jolt)
  target_compile_definitions(Jolt PUBLIC JPH_NO_DEBUG)
  set_property(TARGET Jolt PROPERTY POSITION_INDEPENDENT_CODE ON) # The backend is a module.
  set(jolt_target Jolt)
else()
  set(jolt_target Jolt::Jolt)
  # The package picks macros by our build type, although the library was built as Distribution.
  # They change the layout of its classes.
  get_target_property(jolt_configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(jolt_configurations STREQUAL "DISTRIBUTION")
    get_target_property(jolt_macros Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    string(GENEX_STRIP "${jolt_macros}" jolt_macros)
    set_property(TARGET Jolt::Jolt PROPERTY INTERFACE_COMPILE_DEFINITIONS ${jolt_macros} JPH_NO_DEBUG)
  endif()
endif()

add_library(plumb_jolt_library INTERFACE IMPORTED)
target_link_libraries(plumb_jolt_library INTERFACE ${jolt_target})
target_compile_options(plumb_jolt_library INTERFACE -fno-rtti)
