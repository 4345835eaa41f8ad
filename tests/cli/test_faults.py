"""A write that fails is never a success, and never damages a file."""

import os
import resource
import shutil
import signal
import subprocess

import pytest

SEEDS = {
    "net.json": "pbnn-network/cn.json",
    "model.bnet": "bnet/functions.bnet",
    "job.json": "job/mixed.json",
    "table.csv": "csv/xor.csv",
    "xor.json": "psoann-network/xor.json",
    "circuit.json": "circuit/parity.json",
    "leg.json": "generator/leg.json",
}
LOOP = """{"format": "psoann-network", "version": 1, "inputs": ["a"], "outputs": ["y"],
           "layers": [{"weights": [[-1]], "biases": [0]}]}"""
# Each command that writes a file, with a name for it.
WRITERS = {
    "pbnn export net.json": "out.bnet",
    "pbnn export model.bnet": "out.json",
    "pbnn netlist net.json": "out.v",
    "pbnn analyze net.json --shard 1/2": "out.json",
    "pbnn search --cn 1 --n 7": "out.json",
    "pbnn census --cn 1 --n 7": "out.json",
    "pbnn merge job.json": "out.json",
    "psoann train table.csv --hidden 2": "out.json",
    "psoann netlist xor.json": "out.blif",
    "psoann circuit circuit.json": "out.v",
    "psoann generator leg.json": "out.v",
    "psoann export loop.json": "out.bnet",
}
PRINTERS = [
    *WRITERS,
    "pbnn --help",
    "pbnn simulate --cn 1 --n 7 --state 1000000",
    "pbnn orbit --cn 1 --n 7 --state 1000000 --json",
    "psoann info table.csv",
    "psoann eval xor.json 01",
    "psoann check xor.json table.csv",
]


@pytest.fixture
def run(source, build, tmp_path):
    for name, seed in SEEDS.items():
        shutil.copy(source / "tests/fuzz/seeds" / seed, tmp_path / name)
    (tmp_path / "loop.json").write_text(LOOP)

    def run(command, **settings):
        program, *arguments = command.split()
        settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **settings}
        return subprocess.run([build / program, *arguments], cwd=tmp_path, text=True, **settings)

    return run


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def leave_little_room():
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))


@pytest.mark.parametrize("command", PRINTERS)
def test_output_to_a_full_disk_or_a_closed_pipe_fails(run, command):
    assert run(command).returncode == 0
    with open("/dev/full", "w") as full:
        done = run(command, stdout=full)
    assert (done.returncode, "No space" in done.stderr) == (2, True)
    reader, writer = os.pipe()
    os.close(reader)
    assert run(command, stdout=writer).returncode in (2, -signal.SIGPIPE)
    os.close(writer)


@pytest.mark.parametrize("command", WRITERS)
def test_a_save_that_runs_out_of_room_changes_nothing(run, command, tmp_path):
    command = f"{command} -o {WRITERS[command]}"
    assert run(command).returncode == 0
    before = contents(tmp_path)
    done = run(command, preexec_fn=leave_little_room)
    assert (done.returncode, "cannot write" in done.stderr) == (2, True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("command", [command for command in WRITERS if "." in command])
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_output_may_not_be_an_input_under_any_name(run, command, link, tmp_path):
    name = command.split()[2]
    link(tmp_path / name, tmp_path / WRITERS[command])
    before = contents(tmp_path)
    for output in (f"./{name}", WRITERS[command]):
        done = run(f"{command} -o {output}")
        assert (done.returncode, "input" in done.stderr) == (2, True), done.stderr
    assert contents(tmp_path) == before
