"""The libraries in a host that sets a locale, or dies in the middle of a save."""

import os
import signal
import subprocess
import sys

import pytest

WORK = """
import locale, os, pbnn, psoann
locale.setlocale(locale.LC_ALL, "")
print(locale.localeconv()["decimal_point"])
table = psoann.Table.load("TABLE.PLA")
run = psoann.train(table, hidden=[3], algorithm="paper", particles=2000, inertia=0.625, time=99.5)
run.network.save("net.json")
run.network.netlist(approximate=True).save("NET.BLIF")
pbnn.search(n=11, cn=1, evaluations=5000, checkpoint="job.json", checkpoint_interval=0.5)
try:
    psoann.train(table, hidden=[3], inertia=1234.5)
except pbnn.Error as error:
    print(error)
for name in ("net.json", "NET.BLIF", "job.json"):
    print(*(line for line in open(name) if "seconds" not in line and "checksum" not in line))
    os.remove(name)
"""

DIE = """
import pbnn, resource, signal
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
pbnn.Network(cn=2, n=999).save("net.json")
"""


def work(folder, name):
    settings = os.environ | {"LOCPATH": str(folder), "LC_ALL": name, "PYTHONUTF8": "1"}
    output = subprocess.check_output([sys.executable, "-c", WORK], cwd=folder, env=settings)
    return output.decode().split("\n", 1)


def test_results_do_not_depend_on_the_locale(alu, tmp_path):
    """Turkish has a decimal comma, and its I is not the capital of i."""
    if not os.path.exists("/usr/share/i18n/locales/tr_TR") and not os.environ.get("PBNN_NO_SKIP"):
        pytest.skip("needs the sources of glibc's locales")
    subprocess.run(["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", tmp_path / "tr_TR"], check=True)
    (tmp_path / "TABLE.PLA").symlink_to(alu / "part2.pla")
    (point, plain), (comma, turkish) = work(tmp_path, "C"), work(tmp_path, "tr_TR")
    assert (point, comma) == (".", ",")
    assert "1234.5" in plain
    assert turkish == plain


def test_a_host_that_is_killed_in_a_save_leaves_the_old_file(net7, tmp_path):
    net7.save(tmp_path / "net.json")
    before = (tmp_path / "net.json").read_bytes()
    assert subprocess.run([sys.executable, "-c", DIE], cwd=tmp_path).returncode == -signal.SIGXFSZ
    assert (tmp_path / "net.json").read_bytes() == before
