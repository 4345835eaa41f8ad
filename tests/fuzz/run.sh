#!/bin/sh
# Fuzzes the named parsers, or all, for FUZZ_SECONDS each, under ASan and UBSan. Needs Clang.
# Corpora and findings stay in build-fuzz/.
set -eu
cd "$(dirname "$0")/../.."
export PBNN_SOURCE="$PWD"
flags="-O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all"
make BUILD=build-fuzz build-fuzz/GNUmakefile CONFIGURE_FLAGS="--disable-shared CC=clang \
    CFLAGS='$flags' CPPFLAGS=-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION"
make -C build-fuzz fuzz-parsers
for name in ${*:-$(ls tests/fuzz/seeds)}; do
    mkdir -p "build-fuzz/corpus/$name"
    PBNN_FUZZ=$name build-fuzz/fuzz-parsers "build-fuzz/corpus/$name" "tests/fuzz/seeds/$name" \
        -max_total_time="${FUZZ_SECONDS:-600}" -max_len=4096 -timeout=60 -rss_limit_mb=8192 \
        -verbosity=0 -print_final_stats=1 -artifact_prefix="build-fuzz/$name-"
done
