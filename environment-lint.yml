# The linters, which `./dev` keeps in .env/lint/. Emscripten holds .env/ to clang-tidy 21, which
# takes four times as long, since it also walks through system headers.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22
  - clang-22
  - shellcheck=0.11
