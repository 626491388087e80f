target_sources(plumb_scene PRIVATE
  core/core_backend.cpp core/descriptions.cpp features.cpp soft_body.cpp)

if(PLUMB_BUILD_JOLT)
  add_subdirectory(jolt)
endif()
