# shellcheck shell=bash
# Compiles the page's wasm modules, and their bindings, into target/web.

# compile CARGO_ARGUMENTS...: runs cargo, and sets `built` to the folder with its modules.
compile() {
  local profile=small folder=small
  [ -z "${GLOOM_DEV:-}" ] || profile=dev folder=debug
  # At LLVM's usual threshold, the standard library's `#[inline]`s add 5 KB gzipped and no speed.
  cargo rustc --lib --target "$WASM" --profile "$profile" "$@" -- -C llvm-args=-inlinehint-threshold=100
  built=${CARGO_TARGET_DIR:-target}/$WASM/$folder
}

# finish MODULE OUT LEVEL [plain]: binds and optimises a module as OUT.wasm, unless that was already done.
finish() {
  local module=$1 out=$2 level=$3 plain=${4:-} stamp
  stamp="$(cksum <"$module") $(cksum <scripts/wasm.sh)"
  [ "$(cat "$out.stamp" 2>/dev/null)" != "$stamp" ] || return 0
  mkdir -p "${out%/*}"
  rm -f "$out.stamp"
  if [ -n "$plain" ]; then
    cp "$module" "$out.wasm"
  else
    wasm-bindgen --target web --omit-default-module-path --out-dir "${out%/*}" --out-name "${out##*/}" "$module"
    mv "${out}_bg.wasm" "$out.wasm"
  fi
  if [ -z "${GLOOM_DEV:-}" ]; then
    need_wasm_opt
    wasm-opt "$level" --strip-debug --strip-producers "$out.wasm" -o "$out.wasm"
  fi
  echo "$stamp" >"$out.stamp"
}

# build_engine OUT FEATURES
build_engine() {
  compile --crate-type cdylib --no-default-features --features "$2"
  finish "$built/gloom.wasm" "$1" -O3
}

build_wasm() {
  build_engine target/web/gloom-engine web
  # Each by itself, or it would get the others' features, and with them their imports and exports.
  compile -p gloom-worklet
  finish "$built/gloom_worklet.wasm" target/web/gloom-worklet -O3 plain
  compile -p gloom-files
  finish "$built/gloom_files.wasm" target/web/gloom-files -Os
  compile -p gloom-link
  finish "$built/gloom_link.wasm" target/web/gloom-link -Os
}
