#!/bin/sh
# Usage: generate.sh FOLDER. Writes every generated design there, with the programs on the PATH.
# Each recipe runs in FOLDER, and finds its network files under $HDL. None of them trains.
set -eu
HDL=$(cd "$(dirname "$0")" && pwd)
export HDL
cd "$1"
for recipe in "$HDL"/recipes/*.sh; do
    sh -eu "$recipe"
done
