"""What the benchmarks share."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PBNN_BUILD", SOURCE / "build"))
QUICK = bool(os.environ.get("QUICK"))
LONG = bool(os.environ.get("LONG"))


class Run(NamedTuple):
    seconds: float
    peak_mib: float  # never under the size of this script's own process, which the child starts as
    output: str

    @property
    def json(self):
        return json.loads(self.output)


def folder(variable):
    """The folder that MODELS or TABLES names, or None."""
    return Path(SOURCE, os.environ[variable]) if os.environ.get(variable) else None


def run_once(command, statuses):
    with tempfile.TemporaryFile("w+") as output:
        actions = [(os.POSIX_SPAWN_DUP2, output.fileno(), 1)]
        environment = dict(os.environ)
        start = time.perf_counter()
        process = os.posix_spawnp(command[0], command, environment, file_actions=actions)
        _, status, usage = os.wait4(process, 0)
        seconds = time.perf_counter() - start
        if os.waitstatus_to_exitcode(status) not in statuses:
            raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, output.read())


def run(program, *arguments, repeats=1, statuses=(0,)):
    """The quickest of `repeats` whole-process runs of a built program, or of one on the PATH."""
    path = BUILD / program if (BUILD / program).is_file() else program
    command = [str(word) for word in (path, *arguments)]
    return min(run_once(command, statuses) for _ in range(repeats))


def duration(seconds):
    for unit, scale in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= scale:
            return f"{seconds / scale:.{3 if seconds < 999 else 5}g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def ratio(slow, fast):
    return f"{slow / fast:,.0f}x" if slow / fast >= 10 else f"{slow / fast:.2g}x"


def table(title, header, rows):
    """Prints a Markdown table, each row as soon as it is ready."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
