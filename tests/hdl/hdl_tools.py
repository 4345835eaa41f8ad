"""Icarus Verilog, Verilator and Yosys, for tests and benchmarks. Each runs in `folder`."""

import json
import subprocess
from pathlib import Path


def call(folder, *command, check=True):
    words = [str(word) for word in command]
    done = subprocess.run(
        words, cwd=folder, capture_output=True, text=True, errors="replace", timeout=600
    )
    if check and done.returncode != 0:
        raise AssertionError(f"{' '.join(words)}\n{done.stdout[-4000:]}{done.stderr[-4000:]}")
    return done


class Tools:
    def __init__(self, folder):
        self.folder = Path(folder)

    def simulate(self, *files, plusargs=(), check=True, strict=True):
        """Compiles as Verilog-2001, with no warning if `strict`, and runs. Returns the process."""
        compiled = call(self.folder, "iverilog", "-g2001", "-Wall", "-o", "simulation", *files)
        if strict and (compiled.stdout or compiled.stderr):
            raise AssertionError(compiled.stdout + compiled.stderr)
        return call(self.folder, "vvp", "-n", "simulation", *plusargs, check=check)

    def run_testbench(self, *files):
        """Runs a generated testbench, which must pass. Returns its number of vectors."""
        verdict = self.simulate(*files).stdout.splitlines()[-1].split()
        if verdict[0] != "PASS:":
            raise AssertionError(" ".join(verdict))
        return int(verdict[1])

    def lint(self, *arguments):
        """`verilator --lint-only -Wall` must be silent."""
        done = call(self.folder, "verilator", "--lint-only", "-Wall", *arguments)
        if done.stdout or done.stderr:
            raise AssertionError(done.stdout + done.stderr)

    def yosys(self, script, *files):
        """Reads the files, runs the script, and returns the count of each type of cell."""
        reading = "".join(f'read_verilog "{file}"; ' for file in files)
        counting = "; hierarchy -auto-top; tee -q -o cells.json stat -json"
        call(self.folder, "yosys", "-q", "-p", reading + script + counting)
        modules = json.loads((self.folder / "cells.json").read_text())["modules"]
        (module,) = modules.values()
        return module["num_cells_by_type"]

    def synthesise(self, *files):
        """Generic synthesis, which must find no latch, multiplier, loop or undriven wire."""
        return self.yosys(
            "hierarchy -check -auto-top; proc; opt_expr; opt_clean; "
            "select -assert-none t:$mul t:$*latch*; "
            "synth -noabc; flatten; opt_clean; check -assert",
            *files,
        )

    def xilinx(self, *files):
        """LUTs (inverters included) and flip-flops under `synth_xilinx -flatten`. Takes seconds."""
        cells = self.yosys("synth_xilinx -flatten", *files)
        luts = sum(count for kind, count in cells.items() if kind.startswith(("LUT", "INV")))
        return luts, sum(count for kind, count in cells.items() if kind.startswith("FD"))
