# Fails if a source outside the backend's folder and the benchmark's driver includes Jolt, either
# itself or through a header of theirs. Run with `cmake -P`.
cmake_minimum_required(VERSION 3.25)

set(patterns "")
foreach(folder bench cli examples include playground src tests)
  foreach(ending c cpp h hpp in)
    list(APPEND patterns ${SOURCE_DIR}/${folder}/*.${ending})
  endforeach()
endforeach()
file(GLOB_RECURSE sources RELATIVE ${SOURCE_DIR} ${patterns})

set(homes "")
foreach(source IN LISTS sources)
  file(STRINGS ${SOURCE_DIR}/${source} includes REGEX "^[ \t]*#[ \t]*include.*[<\"/][Jj]olt/")
  if(NOT includes)
    continue()
  elseif(NOT source MATCHES "^(src/backend|bench)/jolt/")
    message(FATAL_ERROR "${source} includes Jolt: ${includes}")
  endif()
  list(APPEND homes ${CMAKE_MATCH_1})
endforeach()

list(REMOVE_DUPLICATES homes)
if(NOT homes STREQUAL "bench;src/backend")
  message(FATAL_ERROR "The search should find Jolt in its two folders, but found it in: ${homes}")
endif()
