# shellcheck shell=bash
# What the scripts share. It leaves the caller's working folder alone.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# configure PRESET [CMAKE_OPTION...]
configure() {
  cmake -S "$root" --log-level=WARNING --preset "$@" >/dev/null
}

# build PRESET [TARGET...] makes the four programs, and any other targets.
build() {
  configure "$1"
  (cd "$root" && cmake --build --preset "$1" --parallel "$jobs" --target all "${@:2}")
}

install_node_packages() {
  local stamp=$root/node_modules/.installed-lock
  cmp -s "$root/package-lock.json" "$stamp" && return
  npm ci --prefix "$root" --ignore-scripts --no-audit --no-fund --loglevel=error
  cp "$root/package-lock.json" "$stamp"
}

# run_tests PRESET [CTEST_OPTION...]
run_tests() {
  install_node_packages
  build "$1" tests
  (cd "$root" && ctest --parallel "$jobs" --preset "$@")
}
