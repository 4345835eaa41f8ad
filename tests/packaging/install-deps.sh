#!/bin/sh
# Installs what the build (deps) or also the tests and linters (dev-deps) need, on Debian or Ubuntu.
set -eu
cd "$(dirname "$0")/../.."

build="build-essential autoconf automake libtool pkg-config libjansson-dev"
develop="check clang clang-format clang-tidy libclang-rt-dev doxygen abigail-tools cmake git
    locales python3 python3-venv iverilog verilator yosys graphviz mpich libmpich-dev
    lua5.1 lua5.2 lua5.3 lua5.4 luajit liblua5.1-0-dev liblua5.2-dev liblua5.3-dev liblua5.4-dev
    libluajit-5.1-dev lua-busted lua-check luarocks"

packages=$build
[ "$1" = deps ] || packages="$build $develop"

missing=
for package in $packages; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
if [ -n "$missing" ]; then
    sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    $sudo apt-get update -qq
    # shellcheck disable=SC2086
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing
fi

if [ "$1" = dev-deps ]; then
    [ -x .venv/bin/python ] || python3 -m venv .venv
    .venv/bin/python -m pip install --quiet --disable-pip-version-check -r tests/requirements.txt
fi
