target_sources(plumb_core PRIVATE trig.cpp)
