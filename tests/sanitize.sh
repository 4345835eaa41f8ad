#!/bin/sh
# sanitize.sh SANITIZERS JOBS: the Check suites under Clang's sanitizers, with -Werror.
set -eu
cd "$(dirname "$0")/.."
build=build-$(echo "$1" | tr , -)
make BUILD="$build" "$build/GNUmakefile" CONFIGURE_FLAGS="--disable-shared --enable-werror CC=clang \
    CFLAGS='-O1 -gline-tables-only -fsanitize=$1 -fno-sanitize-recover=all'"
make -C "$build" --no-print-directory -j"$2" check-libs
TSAN_OPTIONS=halt_on_error=1 ASAN_OPTIONS=allocator_may_return_null=1 "$build/check-libs"
