target_sources(plumb_core PRIVATE
  box_box.cpp box_capsule.cpp cast.cpp collide.cpp face_clip.cpp flat_contact.cpp hull_round.cpp
  lying_capsule.cpp polytope_axes.cpp polytope_contact.cpp polytopes.cpp round_pairs.cpp)
