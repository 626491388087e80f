target_sources(plumb_core PRIVATE
  arriving.cpp bumping.cpp controller.cpp gaps.cpp gathering.cpp motor.cpp planes.cpp pushing.cpp riding.cpp
  sliding.cpp standing.cpp surroundings.cpp)
