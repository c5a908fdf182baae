#!/usr/bin/env bash
# Builds, serves and tests the game, installing whatever tools it lacks. See docs/building.md.
set -euo pipefail

usage() {
  cat <<'EOF'
Usage: ./build.sh [COMMAND]

  (none)            build the site into dist/
  serve [--port N]  build it, and serve it on loopback
  play [FLAG...]    build the desktop program, and open its window
  test [PART...]    run the tests: native, wasm and browser, or the parts named
  lint [PART...]    check formatting, lints and types: rust, web and scripts, or the parts named
  tools             install now every tool that any command needs
  fetch [FOLDER]    save the Gloom files that the tests use (default: $GLOOM_DATA or ../GloomAmiga)
  bench             build the site, and measure it
  fuzz LOADER CORPUS [FLAG...]
                    fuzz a loader with libFuzzer: crunch, map, sprite, picture or med

GLOOM_DEV=1 builds quickly and without optimising.
EOF
}

caller=$PWD
cd "$(dirname "$0")"
# shellcheck source=scripts/tools.sh
. scripts/tools.sh
# shellcheck source=scripts/wasm.sh
. scripts/wasm.sh
# shellcheck source=scripts/engines.sh
. scripts/engines.sh
# shellcheck source=scripts/link-tools.sh
. scripts/link-tools.sh
# shellcheck source=scripts/window.sh
. scripts/window.sh

absolute() {
  case $1 in
    /*) echo "$1" ;;
    *) echo "$caller/$1" ;;
  esac
}

# Tests run in several folders, so they get whole paths.
if [ -n "${GLOOM_DATA:-}" ]; then
  GLOOM_DATA=$(absolute "$GLOOM_DATA")
elif [ -d ../GloomAmiga ]; then
  export GLOOM_DATA=$PWD/../GloomAmiga
fi
if [ -n "${GLOOM_GAMES:-}" ]; then
  GLOOM_GAMES=$(absolute "$GLOOM_GAMES")
fi

build() {
  need_build_tools
  build_wasm
  node scripts/bundle.mjs
}

play() {
  local manifest=$PWD/Cargo.toml kind=release
  [ -z "${GLOOM_DEV:-}" ] || kind=dev
  need_rust
  need_window
  cd "$caller"
  exec cargo run --locked --manifest-path "$manifest" --profile $kind --features window -- play "$@"
}

# These and clippy have the window. The browser tests build the command without it.
test_native() {
  need_rust
  need_python_tools
  need_ffmpeg
  need_window_tests
  cargo test --locked --workspace --features gloom/window --no-fail-fast
}

# copy_game NAME FOLDER PATH...
copy_game() {
  local copy=$PWD/target/test-data/$1 folder=$2
  shift 2
  mkdir -p "$copy"
  (cd "$folder" && find "$@" -type f) >"$copy.files"
  tar -C "$folder" -cf - -T "$copy.files" | tar -C "$copy" -xf -
  chmod -R u+w "$copy"
}

# The wasm tests fetch their files from the test runner, which serves only what is inside the checkout.
copy_test_data() {
  local game
  rm -rf target/test-data
  [ -d "${GLOOM_DATA:-}" ] || return 0
  copy_game gloom "$GLOOM_DATA" data prog {bullet,sparks}{1..5}.bin maps2
  printf '%s\n' tests/reference/{replays,later}/*.replay >target/test-data/replays
  [ -d "${GLOOM_GAMES:-}" ] || return 0
  for game in massacre deluxe gloom3; do
    copy_game "$game" "$GLOOM_GAMES/$game" .
  done
}

test_wasm() {
  need_build_tools
  need_wasm_bindgen
  need_wasm_pack
  need_chromedriver
  local capabilities=$PWD/target/webdriver.json
  mkdir -p target
  copy_test_data
  node scripts/webdriver.mjs >"$capabilities"
  WASM_BINDGEN_TEST_WEBDRIVER_JSON=$capabilities WASM_BINDGEN_TEST_TIMEOUT=600 \
    wasm-pack test --mode no-install --headless --chrome -- \
    --locked -p gloom -p gloom-web --lib --no-default-features --features web -- --nocapture
}

test_browser() {
  build
  need_chromium
  need_engines
  need_ffmpeg
  need_link_tools
  need_python_tools
  # No more than two files at a time: the game runs in real time.
  node --test --test-concurrency=2 --test-reporter=spec tests/browser/*.test.mjs
}

lint_rust() {
  need_rust
  need_cargo_deny
  need_window_headers
  cargo fmt --all --check
  cargo deny --locked --workspace check licenses bans sources
  cargo clippy --locked --workspace --all-targets --features gloom/window,gloom-fuzz/libfuzzer-sys -- -D warnings
  cargo clippy --locked --workspace --all-targets --target "$WASM" --no-default-features --features web -- -D warnings
}

lint_web() {
  need_build_tools
  # The TypeScript is checked against the bindings' generated types.
  build_wasm
  npm run --silent lint
}

lint_scripts() {
  need_linters
  ruff check examples tests
  ruff format --check examples tests
  mypy
  shellcheck -x build.sh scripts/*.sh .ci/run
}

fuzz() {
  [ $# -ge 2 ] || die "fuzz needs a loader and a folder for its corpus. See ./build.sh help."
  local loader=$1 corpus coverage=-Cllvm-args=-sanitizer-coverage
  corpus=$(absolute "$2")
  shift 2
  need_rust
  mkdir -p "$corpus"
  # cargo-fuzz's flags, less the sanitizers that need nightly. Naming a target keeps them off the build scripts.
  RUSTFLAGS="-Cdebug-assertions -Cpasses=sancov-module $coverage-level=4 $coverage-inline-8bit-counters \
    $coverage-pc-table $coverage-trace-compares" CARGO_PROFILE_RELEASE_LTO=false \
    cargo run --locked --release --target host-tuple -p gloom-fuzz --features libfuzzer-sys/link_libfuzzer \
    --example "$loader" -- -timeout=10 -artifact_prefix="$corpus/" "$@" "$corpus"
}

# run_parts COMMAND "ALL ITS PARTS" [PART...]
run_parts() {
  local command=$1 all=$2 part
  shift 2
  # shellcheck disable=SC2086 # It is a list of words.
  [ $# -gt 0 ] || set -- $all
  for part in "$@"; do
    [ "$(type -t "${command}_$part")" = function ] || die "$command has no part \"$part\". Choose from: $all"
    say "$command $part"
    "${command}_$part"
    say "$command $part passed, $SECONDS s after the start"
  done
}

command=${1:-build}
[ $# -eq 0 ] || shift
case $command in
  build) build ;;
  serve)
    build
    exec node scripts/serve.mjs "$@"
    ;;
  play) play "$@" ;;
  test) run_parts test "native wasm browser" "$@" ;;
  lint) run_parts lint "rust web scripts" "$@" ;;
  tools)
    need_everything
    need_window_tests
    ;;
  fetch)
    need_rust
    cargo run --locked -- fetch --tests --into "$(absolute "${1:-${GLOOM_DATA:-$PWD/../GloomAmiga}}")"
    ;;
  bench)
    build
    build_benchmark
    need_chromium
    exec node tests/bench/run.mjs "$@"
    ;;
  fuzz) fuzz "$@" ;;
  help | -h | --help) usage ;;
  *)
    usage >&2
    exit 2
    ;;
esac
