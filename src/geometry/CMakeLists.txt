target_sources(plumb_core PRIVATE
  convex.cpp expanding_polytope.cpp gjk.cpp hull_builder.cpp hull_faces.cpp hull_pruning.cpp mass.cpp
  mesh.cpp mesh_cleaning.cpp mesh_edges.cpp mesh_stitching.cpp mesh_tree.cpp polytope.cpp
  quickhull.cpp solid.cpp support.cpp)
