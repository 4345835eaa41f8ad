"""PBNN cores: LUTs and registers under Yosys, clock rate under nextpnr, and time to generate."""

import json
import random
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import QUICK, SOURCE, duration, run, table

sys.path.append(str(SOURCE / "tests/hdl"))
from hdl_tools import Tools, call

PAPER = SOURCE / "hdl/networks/pbnn17_period100.json"


def shuffled(cells: int) -> str:
    return ",".join(map(str, random.Random(cells).sample(range(1, cells + 1), cells)))


def write_core(tools: Tools, *arguments: object) -> int:
    """Writes core.v, and returns its number of cells."""
    return run("pbnn", "netlist", *arguments, "-o", tools.folder / "core.v", "--json").json["n"]


def sizes(tools: Tools) -> Iterator[tuple[object, ...]]:
    designs = [
        ("Paper, period 100", [PAPER]),
        ("The same, self-starting", [PAPER, "--self-start"]),
        ("CN5, random wiring", ["--cn", 5, "--perm", shuffled(64)]),
        ("Rule 110, random wiring", ["--rule", 110, "--perm", shuffled(257)]),
    ]
    for name, arguments in designs[: 2 if QUICK else None]:
        cells = write_core(tools, *arguments)
        yield name, cells, *tools.xilinx("core.v")


def clock_rates(tools: Tools) -> Iterator[tuple[object, ...]]:
    for name, flags in (("Paper, period 100", []), ("The same, self-starting", ["--self-start"])):
        write_core(tools, PAPER, *flags)
        cells = tools.yosys("synth_ice40 -json core.json", "core.v")
        device = ("--hx1k", "--package", "tq144", "--seed", 1)
        call(tools.folder, "nextpnr-ice40", *device, "--json", "core.json", "--report", "pnr.json")
        (clock,) = json.loads((tools.folder / "pnr.json").read_text())["fmax"].values()
        yield name, cells["SB_LUT4"], f"{clock['achieved']:.0f}"


def times(folder: Path) -> Iterator[tuple[object, ...]]:
    for cells in (17, 1000) if QUICK else (17, 25, 1000, 10000, 65536):
        files = ("-o", folder / "core.v", "--testbench", folder / "core_tb.v")
        done = run("pbnn", "netlist", "--cn", 1, "--n", cells, "--threads", 1, *files, repeats=3)
        yield cells, duration(done.seconds)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        tools = Tools(folder)
        table("pbnn netlist with a testbench, CN1", ["Cells", "Whole process"], times(Path(folder)))
        if not shutil.which("yosys"):
            print("\nThe cores' sizes are left out for want of yosys.")
            return
        header = ["Core", "Cells", "LUTs", "Registers"]
        table("PBNN cores under synth_xilinx -flatten", header, sizes(tools))
        if not shutil.which("nextpnr-ice40"):
            print("\nThe clock rates are left out for want of nextpnr-ice40.")
            return
        header = ["Core", "4-input LUTs", "MHz, register to register"]
        table("PBNN cores placed and routed for an iCE40 HX1K", header, clock_rates(tools))


if __name__ == "__main__":
    main()
