target_sources(plumb_core PRIVATE
  broad/box_path.cpp broad/broad_phase.cpp broad/collider_bounds.cpp broad/compounds.cpp
  broad/lookups.cpp broad/pair_search.cpp broad/parts.cpp broad/tree.cpp
  continuous/crossings.cpp continuous/mesh_pieces.cpp continuous/moving_shape.cpp
  continuous/shielding.cpp continuous/step_paths.cpp continuous/sweep.cpp continuous/sweeps.cpp
  convex/box_box.cpp convex/box_capsule.cpp convex/collide.cpp convex/face_clip.cpp
  convex/flat_contact.cpp convex/hull_round.cpp convex/lying_capsule.cpp convex/polytope_axes.cpp
  convex/polytopes.cpp convex/round_pairs.cpp
  curved/curved_contact.cpp curved/curved_pairs.cpp curved/separation.cpp
  mesh/axes.cpp mesh/curved.cpp mesh/feet.cpp mesh/mesh_contact.cpp
  mesh/patch_set.cpp mesh/polytope.cpp mesh/round.cpp mesh/surroundings.cpp
  narrow/manifold_update.cpp narrow/narrow_phase.cpp narrow/pair_frame.cpp narrow/patch_update.cpp
  narrow/seams.cpp narrow/crushing.cpp narrow/deep_overlap.cpp narrow/flush_faces.cpp
  narrow/tangent_plane.cpp)
