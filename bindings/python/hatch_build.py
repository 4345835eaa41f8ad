"""Builds the two libraries with the project's own autotools build, and puts them in the wheel.

With PBNN_SYSTEM_LIBRARIES=1 it builds nothing: the wheel is pure Python, and uses the system's.
"""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NEEDS = "a C compiler, make, autoconf, automake, libtool, pkg-config and jansson's headers"
# What earlier builds leave in a checkout.
LEFTOVERS = shutil.ignore_patterns(
    ".git", ".venv", "venv", "build", "build-*", "dist", "*.cache", ".*_cache",
    "config.status", "GNUmakefile", ".libs", ".deps", "*.o", "*.lo", "*.la",
)  # fmt: skip


def build_libraries(root: Path, work: Path) -> list[Path]:
    """Builds in a copy, which leaves the checkout untouched. Returns the files named by SONAME."""
    shutil.copytree(root, work, ignore=LEFTOVERS, symlinks=True)
    flags = "--prefix=/usr --libdir=/usr/lib --disable-static --disable-dependency-tracking"
    # libpsoann must find the libpbnn beside it.
    environment = {"CFLAGS": "-O3", **os.environ, "LD_RUN_PATH": "$ORIGIN"}
    commands = (
        ["make", "build/GNUmakefile", "BUILD=build", f"CONFIGURE_FLAGS={flags}"],
        ["make", "-C", "build", f"-j{os.cpu_count() or 1}", "install-libLTLIBRARIES",
         f"DESTDIR={work / 'staged'}"],
    )  # fmt: skip
    for command in commands:
        try:
            subprocess.run(command, cwd=work, env=environment, check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            raise RuntimeError(f"`{shlex.join(command)}` failed. It needs {NEEDS}.") from error
    return sorted((work / "staged/usr/lib").glob("lib*.so.?"))


class BundleLibraries(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable" or os.environ.get("PBNN_SYSTEM_LIBRARIES", "0") not in ("", "0"):
            return
        # Kept until the wheel is written.
        self._scratch = tempfile.TemporaryDirectory(prefix="pbnn-wheel-")
        for library in build_libraries(Path(self.root), Path(self._scratch.name, "source")):
            build_data["force_include"][str(library.resolve())] = f"pbnn/lib/{library.name}"
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if hasattr(self, "_scratch"):
            self._scratch.cleanup()
