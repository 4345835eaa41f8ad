#!/bin/sh
# Builds the Debian packages from the tarball, in build/debian/, and fails on a lintian error.
# It needs debhelper, dh-python and lintian, besides make dev-deps.
set -eu
cd "$(dirname "$0")/../.."
make dist
version=$(sed -n 's/^PACKAGE_VERSION = //p' build/GNUmakefile)
rm -rf build/debian
mkdir build/debian
cd build/debian
cp "../pbnn-$version.tar.gz" "pbnn_$version.orig.tar.gz"
tar -xf "pbnn_$version.orig.tar.gz"
cd "pbnn-$version"
cp -R tests/packaging/debian .
DPKG_GENSYMBOLS_CHECK_LEVEL=4 dpkg-buildpackage --no-sign
lintian --fail-on error ../*.changes
