"""Runs every Python example of the manual and the README.

The blocks of a page run in order, in one namespace, in a folder with a copy of `hdl/` and of
`docs/examples/`. A block with `>>>` is a doctest. In any other, a `# comment` after a `print` or
a bare expression that is a Python literal must be its value.
"""

import ast
import contextlib
import doctest
import io
import re
import runpy
import shutil
from pathlib import Path

import pytest
from matplotlib import image, pyplot

import pbnn
import psoann

SOURCE = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^```(?:python|pycon)\n(.*?)^```", re.S | re.M)
PAGES = [
    p for p in [SOURCE / "README.md", *SOURCE.glob("docs/*.md")] if BLOCK.search(p.read_text())
]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def promised(line):
    """The text of the literal in a line's comment, or None."""
    comment = line.partition("  # ")[2].strip()
    with contextlib.suppress(SyntaxError, ValueError):
        ast.literal_eval(comment)
        return comment
    return None


def run_block(block, names):
    if block.startswith(">>>"):
        test = doctest.DocTestParser().get_doctest(block, {}, "example", None, 0)
        test.globs = names
        assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
        return
    for statement in ast.parse(block).body:
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(compile(ast.Interactive([statement]), "example", "single"), names)
        if isinstance(statement, ast.Expr):
            wanted = promised(block.splitlines()[statement.end_lineno - 1])
            assert wanted in (None, output.getvalue().strip()), ast.unparse(statement)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch):
    for folder in ("hdl", "docs/examples"):
        shutil.copytree(SOURCE / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for block in BLOCK.findall(page.read_text()):
        run_block(block, names)
    pyplot.close("all")


@pytest.mark.parametrize("block", ["1 + 1  # 3\n", "print(2)  # 3\n", ">>> 1 + 1\n3\n"])
def test_a_wrong_example_fails(block):
    with pytest.raises(AssertionError):
        run_block(block, {})


@pytest.mark.parametrize("package", [pbnn, psoann])
def test_docstrings(package):
    assert doctest.testmod(package)[:2] == (0, 2)


def test_the_figures_of_the_papers(tmp_path):
    with pyplot.rc_context():
        runpy.run_path(str(SOURCE / "docs/examples/figures.py"))["main"](tmp_path)
    pictures = list(tmp_path.glob("*.png"))
    assert len(pictures) == 8
    assert all(image.imread(picture)[..., :3].std() > 0.05 for picture in pictures)
