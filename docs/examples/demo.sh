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

heading "The PBNN paper, Fig. 1: a permutation turns seven orbits into one GBPO of period 42"
show pbnn analyze --cn 1 --n 7
show pbnn analyze --cn 1 --perm P1526374
show pbnn simulate --cn 1 --perm P1526374 --state 1000000 --steps 12 --draw

heading "Fig. 3: GBPOs of periods 50 and 100 in 17 cells"
show pbnn analyze --cn 1 --perm 1,2,4,10,11,3,7,12,8,14,16,5,15,9,17,6,13
show pbnn analyze --cn 1 --perm 1,3,11,14,4,13,8,15,12,7,16,10,5,17,6,2,9

heading "Fig. 4: the paper's evolutionary search, and its distribution of periods"
show pbnn search --n 17 --cn 1 --algorithm paper --top 3 --at 100,500,1000
printf '%-15s %9s %9s %9s\n' "paper's longest" 234 302 328

part4=$project/hdl/alu74181/part4.pla
heading "The PSO paper, part 4 of the 74181 ALU: its swarm, its topology and its range"
show psoann train "$part4" -o paper.json --hidden 3 --range 31 --algorithm paper

heading "The default trainer, which also finds a smaller range"
show psoann train "$part4" -o part4.json --hidden 3
show psoann check part4.json "$part4"
