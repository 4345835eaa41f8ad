#!/bin/sh
# compare.sh BUILD [--record]: holds the built libraries against the ABI of the last release.
# Additions, and changes inside handles, pass. --record writes the baseline for a new release.
set -eu
build=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."
for name in pbnn psoann; do
    baseline=tests/abi/lib$name.abi
    library=$build/.libs/lib$name.so
    if [ "${2:-}" = --record ]; then
        abidw --headers-dir include --drop-private-types --exported-interfaces-only --short-locs \
            --no-corpus-path --no-comp-dir-path --no-elf-needed --type-id-style hash \
            --out-file "$baseline" "$library"
    fi
    abidiff --hd1 include --hd2 include --no-added-syms --no-architecture --fail-no-debug-info \
        --exported-interfaces-only "$baseline" "$library"
    echo "lib$name keeps its ABI"
done
