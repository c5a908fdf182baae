# shellcheck shell=bash
# Compiles the page's three wasm modules, and their bindings, into target/web.

# finish MODULE NAME LEVEL [plain]: binds and optimises a module, unless that was already done.
finish() {
  local module=$1 name=$2 level=$3 plain=${4:-}
  local out=target/web/$name stamp
  stamp="$(cksum <"$module") $(cksum <scripts/wasm.sh)"
  [ "$(cat "$out.stamp" 2>/dev/null)" != "$stamp" ] || return 0
  rm -f "$out.stamp"
  if [ -n "$plain" ]; then
    cp "$module" "$out.wasm"
  else
    wasm-bindgen --target web --omit-default-module-path --out-dir target/web --out-name "$name" "$module"
    mv "${out}_bg.wasm" "$out.wasm"
  fi
  if [ -z "${GLOOM_DEV:-}" ]; then
    need_wasm_opt
    wasm-opt "$level" --strip-debug --strip-producers "$out.wasm" -o "$out.wasm"
  fi
  echo "$stamp" >"$out.stamp"
}

build_wasm() {
  local built=${CARGO_TARGET_DIR:-target}/$WASM
  local fast=release small=small fast_folder=release small_folder=small
  if [ -n "${GLOOM_DEV:-}" ]; then
    fast=dev small=dev fast_folder=debug small_folder=debug
  fi
  mkdir -p target/web
  # Cargo skips link-time optimisation for a library that is built as an rlib too.
  cargo rustc --lib --crate-type cdylib --target "$WASM" --profile $fast --no-default-features --features web
  finish "$built/$fast_folder/gloom.wasm" gloom-engine -O3
  # Apart from the engine, or they would get its `web` feature and all of its exports.
  cargo build --target "$WASM" --profile $small -p gloom-worklet -p gloom-extras
  finish "$built/$small_folder/gloom_worklet.wasm" gloom-worklet -O3 plain
  finish "$built/$small_folder/gloom_extras.wasm" gloom-extras -Os
}
