target_sources(plumb_core PRIVATE asset.cpp assets.cpp body_pair_set.cpp pair_edits.cpp)
