target_sources(plumb_core PRIVATE
  body_edits.cpp body_plan.cpp change_bodies.cpp checkpoint_store.cpp event_report.cpp headroom.cpp
  image.cpp push_bodies.cpp queries.cpp read_bodies.cpp remake_bodies.cpp rollback.cpp state_hash.cpp
  step.cpp trigger_report.cpp validation.cpp world.cpp)
add_subdirectory(characters)
add_subdirectory(debug)
add_subdirectory(joints)
add_subdirectory(snapshot)
