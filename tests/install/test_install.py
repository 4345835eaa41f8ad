"""The installed libraries, as a program outside the source tree uses them."""

import os
import re
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
HEADERS = sorted(
    str(path.relative_to(SOURCE / "include")) for path in SOURCE.glob("include/**/*.h")
)
EXAMPLES = sorted(SOURCE.glob("docs/examples/*.c"))
STRICT = ["-Wall", "-Wextra", "-Werror", "-pedantic"]


def output(*command, **settings):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Installation:
    def __init__(self, root):
        self.root = root
        self.libraries = next(root.rglob("pbnn.pc")).parent.parent
        self.include = next(root.rglob("pbnn.h")).parent
        self.environment = os.environ | {
            "PKG_CONFIG_PATH": str(self.libraries / "pkgconfig"),
            "LD_LIBRARY_PATH": str(self.libraries),
        }
        for description in self.libraries.glob("pkgconfig/*.pc"):
            description.write_text(description.read_text().replace("=/", f"={root}/"))

    def run(self, *command, **settings):
        return output(*command, env=self.environment, **settings)

    def flags(self, *options):
        return self.run("pkg-config", "--cflags", "--libs", *options).split()


@pytest.fixture(scope="module")
def installed(build, tmp_path_factory):
    root = tmp_path_factory.mktemp("root")
    output("make", "-C", build, "install", f"DESTDIR={root}", env=os.environ | {"MAKEFLAGS": ""})
    return Installation(root)


@pytest.mark.parametrize("compiler", ["cc -xc -std=c99", "c++ -xc++ -std=c++11"])
def test_each_header_compiles_alone(installed, compiler):
    for header in HEADERS:
        check = (*compiler.split(), *STRICT, "-fsyntax-only", f"-I{installed.include}", "-")
        output(*check, input=f"#include <{header}>\n")


@pytest.mark.parametrize("name", ["pbnn", "psoann"])
def test_the_exports_are_the_headers_functions_and_are_versioned(installed, name):
    library = installed.libraries / f"lib{name}.so"
    text = "".join(path.read_text() for path in SOURCE.glob(f"include/{name}/*.h"))
    declared = set(re.findall(r"^\w+_API [^;(]*?(\w+)\(", text, re.MULTILINE))
    symbols = output("nm", "-D", "--defined-only", "--format=posix", library)
    exported = [line.split()[0] for line in symbols.splitlines() if line.split()[1] != "A"]
    assert {symbol.split("@")[0] for symbol in exported} == declared
    assert all(re.fullmatch(rf"{name}_\w+@@{name.upper()}_[\d.]+", symbol) for symbol in exported)
    dynamic = output("readelf", "-d", library)
    assert f"[lib{name}.so.1]" in dynamic
    needed = set(re.findall(r"Shared library: \[lib(\w+)", dynamic))
    assert needed <= {"c", "m", "pthread", "jansson", "pbnn"}


@pytest.mark.parametrize("name", ["pbnn", "psoann"])
def test_the_libraries_keep_no_state_and_never_print_or_exit(installed, name):
    archive = installed.libraries / f"lib{name}.a"
    writable = re.findall(r" O \.t?(?:bss|data)\s+\w+ (.*)", output("objdump", "-t", archive))
    assert writable == []
    used = set(output("nm", "-u", "--format=just-symbols", archive).split())
    assert not used & {"printf", "puts", "fprintf", "perror", "stdout", "stderr", "exit", "abort"}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_examples_run_alike_linked_shared_and_static(installed, example, tmp_path):
    results = []
    for flags in (installed.flags("psoann"), ["-static", *installed.flags("--static", "psoann")]):
        output("cc", "-std=c99", *STRICT, example, "-o", tmp_path / "example", *flags)
        results.append(installed.run(tmp_path / "example", cwd=tmp_path))
    assert results[0] == results[1] != ""


def test_the_readme_shows_the_c_example_as_it_is_tested():
    shown = re.search(r"```c\n(.*?)```", (SOURCE / "README.md").read_text(), re.DOTALL)[1]
    assert shown in (SOURCE / "docs/examples/analyze.c").read_text()


def test_cmake_finds_the_libraries(installed, tmp_path):
    example = SOURCE / "docs/examples/analyze.c"
    lists = re.search(r"```cmake\n(.*?)```", (SOURCE / "docs/embedding.md").read_text(), re.DOTALL)
    (tmp_path / "CMakeLists.txt").write_text(lists[1])
    (tmp_path / "main.c").write_text(example.read_text())
    installed.environment["MAKEFLAGS"] = ""
    installed.run("cmake", "-S", tmp_path, "-B", tmp_path / "build")
    installed.run("cmake", "--build", tmp_path / "build")
    assert "period 42" in installed.run(tmp_path / "build/example")
