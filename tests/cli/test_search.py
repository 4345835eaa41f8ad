"""pbnn search, census and merge."""

import json
import re
import signal
import subprocess
import time

import pytest

SEARCH = ("search", "--n", 13, "--cn", 1, "--threads", 1)
CENSUS = ("census", "--n", 9, "--cn", 1)
QUICK_TO_CHECK = 29


def timeless(result):
    return {key: value for key, value in result.items() if key != "seconds"}


def start(pbnn_cli, *arguments):
    command = pbnn_cli.command(*arguments, "--json", "--quiet", "--checkpoint", "state.json")
    return subprocess.Popen(command, cwd=pbnn_cli.folder, stdout=subprocess.PIPE, text=True)


def wait_for_new_checkpoint(pbnn_cli, process, old=b""):
    path = pbnn_cli.folder / "state.json"
    while process.poll() is None and (path.read_bytes() if path.exists() else b"") == old:
        time.sleep(0.002)
    return path.read_bytes()


def test_search_lists_proved_canonical_gbpos(pbnn_cli):
    result = pbnn_cli.json(*SEARCH, "--evaluations", 20000, "--top", 3, "-o", "all.json")
    assert (result["algorithm"], result["evaluations"]) == ("default", 20000)
    assert result["truncated"]
    assert sum(result["periods"].values()) == result["gbpo_count"]
    assert result["gbpos"][0]["period"] == max(map(int, result["periods"]))
    for gbpo in result["gbpos"]:
        analysis = pbnn_cli.json("analyze", "--rule", gbpo["rule"], "--perm", gbpo["perm"])
        assert analysis["gbpo"]
        assert analysis["orbits"][0]["period"] == gbpo["period"]
    saved = json.loads((pbnn_cli.folder / "all.json").read_text())
    assert len(saved["gbpos"]) == result["gbpo_count"]
    assert timeless(pbnn_cli.json("merge", "all.json", "--top", 3)) == timeless(result)


def test_the_distribution_at_a_generation_is_that_of_a_shorter_run(pbnn_cli):
    paper = (*SEARCH, "--algorithm", "paper", "--generations")
    long, short = pbnn_cli.json(*paper, 60, "--at", "20,60"), pbnn_cli.json(*paper, 20)
    assert [moment["periods"] for moment in long["at"]] == [short["periods"], long["periods"]]
    text = pbnn_cli.run(*paper, 60, "--at", "20,60").stdout
    assert re.search(rf"GBPOs +{short['gbpo_count']} +{long['gbpo_count']}\n", text)


def test_a_period_to_order(pbnn_cli):
    result = pbnn_cli.json(*SEARCH, "--period", 100)
    assert (result["stop"], result["periods"]) == ("target", {"100": 1})
    result = pbnn_cli.json("search", "--n", 20, "--cn", "all", "--goal", "smallest", "--period", 42)
    assert (result["n"], result["minimal"]) == (7, True)


def test_a_missed_or_impossible_goal_exits_1(pbnn_cli):
    assert pbnn_cli.json("search", "--n", 5, "--cn", 1, status=1)["gbpos"] == []
    assert "even" in pbnn_cli.run(*SEARCH, "--period", 51, status=1).stderr
    assert "CN7" in pbnn_cli.run("search", "--n", 17, "--cn", 7, status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("search", "--cn", 1), "--n is needed"),
        (("search", "--n", 9), "--cn or --rule"),
        (("search", "--n", 9, "--cn", 8), "0 to 7"),
        (("search", "--n", 9, "--rule", ","), "empty"),
        (("search", "--n", 99, "--cn", 1), "3 to 48"),
        ((*SEARCH, "--at", "1;2"), "--at takes"),
        ((*SEARCH, "--top", "x"), "--top"),
        ((*CENSUS, "--list", "--json"), "--json"),
        ((*CENSUS, "--shard", "0/2"), "count from 1"),
        (("merge", "absent.json"), "absent.json"),
    ],
)
def test_bad_usage_names_its_cause(pbnn_cli, arguments, words):
    assert words in pbnn_cli.error(*arguments)


