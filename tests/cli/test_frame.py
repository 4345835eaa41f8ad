"""What every command shares."""

import re

import pytest


@pytest.fixture(params=["pbnn_cli", "psoann_cli"])
def program(request):
    return request.getfixturevalue(request.param)


def commands(program):
    return re.findall(r"^  (\w+)  ", program.run("--help").stdout, re.MULTILINE)


def test_version(program):
    assert re.fullmatch(r"\w+ \d+\.\d+\.\d+\n", program.run("--version").stdout)


def test_unknown_command_is_named(program):
    assert '"frobnicate"' in program.error("frobnicate")


def test_every_command_has_help_and_refuses_an_unknown_option(program):
    for command in commands(program):
        assert "--json" in program.run(command, "--help").stdout
        assert "--frobnicate" in program.error(command, "--frobnicate")
