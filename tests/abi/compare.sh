#!/bin/sh
# compare.sh BUILD [--record]: holds the built libraries against the ABI of the last release.
# Additions pass. --record writes the baseline for a new release.
set -eu
build=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."

# Every public struct is opaque, so their bodies are left out. abidiff's own --headers-dir would
# also hide a change from one <stdint.h> type to another.
describe() {
    abidw --exported-interfaces-only --no-show-locs --no-corpus-path --no-comp-dir-path \
        --no-architecture --no-elf-needed --no-parameter-names --type-id-style hash --short-locs "$1" |
        sed -e "/^    <class-decl .*[^/]>$/,/^    <\/class-decl>/ {
            /^    <class-decl /!d
            s/ size-in-bits='[0-9]*'//
            s/>$/ is-declaration-only='yes'\/>/
        }"
}

for name in pbnn psoann; do
    baseline=tests/abi/lib$name.abi
    current=$build/lib$name.abi
    describe "$build/.libs/lib$name.so" > "$current"
    grep -q '<function-decl' "$current" || { echo "lib$name has no debug information"; exit 1; }
    [ "${2:-}" != --record ] || cp "$current" "$baseline"
    abidiff --no-added-syms --harmless "$baseline" "$current"
    echo "lib$name keeps its ABI"
done
