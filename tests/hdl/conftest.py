import runpy
from pathlib import Path

import pytest

Tools = runpy.run_path(str(Path(__file__).with_name("hdl_tools.py")))["Tools"]


@pytest.fixture
def hdl(tmp_path):
    """The tools of hdl_tools.py, in the folder where `pbnn_cli` and `psoann_cli` run."""
    return Tools(tmp_path)
