# A toolchain file: builds for ARM64 Linux and runs the tests under QEMU. It takes conda-forge's
# tools or Debian's.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)

find_program(CMAKE_CXX_COMPILER NAMES aarch64-conda-linux-gnu-g++ aarch64-linux-gnu-g++ REQUIRED)
find_program(CMAKE_CROSSCOMPILING_EMULATOR NAMES qemu-execve-aarch64 qemu-aarch64 REQUIRED)

# Static, so that QEMU needs no ARM64 libraries at run time.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

# conda-forge's libstdc++ refers to these weakly, which does not pull them out of a static libc.
foreach(symbol
    __pthread_key_create pthread_key_create pthread_key_delete pthread_getspecific
    pthread_setspecific pthread_create pthread_detach pthread_join pthread_once
    pthread_cond_broadcast pthread_cond_destroy pthread_cond_signal pthread_cond_wait
    pthread_mutex_lock pthread_mutex_unlock
    pthread_rwlock_rdlock pthread_rwlock_unlock pthread_rwlock_wrlock)
  string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -Wl,--undefined=${symbol}")
endforeach()
