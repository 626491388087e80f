# A toolchain file: the Clang that the pinned clang-tidy comes with, on the headers of the pinned
# GCC. Without those, the usual compiler stays.
cmake_path(SET pinned NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../.env")
if(EXISTS "${pinned}/lint/bin/clang++-22")
  set(PLUMB_PINNED_LINT ON)
  set(CMAKE_CXX_COMPILER "${pinned}/lint/bin/clang++-22")
  set(CMAKE_CXX_COMPILER_EXTERNAL_TOOLCHAIN "${pinned}")
  set(CMAKE_SYSROOT_COMPILE "${pinned}/x86_64-conda-linux-gnu/sysroot")
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
endif()
