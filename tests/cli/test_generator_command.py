"""psoann generator: its files and refusals. tests/hdl simulates the modules."""

import pytest

WAVE = "time,high,low\n0.0,0,0\n0.5,1,0\n1.0,1,0\n1.5,0,0\n2.0,0,1\n"
COMMAND = ["generator", "wave.csv", "--columns", "high,low"]


@pytest.fixture(autouse=True)
def wave(tmp_path):
    (tmp_path / "wave.csv").write_text(WAVE)


def test_the_design_file_gives_the_same_module_again(psoann_cli, tmp_path):
    first = psoann_cli.json(*COMMAND, "-o", "leg.v")
    again = psoann_cli.json("generator", "leg.json", "-o", "again.v")
    assert first["period"] % 5 == 0
    assert (first["safe"], first["dead_time"], first["restart_ticks"]) == ("00", 1, 3)
    assert again.items() <= first.items()
    assert (tmp_path / "leg.v").read_text() == (tmp_path / "again.v").read_text()
    assert (tmp_path / "leg_tb.v").read_text() == (tmp_path / "again_tb.v").read_text()
    assert "finished design" in psoann_cli.error("generator", "leg.json", "--safe", "11")


@pytest.mark.parametrize("name", ["leg_tb.v", "leg.json"])
def test_only_generated_files_are_replaced_unasked(psoann_cli, tmp_path, name):
    psoann_cli.run(*COMMAND, "-o", "leg.v")
    psoann_cli.run(*COMMAND, "-o", "leg.v")
    (tmp_path / name).write_text("mine")
    assert f"{name} exists" in psoann_cli.error(*COMMAND, "-o", "leg.v")
    assert (tmp_path / name).read_text() == "mine"


def test_a_search_that_misses_exits_1_and_writes_nothing(psoann_cli, tmp_path):
    result = psoann_cli.json(*COMMAND, "--evaluations", 1, "-o", "leg.v", status=1)
    assert result["n"] is None
    assert [path.name for path in tmp_path.iterdir()] == ["wave.csv"]


def test_bad_requests_are_explained(psoann_cli):
    assert "--columns" in psoann_cli.error("generator", "wave.csv")
    assert "must be 2 digits" in psoann_cli.error(*COMMAND, "--safe", "0")
    assert "dead" in psoann_cli.error(*COMMAND, "--dead-time", 0)
