"""pbnn-mpi on this host, against one process."""

import json
import subprocess

import pytest

CENSUS = ("census", "--n", 10, "--cn", 1)
SEARCH = ("search", "--n", 13, "--cn", 1, "--restart", 1)


@pytest.fixture
def mpirun(build, tmp_path):
    def run(ranks, *arguments, status=0):
        command = ["mpirun", "-n", ranks, build / "pbnn-mpi", *arguments]
        done = subprocess.run(
            list(map(str, command)), cwd=tmp_path, capture_output=True, text=True, timeout=120
        )
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.mark.parametrize("ranks", [1, 4])
@pytest.mark.parametrize(
    "command",
    [
        CENSUS,
        (*SEARCH, "--evaluations", 50000),
        (*SEARCH, "--period", 180),
        ("analyze", "--cn", 1, "--perm", "1 13 9 3 15 6 2 5 12 7 4 16 10 11 17 14 8"),
    ],
)
def test_ranks_give_the_result_of_one_process(mpirun, pbnn_cli, ranks, command):
    result = json.loads(mpirun(ranks, *command, "--json").stdout)
    assert result | {"seconds": 0} == pbnn_cli.json(*command) | {"seconds": 0}


def test_each_rank_keeps_a_checkpoint_and_one_bad_one_stops_all(mpirun, pbnn_cli, tmp_path):
    mpirun(2, *CENSUS, "--checkpoint", "state", "-o", "whole.json")
    merged = pbnn_cli.json("merge", "state.1", "state.2")
    assert merged["complete"]
    assert merged["periods"] == pbnn_cli.json("merge", "whole.json")["periods"]
    (tmp_path / "state.2").write_text("{")
    failed = mpirun(2, *CENSUS, "--checkpoint", "state", status=2)
    assert failed.stdout == ""
    assert failed.stderr.count("state.2") == 1


def test_a_mistake_is_reported_once(mpirun):
    assert mpirun(3, *CENSUS, "--fast", status=2).stderr.count("unknown option") == 1
    assert mpirun(3, *CENSUS, "--shard", "1/2", status=2).stderr.count("--shard") == 1
