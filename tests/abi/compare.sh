#!/bin/sh
# compare.sh BUILD [--record]: holds the built libraries against the ABI of the last release.
# Additions pass. --record writes a new baseline, which is done for a release.
set -eu
build=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."
for name in pbnn psoann; do
    baseline=tests/abi/lib$name.abi
    current=$build/lib$name.abi
    abidw --headers-dir include --drop-private-types --drop-undefined-syms --no-show-locs \
        --no-corpus-path --no-comp-dir-path --no-architecture --no-elf-needed --short-locs \
        --type-id-style hash --out-file "$current" "$build/.libs/lib$name.so"
    grep -q '<function-decl' "$current" || { echo "lib$name has no debug information"; exit 1; }
    if [ "${2:-}" = --record ]; then
        cp "$current" "$baseline"
    else
        abidiff --no-added-syms "$baseline" "$current"
        echo "lib$name keeps its ABI"
    fi
done
