set(sources
  bodies.cpp body_registry.cpp collider_hash.cpp contacts.cpp hooks.cpp humanoid.cpp limbs.cpp
  loop.cpp motion.cpp node_list.cpp promotion.cpp ragdoll.cpp rig.cpp rollback.cpp runner.cpp
  script_api.cpp skeletons.cpp structure.cpp ties.cpp tracks.cpp write_back.cpp)
target_sources(plumb_scene PRIVATE ${sources})

# Most of the time to compile each goes to EnTT, and they have the same flags, so they are built as
# one. clang-tidy must see them singly.
if(NOT PLUMB_CLANG_TIDY)
  set_target_properties(plumb_scene PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${sources} TARGET_DIRECTORY plumb_scene PROPERTIES UNITY_GROUP runner)
endif()
