# shellcheck shell=bash
# The suites of `./dev test`, which reads this file. Each is built and then run. While one runs, those
# after it are built at the lowest priority, in the time that the cores would otherwise idle.

usual_suites=(release js playground match)
other_suites=(wasm matrix package tsan asan)
logs=build/logs

configure() { cmake --preset "$1" --log-level=WARNING; }

# Prints what a build of the determinism matrix needs and this machine lacks.
missing_for() {
  case $1 in
    clang*) has clang++ || echo clang++ ;;
    wasm) has em++ && has wasm-opt || echo em++ and wasm-opt ;;
    arm64)
      has aarch64-conda-linux-gnu-g++ || has aarch64-linux-gnu-g++ || echo aarch64-linux-gnu-g++
      has qemu-execve-aarch64 || has qemu-aarch64 || echo qemu-aarch64
      ;;
  esac
}

matrix_presets=(release debug clang clang-debug arm64 wasm)

build_suite() {
  local preset
  case $1 in
    js) # The package is tested as it is committed, against what the sources build now.
      build_wasm
      configure release
      cmake --build build --target plumb_cli plumb_scene_hashes plumb_native_peer
      ;;
    playground)
      configure_once
      cmake --build build --target plumb_cli
      node playground/site.ts --build build/playground
      ;;
    match) ;;
    matrix)
      for preset in "${matrix_presets[@]}"; do
        [[ -z $(missing_for "$preset") ]] || continue
        configure "$preset"
        cmake --build "build/${preset#release}" --target plumb_matrix
      done
      ;;
    *)
      if [[ $1 == wasm ]]; then # It compares itself with a native program.
        configure release
        cmake --build build --target plumb_c_session
      fi
      configure "${1/package/release}"
      cmake --build --preset "$1"
      ;;
  esac
}

run_matrix() {
  local preset missing arguments=()
  for preset in "${matrix_presets[@]}"; do
    missing=$(missing_for "$preset" | xargs)
    if [[ -z $missing ]]; then
      arguments+=("build/${preset#release}")
    else
      arguments+=(--missing "the $preset build, which needs $missing")
    fi
  done
  node tests/determinism/matrix.mjs "${arguments[@]}"
}

run_suite() {
  local suite=$1 node_test=(node --test --test-reporter=spec --test-concurrency="$CTEST_PARALLEL_LEVEL")
  shift
  if [[ $# -gt 0 && $suite =~ ^(js|playground|match|matrix)$ ]]; then
    echo "dev: $suite takes no options, so all of it runs." >&2
  fi
  case $suite in
    js) "${node_test[@]}" tests/js/*.test.mjs tests/bench/js_drivers.test.mjs ;;
    playground) "${node_test[@]}" tests/playground/*.test.mjs ;;
    match) "${node_test[@]}" tests/match/*.test.ts ;;
    matrix) run_matrix ;;
    *) ctest --preset "$suite" "$@" ;;
  esac
}

# Prints each suite's name once it is built. It ends at the first that fails.
build_ahead() {
  local suite
  renice -n 19 -p "$BASHPID" >/dev/null
  for suite; do
    build_suite "$suite" >"$logs/$suite.log" 2>&1 </dev/null
    echo "$suite"
  done
}

# Those names arrive on descriptor 3.
start_building() {
  local pipe=$logs/built.$$
  mkfifo "$pipe"
  set -m # Gives the builder a process group, so that all of it can be stopped.
  build_ahead "$@" >"$pipe" &
  set +m
  builder=$!
  trap 'kill -- "-$builder" 2>/dev/null || true' EXIT
  exec 3<"$pipe"
  rm "$pipe"
}

clock() { printf '%d:%02d' $(($1 / 60)) $(($1 % 60)); }

test_suites() {
  local suites=() suite built began times=()
  while [[ $# -gt 0 && $1 != -* ]]; do
    case $1 in
      all) suites+=("${usual_suites[@]}" "${other_suites[@]}") ;;
      rest) suites+=("${other_suites[@]}") ;;
      *)
        [[ " ${usual_suites[*]} ${other_suites[*]} debug arm64 " == *" $1 "* ]] ||
          fail "no suite is named \"$1\"."
        suites+=("$1")
        ;;
    esac
    shift
  done
  [[ ${#suites[@]} -gt 0 ]] || suites=("${usual_suites[@]}")
  use_node_modules
  mkdir -p "$logs"

  for suite in "${suites[@]}"; do
    echo "== $suite"
    began=$SECONDS
    if [[ ${#times[@]} -eq 0 ]]; then
      build_suite "$suite"
      start_building "${suites[@]:1}"
    else
      read -r -u 3 || { cat "$logs/$suite.log" && fail "$suite could not be built."; }
      grep -A8 'warning' "$logs/$suite.log" || true
    fi
    built=$SECONDS
    run_suite "$suite" "$@" 3<&-
    times+=("$(printf '%-10s %6s %6s' "$suite" "$(clock $((built - began)))" "$(clock $((SECONDS - built)))")")
  done
  printf '%-10s %6s %6s\n' "== passed" build run
  printf '%s\n' "${times[@]}" "in all $(clock "$SECONDS"), with installing"
}
