"""Uses the installed packages. The arguments name the libraries that must be bundled."""

import sys
from pathlib import Path

import pbnn
import psoann

assert pbnn.Network(cn=1, perm=[1, 5, 2, 6, 3, 7, 4]).analyze().orbits[0].period == 42
network = psoann.train(psoann.Table.from_function(lambda a, b: a ^ b)).network
assert psoann.Network.parse(network.to_json()).exact

for package in (pbnn, psoann):
    assert Path(package.__file__).is_relative_to(sys.prefix)
    assert Path(package.__file__).with_name("py.typed").exists()

mapped = {
    Path(line.split(None, 5)[-1]) for line in Path("/proc/self/maps").read_text().splitlines()
}
for name in ("libpbnn", "libpsoann", "libjansson"):
    # A second copy of libpbnn would mean that libpsoann had not found the one beside it.
    (path,) = (path for path in mapped if path.name.startswith(name))
    assert path.is_relative_to(sys.prefix) == (name in sys.argv[1:]), path

try:
    pbnn.plot.basins  # noqa: B018
except ImportError as error:
    assert "pbnn[plot]" in str(error)
else:
    raise AssertionError("matplotlib came without its extra")
print("works, with", ", ".join(sys.argv[1:]) or "no library", "bundled")
