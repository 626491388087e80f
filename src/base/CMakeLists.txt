target_sources(plumb_core PRIVATE abort.cpp)
