target_sources(plumb_core PRIVATE debug_lines.cpp outlines.cpp)
