# What building and running Plumb needs. `./dev` installs it into .env/.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx=15
  - cmake>=3.25
  - ninja
  - ccache
  - xsimd=14
  - entt=3.16
  - xxhash=0.8
  - nlohmann_json=3.12
  - utfcpp=4
  - cli11=2
  - jolt-physics=5.5
