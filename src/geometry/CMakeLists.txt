target_sources(plumb_core PRIVATE
  convex.cpp expanding_polytope.cpp gjk.cpp height_grid.cpp mass.cpp mesh.cpp mesh_tree.cpp
  packed_mesh.cpp polytope.cpp
  cooking/decomposition.cpp cooking/hull_builder.cpp cooking/hull_faces.cpp cooking/matter.cpp
  cooking/mesh_cleaning.cpp cooking/mesh_edges.cpp cooking/mesh_stitching.cpp cooking/quickhull.cpp
  cooking/wrap.cpp)
