# Nothing outside this folder depends on it, so a program that reads no scene files links none of it.
target_sources(plumb_scene PRIVATE
  character_keys.cpp document.cpp entity_names.cpp fields.cpp geometry_keys.cpp joint_keys.cpp
  parse.cpp physics_keys.cpp scene_file.cpp scene_keys.cpp source.cpp spelling.cpp syntax.cpp
  soft_body_keys.cpp trial.cpp values.cpp)
target_link_libraries(plumb_scene PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
