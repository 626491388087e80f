# A toolchain file: builds for ARM64 Linux and runs the tests under QEMU. It takes conda-forge's
# tools or Debian's.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)

find_program(CMAKE_CXX_COMPILER NAMES aarch64-conda-linux-gnu-g++ aarch64-linux-gnu-g++ REQUIRED)
find_program(CMAKE_CROSSCOMPILING_EMULATOR NAMES qemu-execve-aarch64 qemu-aarch64 REQUIRED)

# Static, so that QEMU needs no ARM64 libraries at run time.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
