target_sources(plumb_core PRIVATE
  hull_builder.cpp hull_faces.cpp hull_pruning.cpp mass.cpp quickhull.cpp solid.cpp)
target_sources(plumb_core PRIVATE convex.cpp gjk.cpp polytope.cpp support.cpp)
target_sources(plumb_core PRIVATE
  mesh.cpp mesh_cleaning.cpp mesh_edges.cpp mesh_stitching.cpp mesh_tree.cpp)
target_sources(plumb_core PRIVATE convex.cpp expanding_polytope.cpp gjk.cpp polytope.cpp support.cpp)
