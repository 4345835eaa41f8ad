#!/bin/sh
# Installs the Python packages by each route, in a clean virtual environment outside the checkout,
# and uses them there. Needs a package index, and patchelf 0.14.5 or later for auditwheel.
# `make check-wheel ROUTES="wheel system"` picks routes.
set -eu
PATH=$PBNN_SOURCE/.venv/bin:$PATH
unset LD_LIBRARY_PATH PYTHONPATH
export PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_NO_COMPILE=1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# quietly COMMAND...: shows the output only if it fails.
quietly() {
    "$@" >log 2>&1 || { cat log; exit 1; }
}

# try REQUIREMENT LIBRARY...: installs and uses it. Each LIBRARY must come from the environment.
try() {
    rm -rf venv
    python3 -m venv --without-pip venv
    quietly python3 -m pip --python venv/bin/python install "$1"
    shift
    venv/bin/python -I "$PBNN_SOURCE/tests/packaging/python_installed.py" "$@"
}

# The wheel is built from the sdist, which shows that the sdist is whole.
built() {
    [ -d dist ] || quietly python3 -m build --outdir dist "$PBNN_SOURCE"
}

for route in ${*:-folder git sdist wheel repaired system}; do
    printf '%s: ' "$route"
    case $route in
    folder) try "$PBNN_SOURCE" libpbnn libpsoann ;;
    git) try "git+file://$PBNN_SOURCE" libpbnn libpsoann ;;
    sdist) built && try dist/*.tar.gz libpbnn libpsoann ;;
    wheel) built && try dist/*.whl libpbnn libpsoann ;;
    repaired)
        built
        quietly auditwheel repair --wheel-dir repaired dist/*.whl
        try repaired/*manylinux*.whl libpbnn libpsoann libjansson
        ;;
    system)
        quietly env PBNN_SYSTEM_LIBRARIES=1 python3 -m build --wheel --outdir pure "$PBNN_SOURCE"
        (export LD_LIBRARY_PATH="$PBNN_BUILD/.libs" && try pure/*-none-any.whl)
        ;;
    *) echo "there is no such route" && exit 2 ;;
    esac
done
