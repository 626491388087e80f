target_sources(plumb_core PRIVATE
  character_calls.cpp character_checks.cpp character_edits.cpp character_image.cpp
  character_step.cpp touch_report.cpp)
