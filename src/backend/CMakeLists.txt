target_sources(plumb_scene PRIVATE core/core_backend.cpp)
