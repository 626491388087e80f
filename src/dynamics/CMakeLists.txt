target_sources(plumb_core PRIVATE
  ballast.cpp effort.cpp islands.cpp kernels.cpp kinematics.cpp sleep.cpp timing.cpp
  joints/block_matrix.cpp joints/joint_solver.cpp joints/links.cpp
  joints/mechanisms.cpp joints/partners.cpp joints/setup.cpp
  solver/coloring.cpp solver/constraint_sorter.cpp solver/group_solver.cpp solver/solver.cpp)

if(EMSCRIPTEN)
  set(wide_kernels wasm)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set(wide_kernels sse2 avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  set(wide_kernels neon)
endif()

# Each takes as long to compile as a fifth of the core, so a build may ask for fewer.
if(DEFINED PLUMB_WIDE_KERNELS)
  list(JOIN PLUMB_WIDE_KERNELS "|" wanted)
  list(FILTER wide_kernels INCLUDE REGEX "^(${wanted})$")
endif()
set_property(TARGET plumb_core PROPERTY PLUMB_INSTRUCTION_SETS scalar ${wide_kernels})

# WebAssembly's scalar kernels are its wide ones.
if(NOT EMSCRIPTEN)
  target_sources(plumb_core PRIVATE kernels/scalar.cpp)
endif()

set(flags_avx2 -mavx2)
set(flags_avx512 -mavx512f)
string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
foreach(kernel IN LISTS wide_kernels)
  # With every check, a wide kernel takes minutes to compile. It keeps the checks of addresses,
  # and the scalar kernels, which are the same source, keep all.
  if("${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${config}}" MATCHES "-fsanitize=[^ ]*(address|undefined)")
    list(APPEND flags_${kernel}
      -fno-sanitize=undefined,float-cast-overflow -fno-sanitize-address-use-after-scope)
  endif()
  target_sources(plumb_core PRIVATE kernels/${kernel}.cpp)
  set_source_files_properties(kernels/${kernel}.cpp TARGET_DIRECTORY plumb_core PROPERTIES
    COMPILE_OPTIONS "${flags_${kernel}}" SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
  string(TOUPPER "PLUMB_HAS_${kernel}" macro)
  set_property(SOURCE kernels.cpp ../simd/instruction_sets.cpp TARGET_DIRECTORY plumb_core
    APPEND PROPERTY COMPILE_DEFINITIONS ${macro})
endforeach()
