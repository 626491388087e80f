# All that the playground and the examples need. `./dev` adds it to .env/ when a task asks.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nodejs=24
