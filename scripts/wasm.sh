# shellcheck shell=bash
# Compiles the page's wasm modules, and their bindings, into target/web.

TARGET=${CARGO_TARGET_DIR:-target}

# compile CARGO_ARGUMENTS...: runs cargo, and sets `built` to the folder with its modules.
compile() {
  # At LLVM's usual threshold, the standard library's `#[inline]`s add 5 KB gzipped and no speed.
  local folder=small profile=(--profile small --config "target.$WASM.rustflags = ['-Cllvm-args=-inlinehint-threshold=100']")
  [ -z "${GLOOM_DEV:-}" ] || folder=debug profile=(--profile dev)
  cargo build --lib --target "$WASM" "${profile[@]}" "$@"
  built=$TARGET/$WASM/$folder
}

compile_bindgen() {
  cargo build --quiet --profile tool -p gloom-bindgen --example bindgen
}

# Fails if any of these background jobs does, once all have ended.
wait_for() {
  local job status=0
  for job in "$@"; do wait "$job" || status=1; done
  return $status
}

# optimise MODULE LEVEL
optimise() {
  # Functions with like names have like code, which then lies within gzip's reach. The lowest addresses are the far
  # end of the stack.
  [ -n "${GLOOM_DEV:-}" ] ||
    wasm-opt "$2" --reorder-functions-by-name --low-memory-unused --strip-debug --strip-producers "$1" -o "$1"
}

# split_off ENGINE DEFERRED LEVEL. Where the engine stays whole, the second module is empty.
split_off() {
  if [ -z "${GLOOM_DEV:-}" ] && at_least wasm-split 121; then
    node scripts/split.mjs "$1" "$2"
    optimise "$2" "$3"
  else
    [ -n "${GLOOM_DEV:-}" ] || say "Without Binaryen's wasm-split, which npm lacks, the first load is a fifth larger."
    printf '\0asm\1\0\0\0' >"$2"
  fi
}

# finish MODULE OUT LEVEL [plain|split]: binds and optimises a module as OUT.wasm, unless that was already done.
# A plain one has no bindings, and a split one has its deferred code in a second module.
finish() {
  local module=$1 out=$2 level=$3 kind=${4:-} stamp
  stamp="$(cksum <"$module") $(cat scripts/wasm.sh scripts/split.mjs | cksum)"
  [ "$(cat "$out.stamp" 2>/dev/null)" != "$stamp" ] || return 0
  mkdir -p "${out%/*}"
  rm -f "$out.stamp"
  if [ "$kind" = plain ]; then
    cp "$module" "$out.wasm"
  else
    "$TARGET/tool/examples/bindgen" "$module" "${out%/*}" "${out##*/}"
    mv "${out}_bg.wasm" "$out.wasm"
  fi
  [ "$kind" != split ] || split_off "$out.wasm" "${out%/*}/gloom-deferred.wasm" "$level"
  optimise "$out.wasm" "$level"
  echo "$stamp" >"$out.stamp"
}

build_benchmark() {
  compile_bindgen
  compile -p gloom-web --features bench
  finish "$built/gloom_web.wasm" target/bench/gloom-bench -O3
}

# Linking and optimising each use one core, so whatever does not depend on them runs beside them.
build_wasm() {
  local jobs
  [ -n "${GLOOM_DEV:-}" ] || need_wasm_opt
  compile_bindgen &
  jobs=$!
  # Together, so that the gloom crate is compiled once for them all. It exports nothing of its own to a module.
  compile -p gloom-web -p gloom-files -p gloom-link -p gloom-editor
  wait_for "$jobs"
  finish "$built/gloom_web.wasm" target/web/gloom-engine -O3 split &
  jobs=$!
  finish "$built/gloom_files.wasm" target/web/gloom-files -Os &
  jobs="$jobs $!"
  finish "$built/gloom_link.wasm" target/web/gloom-link -Os &
  jobs="$jobs $!"
  finish "$built/gloom_editor.wasm" target/web/gloom-editor -Os &
  jobs="$jobs $!"
  # By itself, because with the others' features it would get wasm-bindgen's imports.
  compile -p gloom-worklet
  finish "$built/gloom_worklet.wasm" target/web/gloom-worklet -O3 plain
  # shellcheck disable=SC2086 # It is a list of numbers.
  wait_for $jobs
}
