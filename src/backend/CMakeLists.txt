target_sources(plumb_scene PRIVATE core/core_backend.cpp core/descriptions.cpp soft_body.cpp)

if(PLUMB_BUILD_JOLT)
  add_subdirectory(jolt)
endif()
