#!/bin/sh
# Runs the named benchmarks, or all of them.
set -eu
PATH=$PBNN_SOURCE/.venv/bin:$PATH
cd "$PBNN_SOURCE/tests/bench"
for name in ${*:-$(ls bench_*.py | sed 's/^bench_//; s/\.py$//')}; do
    printf '\n## %s\n' "$name"
    python3 -B "bench_$name.py"
done
