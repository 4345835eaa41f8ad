"""Fixtures for every pytest suite."""

import json
import os
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("PBNN_BUILD", SOURCE / "build"))


class Program:
    """A built command, run in a scratch folder."""

    def __init__(self, name, folder):
        self.path = BUILD / name
        self.folder = folder

    def command(self, *arguments):
        return [str(self.path), *map(str, arguments)]

    def run(self, *arguments, status=0):
        done = subprocess.run(
            self.command(*arguments), cwd=self.folder, capture_output=True, text=True, timeout=300
        )
        assert done.returncode == status, done.stderr
        return done

    def json(self, *arguments, status=0):
        return json.loads(self.run(*arguments, "--json", status=status).stdout)

    def error(self, *arguments):
        """The message of a run that must be refused."""
        done = self.run(*arguments, status=2)
        assert done.stdout == ""
        return done.stderr


@pytest.fixture
def pbnn_cli(tmp_path):
    return Program("pbnn", tmp_path)


@pytest.fixture
def psoann_cli(tmp_path):
    return Program("psoann", tmp_path)


@pytest.fixture(scope="session")
def source():
    return SOURCE


@pytest.fixture(scope="session")
def build():
    return BUILD
