#!/usr/bin/env bash
# npm's `prepare`: builds dist/ for `npm pack`, and for an install from a git URL.
set -euo pipefail

# npm also runs this after `npm install` in a checkout, which should not take minutes.
case ${npm_command:-} in
  install | ci) [ ! "${INIT_CWD:-}" -ef . ] || exit 0 ;;
esac
# What npm prints is for programs to read.
./build.sh >&2
