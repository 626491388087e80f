target_sources(plumb_core PRIVATE
  probe.cpp probe_target.cpp ray_convex.cpp ray_mesh.cpp searches.cpp world_view.cpp)