def test_census_counts_and_lists(pbnn_cli):
    result = pbnn_cli.json(*CENSUS)
    assert (result["classes"], result["gbpo_count"], result["complete"]) == (40362, 1174, True)
    lines = pbnn_cli.run(*CENSUS, "--list").stdout.splitlines()
    assert len(set(lines)) == 1174
    assert f"80\t{' '.join(map(str, result['longest']['perm']))}" in lines


@pytest.mark.parametrize(
    "command",
    [
        CENSUS,
        (*SEARCH, "--evaluations", 30000, "--restart", 1),
        ("analyze", "--cn", 1, "--perm", "1 13 9 3 15 6 2 5 12 7 4 16 10 11 17 14 8"),
    ],
)
def test_merged_shards_print_as_the_whole(pbnn_cli, command):
    for shard in (1, 2, 3):
        pbnn_cli.run(*command, "--shard", f"{shard}/3", "-o", f"{shard}.json")
    merged = pbnn_cli.json("merge", "3.json", "1.json", "2.json")
    assert timeless(merged) == timeless(pbnn_cli.json(*command))
    assert "2/3 is missing" in pbnn_cli.error("merge", "1.json", "3.json")
    assert "repeated" in pbnn_cli.error("merge", "1.json", "2.json", "3.json", "1.json")


@pytest.mark.parametrize(
    "command",
    [
        ("census", "--n", 11, "--cn", 5, "--threads", 1),
        (*SEARCH, "--goal", "longest", "--evaluations", 800000),
    ],
)
def test_a_killed_run_resumes_to_the_same_result(pbnn_cli, command):
    seen = b""
    for _ in range(3):
        with start(pbnn_cli, *command, "--checkpoint-interval", 0) as process:
            seen = wait_for_new_checkpoint(pbnn_cli, process, seen)
            process.kill()
    assert json.loads(seen)["spent"] != "0"
    resumed = pbnn_cli.json(*command, "--checkpoint", "state.json")
    assert timeless(resumed) == timeless(pbnn_cli.json(*command))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_keeps_the_results(pbnn_cli, number):
    with start(pbnn_cli, *SEARCH, "--goal", "longest", "--time", 200) as process:
        wait_for_new_checkpoint(pbnn_cli, process)
        process.send_signal(number)
        result = json.loads(process.stdout.read())
    assert (process.returncode, result["stop"]) == (130, "cancelled")
    saved = json.loads((pbnn_cli.folder / "state.json").read_text())
    assert saved["gbpo_count"] == result["gbpo_count"]
    assert int(saved["spent"]) == result["evaluations"]


@pytest.mark.parametrize(
    "damage", [lambda text: text[:-20], lambda text: text.replace("1174", "7")]
)
def test_a_damaged_checkpoint_is_left_untouched(pbnn_cli, damage):
    pbnn_cli.run(*CENSUS, "--checkpoint", "state.json")
    path = pbnn_cli.folder / "state.json"
    damaged = damage(path.read_text())
    path.write_text(damaged)
    assert "state.json" in pbnn_cli.error(*CENSUS, "--checkpoint", "state.json")
    assert path.read_text() == damaged


def test_a_shard_survives_an_editor(pbnn_cli):
    whole = pbnn_cli.json(*CENSUS, "-o", "saved.json")
    path = pbnn_cli.folder / "saved.json"
    text = json.dumps(json.loads(path.read_text()), indent="\t", sort_keys=True)
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert timeless(pbnn_cli.json("merge", "saved.json")) == timeless(whole)


def test_the_manuals_longest_periods_are_real(pbnn_cli, source):
    manual = (source / "docs" / "search.md").read_text()
    rows = re.findall(r"^\| (\d+) \| (\d+) \| (\d) \| `([\d ]+)` \|$", manual, re.MULTILINE)
    assert [int(row[0]) for row in rows] == list(range(7, 32))
    for cells, period, cn, perm in rows:
        if int(cells) <= QUICK_TO_CHECK:
            analysis = pbnn_cli.json("analyze", "--cn", cn, "--n", cells, "--perm", perm)
            assert analysis["gbpo"]
            assert analysis["orbits"][0]["period"] == int(period)
