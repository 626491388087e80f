add_library(plumb_scene STATIC
  cooked_shapes.cpp hierarchy.cpp shapes_2d.cpp text.cpp
  translation/bake.cpp translation/characters.cpp translation/frame.cpp translation/joiner.cpp
  translation/soft_bodies.cpp translation/translation.cpp)
add_library(plumb::scene ALIAS plumb_scene)
plumb_compile_rules(plumb_scene)
target_compile_definitions(plumb_scene PRIVATE PLUMB_STRICT_POSITIONS=true)
target_include_directories(plumb_scene PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(plumb_scene PUBLIC plumb::core EnTT::EnTT PRIVATE $<BUILD_INTERFACE:plumb_utfcpp>)
plumb_precompile(plumb_scene <entt/entity/registry.hpp>)

add_subdirectory(file)
add_subdirectory(capi)
add_subdirectory(runner)
