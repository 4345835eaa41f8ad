"""The flags of `pbnn netlist`. What it writes is tested in tests/hdl."""

import pytest

NETWORK = ("--cn", 1, "--perm", "P1526374")


def test_stdout_a_file_and_json_hold_the_same_bytes(pbnn_cli, tmp_path):
    printed = pbnn_cli.run("netlist", *NETWORK)
    assert "7 registers" in printed.stderr
    assert "period 42" in pbnn_cli.run("netlist", *NETWORK, "-o", "a.v", "--threads", 1).stdout
    assert printed.stdout == (tmp_path / "a.v").read_text()
    assert printed.stdout == pbnn_cli.json("netlist", *NETWORK)["text"]


def test_the_report_gives_the_cost_and_the_state_of_the_main_orbit(pbnn_cli):
    orbit = pbnn_cli.json("analyze", *NETWORK)["orbits"][0]
    assert pbnn_cli.json("netlist", *NETWORK, "-o", "a.v", "--module", "m") == {
        "n": 7,
        "reset": orbit["state"],
        "reset_origin": "analysis",
        "period": 42,
        "module": "m",
        "gates": 15,
        "registers": 7,
        "depth": 2,
    }


@pytest.mark.parametrize(
    ("flags", "mark"),
    [
        (("-o", "a.SV"), "endmodule"),
        (("-o", "a.blif"), ".latch"),
        (("-o", "a.gv"), "digraph"),
        (("-o", "a.v", "--format", "blif"), ".latch"),
    ],
)
def test_the_flag_or_else_the_extension_gives_the_format(pbnn_cli, tmp_path, flags, mark):
    pbnn_cli.run("netlist", *NETWORK, *flags)
    assert mark in (tmp_path / flags[1]).read_text()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("-o", "a.vhd"), "or give --format"),
        (("--format", "vhdl"), "must be verilog, blif or dot"),
        (("--module", ""), "--module is empty"),
        (("--vcd", "a.vcd"), "needs --testbench"),
        (("-o", "a.v", "--testbench", "a.v"), "would overwrite"),
        (("-o", "a.v", "--reset", "101"), "reset"),
        (("-o", "a.v", "--self-start"), "has none"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(pbnn_cli, tmp_path, flags, words):
    assert words in pbnn_cli.error("netlist", "--cn", 1, "--n", 7, *flags)
    assert not list(tmp_path.iterdir())
