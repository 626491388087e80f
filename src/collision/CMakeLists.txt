target_sources(plumb_core PRIVATE
  box_box.cpp box_capsule.cpp cast.cpp collide.cpp face_clip.cpp flat_contact.cpp hull_round.cpp
  lying_capsule.cpp polytope_axes.cpp polytope_contact.cpp polytopes.cpp round_pairs.cpp)

target_sources(plumb_core PRIVATE
  curved_face.cpp curved_line.cpp curved_pairs.cpp separation.cpp support_feature.cpp)

target_sources(plumb_core PRIVATE
  broad_phase.cpp collider_bounds.cpp manifold_update.cpp moving_shape.cpp narrow_phase.cpp
  pair_frame.cpp patch_update.cpp seams.cpp step_paths.cpp sweep.cpp tree.cpp
  tree_rebuild.cpp)

target_sources(plumb_core PRIVATE
  mesh_contact.cpp mesh/axes.cpp mesh/curved.cpp mesh/feet.cpp mesh/patch.cpp mesh/patch_set.cpp
  mesh/polytope.cpp mesh/round.cpp mesh/surroundings.cpp)
