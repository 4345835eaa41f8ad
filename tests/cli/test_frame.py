"""What every command shares."""

import os
import re
import subprocess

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


def test_the_readmes_commands_and_the_demo_run(source, build, tmp_path):
    (tmp_path / "hdl").symlink_to(source / "hdl")
    shown = re.search(r"```sh\n(.*?)```", (source / "README.md").read_text(), re.DOTALL)[1]
    path = os.environ | {"PATH": f"{build}:{os.environ['PATH']}"}
    settings = {"cwd": tmp_path, "env": path, "text": True}
    assert "GBPO: yes" in subprocess.check_output(["sh", "-ec", shown], **settings)
    assert "endmodule" in (tmp_path / "part2.v").read_text()
    demo = subprocess.check_output(["sh", source / "docs/examples/demo.sh"], **settings)
    assert all(str(period) in demo for period in (234, 302, 328))
