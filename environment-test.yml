# What only the tests, linters and benchmarks need. `./dev` adds it to .env/ when a task asks.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gtest
  - nodejs=24
  - clang-tools=21
  - clangxx=21
  - compiler-rt=21
  - gxx_impl_linux-aarch64=15
  - emscripten=4.0.9
  - qemu-execve-aarch64
  - shellcheck=0.11
