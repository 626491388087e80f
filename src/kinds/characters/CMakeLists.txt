target_sources(plumb_core PRIVATE
  body_hooks.cpp calls.cpp step_hooks.cpp touch_report.cpp turn.cpp waves.cpp
  controller/controller.cpp controller/motor.cpp controller/pushing.cpp
  mover/arriving.cpp mover/gaps.cpp mover/riding.cpp
  mover/sliding.cpp mover/standing.cpp mover/surroundings.cpp
  state/checks.cpp state/image.cpp state/record_functions.cpp)
