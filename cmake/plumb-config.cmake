# What `find_package(plumb)` loads: plumb::core and plumb::net, and where EnTT is found too,
# plumb::scene and plumb::jolt if they were built.
include(CMakeFindDependencyMacro)

find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/plumb-core.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/plumb-net.cmake")

if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/plumb-scene.cmake")
  if(NOT TARGET EnTT::EnTT)
    find_package(EnTT 3.16 CONFIG QUIET)
  endif()
  if(TARGET EnTT::EnTT)
    include("${CMAKE_CURRENT_LIST_DIR}/plumb-scene.cmake")
    include("${CMAKE_CURRENT_LIST_DIR}/plumb-jolt.cmake" OPTIONAL)
  endif()
endif()

foreach(plumb_component IN LISTS plumb_FIND_COMPONENTS)
  if(TARGET plumb::${plumb_component})
    set(plumb_${plumb_component}_FOUND TRUE)
  elseif(plumb_FIND_REQUIRED_${plumb_component})
    set(plumb_FOUND FALSE)
    string(CONCAT plumb_NOT_FOUND_MESSAGE
      "There is no plumb::${plumb_component} here. The components are core, net, scene and jolt; "
      "scene needs EnTT 3.16 and a Plumb built with PLUMB_BUILD_SCENE, "
      "and jolt needs PLUMB_BUILD_JOLT as well.")
  endif()
endforeach()
