#!/bin/sh
# Runs the Check suites on 64-bit and 32-bit Arm under QEMU, and compares seeded results with this
# machine's. It installs nothing, and needs:
#
#   dpkg --add-architecture arm64 && dpkg --add-architecture armhf && apt-get update
#   apt-get install qemu-user crossbuild-essential-arm64 crossbuild-essential-armhf \
#       libjansson-dev:arm64 libjansson-dev:armhf check:arm64 check:armhf
set -eu
cd "$(dirname "$0")/../.."

# seeded_results BUILD [EMULATOR]
seeded_results() {
    while read -r program arguments; do
        # shellcheck disable=SC2086
        ${2:-} "$1/$program" $arguments --json --quiet | sed -E 's/"seconds": [^,}]*//' || [ $? = 1 ]
        case $arguments in train*) cat "$scratch/net.json" ;; esac
    done <<LIST
pbnn analyze --cn 1 --perm 1,3,11,14,4,13,8,15,12,7,16,10,5,17,6,2,9 --transients
pbnn analyze --rule 30 --perm 1,3,11,14,4,13,8,15,12,7,16,10,5,17,6,2,9
pbnn analyze --rule 110 --n 70 --sample --evaluations 3000 --max-steps 2000
pbnn search --n 11 --cn 1 --algorithm paper --evaluations 3000
pbnn search --n 13 --cn 1 --goal longest --evaluations 20000
pbnn census --n 7 --cn 5
psoann train hdl/alu74181/part3.pla --hidden 3 --range 7 -o $scratch/net.json
psoann train hdl/alu74181/part2.pla --hidden 3 --range 3 --algorithm paper -o $scratch/net.json
psoann train hdl/alu74181/part1.pla --evaluations 20000 -o $scratch/net.json
LIST
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
make all
seeded_results build > "$scratch/native"
for target in aarch64-linux-gnu:qemu-aarch64 arm-linux-gnueabihf:qemu-arm; do
    host=${target%:*} emulator=${target#*:}
    make BUILD="build-$host" CONFIGURE_FLAGS="--host=$host --disable-shared --without-lua \
        --without-mpi --enable-werror CFLAGS=-O2" all
    make -C "build-$host" -j"$(nproc)" check-libs
    "$emulator" "build-$host/check-libs"
    seeded_results "build-$host" "$emulator" | diff "$scratch/native" -
    echo "$host gives the same results"
done
