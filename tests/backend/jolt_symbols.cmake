# Fails if a program that links plumb::jolt could run code built with Jolt's flags before it asks
# for a world: Jolt's static initialisers, or an inline function's copy.
function(read out)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

read(module_symbols ${NM} ${MODULE})
read(program_symbols ${NM} ${PROGRAM})
if(NOT module_symbols MATCHES "3JPH" OR program_symbols MATCHES "3JPH")
  message(FATAL_ERROR "Jolt's symbols should be in ${MODULE}, and none in ${PROGRAM}")
endif()

read(headers ${OBJDUMP} -p ${PROGRAM})
if(NOT headers MATCHES "NEEDED" OR headers MATCHES "NEEDED[^\n]*[Jj]olt")
  message(FATAL_ERROR "${PROGRAM} loads Jolt as it starts:\n${headers}")
endif()

read(code ${OBJDUMP} -d --no-show-raw-insn ${LOADER})
if(code MATCHES "\tv[a-z0-9]+ [^\n]*%[xyz]mm")
  message(FATAL_ERROR "${LOADER} holds an AVX instruction: ${CMAKE_MATCH_0}")
endif()
