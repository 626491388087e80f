name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

# The runners come with conda, Chrome and Firefox, and ./dev installs the toolchain.
jobs:
  lint:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: ./dev lint

  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        suites: ["", wasm matrix package, tsan asan] # None named are the usual ones.
    env:
      CCACHE_COMPILERCHECK: content # Each run installs the compilers anew.
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/ccache
          key: ccache-${{ strategy.job-index }}-${{ github.sha }}
          restore-keys: ccache-${{ strategy.job-index }}-
      - run: sudo apt-get update && sudo apt-get install --yes redis-server
      - run: ./dev test ${{ matrix.suites }}
