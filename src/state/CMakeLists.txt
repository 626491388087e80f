target_sources(plumb_core PRIVATE assets.cpp body_pair_set.cpp pair_edits.cpp)
