"""One seed gives the same result from C, the command line, Python and Lua."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "bench"))

import interface_cases
import interfaces


def from_python(case):
    return [str(word) for word in interfaces.measure("0", *interface_cases.arguments(case))[1:]]


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    cases = interface_cases.small_cases(folder)
    net, table = interface_cases.pbnn_file(folder, 21), interface_cases.csv_file(folder, 2)
    for seed in (1, 2**64 - 1):
        for feature, operands, options in (
            ("sample", [net], {"evaluations": 500}),
            ("robustness", [net], {"evaluations": 500, "bits": 4}),
            ("search", [13, 1], {"evaluations": 3000, "goal": "longest"}),
            ("search", [11, 1], {"algorithm": "paper", "generations": 10}),
            ("train", [table], {"hidden": 4, "range": 3}),
            ("train", [table], {"hidden": 4, "algorithm": "paper", "iterations": 8}),
            ("train", [table], {"evaluations": 3000}),
        ):
            cases.append(interface_cases.case(feature, "", *operands, seed=seed, **options))
    return [(case, from_python(case)) for case in cases]


def test_the_answers_depend_on_the_seed(answers):
    def of(feature, seed):
        return [
            a for case, a in answers if (case.feature, case.options.get("seed")) == (feature, seed)
        ]

    for feature in ("sample", "search", "train"):
        assert of(feature, 1) != of(feature, 2**64 - 1)


@pytest.mark.parametrize("interface", ["C", "Lua"])
def test_a_twin_agrees(answers, interface):
    twins = interface_cases.twins()
    if interface not in twins and not os.environ.get("PBNN_NO_SKIP"):
        pytest.skip("the Lua 5.4 modules were not built")
    for case, answer in answers:
        assert interface_cases.run_twin(twins[interface], case)[1] == answer, case


def test_the_command_line_agrees(answers, build, tmp_path):
    for case, answer in answers:
        if case.feature != "load":
            (program, *arguments), read = interface_cases.command_line(case, tmp_path)
            done = subprocess.run([build / program, *arguments], capture_output=True, text=True)
            assert done.returncode in (0, 1), done.stderr
            assert read(done.stdout) == answer, case
