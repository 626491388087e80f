target_sources(plumb_core PRIVATE
  probe.cpp ray.cpp searches.cpp)
