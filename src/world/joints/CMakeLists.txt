target_sources(plumb_core PRIVATE
  joint_calls.cpp joint_checks.cpp joint_edits.cpp joint_image.cpp joint_image_checks.cpp
  joint_plan.cpp)
