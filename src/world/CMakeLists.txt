target_sources(plumb_core PRIVATE
  dry_run.cpp headroom.cpp image.cpp queries.cpp record_functions.cpp state_hash.cpp step.cpp
  validation.cpp world.cpp
  bodies/add_and_remove.cpp bodies/apply_forces.cpp bodies/body_plan.cpp
  bodies/body_slots.cpp bodies/change_mass.cpp bodies/getters.cpp bodies/part_calls.cpp
  bodies/part_edits.cpp bodies/part_runs.cpp
  bodies/set_motion.cpp bodies/set_properties.cpp bodies/table_edits.cpp bodies/waking.cpp
  bodies/kept_forces.cpp bodies/weighing.cpp
  continuous/mechanism_stop.cpp continuous/second_solve.cpp
  debug/debug_lines.cpp debug/outlines.cpp
  events/event_report.cpp events/trigger_report.cpp
  joints/joint_calls.cpp joints/joint_edits.cpp joints/joint_image.cpp
  joints/joint_image_checks.cpp joints/joint_plan.cpp
  rollback/checkpoint_store.cpp
  shapes/geometry.cpp shapes/set_heights.cpp
  snapshot/asset_records.cpp snapshot/checks.cpp snapshot/contact_checks.cpp snapshot/contents.cpp
  snapshot/diff.cpp snapshot/field_table.cpp snapshot/fresh_contacts.cpp snapshot/reader.cpp
  snapshot/snapshot.cpp snapshot/stored_shapes.cpp snapshot/writer.cpp)
