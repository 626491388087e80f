# Fails if an object built for a wide instruction set holds code that is not named after it. The
# linker keeps one copy of each inline function, and could give that one to a CPU that lacks it.
list(FILTER OBJECTS INCLUDE REGEX "kernels/avx")
list(LENGTH OBJECTS count)
if(NOT count EQUAL 2)
  message(FATAL_ERROR "Expected the AVX2 and AVX-512 kernels, but found: ${OBJECTS}")
endif()

foreach(object IN LISTS OBJECTS)
  string(REGEX MATCH "avx[0-9]+" name ${object})
  execute_process(COMMAND ${NM} --defined-only --extern-only ${object}
    OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " [TW] [^\n]+" functions "${listing}")
  list(FILTER functions EXCLUDE REGEX ${name})
  if(functions)
    message(FATAL_ERROR "${object} shares these with other instruction sets: ${functions}")
  endif()
endforeach()
