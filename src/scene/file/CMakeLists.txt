# Nothing outside this folder depends on it, so a program that reads no scene files links none of it.
target_sources(plumb_scene PRIVATE
  check.cpp collider_keys.cpp document.cpp joint_keys.cpp keys.cpp packed.cpp parse.cpp
  scene_file.cpp scene_keys.cpp source.cpp syntax.cpp values.cpp)
target_link_libraries(plumb_scene PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
