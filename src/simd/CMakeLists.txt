target_sources(plumb_core PRIVATE float_mode.cpp instruction_sets.cpp)
