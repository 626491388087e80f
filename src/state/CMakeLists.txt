target_sources(plumb_core PRIVATE hulls.cpp pair_edits.cpp)
