target_sources(plumb_scene PRIVATE
  body_registry.cpp collider_hash.cpp runner.cpp script_api.cpp kinds/limbs.cpp)
