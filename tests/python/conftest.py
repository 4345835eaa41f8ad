"""Runs the packages of this checkout on the libraries of this build, in child processes too."""

import ctypes
import os
import sys
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
LIBRARIES = Path(os.environ.get("PBNN_BUILD", SOURCE / "build")).resolve() / ".libs"
PACKAGES = SOURCE / "bindings" / "python"

# A library that is loaded already answers to its SONAME.
for name in ("libpbnn.so", "libpsoann.so"):
    ctypes.CDLL(str(LIBRARIES / name))
sys.path.insert(0, str(PACKAGES))
for variable, folder in (("LD_LIBRARY_PATH", LIBRARIES), ("PYTHONPATH", PACKAGES)):
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))
os.environ.update(MPLBACKEND="Agg", PYTHONDONTWRITEBYTECODE="1")


@pytest.fixture
def net7():
    """The network of the PBNN paper's Fig. 1b: a GBPO of period 42."""
    import pbnn

    return pbnn.Network(cn=1, perm=[1, 5, 2, 6, 3, 7, 4])


@pytest.fixture
def alu(source):
    return source / "hdl" / "alu74181"


@pytest.fixture
def xor():
    import psoann

    layers = [([[1, 1], [-1, -1]], [-1, 1]), ([[1, 1]], [-2])]
    return psoann.Network(layers, inputs=["a", "b"], outputs=["y"])
