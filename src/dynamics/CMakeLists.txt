target_sources(plumb_core PRIVATE
  coloring.cpp constraint_sorter.cpp group_solver.cpp islands.cpp kernels.cpp kinematics.cpp
  sleep.cpp solver.cpp timing.cpp joints/joint_solver.cpp joints/links.cpp joints/setup.cpp)

if(NOT EMSCRIPTEN)
  target_sources(plumb_core PRIVATE kernels/scalar.cpp)
endif()

if(EMSCRIPTEN)
  target_sources(plumb_core PRIVATE kernels/wasm.cpp)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  target_sources(plumb_core PRIVATE kernels/sse2.cpp kernels/avx2.cpp kernels/avx512.cpp)
  set_source_files_properties(kernels/avx2.cpp TARGET_DIRECTORY plumb_core
    PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(kernels/avx512.cpp TARGET_DIRECTORY plumb_core
    PROPERTIES COMPILE_OPTIONS -mavx512f)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  target_sources(plumb_core PRIVATE kernels/neon.cpp)
endif()

# They have flags of their own.
set_source_files_properties(kernels/sse2.cpp kernels/avx2.cpp kernels/avx512.cpp kernels/neon.cpp
  kernels/wasm.cpp TARGET_DIRECTORY plumb_core PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# With every check, each wide kernel takes minutes to compile. They keep the checks of addresses,
# and the scalar kernels, which are the same source, keep all.
string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
if("${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${config}}" MATCHES "-fsanitize=[^ ]*(address|undefined)")
  set_property(SOURCE kernels/sse2.cpp kernels/avx2.cpp kernels/avx512.cpp kernels/neon.cpp
    TARGET_DIRECTORY plumb_core APPEND PROPERTY COMPILE_OPTIONS
    -fno-sanitize=undefined,float-cast-overflow -fno-sanitize-address-use-after-scope)
endif()
