# shellcheck shell=bash
# Finds the tools that build.sh needs, and installs the missing ones in a cache outside the checkout.
# Written for bash 3.2, which is what macOS has.

TOOLS=${GLOOM_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/gloom-tools}
WASM=wasm32-unknown-unknown
# The environments are not activated: their linker cannot see the system's libraries.
# What is installed because yours is too old goes before yours. Firefox and ffmpeg are installed only if you have none.
PATH=$TOOLS/bin:$TOOLS/node_modules/.bin:$TOOLS/conda/bin:$PATH:$TOOLS/firefox/bin:$TOOLS/ffmpeg/bin

say() { printf '==> %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }
die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# Whether the version in what a command prints for --version is at least the one given.
at_least() {
  local found
  found=$("$1" --version 2>/dev/null | grep -Eo '[0-9]+(\.[0-9]+)*' | head -n 1) || return
  [ "$(printf '%s\n' "$2" "$found" | sort -V | head -n 1)" = "$2" ]
}

# Installs packages from conda-forge into one of the cache's environments.
from_conda() {
  local prefix=$TOOLS/$1 verb=create
  shift
  have micromamba || return
  [ ! -d "$prefix/conda-meta" ] || verb=install
  say "Installing $* from conda-forge into $prefix"
  micromamba "$verb" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 && hash -r
}

from_crates() {
  say "Compiling $1 into $TOOLS"
  # Unoptimised, it compiles in a third of the time.
  cargo install --quiet --locked --debug --force --root "$TOOLS" "$@" && hash -r
}

from_npm() {
  have npm || return
  say "Installing $* from npm into $TOOLS"
  npm install --global=false --prefix "$TOOLS" --no-audit --no-fund "$@" >&2 && hash -r
}

from_apt() {
  have apt-get && [ "$(id -u)" = 0 ] || return
  say "Installing $* with apt-get"
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# Each need_ function checks again after it installs: the copy that the PATH finds may be another one.

has_wasm_target() { [ -d "$(rustc --print target-libdir --target $WASM)" ]; }

need_rust() {
  local oldest
  oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  have cc || die "Rust needs a C linker. Install build-essential (Debian), or run xcode-select --install (macOS)."
  if at_least rustc "$oldest" && at_least cargo "$oldest"; then
    ! has_wasm_target || return 0
    if [ -z "${GLOOM_NO_RUSTUP:-}" ] && have rustup && rustup target add $WASM && has_wasm_target; then return; fi
  fi
  { from_conda conda rust=1.96.0 rust-std-$WASM=1.96.0 && has_wasm_target; } ||
    die "Install Rust $oldest or later with the $WASM target: get rustup (https://rustup.rs) and run
  rustup update && rustup target add $WASM
or install micromamba, and this script will take Rust from conda-forge."
}

need_node() {
  at_least node 20.11 || { from_conda conda nodejs=22 && at_least node 20.11; } ||
    die "Install Node.js 20.11 or later (https://nodejs.org)."
  # npm writes its own copy of the lock file after each install.
  if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
    say "Installing the npm packages"
    # This follows the lock file as `npm ci` does, but keeps what is already there.
    npm install --no-save --global=false --prefix . --include=dev --ignore-scripts --prefer-offline \
      --no-audit --no-fund --loglevel=error >&2
  fi
}

has_wasm_bindgen() {
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $1" ] &&
    [ "$(wasm-bindgen-test-runner --version 2>/dev/null)" = "wasm-bindgen-test-runner $1" ]
}

need_wasm_bindgen() {
  local version
  version=$(sed -n 's/^wasm-bindgen = { version = "=\([0-9.]*\)".*/\1/p' Cargo.toml)
  has_wasm_bindgen "$version" || {
    from_crates wasm-bindgen-cli --version "$version" --no-default-features --bin wasm-bindgen --bin wasm-bindgen-test-runner &&
      has_wasm_bindgen "$version"
  } ||
    die "Install wasm-bindgen $version: cargo install wasm-bindgen-cli --version $version --locked"
}

need_build_tools() {
  need_rust
  need_node
}

need_wasm_opt() {
  at_least wasm-opt 121 ||
    { from_conda conda binaryen=121 && at_least wasm-opt 121; } ||
    { from_npm binaryen@121 && at_least wasm-opt 121; } ||
    die "Install binaryen 121 or later, for wasm-opt."
}

need_wasm_pack() {
  at_least wasm-pack 0.14 ||
    { from_conda conda wasm-pack=0.14.0 && at_least wasm-pack 0.14; } ||
    { from_crates wasm-pack --version 0.14.0 && at_least wasm-pack 0.14; } ||
    die "Install wasm-pack 0.14 or later: cargo install wasm-pack --locked"
}

need_chromium() {
  need_node
  node tests/browser/harness/chromium.mjs >/dev/null || from_apt chromium chromium-driver ||
    die "Install Chromium or Chrome, or set GLOOM_CHROMIUM to its program. On Debian: sudo apt-get install chromium"
}

need_chromedriver() {
  need_chromium
  have chromedriver || from_apt chromium-driver ||
    die "Install chromedriver: sudo apt-get install chromium-driver (Debian), or brew install chromedriver (macOS)."
}

need_firefox() {
  have firefox || from_conda firefox firefox || from_apt firefox-esr || say "Firefox is missing, so its tests cannot run."
}

need_ffmpeg() {
  have ffprobe || from_apt ffmpeg || from_conda ffmpeg ffmpeg || say "ffmpeg is missing, so the tests of videos cannot run."
}

# Prints the first python3 on the PATH that is new enough.
find_python() {
  local python
  while read -r python; do
    if at_least "$python" 3.11 </dev/null; then
      echo "$python"
      return
    fi
  done < <(type -ap python3)
  return 1
}

# Python's linters, Gymnasium for its example, and amitools, which writes the disk images that the tests read.
need_python_tools() {
  local venv=$TOOLS/python python
  if ! cmp -s scripts/requirements.txt "$venv/requirements.txt"; then
    say "Installing the Python tools into $venv"
    { python=$(find_python) && "$python" -m venv --clear "$venv" &&
      "$venv/bin/pip" install --quiet --disable-pip-version-check -r scripts/requirements.txt; } ||
      die "Install Python 3.11 or later with its venv module. On Debian: sudo apt-get install python3-venv"
    cp scripts/requirements.txt "$venv"
  fi
  PATH=$venv/bin:$PATH
}

need_cargo_deny() {
  at_least cargo-deny 0.19 ||
    { from_conda conda cargo-deny=0.19.0 && at_least cargo-deny 0.19; } ||
    { from_crates cargo-deny --version 0.19.0 && at_least cargo-deny 0.19; } ||
    die "Install cargo-deny 0.19 or later: cargo install cargo-deny --locked"
}

need_linters() {
  need_python_tools
  have shellcheck || from_apt shellcheck || from_conda conda shellcheck || die "Install shellcheck."
}

need_everything() {
  need_rust
  # It compiles while the rest download.
  need_wasm_bindgen &
  local compiling=$!
  need_wasm_opt
  need_wasm_pack
  need_chromedriver
  need_engines
  need_ffmpeg
  need_link_tools
  need_linters
  need_cargo_deny
  wait "$compiling"
}
