if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" OR MSVC)
  message(FATAL_ERROR "Plumb needs GCC or Clang (not clang-cl). Found: ${CMAKE_CXX_COMPILER}")
endif()

get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT multi_config)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

block()
  string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
  get_directory_property(inherited COMPILE_OPTIONS)
  string(JOIN "|" inexact -Ofast -ffast-math -ffp-model=fast -funsafe-math-optimizations
    -fassociative-math -freciprocal-math -fno-signed-zeros -ffinite-math-only)
  if("${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${config}} ${inherited}" MATCHES "${inexact}")
    message(FATAL_ERROR
      "Plumb cannot be built with ${CMAKE_MATCH_0}: its results would differ between machines. "
      "Give the flag to your own targets alone, with target_compile_options().")
  endif()
endblock()

# This build exists to run clang-tidy on what has changed, so it makes no code and links nothing.
if(PLUMB_CLANG_TIDY)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_CURRENT_LIST_DIR}/preprocess_only.sh)
  set(CMAKE_CXX_LINKER_LAUNCHER true)
  set(CMAKE_C_LINKER_LAUNCHER true)
endif()

# Compiles each folder of a target as one file, since most of the time for a small file goes to the
# headers and templates that it shares with its neighbours. CMake leaves out a file that has flags
# of its own. This runs last, when the target has all its sources.
function(plumb_unite_folders target)
  get_target_property(sources ${target} SOURCES)
  get_target_property(home ${target} SOURCE_DIR)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(LENGTH sources count)
  if(NOT PLUMB_UNITY_BUILD OR count LESS 2)
    set_property(TARGET ${target} PROPERTY UNITY_BUILD OFF)
    return()
  endif()
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${home} NORMALIZE)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_property(SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY UNITY_GROUP ${group})
  endforeach()
endfunction()

# Gives one of our own targets the warnings, and the floating-point rules that the same bits
# depend on. They follow the caller's flags, so they win over them.
function(plumb_compile_rules target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    CXX_SCAN_FOR_MODULES OFF
    POSITION_INDEPENDENT_CODE ON
    # It would mix code that has its own floating-point rules or instruction set with other code.
    INTERPROCEDURAL_OPTIMIZATION OFF)
  cmake_language(EVAL CODE
    "cmake_language(DEFER DIRECTORY [[${PROJECT_SOURCE_DIR}]] CALL plumb_unite_folders ${target})")
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-math-errno -fno-lto -Wall -Wextra -Wshadow -Wno-psabi
    # Or position-independent code could not inline its own functions.
    $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)

  # Undoes -march=native: wide code is chosen at run time, and its files ask for their own flags.
  # Given FMA, some releases of GCC vectorise with it in spite of -ffp-contract=off.
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    target_compile_options(${target} PRIVATE -mno-avx)
  endif()

  if(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -msimd128 -mno-relaxed-simd)
    set_property(TARGET ${target} PROPERTY POSITION_INDEPENDENT_CODE OFF)
  endif()

  if(PLUMB_ALWAYS_OPTIMIZE)
    target_compile_options(${target} PRIVATE -O3)
    target_compile_definitions(${target} PRIVATE NDEBUG)
  endif()

  # As part of the build, it checks only what changed. The hash makes new rules such a change.
  if(PLUMB_CLANG_TIDY)
    file(MD5 ${PROJECT_SOURCE_DIR}/.clang-tidy rules)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/.clang-tidy)
    set_property(TARGET ${target} PROPERTY CXX_CLANG_TIDY
      clang-tidy --quiet --extra-arg=-DPLUMB_LINT_RULES=${rules})
  endif()
endfunction()

# clang-tidy can read only what its own Clang has precompiled.
if(PLUMB_CLANG_TIDY AND NOT PLUMB_PINNED_LINT)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

# Reading other libraries' headers is half of compiling a file of ours, so a target reads them once.
# Our own stay out, or every edit would rebuild everything.
function(plumb_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <bit> <cmath> <functional>
    <memory> <optional> <span> <string> <variant> <vector> ${ARGN})
endfunction()

# In a release, runs these passes on a program after it is linked.
function(plumb_run_wasm_opt target)
  if(CMAKE_BUILD_TYPE STREQUAL "Release")
    find_program(PLUMB_WASM_OPT wasm-opt REQUIRED)
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM
      COMMAND ${PLUMB_WASM_OPT} ${ARGN} --strip-debug --enable-simd --enable-exception-handling
        --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int
        $<TARGET_FILE:${target}> -o $<TARGET_FILE:${target}>)
  endif()
endfunction()

# Under Emscripten, makes a program one .wasm file with no JavaScript beside it.
function(plumb_standalone_wasm target)
  if(NOT EMSCRIPTEN)
    return()
  endif()
  set_property(TARGET ${target} PROPERTY SUFFIX .wasm)
  # Above -O1, Emscripten gives wasm-opt options that conda-forge's older release of it refuses.
  target_link_options(${target} PRIVATE -O1 -fno-exceptions -sSTANDALONE_WASM
    -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB -sSTACK_SIZE=1MB -Wl,--stack-first,--lto-O2)
  # The lowest kilobyte is the far end of the stack, which nothing reaches. Long functions gzip
  # badly, and so do hints of alignment, which engines for 64-bit CPUs ignore.
  plumb_run_wasm_opt(${target} -Oz --gufa -Oz --one-caller-inline-max-function-size=15 --dealign
    --low-memory-unused --zero-filled-memory --strip-producers)
endfunction()
