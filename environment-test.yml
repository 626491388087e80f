# What only the tests and benchmarks need. `./dev` adds it to .env/ when a task asks.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gtest
  - clangxx=21
  - compiler-rt=21
  - gxx_impl_linux-aarch64=15
  - emscripten=4.0.9
  - qemu-execve-aarch64
