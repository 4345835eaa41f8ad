#!/bin/sh
# A tour of both papers. `make demo` runs it with the built commands on the PATH.
set -eu
project=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

heading() {
    printf '\n== %s\n' "$1"
}

show() {
    printf '\n$ %s\n' "$*" | sed "s|$project/||g"
    "$@"
}
