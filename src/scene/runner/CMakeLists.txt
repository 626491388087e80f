target_sources(plumb_scene PRIVATE
  bodies.cpp body_registry.cpp collider_hash.cpp contacts.cpp hooks.cpp humanoid.cpp limbs.cpp
  loop.cpp motion.cpp node_list.cpp promotion.cpp ragdoll.cpp rig.cpp rollback.cpp runner.cpp
  script_api.cpp skeletons.cpp structure.cpp ties.cpp tracks.cpp write_back.cpp)
